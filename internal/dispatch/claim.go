package dispatch

import (
	"context"
	"errors"
	"slices"
	"time"

	"aponta/internal/agent"
	"aponta/internal/message"
	"aponta/internal/request"
	"aponta/internal/store"
	"aponta/internal/text"
	"aponta/internal/wire"
)

const (
	prepareTime = 10 * time.Second
	// searchWait is how long a delivery waits for the search that its pick began.
	searchWait = 2 * time.Second
)

var errChanged = text.T("dispatch.changed")

// claim is the one way out of waiting for a request that is sent or copied. It
// succeeds only if the request is as it was when its message was written, and
// it is on disk when it returns. It needs d.mu.
func (d *Dispatcher) claim(record *store.Record, as request.State) error {
	current, err := d.find(record.ID)
	if err != nil {
		return err
	}
	if current.State != request.StateWaiting || !current.Updated.Equal(record.Updated) {
		return errChanged
	}
	record.State, record.Why, record.Paused = as, text.Phrase{}, false
	return d.commit(record)
}

// deliver snapshots, claims and sends a request. If it cannot be claimed,
// nothing was sent and it goes on waiting.
func (d *Dispatcher) deliver(record store.Record, to request.Conversation) {
	d.awaitSearch(record.PickID)
	d.tree.Lock()
	defer d.tree.Unlock()
	began := time.Now()
	record.NoUndo = d.begin(record.ID)
	err := d.stillIdle(&to, began)
	if err == nil {
		err = d.claimAndSend(record, to)
	}
	if err == nil {
		return
	}
	d.forget(record.ID)
	d.mu.Lock()
	defer d.mu.Unlock()
	if wait := d.waits[record.ID]; wait != nil && !errors.Is(err, errChanged) {
		wait.failure, wait.failed = text.T("dispatch.cannotSend", err), time.Now()
	}
	d.wake.send()
}

// stillIdle looks again after a slow snapshot, in which the user may have typed.
func (d *Dispatcher) stillIdle(to *request.Conversation, since time.Time) error {
	if time.Since(since) < pollEvery {
		return nil
	}
	d.discover(to.Agent)
	d.mu.Lock()
	defer d.mu.Unlock()
	fresh, open := d.conversation(to.ID)
	if !open || fresh.Status != request.StatusIdle {
		return errChanged
	}
	*to = fresh
	return nil
}

func (d *Dispatcher) claimAndSend(record store.Record, to request.Conversation) error {
	input := d.input(record, to.Cwd)
	written, err := message.Write(d.project, input)
	if err != nil {
		return err
	}
	outgoing := agent.Message{Tag: written.Tag, Text: written.Message, Report: written.Report, Images: written.Images}
	ctx, cancel := context.WithTimeout(d.ctx, prepareTime)
	defer cancel()
	if record.Ticket, err = d.adapter(to.Agent).Prepare(ctx, to, outgoing); err != nil {
		return err
	}
	record.Target = to.AsTarget()

	d.mu.Lock()
	defer d.mu.Unlock()
	// A request that was unconfirmed may have woken up since the queue was read.
	if d.slotTaken() || d.ctx.Err() != nil {
		return errChanged
	}
	if err := d.claim(&record, request.StateClaimed); err != nil {
		return err
	}
	d.startTurn(record, &outgoing, input.Undone)
	return nil
}

// input gathers what a request's message is written from.
func (d *Dispatcher) input(record store.Record, cwd string) message.Input {
	pick, err := d.store.Pick(record.PickID)
	logFailure("read pick", err)
	return message.Input{Request: record.Request, Pick: pick, Blob: d.store.Blob, Cwd: cwd, Undone: d.untold(record.Target)}
}

// Copy claims a new request for the clipboard.
func (d *Dispatcher) Copy(submit wire.Submit, dir string) (wire.Copied, error) {
	submit.To = ""
	// Paused, so that no conversation gets it first.
	created, err := d.add(submit, dir, true)
	if err != nil {
		return wire.Copied{}, err
	}
	copied, err := d.CopyWaiting(created.ID)
	if err != nil {
		d.abandon(created.ID, err)
	}
	return copied, err
}

// abandon fails a waiting request, and frees its key for another attempt.
func (d *Dispatcher) abandon(id string, why error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if record, err := d.waiting(id); err == nil {
		record.State, record.Why, record.Paused, record.Key = request.StateFailed, text.Of(why), false, ""
		d.note(&record)
	}
}

// CopyWaiting claims a waiting request for the clipboard.
func (d *Dispatcher) CopyWaiting(id string) (wire.Copied, error) {
	for {
		copied, err := d.tryCopy(id)
		if !errors.Is(err, errChanged) {
			return copied, err
		}
	}
}

func (d *Dispatcher) tryCopy(id string) (wire.Copied, error) {
	d.mu.Lock()
	record, err := d.waiting(id)
	d.mu.Unlock()
	if err != nil {
		return wire.Copied{}, err
	}
	d.awaitSearch(record.PickID)
	// A delivery of this request would write the same report.
	d.tree.Lock()
	defer d.tree.Unlock()
	if current, err := d.Request(id); err != nil || !current.Updated.Equal(record.Updated) {
		return wire.Copied{}, errChanged
	}
	record.Target = nil
	written, err := message.Write(d.project, d.input(record, d.project.Root))
	if err != nil {
		return wire.Copied{}, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := d.claim(&record, request.StateCopied); err != nil {
		return wire.Copied{}, err
	}
	return wire.Copied{Request: record.Request, Message: written.Message}, nil
}

// Preview returns what the agent would get, and changes nothing.
func (d *Dispatcher) Preview(submit wire.Submit) (wire.Preview, error) {
	record, err := d.compose(submit, "")
	if err != nil {
		return wire.Preview{}, err
	}
	record.ID = "xxxx"
	cwd := d.project.Root
	conversations := d.listed().Conversations
	if at := slices.IndexFunc(conversations, func(c request.Conversation) bool { return c.ID == submit.To }); at >= 0 {
		cwd = conversations[at].Cwd
	}
	d.awaitSearch(record.PickID)
	var preview wire.Preview
	preview.Message, preview.Report = message.Render(d.project, d.input(record, cwd))
	return preview, nil
}
