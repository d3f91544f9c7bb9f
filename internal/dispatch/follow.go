package dispatch

import (
	"context"
	"errors"
	"sync"
	"time"

	"aponta/internal/agent"
	"aponta/internal/ledger"
	"aponta/internal/request"
	"aponta/internal/text"
)

// deliverTime allows for a courier, which has to call a model.
const deliverTime = 2 * time.Minute

// turns are the turns being followed, by the id of their request.
type turns struct{ byID sync.Map }

func (ts *turns) get(id string) (*turn, bool) {
	found, _ := ts.byID.Load(id)
	t, followed := found.(*turn)
	return t, followed
}

// turnOf returns a request's turn, which knows nothing if it is no longer followed.
func (d *Dispatcher) turnOf(id string) *turn {
	if t, followed := d.turns.get(id); followed {
		return t
	}
	return &turn{d: d, id: id, stop: func() {}}
}

// resume takes up the requests that an earlier daemon left. Whether a claimed
// one was sent is for the agent's own record to say; it is never sent again.
func (d *Dispatcher) resume() {
	for _, record := range d.ledger.Where(unfinished) {
		switch {
		case ledger.IsWaiting(record) && record.ForClipboard:
			d.abandon(record.ID, text.T("dispatch.copyCutShort"))
		case record.State.Running():
			d.workspace.Assume(record.ID)
			d.replayTurn(record)
		case record.State == request.StateUnconfirmed && time.Since(record.StateSince) <= ledger.KeptTime:
			d.workspace.AssumeUntil(record.ID, record.StateSince.Add(unconfirmedLease))
			d.replayTurn(record)
		}
	}
}

// replayTurn follows a turn from its start, which brings its steps again.
func (d *Dispatcher) replayTurn(record ledger.Record) {
	logFailure("clear steps", d.ledger.Observe(func(batch *ledger.Batch) error {
		batch.Describe(record.ID, func(record *ledger.Record) { record.Steps = nil })
		return nil
	}))
	d.startTurn(record, nil)
}

// startTurn sends a handover's message, if there is one, and follows the turn.
func (d *Dispatcher) startTurn(record ledger.Record, h *handover) {
	ctx, stop := context.WithCancel(d.ctx)
	t := &turn{d: d, id: record.ID, ctx: ctx, stop: stop}
	var outgoing *agent.Message
	if h != nil {
		outgoing = &h.message
		t.undone = h.undone
	}
	d.turns.byID.Store(t.id, t)
	d.tasks.Go(t.watchIfSlow)
	d.tasks.Go(func() {
		defer d.turns.byID.Delete(t.id)
		defer stop()
		run(ctx, d.roster.Adapter(record.Target.Agent), record.Ticket, outgoing, func(event agent.Event) {
			if ctx.Err() == nil {
				t.handle(event)
			}
		})
		d.tasks.Go(func() { d.takeAfter(t.id) })
		d.tasks.Go(func() { d.checkResult(t.id) })
	})
}

// run always emits an ending, whatever the adapter does.
func run(ctx context.Context, adapter agent.Adapter, ticket agent.Ticket, message *agent.Message, emit func(agent.Event)) {
	silence := text.T("dispatch.unconfirmed")
	if message != nil {
		sending, cancel := context.WithTimeout(ctx, deliverTime)
		defer cancel()
		err := adapter.Deliver(sending, ticket, *message)
		if errors.Is(err, agent.ErrMaybeSent) {
			silence = text.T("dispatch.maybeSent", silence, err)
		} else if err != nil {
			emit(agent.Event{Kind: agent.Ended, State: request.StateFailed, Why: text.T("dispatch.notSent", err)})
			return
		}
	}
	if adapter != nil {
		adapter.Follow(ctx, ticket, func(event agent.Event) {
			if event.Kind == agent.Silent && event.Why.IsZero() {
				event.Why = silence
			}
			emit(event)
		})
	}
	emit(agent.Event{Kind: agent.Silent, Why: silence})
	emit(agent.Event{Kind: agent.Ended, State: request.StateFailed, Why: text.T("dispatch.lostTrack")})
}
