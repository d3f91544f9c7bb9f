package claude

import (
	"slices"
	"strings"

	"aponta/internal/agent"
	"aponta/internal/request"
	"aponta/internal/text"
)

// phase is how far the transcript shows our message to have come.
type phase int

const (
	unseen phase = iota
	held
	queued
	running
	// delegated: our turn is over, but subagents that it started still work.
	delegated
	ended
)

// turn makes events from transcript records. It does no I/O.
type turn struct {
	ticket ticket
	emit   func(agent.Event)
	phase  phase
	// answered says that the agent's latest message was a final one.
	answered bool
	mixed    bool
	// asking says that the last state reported was a prompt in the terminal.
	asking bool
	// heldBySetting tells a hold that lasts from one that a dialog settles.
	heldBySetting bool
	dropNotice    string
}

func (t *turn) apply(r record) {
	switch {
	case t.phase == ended:
	case t.phase < running:
		t.await(r)
	case r.Subagent:
		t.reportTools(r)
	case r.Origin.Kind != "":
		t.anotherMessage(r.Origin)
	case r.Subtype == "turn_duration" && r.PendingAgents > 0:
		t.phase = delegated
	case r.Subtype == "turn_duration":
		t.end(request.StateDone, text.Phrase{})
	case t.phase == running:
		t.progress(r)
	}
}

// await looks for our message among whatever else the conversation records.
func (t *turn) await(r record) {
	words := r.Content.text()
	switch {
	case r.Subagent:
	case t.isOurs(r.Origin, r.Message.Content):
		t.start()
	case t.isOurs(r.Attachment.Origin, r.Attachment.Prompt):
		t.start()
		t.overlap()
	case r.Operation == "enqueue" && t.tagged(words):
		t.receive()
	case t.phase == unseen && r.announces("Held peer message") && strings.Contains(words, t.ticket.Tag):
		t.phase, t.heldBySetting = held, strings.Contains(words, `setting is "hold"`)
		t.emit(agent.Event{Kind: agent.NeedsYou, Why: text.T("claude.held", words)})
	case t.phase == unseen && r.announces("Dropped a peer message"):
		// The notice does not say which message, so it proves nothing about ours.
		t.dropNotice = words
	case r.Timestamp.After(t.ticket.Prepared) && slices.ContainsFunc(r.Message.Content, mayWrite):
		// A turn got in ahead of ours, after the snapshot.
		t.overlap()
	}
}

func mayWrite(b block) bool { return b.Type == "tool_use" && b.step().Kind != request.StepKindReading }

// isOurs goes by the tag for a courier, which picks the message's id itself.
func (t *turn) isOurs(from origin, body content) bool {
	if t.ticket.Courier {
		return from.Kind == "peer" && t.tagged(body.text())
	}
	return from.Kind == "peer" && from.MessageID == t.ticket.MessageID
}

func (t *turn) tagged(words string) bool {
	return strings.HasPrefix(words, t.ticket.Tag) || t.ticket.Courier && strings.Contains(words, t.ticket.Tag)
}

func (r record) announces(opening string) bool {
	return r.Type == "system" && strings.HasPrefix(r.Content.text(), opening)
}

func (t *turn) receive() {
	if t.phase < queued {
		t.phase = queued
		t.emit(agent.Event{Kind: agent.Received})
	}
}

func (t *turn) start() {
	t.receive()
	t.phase, t.answered = running, false
	t.work(request.Step{Kind: request.StepKindThinking})
}

func (t *turn) anotherMessage(from origin) {
	switch {
	case t.phase == delegated && from.Kind == "task-notification":
		t.start()
	case t.phase == running && t.answered:
		// The record of our turn's end is missing.
		t.end(request.StateDone, text.Phrase{})
	default:
		t.overlap()
	}
}

func (t *turn) progress(r record) {
	words := r.Message.Content.text()
	switch {
	case r.APIError:
		t.end(request.StateFailed, text.T("claude.apiError", words))
	case r.Type == "user" && strings.HasPrefix(words, "[Request interrupted by user"):
		t.end(request.StateCancelled, text.T("claude.interrupted"))
	case r.Attachment.Origin.Kind == "human" || r.Attachment.Origin.Kind == "peer":
		t.overlap()
	case r.Type == "assistant":
		t.answered = r.Message.StopReason == "end_turn"
		if words != "" {
			t.emit(agent.Event{Kind: agent.Said, Words: words})
		}
		fallthrough
	default:
		t.reportTools(r)
	}
}

func (t *turn) reportTools(r record) {
	for _, b := range r.Message.Content {
		if b.Type == "tool_use" {
			t.work(b.step())
		}
	}
	if edit, ok := r.Result.edit(t.ticket.Entry.Cwd); ok {
		t.emit(agent.Event{Kind: agent.Edited, Edit: edit})
	}
}

func (t *turn) work(step request.Step) {
	t.asking = false
	t.emit(agent.Event{Kind: agent.Working, Step: step})
}

func (t *turn) overlap() {
	if !t.mixed {
		t.mixed = true
		t.emit(agent.Event{Kind: agent.Overlap})
	}
}

func (t *turn) end(state request.State, why text.Phrase) {
	t.phase = ended
	t.emit(agent.Event{Kind: agent.Ended, State: state, Why: why})
}
