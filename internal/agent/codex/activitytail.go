package codex

import (
	"bytes"
	"slices"
	"time"

	"aponta/internal/agent/follow"
	"aponta/internal/agent/jsonl"
	"aponta/internal/request"
)

// activityTail reads one turn's activities from the rollout of a thread in the daemon.
type activityTail struct {
	tail       jsonl.Tail
	activities *activities
	turnID     string
	begun      bool
	over       bool
}

func newActivityTail(progress *follow.Progress, of thread, turnID string) *activityTail {
	return &activityTail{tail: jsonl.Tail{Path: of.Path}, activities: newActivities(progress, of.Cwd), turnID: turnID}
}

func (t *activityTail) read() {
	if !t.over {
		_ = t.tail.Read(t.take) // The turn has then not begun, as far as we can see.
	}
}

// coverUnread puts the whole of an ended turn in doubt if its rollout could not be read.
func (t *activityTail) coverUnread(ended *turn) {
	if !t.begun && slices.ContainsFunc(ended.Items, item.mayWrite) {
		t.activities.progress.Acting(t.turnID, request.Activity{Kind: request.ActivityKindCommand, Start: time.Unix(ended.StartedAt, 0)})
	}
}

func (i item) mayWrite() bool {
	return i.Type == "commandExecution" || i.Type == "mcpToolCall" || i.Type == "dynamicToolCall"
}

func (t *activityTail) take(data []byte) bool {
	// The thread's earlier turns are long, so they are not decoded.
	if !t.begun && !bytes.Contains(data, []byte(t.turnID)) {
		return true
	}
	var line rolloutLine
	if jsonl.Decode(data, &line) != nil {
		return true
	}
	t.begun = true
	t.activities.report(line)
	t.over = line.Payload.Type == "task_complete" || line.Payload.Type == "turn_aborted"
	return !t.over
}
