package dispatch

import (
	"slices"
	"time"

	"aponta/internal/request"
	"aponta/internal/store"
	"aponta/internal/text"
)

const (
	pollEvery = 250 * time.Millisecond
	// pausedPollEvery is enough to notice that a paused request's conversation closed.
	pausedPollEvery = 10 * time.Second
	// noTargetTime is how long a request waits for a conversation to open.
	noTargetTime = 10 * time.Minute
	// unconfirmedHold is how long a request with no receipt keeps the next one back.
	unconfirmedHold = 10 * time.Second
	// retryTime spaces out the tries of a request that could not be claimed.
	retryTime = 2 * time.Second
)

// wait is what we remember of a waiting request between passes.
type wait struct {
	targetSeen time.Time
	// failure is why the last claim did not happen, at the time failed.
	failure text.Phrase
	failed  time.Time
}

func (d *Dispatcher) deliverLoop() {
	for {
		var again <-chan time.Time
		if agents, waiting := d.awaited(); waiting {
			d.discover(agents...)
			if record, to, ready := d.next(); ready {
				d.deliver(record, to)
			}
			again = time.After(d.pollInterval())
		}
		select {
		case <-d.ctx.Done():
			return
		case <-d.wake:
		case <-again:
		}
	}
}

func (d *Dispatcher) pollInterval() time.Duration {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, record := range d.records {
		if record.State == request.StateWaiting && !record.Paused {
			return pollEvery
		}
	}
	return pausedPollEvery
}

// awaited returns the agents that waiting requests go to; none stands for all.
func (d *Dispatcher) awaited() (agents []string, waiting bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, record := range d.records {
		if record.State != request.StateWaiting {
			continue
		}
		if record.Target == nil {
			return nil, true
		}
		agents = append(agents, record.Target.Agent)
	}
	return agents, agents != nil
}

// next returns the oldest request that can go now, and notes on each of the
// others what it waits for.
func (d *Dispatcher) next() (first store.Record, to request.Conversation, ready bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	taken := d.slotTaken()
	// A conversation gets its requests in order, even when one is being retried.
	behind := map[string]bool{}
	for _, record := range d.records {
		if record.State != request.StateWaiting {
			continue
		}
		conversation, open := d.assign(&record)
		why := d.obstacle(record, conversation, open)
		if why.IsZero() && (taken || behind[conversation.ID]) {
			why = text.T("dispatch.behindRequest")
		}
		behind[conversation.ID] = behind[conversation.ID] || !record.Paused
		d.explain(&record, why, open)
		if why.IsZero() {
			first, to, ready, taken = record, conversation, true, true
		}
	}
	return first, to, ready
}

// slotTaken reports whether an agent may be editing for us. It needs d.mu, as
// does the rest of this file.
func (d *Dispatcher) slotTaken() bool {
	return slices.ContainsFunc(d.records, func(record store.Record) bool {
		return record.State.Running() ||
			record.State == request.StateUnconfirmed && time.Since(record.Updated) < unconfirmedHold
	})
}

// assign gives a request its conversation, for good, and reports whether that
// conversation is open.
func (d *Dispatcher) assign(record *store.Record) (request.Conversation, bool) {
	if record.Target != nil {
		return d.conversation(record.Target.ID)
	}
	// The only conversation of one agent may not be the only one of all.
	for _, adapter := range d.adapters {
		if d.listings[adapter.Name()].asked.Before(record.Created) {
			return request.Conversation{}, false
		}
	}
	chosen, found := d.choose(record.Origin, record.File, record.Dir)
	if found {
		record.Target = chosen.AsTarget()
		if err := d.commit(record); err != nil {
			record.Target = nil
			return request.Conversation{}, false
		}
	}
	return chosen, found
}

func (d *Dispatcher) obstacle(record store.Record, to request.Conversation, open bool) text.Phrase {
	switch wait := d.waitOf(record.ID); {
	case record.Target == nil:
		return d.whyUnassigned(record)
	case !open:
		return text.T("dispatch.closed", record.Target.Name)
	case record.Paused:
		return text.T("dispatch.paused", to.Name)
	case !to.Problem.IsZero():
		return to.Problem
	case time.Since(wait.failed) < retryTime:
		return wait.failure
	case to.Status == request.StatusNeedsYou:
		return text.T("dispatch.behindPrompt", to.Name)
	case to.Status != request.StatusIdle && !d.slotTaken():
		return text.T("dispatch.behindTurn", to.Name)
	}
	return text.Phrase{}
}

func (d *Dispatcher) whyUnassigned(record store.Record) text.Phrase {
	if len(d.conversations()) == 0 {
		return text.T("dispatch.noneOpen", d.project.Root)
	}
	if fitting := d.fitting(record.File, record.Dir); len(fitting) == 1 && !fitting[0].Problem.IsZero() {
		return fitting[0].Problem
	}
	return text.T("dispatch.pickOne")
}

// explain notes why a request waits, and fails one that has long had no target.
func (d *Dispatcher) explain(record *store.Record, why text.Phrase, open bool) {
	wait := d.waitOf(record.ID)
	if open {
		wait.targetSeen = time.Now()
	}
	if time.Since(wait.targetSeen) > noTargetTime {
		record.State, why = request.StateFailed, text.T("dispatch.gaveUp")
	}
	if why != record.Why {
		record.Why = why
		d.note(record)
	}
}

func (d *Dispatcher) waitOf(id string) *wait {
	if d.waits[id] == nil {
		d.waits[id] = &wait{targetSeen: time.Now()}
	}
	return d.waits[id]
}
