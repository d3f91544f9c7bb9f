package codex

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"strings"

	"aponta/internal/agent/follow"
	"aponta/internal/request"
	"aponta/internal/text"
)

// item is one thing in a turn, as the daemon writes it.
type item struct {
	Type     string    `json:"type"`
	ID       string    `json:"id"`
	Status   string    `json:"status"`
	ClientID string    `json:"clientId"`
	Content  []content `json:"content"`
	Text     string    `json:"text"`
	Command  string    `json:"command"`
	Actions  []action  `json:"commandActions"`
	Changes  []change  `json:"changes"`
	Tool     string    `json:"tool"`
	Path     string    `json:"path"`
	// CompletedAt is in milliseconds.
	CompletedAt int64 `json:"completedAtMs"`
}

type content struct {
	Text string `json:"text"`
}

// action is Codex's reading of a part of a shell command.
type action struct {
	Type    string `json:"type"`
	Command string `json:"command"`
	Path    string `json:"path"`
}

type change struct {
	Path string `json:"path"`
	Kind struct {
		Type     string `json:"type"`
		MovePath string `json:"move_path"`
	} `json:"kind"`
	// Diff is the whole text for a file that is added or deleted.
	Diff string `json:"diff"`
}

type failure struct {
	Message string `json:"message"`
}

// sent reports whether a user message is the ticket's. `codex queue` makes up
// its own client id, which leaves the tag at the start of the text.
func (t ticket) sent(clientID string, parts []content) bool {
	if !t.outside() {
		return clientID == t.ClientID
	}
	return len(parts) > 0 && strings.HasPrefix(parts[0].Text, t.Tag+":")
}

// why digs the message out of an API's error, which Codex may pass on as raw JSON.
func (f *failure) why() text.Phrase {
	if f == nil || f.Message == "" {
		return text.T("codex.failedSilently")
	}
	var body struct{ Error failure }
	_ = json.Unmarshal([]byte(f.Message), &body) // Plain words stay as they are.
	return text.T("codex.failed", cmp.Or(body.Error.Message, f.Message))
}

func (i item) steps() []request.Step {
	var steps []request.Step
	add := func(kind request.StepKind, detail string) {
		steps = append(steps, request.Step{Kind: kind, Detail: detail})
	}
	switch i.Type {
	case "reasoning":
		add(request.StepKindThinking, "")
	case "imageView":
		add(request.StepKindReading, i.Path)
	case "mcpToolCall", "dynamicToolCall", "collabAgentToolCall", "webSearch":
		add(request.StepKindOther, cmp.Or(i.Tool, i.Type))
	case "fileChange":
		for _, changed := range i.Changes {
			add(request.StepKindEditing, changed.Path)
		}
	case "commandExecution":
		for _, part := range i.Actions {
			if part.Type == "read" || part.Type == "search" || part.Type == "listFiles" {
				add(request.StepKindReading, part.Path)
			} else {
				add(request.StepKindRunning, part.Command)
			}
		}
		if len(steps) == 0 {
			add(request.StepKindRunning, i.Command)
		}
	}
	return steps
}

func (c change) edit() request.Edit {
	edit := request.Edit{Path: c.Path}
	switch c.Kind.Type {
	case "add":
		edit.Content = &c.Diff
	case "delete":
		edit.Delete = true
	case "update":
		edit.MoveTo = c.Kind.MovePath
		edit.Patch = strings.TrimSuffix(c.Diff, "\n\nMoved to: "+c.Kind.MovePath)
	}
	return edit
}

// itemReporter reports each item once, however often it is read.
type itemReporter struct {
	*follow.Progress
	shown, finished map[string]bool
}

func newItemReporter(progress *follow.Progress) *itemReporter {
	return &itemReporter{Progress: progress, shown: map[string]bool{}, finished: map[string]bool{}}
}

func (p *itemReporter) begin(i item) {
	if steps := i.steps(); len(steps) > 0 && !p.shown[i.ID] {
		p.shown[i.ID] = true
		for _, step := range steps {
			p.Step(step)
		}
	}
}

// beginCall shows a command in a rollout, whose item comes only after it and any approval.
func (p *itemReporter) beginCall(call payload) {
	if call.Name == "exec_command" {
		p.Step(request.Step{Kind: request.StepKindRunning, Detail: call.commandArguments().Cmd})
	}
}

func (p *itemReporter) finish(t ticket, i item) {
	if !p.finishWork(i) {
		return
	}
	switch {
	case i.Type == "userMessage" && t.sent(i.ClientID, i.Content):
		p.Receive()
		p.Step(request.Step{})
	case i.Type == "userMessage":
		p.Overlap()
	case (i.Type == "agentMessage" || i.Type == "plan") && i.Text != "":
		p.Say(i.Text)
	}
}

// finishWork reports an item's steps and edits, and says whether it has newly finished.
func (p *itemReporter) finishWork(i item) bool {
	p.begin(i)
	if p.finished[i.ID] || i.Status == "inProgress" {
		return false
	}
	p.finished[i.ID] = true
	for _, changed := range i.Changes {
		if i.Type == "fileChange" && i.Status == "completed" && filepath.IsAbs(changed.Path) {
			p.Edit(changed.edit())
		}
	}
	return true
}
