package request

import (
	"fmt"
	"time"

	"aponta/internal/text"
)

// Event is something that happens to a request, and may change its state.
type Event string

// The events. The first four take a request out of the queue.
const (
	// EventClaim takes the request for an agent, and EventCopy for the clipboard.
	EventClaim Event = "claim"
	EventCopy  Event = "copy"
	// EventRemove is the user giving it up, and EventAbandon is us doing so.
	EventRemove  Event = "remove"
	EventAbandon Event = "abandon"

	// EventReceipt is the message showing in the agent's own record.
	EventReceipt Event = "receipt"
	// EventSilence is the usual time passing with no receipt.
	EventSilence Event = "silence"
	// EventPrompt is the agent waiting for the user in its terminal.
	EventPrompt Event = "prompt"
	EventWork   Event = "work"

	EventFinish    Event = "finish"
	EventFail      Event = "fail"
	EventInterrupt Event = "interrupt"
	// EventDismiss is the user asking us to stop following the turn.
	EventDismiss Event = "dismiss"
)

// Nothing leads back to waiting, which is what makes delivery at most once.
var transitions = map[State]map[Event]State{
	StateWaiting: {
		EventClaim: StateClaimed, EventCopy: StateCopied, EventRemove: StateCancelled, EventAbandon: StateFailed,
	},
	StateClaimed: {
		EventReceipt: StateDelivered, EventSilence: StateUnconfirmed, EventPrompt: StateNeedsYou, EventWork: StateWorking,
		EventFinish: StateDone, EventFail: StateFailed, EventInterrupt: StateCancelled,
	},
	// With no receipt either way it cannot fail, since "failed" invites sending it twice.
	StateUnconfirmed: {
		EventReceipt: StateDelivered, EventPrompt: StateNeedsYou, EventWork: StateWorking,
		EventFinish: StateDone, EventInterrupt: StateCancelled, EventDismiss: StateDismissed,
	},
	StateDelivered: withAgent(StateDelivered),
	StateWorking:   withAgent(StateWorking),
	StateNeedsYou:  withAgent(StateDelivered),
}

func withAgent(afterReceipt State) map[Event]State {
	return map[Event]State{
		EventReceipt: afterReceipt, EventPrompt: StateNeedsYou, EventWork: StateWorking,
		EventFinish: StateDone, EventFail: StateFailed, EventInterrupt: StateCancelled, EventDismiss: StateDismissed,
	}
}

// WrongMove is the error for an event that cannot happen in a state.
type WrongMove struct {
	From  State
	Event Event
}

func (w WrongMove) Error() string {
	return fmt.Sprintf("a request that is %s cannot take the event %q", w.From, w.Event)
}

// After returns the state that an event leads to. For a wrong move it returns s and a WrongMove.
func (s State) After(event Event) (State, error) {
	next, allowed := transitions[s][event]
	if !allowed {
		return s, WrongMove{From: s, Event: event}
	}
	return next, nil
}

// Allows reports whether an event can happen in s.
func (s State) Allows(event Event) bool {
	_, allowed := transitions[s][event]
	return allowed
}

// Apply returns the request as an event leaves it, with why as its explanation.
func (r Request) Apply(event Event, why text.Phrase, now time.Time) (Request, error) {
	next, err := r.State.After(event)
	if err != nil {
		return r, err
	}
	if next != r.State {
		r.State = next
		r.StateSince = now
		r.Paused = false
	}
	if event == EventClaim {
		r.Sent = now
	}
	r.Why = why
	return r, nil
}
