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
	// RootTurnID is, at a turn's start, the user's turn for which it works.
	RootTurnID string `json:"root_turn_id"`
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
	// Codex has two sets of tools for sub-agents. One names Receivers, the other a Kind and an AgentThread.
	Receivers   []string `json:"receiver_thread_ids"`
	Kind        string   `json:"kind"`
	AgentThread string   `json:"agent_thread_id"`
	Parsed      []struct {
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
	if !slices.ContainsFunc(turnEvents, mentioned) && !mentioned("UserMessage") && !mentioned("user_message") {
		return
	}
	line, ok := new(lineDecoder).decode(data)
	if !ok || line.Type != "event_msg" {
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
	ticket  ticket
	cwd     string
	decoder lineDecoder
	// turnID and work are set once our turn has begun.
	turnID string
	work   *work
	// ending is the turn's last line. The request lasts until its sub-agents have ended too.
	ending *payload
}

func newRolloutReader(t ticket, path string, reporter *itemReporter) rolloutReader {
	head, _ := readHead(path) // Reading the rest fails too.
	return rolloutReader{itemReporter: reporter, ticket: t, cwd: head.Cwd}
}

// read takes one line, and reports whether more are wanted.
func (r *rolloutReader) read(data []byte) bool {
	line, ok := r.decoder.decode(data)
	switch {
	case !ok:
	case r.turnID == "":
		r.await(line)
	case r.ending == nil:
		r.report(line)
	case line.Payload.Type == "task_started":
		r.Overlap()
	}
	return !r.Ended()
}

func (r *rolloutReader) await(line rolloutLine) {
	i := line.Payload.Item.item()
	switch {
	case i.Type != "userMessage":
	case r.ticket.sent(i.ClientID, i.Content):
		r.turnID = line.Payload.TurnID
		r.work = newWork(r.itemReporter, r.ticket.Home, r.cwd, r.turnID)
		r.finish(r.ticket, i)
	case line.Timestamp.After(r.ticket.Prepared):
		r.Overlap()
	}
}

func (r *rolloutReader) report(line rolloutLine) {
	event := line.Payload
	r.work.subagents.reportUntil(line.Timestamp)
	r.work.take(line)
	switch {
	case event.Type == "function_call":
		r.beginCall(event)
	case event.Type == "task_started" && event.TurnID != r.turnID:
		r.Overlap()
		r.GiveUp(text.T("codex.unknownEnding"))
	case event.TurnID != r.turnID:
	case event.Type == "item_completed":
		r.finish(r.ticket, event.Item.item())
	case event.Type == "turn_aborted" || event.Type == "task_complete":
		r.ending = &event
		r.reportEnding()
	}
}

// readSubagents reports whether they have recorded anything new.
func (r *rolloutReader) readSubagents() bool {
	grew := r.work != nil && r.work.subagents.reportUntil(time.Now())
	if r.ending != nil {
		r.reportEnding()
		r.Working(text.T("codex.subagentsWork"))
	}
	return grew
}

func (r *rolloutReader) reportEnding() {
	switch {
	case r.ending.Type == "turn_aborted":
		r.work.end(request.StateCancelled, text.T("codex.interrupted"))
	case r.ending.Error != nil:
		r.work.end(request.StateFailed, r.ending.Error.why())
	default:
		r.work.end(request.StateDone, text.Phrase{})
	}
}
