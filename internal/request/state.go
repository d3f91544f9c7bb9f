package request

import "slices"

// State is where a request stands.
type State string

// The states; docs/architecture.md gives their meanings.
const (
	StateWaiting     State = "waiting"
	StateClaimed     State = "claimed"
	StateDelivered   State = "delivered"
	StateWorking     State = "working"
	StateNeedsYou    State = "needs-you"
	StateUnconfirmed State = "unconfirmed"
	StateDone        State = "done"
	StateFailed      State = "failed"
	StateCancelled   State = "cancelled"
	StateCopied      State = "copied"
	StateDismissed   State = "dismissed"
)

var withAgent = []State{
	StateDelivered, StateWorking, StateNeedsYou,
	StateDone, StateFailed, StateCancelled, StateDismissed,
}

// Nothing leads back to waiting, which is what makes delivery at most once.
var next = map[State][]State{
	StateWaiting:     {StateClaimed, StateCopied, StateCancelled, StateFailed},
	StateClaimed:     {StateDelivered, StateNeedsYou, StateUnconfirmed, StateFailed},
	StateDelivered:   withAgent,
	StateWorking:     withAgent,
	StateNeedsYou:    withAgent,
	StateUnconfirmed: {StateDelivered, StateDismissed},
}

// CanBecome reports whether a request may move from s to other.
func (s State) CanBecome(other State) bool { return slices.Contains(next[s], other) }

// Ended reports whether s is final.
func (s State) Ended() bool { return len(next[s]) == 0 }

// Running reports whether an agent has the request or is being handed it.
func (s State) Running() bool {
	return !s.Ended() && s != StateWaiting && s != StateUnconfirmed
}
