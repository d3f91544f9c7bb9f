package follow

import (
	"maps"
	"slices"

	"aponta/internal/agent"
	"aponta/internal/request"
	"aponta/internal/text"
)

// Progress turns an observer's reports into events. An observer may read the
// same record again and again: the receipt, an overlap and the ending are each
// emitted once, a state only when it changes, and nothing after the ending.
type Progress struct {
	emit func(agent.Event)

	received, silent, overlapped, ended bool
	// status is the latest Working or NeedsYou.
	status status
	// stalls are those of the current look.
	stalls []Stall
	// unfinished has the activities that have begun, by the observer's id.
	unfinished map[string]request.Activity
}

type status struct {
	kind agent.EventKind
	why  text.Phrase
}

// NewProgress is for reading a record outside Run, which alone acts on stalls.
func NewProgress(emit func(agent.Event)) *Progress {
	return &Progress{emit: emit, unfinished: map[string]request.Activity{}}
}

// Received reports whether the receipt has come.
func (p *Progress) Received() bool { return p.received }

// Ended reports whether following is over.
func (p *Progress) Ended() bool { return p.ended }

// Receive reports the receipt, which also ends a hold.
func (p *Progress) Receive() {
	if p.received {
		return
	}
	p.received = true
	p.status = status{}
	p.send(agent.Event{Kind: agent.Received})
}

// Step reports that the turn runs, and on what.
func (p *Progress) Step(step request.Step) {
	p.status = status{kind: agent.Working}
	p.send(agent.Event{Kind: agent.Working, Step: step})
}

// Working reports that the turn runs. A reason, such as a retried error, is optional.
func (p *Progress) Working(why text.Phrase) { p.setStatus(status{agent.Working, why}) }

// NeedsYou reports that the message is held, or that the turn waits at a prompt.
func (p *Progress) NeedsYou(why text.Phrase) { p.setStatus(status{agent.NeedsYou, why}) }

// NoPrompt reports that the turn does not wait at a prompt, or no longer does.
func (p *Progress) NoPrompt() {
	if p.needsYou() {
		p.Working(text.Phrase{})
	}
}

// Edit reports an edit that the agent has applied.
func (p *Progress) Edit(edit request.Edit) { p.send(agent.Event{Kind: agent.Edited, Edit: edit}) }

// Acting notes an activity that has begun. If the turn ends first, it is reported with no end.
func (p *Progress) Acting(id string, activity request.Activity) { p.unfinished[id] = activity }

// Acted reports an activity that is over. The id is that given to Acting, or else empty.
func (p *Progress) Acted(id string, activity request.Activity) {
	delete(p.unfinished, id)
	p.send(agent.Event{Kind: agent.Acted, Activity: activity})
}

// Say reports the agent's latest words.
func (p *Progress) Say(words string) { p.send(agent.Event{Kind: agent.Said, Words: words}) }

// Overlap reports that another turn's work is mixed with ours.
func (p *Progress) Overlap() {
	if !p.overlapped {
		p.overlapped = true
		p.send(agent.Event{Kind: agent.Overlap})
	}
}

// Stalled reports a stall that holds in this look. Of several that are over
// their limits, the first ends the request.
func (p *Progress) Stalled(stall Stall) { p.stalls = append(p.stalls, stall) }

// End reports the ending. The first one stands.
func (p *Progress) End(state request.State, why text.Phrase) {
	for _, id := range slices.Sorted(maps.Keys(p.unfinished)) {
		p.Acted(id, p.unfinished[id])
	}
	p.send(agent.Event{Kind: agent.Ended, State: state, Why: why})
	p.ended = true
}

// GiveUp reports that nothing more can be learnt. With no receipt the request
// does not fail, since the message may still have run.
func (p *Progress) GiveUp(why text.Phrase) {
	if p.received {
		p.End(request.StateFailed, why)
		return
	}
	p.reportSilence(why)
	p.ended = true
}

func (p *Progress) reportSilence(why text.Phrase) {
	if !p.silent {
		p.silent = true
		p.send(agent.Event{Kind: agent.Silent, Why: why})
	}
}

func (p *Progress) needsYou() bool { return p.status.kind == agent.NeedsYou }

func (p *Progress) setStatus(now status) {
	if now != p.status {
		p.status = now
		p.send(agent.Event{Kind: now.kind, Why: now.why})
	}
}

func (p *Progress) send(event agent.Event) {
	if !p.ended {
		p.emit(event)
	}
}
