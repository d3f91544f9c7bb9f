package claude

import (
	"slices"
	"strings"

	"aponta/internal/agent/follow"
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
	// limited: a usage limit has stopped our turn, which Claude Code may resume.
	limited
)

// interpreter reports what transcript records mean for our message. It does no I/O.
type interpreter struct {
	*follow.Progress
	ticket ticket
	phase  phase
	// answered says that the agent's latest message was a final one.
	answered bool
	// heldBySetting tells a hold that lasts from one that a dialog settles.
	heldBySetting bool
	dropNotice    string
	activities    activities
	limit         usageLimit
	// editCalls has the turn's calls of edit tools that have no result yet, by id.
	editCalls map[string]block
	// continuedIn is the session in the background that the observer must turn to.
	continuedIn string
}

func newInterpreter(progress *follow.Progress, t ticket) interpreter {
	return interpreter{Progress: progress, ticket: t, activities: newActivities(), editCalls: map[string]block{}}
}

func (in *interpreter) apply(r record) {
	in.activities.noteStart(r)
	switch {
	case in.Ended():
	case sessionID.MatchString(r.ContinuedIn):
		in.continuedIn = r.ContinuedIn
	case in.phase < running:
		in.await(r)
	case r.Subagent:
		in.reportTools(r)
	case in.phase == limited:
		in.awaitReset(r)
	case r.Origin.Kind != "":
		in.anotherMessage(r.Origin)
	case r.handsOver():
		in.phase = delegated
	case r.Subtype == "turn_duration":
		in.End(request.StateDone, text.Phrase{})
	case in.phase == running:
		in.reportRunning(r)
	case r.Operation == "enqueue":
		in.activities.report(in.Progress, r)
	}
}

// await looks for our message among whatever else the conversation records.
func (in *interpreter) await(r record) {
	words := r.Content.text()
	switch {
	case r.Subagent:
	case in.isOurs(r.Origin, r.Message.Content):
		in.start()
	case in.isOurs(r.Attachment.Origin, r.Attachment.Prompt):
		in.start()
		in.Overlap()
	case r.Operation == "enqueue" && in.tagged(words):
		in.enqueued()
	case in.phase == unseen && r.announces("Held peer message") && strings.Contains(words, in.ticket.Tag):
		in.phase = held
		in.heldBySetting = strings.Contains(words, `setting is "hold"`)
		in.NeedsYou(text.T("claude.held", words))
	case in.phase == unseen && r.announces("Dropped a peer message"):
		// The notice does not say which message, so it proves nothing about ours.
		in.dropNotice = words
	case r.Timestamp.After(in.ticket.Prepared) && slices.ContainsFunc(r.Message.Content, block.mayWrite):
		// A turn got in ahead of ours, after the snapshot.
		in.Overlap()
	}
}

// isOurs goes by the tag for a courier, which picks the message's id itself.
func (in *interpreter) isOurs(from origin, body content) bool {
	if in.ticket.Courier {
		return from.Kind == "peer" && in.tagged(body.text())
	}
	return from.Kind == "peer" && from.MessageID == in.ticket.MessageID
}

func (in *interpreter) tagged(words string) bool {
	return strings.HasPrefix(words, in.ticket.Tag) || in.ticket.Courier && strings.Contains(words, in.ticket.Tag)
}

func (r record) announces(opening string) bool {
	return r.Type == "system" && strings.HasPrefix(r.Content.text(), opening)
}

func (in *interpreter) enqueued() {
	in.phase = queued
	in.Receive()
}

func (in *interpreter) start() {
	in.Receive()
	in.phase = running
	in.answered = false
	in.limit = usageLimit{}
	in.Step(request.Step{Kind: request.StepKindThinking})
}

func (in *interpreter) anotherMessage(from origin) {
	switch {
	case in.phase == delegated && from.Kind == "task-notification":
		in.start()
	case in.phase == running && in.answered:
		// The record of our turn's end is missing.
		in.End(request.StateDone, text.Phrase{})
	default:
		in.Overlap()
	}
}

func (in *interpreter) reportRunning(r record) {
	words := r.Message.Content.text()
	in.noteResume(r)
	switch {
	case r.hitsUsageLimit():
		in.stopAtLimit(r)
	case r.APIError:
		in.End(request.StateFailed, text.T("claude.apiError", words))
	case r.interrupts():
		in.End(request.StateCancelled, text.T("claude.interrupted"))
	case r.Attachment.Origin.Kind == "human" || r.Attachment.Origin.Kind == "peer":
		in.Overlap()
	case r.Type == "assistant":
		in.answered = r.Message.StopReason == "end_turn"
		if words != "" {
			in.Say(words)
		}
		fallthrough
	default:
		in.reportTools(r)
	}
}

func (in *interpreter) reportTools(r record) {
	for _, b := range r.Message.Content {
		switch b.Type {
		case "tool_use":
			in.reportCall(b)
		case "tool_result":
			in.reportResult(b, r.Result)
		}
	}
	in.activities.report(in.Progress, r)
}

func (in *interpreter) reportCall(call block) {
	step := call.step()
	if step.Kind == request.StepKindEditing {
		in.editCalls[call.ID] = call
	}
	in.Step(step)
}

func (in *interpreter) reportResult(b block, result toolResult) {
	call, edits := in.editCalls[b.ResultOf]
	delete(in.editCalls, b.ResultOf)
	// A workflow's agents record only that a call succeeded.
	if edits && !b.Failed && result.File == "" && result.Notebook == "" {
		result = call.expectedResult()
	}
	if edit, ok := result.edit(in.ticket.Entry.Cwd); ok {
		in.Edit(edit)
	}
}
