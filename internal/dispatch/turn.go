package dispatch

import (
	"context"
	"errors"
	"sync"
	"time"

	"aponta/internal/agent"
	"aponta/internal/clock"
	"aponta/internal/ledger"
	"aponta/internal/markdown"
	"aponta/internal/message"
	"aponta/internal/request"
	"aponta/internal/text"
)

// unconfirmedLease is how long a request with no receipt keeps the next one back.
const unconfirmedLease = 10 * time.Second

// slowReceipt is longer than a push takes, so that the first look does not delay one.
const slowReceipt = 500 * time.Millisecond

// turn carries what an adapter reports of one request into the ledger and the workspace.
type turn struct {
	d  *Dispatcher
	id string
	// ctx ends when the turn is no longer followed.
	ctx  context.Context
	stop context.CancelFunc

	// mu orders the turn's events and its ending. No view needs it.
	mu sync.Mutex
	// undone is what the message tells the conversation; it counts as told at the receipt.
	undone     []message.Undone
	edits      []request.Edit
	activities []request.Activity
	doubt      text.Phrase
	// mayHaveWritten says that the agent took a step other than thinking or reading.
	mayHaveWritten bool
	// ranCommand says that it took one that may write with no report of an edit.
	ranCommand bool
	// stepped is nil until the project is being watched.
	stepped      clock.Signal
	stopWatching context.CancelFunc
}

var endings = map[request.State]request.Event{
	request.StateDone:      request.EventFinish,
	request.StateFailed:    request.EventFail,
	request.StateCancelled: request.EventInterrupt,
}

func (t *turn) handle(event agent.Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	record, err := t.d.ledger.Get(t.id)
	if err != nil || record.State.Ended() {
		return
	}
	if record.State == request.StateUnconfirmed && showsReceipt(event) {
		record = t.resumeLate(record)
	}
	if event.Kind != agent.Silent && event.Kind != agent.Ended {
		t.watch(record)
	}
	switch event.Kind {
	case agent.Silent:
		t.noReceipt(record, event.Why)
	case agent.Received:
		t.receive(record)
	case agent.NeedsYou:
		t.progress(request.EventPrompt, event)
	case agent.Working:
		t.progress(request.EventWork, event)
	case agent.Edited:
		t.edits = append(t.edits, event.Edit)
	case agent.Acted:
		t.activities = append(t.activities, event.Activity)
		t.mayHaveWritten = t.mayHaveWritten || event.Activity.Kind == request.ActivityKindCommand
	case agent.Said:
		t.say(event.Words)
	case agent.Overlap:
		t.doubt = text.T("dispatch.overlap")
	case agent.Ended:
		t.end(record, endings[event.State], event.Why)
	}
}

// watch has the project looked at now, and often from here to the end of the turn.
// With an agent that reports no times, the looks would tell nothing.
func (t *turn) watch(record ledger.Record) {
	if !record.NoUndo.IsZero() || record.Target.Agent == request.AgentMCP {
		return
	}
	if t.stepped != nil {
		t.stepped.Send()
		return
	}
	stepped := clock.NewSignal()
	t.stepped = stepped
	ctx, stop := context.WithCancel(t.ctx)
	t.stopWatching = stop
	t.d.tasks.Go(func() { t.d.workspace.Watch(ctx, t.id, stepped) })
}

// watchIfSlow does not wait for a slow receipt. An agent that polls its queue may
// write as soon as it has the message, and a write after an unwatched gap is in doubt.
func (t *turn) watchIfSlow() {
	if !clock.Sleep(t.ctx, slowReceipt) {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	record, err := t.d.ledger.Get(t.id)
	if err == nil && record.State == request.StateClaimed {
		t.watch(record)
	}
}

func (t *turn) dismiss() {
	t.stop()
	t.mu.Lock()
	defer t.mu.Unlock()
	record, err := t.d.ledger.Get(t.id)
	if err == nil {
		t.end(record, request.EventDismiss, text.T("dispatch.dismissed"))
	}
}

func (t *turn) observe(change func(*ledger.Batch) error) {
	logUnlessWrongMove(t.id, t.d.ledger.Observe(change))
}

// logUnlessWrongMove passes over an event that came too late to matter.
func logUnlessWrongMove(id string, err error) {
	if _, wrongMove := errors.AsType[request.WrongMove](err); !wrongMove {
		logFailure("save request "+id, err)
	}
}

func (t *turn) noReceipt(record ledger.Record, why text.Phrase) {
	if record.State.Allows(request.EventSilence) {
		// A late receipt may take hours, and starts the looks again.
		if t.stepped != nil {
			t.stopWatching()
			t.stepped = nil
		}
		t.d.workspace.AssumeUntil(t.id, time.Now().Add(unconfirmedLease))
		t.observe(func(batch *ledger.Batch) error { return batch.Apply(t.id, request.EventSilence, why) })
	}
}

func (t *turn) receive(record ledger.Record) {
	event := agent.Event{}
	if record.State == request.StateWorking {
		event.Why = record.Why
	}
	t.progress(request.EventReceipt, event)
}

func (t *turn) progress(move request.Event, event agent.Event) {
	step := shortStep(t.d.project, event.Step)
	t.mayHaveWritten = t.mayHaveWritten || mayWrite(step)
	t.ranCommand = t.ranCommand || mayWrite(step) && step.Kind != request.StepKindEditing
	t.observe(func(batch *ledger.Batch) error {
		// A message that is held at a prompt has not been read yet.
		if move != request.EventPrompt {
			t.markTold(batch)
		}
		batch.Describe(t.id, func(record *ledger.Record) { record.Steps = withStep(record.Steps, step) })
		return batch.Apply(t.id, move, event.Why)
	})
}

func (t *turn) markTold(batch *ledger.Batch) {
	markTold(batch, t.undone)
	t.undone = nil
}

func (t *turn) say(words string) {
	t.observe(func(batch *ledger.Batch) error {
		batch.Describe(t.id, func(record *ledger.Record) { record.Said = markdown.Shorten(words, maxSaidBytes) })
		return nil
	})
}

// end takes the second snapshot and only then gives up the lease, so that the
// next request's edits cannot get into it.
func (t *turn) end(record ledger.Record, ending request.Event, why text.Phrase) {
	if !record.State.Allows(ending) {
		return
	}
	neverRan := record.State.AwaitsReceipt() && (ending == request.EventFail || ending == request.EventDismiss)
	result := t.result(record, ending, neverRan)
	result.asked = ending == request.EventFinish && markdown.Asks(record.Said)
	t.observe(func(batch *ledger.Batch) error {
		// The lease ends before the ending shows, so that an undo may follow at once.
		// No claim can come between the two, as it would wait for this batch.
		t.d.workspace.Release(t.id)
		if !neverRan {
			t.markTold(batch)
		}
		batch.Edit(t.id, result.fill)
		if err := batch.Apply(t.id, ending, why); err != nil {
			return err
		}
		ended, err := batch.Get(t.id)
		if err == nil && holdsQueue(ended) {
			holdQueue(batch, ended)
		}
		return err
	})
	t.d.schedule.Send()
	t.d.tidy.Send()
}
