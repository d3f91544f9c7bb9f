package codex

import (
	"fmt"

	"aponta/internal/agent/jsonl"
)

// lineDecoder reads a rollout's lines in order. A thread in the Legacy history mode
// stores events in place of items, and those come out as the items that they stand for.
type lineDecoder struct {
	// turnID is that of the latest turn. A Legacy event need not name it.
	turnID string
	// messages counts the Legacy messages, which have no ids.
	messages int
}

type legacyEvent struct {
	rolloutItem
	Message string `json:"message"`
	CallID  string `json:"call_id"`
}

var legacyItemTypes = map[string]string{
	"user_message":       "UserMessage",
	"agent_message":      "AgentMessage",
	"patch_apply_end":    "FileChange",
	"sub_agent_activity": "SubAgentActivity",
}

func (d *lineDecoder) decode(data []byte) (line rolloutLine, ok bool) {
	if jsonl.Decode(data, &line) != nil {
		return line, false
	}
	if line.Payload.Type == "task_started" {
		d.turnID = line.Payload.TurnID
	}
	if line.Type == "event_msg" && legacyItemTypes[line.Payload.Type] != "" {
		line.Payload = payload{Type: "item_completed", TurnID: d.turnID, Item: d.legacyItem(data)}
	}
	return line, true
}

func (d *lineDecoder) legacyItem(data []byte) rolloutItem {
	var line struct{ Payload legacyEvent }
	_ = jsonl.Decode(data, &line) // It has been decoded once.
	event := line.Payload
	stored := event.rolloutItem
	stored.Type = legacyItemTypes[event.Type]
	stored.ID = event.CallID
	if stored.ID == "" {
		d.messages++
		stored.ID = fmt.Sprint("message ", d.messages)
		stored.Content = []content{{Text: event.Message}}
	}
	return stored
}
