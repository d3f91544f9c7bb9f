package dispatch

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"aponta/internal/agent"
	"aponta/internal/message"
	"aponta/internal/request"
	"aponta/internal/store"
	"aponta/internal/text"
)

const (
	// deliverTime allows for a courier, which has to call a model.
	deliverTime    = 2 * time.Minute
	maxSteps       = 20
	maxDetailBytes = 300
	maxSaidBytes   = 8000
)

// turn is a claimed request being followed.
type turn struct {
	id   string
	stop context.CancelFunc
	// undone is what this request's message tells the conversation.
	undone []message.Undone

	// mu orders the turn's events and its ending; it is taken before d.mu.
	mu    sync.Mutex
	edits []request.Edit
	doubt text.Phrase
}

// resume follows the requests that an earlier daemon had claimed. Whether they
// were sent is for the agent's own record to say; they are never sent again.
func (d *Dispatcher) resume() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for at, record := range d.records {
		stale := record.State == request.StateUnconfirmed && time.Since(record.Updated) > keptTime
		if record.State != request.StateWaiting && !record.State.Ended() && !stale {
			// Following replays the turn from its start.
			d.records[at].Steps = nil
			d.startTurn(record, nil, nil)
		}
	}
}

// startTurn sends a message, if there is one, and follows its turn. It needs d.mu.
func (d *Dispatcher) startTurn(record store.Record, outgoing *agent.Message, undone []message.Undone) {
	ctx, stop := context.WithCancel(d.ctx)
	t := &turn{id: record.ID, stop: stop, undone: undone}
	d.turns[t.id] = t
	d.tasks.Go(func() {
		defer stop()
		run(ctx, d.adapter(record.Target.Agent), record.Ticket, outgoing, func(event agent.Event) {
			if ctx.Err() == nil {
				d.apply(t, event)
			}
		})
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.turns, t.id)
	})
}

// run always emits an ending, whatever the adapter does.
func run(ctx context.Context, adapter agent.Adapter, ticket agent.Ticket, message *agent.Message, emit func(agent.Event)) {
	silence := text.T("dispatch.unconfirmed")
	if message != nil {
		sending, cancel := context.WithTimeout(ctx, deliverTime)
		defer cancel()
		if err := adapter.Deliver(sending, ticket, *message); errors.Is(err, agent.ErrMaybeSent) {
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

func (d *Dispatcher) apply(t *turn, event agent.Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch event.Kind {
	case agent.Edited:
		t.edits = append(t.edits, event.Edit)
	case agent.Overlap:
		t.doubt = text.T("dispatch.overlap")
	case agent.Ended:
		d.end(t, event.State, event.Why)
	default:
		d.progress(t, event)
	}
}

func (d *Dispatcher) progress(t *turn, event agent.Event) {
	d.mu.Lock()
	defer d.mu.Unlock()
	record, err := d.find(t.id)
	if err != nil || record.State.Ended() {
		return
	}
	switch event.Kind {
	case agent.Silent:
		if record.State != request.StateClaimed {
			return
		}
		record.State, record.Why = request.StateUnconfirmed, event.Why
	case agent.Received:
		d.receive(t, &record)
		if record.State != request.StateNeedsYou {
			return
		}
		record.State, record.Why = request.StateDelivered, text.Phrase{}
	case agent.NeedsYou:
		if record.State == request.StateUnconfirmed {
			d.receive(t, &record)
		}
		record.State, record.Why = request.StateNeedsYou, event.Why
	case agent.Working:
		d.receive(t, &record)
		record.State, record.Why = request.StateWorking, event.Why
		record.Steps = d.withStep(record.Steps, event.Step)
	case agent.Said:
		record.Said = clip(event.Words, maxSaidBytes)
	}
	d.note(&record)
}

// receive moves a request with no receipt yet to delivered. It needs d.mu.
func (d *Dispatcher) receive(t *turn, record *store.Record) {
	if record.State == request.StateClaimed || record.State == request.StateUnconfirmed {
		record.State, record.Why = request.StateDelivered, text.Phrase{}
		d.note(record)
	}
	d.markTold(t.undone)
	t.undone = nil
}

func (d *Dispatcher) withStep(steps []request.Step, step request.Step) []request.Step {
	if filepath.IsAbs(step.Detail) && step.Kind != request.StepKindRunning {
		if relative, inside := d.project.Rel(step.Detail); inside {
			step.Detail = relative
		}
	}
	step.Detail = clip(step.Detail, maxDetailBytes)
	if step.Kind == "" || len(steps) > 0 && steps[len(steps)-1] == step {
		return steps
	}
	return append(slices.Clone(steps[max(0, len(steps)-maxSteps+1):]), step)
}

func clip(words string, limit int) string {
	if len(words) <= limit {
		return words
	}
	return strings.ToValidUTF8(words[:limit], "") + "…"
}

// end takes the second snapshot and only then frees the slot, so that the next
// request's edits cannot get into it. It needs t.mu.
func (d *Dispatcher) end(t *turn, state request.State, why text.Phrase) {
	before, err := d.Request(t.id)
	unreceived := before.State == request.StateClaimed || before.State == request.StateUnconfirmed
	// With no receipt either way, "failed" would invite sending it twice.
	if err != nil || before.State.Ended() || before.State == request.StateUnconfirmed && state == request.StateFailed {
		return
	}
	var changes *request.Changes
	noUndo := before.NoUndo
	if unreceived && (state == request.StateFailed || state == request.StateDismissed) {
		d.forget(t.id)
	} else if noUndo.IsZero() {
		changes, noUndo = d.finish(t)
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	record, err := d.find(t.id)
	if err != nil {
		return
	}
	if !record.State.CanBecome(state) {
		d.receive(t, &record)
	}
	record.State, record.Why, record.Changes, record.NoUndo = state, why, changes, noUndo
	if state == request.StateDone && len(t.edits) == 0 && (changes == nil || len(changes.Files) == 0) {
		d.pauseQueue(record.Target.ID)
	}
	d.note(&record)
	d.wake.send()
	d.tidy.send()
}

// pauseQueue holds back what is queued for a conversation that answered without
// editing: it may have asked a question. It needs d.mu.
func (d *Dispatcher) pauseQueue(conversation string) {
	for _, record := range d.records {
		if record.State == request.StateWaiting && record.Target != nil && record.Target.ID == conversation {
			record.Paused, record.Why = true, text.T("dispatch.paused", record.Target.Name)
			if d.commit(&record) != nil {
				d.note(&record)
			}
		}
	}
}
