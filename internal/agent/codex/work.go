package codex

import (
	"bytes"
	"slices"
	"time"

	"aponta/internal/agent"
	"aponta/internal/agent/follow"
	"aponta/internal/agent/jsonl"
	"aponta/internal/request"
	"aponta/internal/text"
)

// work reports what only rollouts tell of a turn: its activities, and its sub-agents.
type work struct {
	reporter   *itemReporter
	activities *activities
	subagents  *subagents
	// ended is the time of the turn's last line, once that has been read.
	ended time.Time
}

func newWork(reporter *itemReporter, home, cwd, turnID string) *work {
	return &work{
		reporter:   reporter,
		activities: newActivities(reporter.Progress, cwd),
		subagents:  newSubagents(reporter, home, turnID),
	}
}

// take is for each line from the turn's start.
func (w *work) take(line rolloutLine) {
	if !w.ended.IsZero() {
		return
	}
	w.activities.report(line)
	w.subagents.notice(line)
	if line.Payload.Type == "task_complete" || line.Payload.Type == "turn_aborted" {
		w.ended = line.Timestamp
	}
}

// end reports the turn's ending, unless a sub-agent still works. Call it again until it does.
func (w *work) end(state request.State, why text.Phrase) {
	w.subagents.reportUntil(time.Now())
	switch {
	case len(w.subagents.working()) > 0:
	case state == request.StateDone && !w.ended.IsZero() && w.subagents.interrupted.After(w.ended):
		w.reporter.End(request.StateCancelled, text.T("codex.interrupted"))
	default:
		w.reporter.End(state, why)
	}
}

// workTail reads a turn's work from the rollout of a thread in the daemon.
type workTail struct {
	*work
	tail    jsonl.Tail
	decoder lineDecoder
	turnID  string
	begun   bool
}

func newWorkTail(reporter *itemReporter, home string, of thread, turnID string) *workTail {
	return &workTail{work: newWork(reporter, home, of.Cwd, turnID), tail: jsonl.Tail{Path: of.Path}, turnID: turnID}
}

func (t *workTail) read() {
	if t.ended.IsZero() {
		_ = t.tail.Read(t.readLine) // See coverUnread.
	}
}

func (t *workTail) readLine(data []byte) bool {
	// The thread's earlier turns are long, so they are not decoded.
	t.begun = t.begun || bytes.Contains(data, []byte(t.turnID))
	if !t.begun {
		return true
	}
	if line, ok := t.decoder.decode(data); ok {
		t.take(line)
	}
	return t.ended.IsZero()
}

// subagentsOf reads a turn's sub-agents as they are now, and reports nothing.
func subagentsOf(t ticket, turnID string) *subagents {
	silent := newItemReporter(follow.NewProgress(func(agent.Event) {}))
	tail := newWorkTail(silent, t.Home, thread{Path: findRollout(t.Home, t.Thread)}, turnID)
	tail.read()
	tail.subagents.reportUntil(time.Now())
	return tail.subagents
}

// coverUnread puts the whole of an ended turn in doubt if its rollout could not be read.
func (t *workTail) coverUnread(ended *turn) {
	if !t.begun && slices.ContainsFunc(ended.Items, item.mayWrite) {
		t.reporter.Acting(t.turnID, request.Activity{Kind: request.ActivityKindCommand, Start: time.Unix(ended.StartedAt, 0)})
	}
}

func (i item) mayWrite() bool {
	return slices.Contains([]string{"commandExecution", "mcpToolCall", "dynamicToolCall", "collabAgentToolCall"}, i.Type)
}
