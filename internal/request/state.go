package request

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

// Ended reports whether s is final.
func (s State) Ended() bool { return len(transitions[s]) == 0 }

// Running reports whether an agent has the request or is being handed it.
func (s State) Running() bool {
	return !s.Ended() && s != StateWaiting && s != StateUnconfirmed
}

// AwaitsReceipt reports whether the request may have been sent, with no sign yet that it arrived.
func (s State) AwaitsReceipt() bool { return s == StateClaimed || s == StateUnconfirmed }
