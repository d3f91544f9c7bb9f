package dispatch

import (
	"context"
	"time"

	"aponta/internal/agent"
	"aponta/internal/ledger"
	"aponta/internal/message"
	"aponta/internal/request"
)

const prepareTime = 10 * time.Second

// handover is a request on its way from the queue to a conversation.
type handover struct {
	record  ledger.Record
	to      request.Conversation
	message agent.Message
	// undone is what the message tells the conversation of earlier undos.
	undone []message.Undone
}

// deliver claims a request and starts its turn. After an error nothing was
// sent, and the request goes on waiting.
func (d *Dispatcher) deliver(record ledger.Record, to request.Conversation) error {
	d.drafts.AwaitSearches(record.PickIDs())
	if err := d.renewBefore(record); err != nil {
		return err
	}
	unlock, err := d.lockHandover(record)
	if err != nil {
		return err
	}
	defer unlock()
	if !d.workspace.Acquire(record.ID) {
		return ledger.ErrChanged
	}
	record.Notes = d.withOldPictures(record.Notes)
	h := &handover{record: record, to: to}
	if err := d.claim(h); err != nil {
		d.workspace.Forget(record.ID)
		d.workspace.Release(record.ID)
		return err
	}
	d.startTurn(h.record, h)
	return nil
}

// lockHandover keeps others from writing a request's report. It fails if the
// request has changed, since it may have left with a report of its own.
func (d *Dispatcher) lockHandover(record ledger.Record) (unlock func(), err error) {
	unlock = d.handovers.lock(record.ID)
	current, err := d.ledger.Get(record.ID)
	if err != nil || current.Revision != record.Revision {
		unlock()
		return nil, ledger.ErrChanged
	}
	return unlock, nil
}

// claim prepares before it takes the snapshot, so that a request that cannot go costs no scan.
func (d *Dispatcher) claim(h *handover) error {
	if err := d.prepare(h); err != nil {
		return err
	}
	prepared := time.Now()
	h.record.NoUndo = d.workspace.Begin(h.record.ID)
	// After a slow snapshot the message's places and the adapter's ticket may be out of date.
	if time.Since(prepared) > pollEvery {
		if err := d.prepare(h); err != nil {
			return err
		}
	}
	if err := d.checkStillIdle(h); err != nil {
		return err
	}
	h.record.Target = h.to.AsTarget()
	h.record.OldErrors = d.pages.ErrorKeys()
	claimed, err := d.ledger.Claim(h.record, request.EventClaim, func(batch *ledger.Batch) error {
		// A request that was unconfirmed may have woken up since the lease was taken.
		if d.workspace.BusyBesides(h.record.ID) || d.drafts.Correcting(h.record.ID) || d.ctx.Err() != nil {
			return ledger.ErrChanged
		}
		markOvertaken(batch)
		return nil
	})
	h.record = claimed
	return err
}

func (d *Dispatcher) writeMessage(h *handover) error {
	input := d.messageInput(h.record, h.to.Cwd)
	input.CanLook = d.canLook(h.record, h.to.Agent)
	written, err := message.Write(d.project, input)
	h.message = agent.Message{Tag: written.Tag, Text: written.Message, Report: written.Report, Images: written.Images}
	h.undone = input.Undone
	return err
}

// messageInput gathers what a request's message is written from.
func (d *Dispatcher) messageInput(record ledger.Record, cwd string) message.Input {
	input := message.Input{Request: record.Request, Blob: d.drafts.Blob, Cwd: cwd, Undone: d.untold(record.Target)}
	input.ErrorPlaces = d.errorPlaces(record)
	picks := map[string]*request.Pick{}
	for _, id := range record.PickIDs() {
		pick, err := d.drafts.Pick(id)
		logFailure("read pick", err)
		picks[id] = pick
	}
	input.Pick = picks[record.PickID]
	input.NotePicks = picks
	return input
}

// prepare writes the message, and has the adapter make its ticket.
func (d *Dispatcher) prepare(h *handover) error {
	if err := d.writeMessage(h); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(d.ctx, prepareTime)
	defer cancel()
	ticket, err := d.roster.Adapter(h.to.Agent).Prepare(ctx, h.to, h.message)
	h.record.Ticket = ticket
	return err
}

// checkStillIdle looks again if the conversation was last seen so long ago that the user may have typed.
func (d *Dispatcher) checkStillIdle(h *handover) error {
	if time.Since(d.roster.AskedAt(h.to.Agent)) >= pollEvery {
		d.roster.Discover(d.ctx, h.to.Agent)
	}
	fresh, open := d.roster.Get(h.to.ID)
	if !open || fresh.Status != request.StatusIdle {
		return ledger.ErrChanged
	}
	return nil
}
