package dispatch

import (
	"context"
	"time"

	"aponta/internal/agent"
	"aponta/internal/ledger"
	"aponta/internal/request"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// Requests returns every request kept, oldest first.
func (d *Dispatcher) Requests() []request.Request { return requestsOf(d.ledger.All()) }

func requestsOf(records []ledger.Record) []request.Request {
	requests := make([]request.Request, len(records))
	for at, record := range records {
		requests[at] = record.Request
	}
	return requests
}

// Request returns one request.
func (d *Dispatcher) Request(id string) (request.Request, error) {
	record, err := d.ledger.Get(id)
	return record.Request, err
}

// namedOrLatest returns a request by its id or, with no id, the latest that fits.
func namedOrLatest(requests *ledger.Ledger, id string, fits func(ledger.Record) bool, none text.Phrase) (ledger.Record, error) {
	if id != "" {
		return requests.Get(id)
	}
	record, found := requests.Latest(fits)
	if !found {
		return record, none
	}
	return record, nil
}

// Await returns a request once its revision is no longer the one seen.
func (d *Dispatcher) Await(ctx context.Context, await wire.Await) (request.Request, error) {
	for {
		changed := d.Changed()
		current, err := d.Request(await.ID)
		if err != nil || current.Revision != await.Seen {
			return current, err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return current, context.Cause(ctx)
		}
	}
}

// Unfinished reports whether a request still needs the daemon. One that has long
// been unconfirmed does not: the next daemon looks for its receipt again.
func (d *Dispatcher) Unfinished() bool {
	_, found := d.ledger.Latest(func(record ledger.Record) bool {
		if record.State == request.StateUnconfirmed {
			return time.Since(record.StateSince) < noTargetTime
		}
		return !record.State.Ended()
	})
	return found
}

// commit makes a change, has the scheduler look at the queue, and returns the request with this id.
func (d *Dispatcher) commit(id string, change func(*ledger.Batch) error) (request.Request, error) {
	var changed ledger.Record
	err := d.ledger.Commit(func(batch *ledger.Batch) (err error) {
		if err := change(batch); err != nil {
			return err
		}
		changed, err = batch.Get(id)
		return err
	})
	d.schedule.Send()
	return changed.Request, err
}

// MarkSeen notes that the user closed a request's card.
func (d *Dispatcher) MarkSeen(id string) (request.Request, error) {
	return d.commit(id, func(batch *ledger.Batch) error {
		batch.Edit(id, func(record *ledger.Record) { record.Seen = true })
		return nil
	})
}

// Amend changes a waiting request's text, its conversation or both.
func (d *Dispatcher) Amend(amend wire.Amend) (_ request.Request, err error) {
	var target *request.Target
	if amend.To != "" {
		target, err = d.roster.Target(d.ctx, amend.To)
	}
	if err == nil && (amend.Text != "" || amend.To == "") {
		err = request.CheckText(amend.Text)
	}
	if err != nil {
		return request.Request{}, err
	}
	return d.commit(amend.ID, func(batch *ledger.Batch) error {
		record, err := batch.Waiting(amend.ID)
		if err != nil {
			return err
		}
		if amend.Text != "" && isReview(record) {
			return text.T("notes.editByNotes")
		}
		if amend.Text != "" {
			batch.Edit(amend.ID, func(record *ledger.Record) { record.Text = amend.Text })
		}
		if target != nil {
			moveTo(batch, record, target)
		}
		return nil
	})
}

func unfinished(record ledger.Record) bool { return !record.State.Ended() }

// Cancel removes a waiting request, or asks the agent to stop a running one.
func (d *Dispatcher) Cancel(ctx context.Context, id string) (request.Request, error) {
	record, err := namedOrLatest(d.ledger, id, unfinished, text.T("dispatch.noneUnfinished"))
	if err != nil {
		return request.Request{}, err
	}
	current, err := d.commit(record.ID, func(batch *ledger.Batch) error { return removeIfWaiting(batch, record.ID) })
	if err != nil || current.State == request.StateCancelled {
		return current, err
	}
	return d.interrupt(ctx, record.ID)
}

func removeIfWaiting(batch *ledger.Batch, id string) error {
	record, err := batch.Get(id)
	switch {
	case err != nil:
		return err
	case record.State.Ended():
		return text.T("dispatch.alreadyEnded", id)
	case ledger.IsWaiting(record):
		return batch.Apply(id, request.EventRemove, text.T("dispatch.removed"))
	}
	return nil
}

func (d *Dispatcher) interrupt(ctx context.Context, id string) (request.Request, error) {
	record, err := d.ledger.Get(id)
	if err != nil {
		return request.Request{}, err
	}
	canceller, ok := d.roster.Adapter(record.Target.Agent).(agent.Canceller)
	if !ok || !record.Target.CanCancel {
		return record.Request, text.T("dispatch.cannotCancel", record.Target.Name)
	}
	if err := canceller.Cancel(ctx, record.Ticket); err != nil {
		return record.Request, err
	}
	return d.Request(id)
}

func canDismiss(record ledger.Record) bool { return record.State.Allows(request.EventDismiss) }

// Dismiss stops following a request that an agent has, or may have.
func (d *Dispatcher) Dismiss(id string) (request.Request, error) {
	record, err := namedOrLatest(d.ledger, id, canDismiss, text.T("dispatch.noneWithAgent"))
	if err != nil {
		return request.Request{}, err
	}
	if !canDismiss(record) {
		return record.Request, text.T("dispatch.cannotDismiss", record.ID)
	}
	d.turnOf(record.ID).dismiss()
	return d.Request(record.ID)
}
