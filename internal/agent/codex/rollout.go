package codex

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aponta/internal/agent"
	"aponta/internal/agent/jsonl"
	"aponta/internal/request"
	"aponta/internal/text"
)

// A rollout is a thread's record on disk, one JSON object on each line.

type rolloutLine struct {
	Timestamp time.Time `json:"timestamp"`
	Type      string    `json:"type"`
	Payload   payload   `json:"payload"`
}

type payload struct {
	Type   string      `json:"type"`
	TurnID string      `json:"turn_id"`
	Item   rolloutItem `json:"item"`
	Error  *failure    `json:"error"`
	// A finished item has these two, in milliseconds.
	StartedAt   int64 `json:"started_at_ms"`
	CompletedAt int64 `json:"completed_at_ms"`
	// A tool's call and its output have these.
	CallID    string          `json:"call_id"`
	Output    json.RawMessage `json:"output"`
	Name      string          `json:"name"`
	Arguments string          `json:"arguments"`
	// The first line has these three.
	Cwd        string `json:"cwd"`
	Source     string `json:"source"`
	CLIVersion string `json:"cli_version"`
}

type rolloutItem struct {
	Type     string                      `json:"type"`
	ID       string                      `json:"id"`
	Status   string                      `json:"status"`
	ClientID string                      `json:"client_id"`
	Content  []content                   `json:"content"`
	Text     string                      `json:"text"`
	Tool     string                      `json:"tool"`
	Command  []string                    `json:"command"`
	Cwd      string                      `json:"cwd"`
	Duration struct{ Secs, Nanos int64 } `json:"duration"`
	Parsed   []struct {
		Type, Cmd, Path string
	} `json:"parsed_cmd"`
	Changes map[string]struct {
		Type     string `json:"type"`
		Content  string `json:"content"`
		Diff     string `json:"unified_diff"`
		MovePath string `json:"move_path"`
	} `json:"changes"`
}

// item gives the daemon's form of the same thing.
func (r rolloutItem) item() item {
	i := item{ID: r.ID, Status: r.Status, ClientID: r.ClientID, Content: r.Content, Text: r.Text, Tool: r.Tool}
	if r.Type != "" {
		i.Type = strings.ToLower(r.Type[:1]) + r.Type[1:]
	}
	for _, part := range r.Content {
		i.Text += part.Text
	}
	for _, part := range r.Parsed {
		i.Actions = append(i.Actions, action{strings.Replace(part.Type, "_f", "F", 1), part.Cmd, part.Path})
	}
	for _, path := range slices.Sorted(maps.Keys(r.Changes)) {
		stored := r.Changes[path]
		c := change{Path: path, Diff: cmp.Or(stored.Diff, stored.Content)}
		c.Kind.Type = stored.Type
		c.Kind.MovePath = stored.MovePath
		i.Changes = append(i.Changes, c)
	}
	return i
}

// findRollout returns "" for a thread that has had no message yet.
func findRollout(home, thread string) string {
	// Through a file system, so that the home's own name is not read as a pattern.
	paths, _ := fs.Glob(os.DirFS(home), "sessions/*/*/*/rollout-*"+thread+"*.jsonl")
	if len(paths) == 0 {
		return ""
	}
	return filepath.Join(home, slices.Max(paths))
}

func readHead(path string) (payload, error) {
	var head rolloutLine
	tail := jsonl.Tail{Path: path}
	err := tail.Read(func(line []byte) bool {
		_ = jsonl.Decode(line, &head) // A line that does not parse has no folder.
		return false
	})
	if err == nil && head.Payload.Cwd == "" {
		err = errors.New("no folder in the first line")
	}
	return head.Payload, err
}

// rolloutEnd is what a listing needs of a rollout's last lines.
type rolloutEnd struct {
	// turnEvent is the latest start or end of a turn. It is zero if a running turn
	// has written too much since its start.
	turnEvent  rolloutLine
	lastPrompt string
}

func (e *rolloutEnd) update(data []byte) {
	// Most lines are long and of no use here, so they are not decoded.
	mentioned := func(kind string) bool { return bytes.Contains(data, []byte(`"`+kind+`"`)) }
	var line rolloutLine
	useful := slices.ContainsFunc(turnEvents, mentioned) || mentioned("UserMessage")
	if !useful || jsonl.Decode(data, &line) != nil || line.Type != "event_msg" {
		return
	}
	if line.Payload.Item.Type == "UserMessage" {
		e.lastPrompt = agent.PromptLine(line.Payload.Item.item().Text)
	}
	if slices.Contains(turnEvents, line.Payload.Type) {
		e.turnEvent = line
	}
}

var turnEvents = []string{"task_started", "task_complete", "turn_aborted"}

// rolloutReader finds the ticket's turn in a rollout, and reports it.
type rolloutReader struct {
	*itemReporter
	ticket ticket
	turnID string
	// activities is nil if another reader reports them.
	activities *activities
}

// read takes one line, and reports whether more are wanted.
func (r *rolloutReader) read(data []byte) bool {
	var line rolloutLine
	if jsonl.Decode(data, &line) != nil {
		return true
	}
	event := line.Payload
	i := event.Item.item()
	if r.turnID == "" && i.Type == "userMessage" && r.ticket.sent(i.ClientID, i.Content) {
		r.turnID = event.TurnID
	}
	if r.turnID != "" && r.activities != nil {
		r.activities.report(line)
	}
	switch {
	case r.turnID == "":
		if i.Type == "userMessage" && line.Timestamp.After(r.ticket.Prepared) {
			r.Overlap()
		}
	case event.Type == "function_call" && event.Name == "exec_command":
		// The finished item comes only after the command, and any approval.
		r.Step(request.Step{Kind: request.StepKindRunning, Detail: event.commandArguments().Cmd})
	case event.Type == "task_started" && event.TurnID != r.turnID:
		r.Overlap()
		r.GiveUp(text.T("codex.unknownEnding"))
	case event.TurnID != r.turnID:
	case event.Type == "item_completed":
		r.finish(r.ticket, i)
	case event.Type == "turn_aborted":
		r.End(request.StateCancelled, text.T("codex.interrupted"))
	case event.Type == "task_complete" && event.Error != nil:
		r.End(request.StateFailed, event.Error.why())
	case event.Type == "task_complete":
		r.End(request.StateDone, text.Phrase{})
	}
	return !r.Ended()
}
