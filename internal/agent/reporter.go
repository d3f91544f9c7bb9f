package agent

import (
	"aponta/internal/request"
	"aponta/internal/text"
)

// Reporter emits the events that a turn has at most once, for an adapter that
// reads the same record again and again.
type Reporter struct {
	Emit            func(Event)
	Received, Ended bool
	silent, overlap bool
}

func (r *Reporter) once(done *bool, event Event) {
	if !*done && !r.Ended {
		*done = true
		r.Emit(event)
	}
}

// Receive reports the receipt.
func (r *Reporter) Receive() { r.once(&r.Received, Event{Kind: Received}) }

// Overlaps reports that another turn's work is mixed with ours.
func (r *Reporter) Overlaps() { r.once(&r.overlap, Event{Kind: Overlap}) }

// End reports the ending. The first one stands.
func (r *Reporter) End(state request.State, why text.Phrase) {
	r.once(&r.Ended, Event{Kind: Ended, State: state, Why: why})
}

// NoReceipt reports that the receipt is late, unless it has come.
func (r *Reporter) NoReceipt(why text.Phrase) {
	if !r.Received {
		r.once(&r.silent, Event{Kind: Silent, Why: why})
	}
}

// GiveUp stops following. With no receipt the request does not fail, since the
// message may still have run.
func (r *Reporter) GiveUp(why text.Phrase) {
	if r.NoReceipt(why); r.Received {
		r.End(request.StateFailed, why)
	}
	r.Ended = true
}
