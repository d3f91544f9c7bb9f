package claude

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"strings"
	"time"

	"aponta/internal/agent/jsonl"
	"aponta/internal/request"
)

// record is one line of a transcript, whose format Claude Code may change.
type record struct {
	Type      string    `json:"type"`
	Subtype   string    `json:"subtype"`
	Operation string    `json:"operation"`
	Timestamp time.Time `json:"timestamp"`
	Content   content   `json:"content"`
	Cwd       string    `json:"cwd"`
	// Origin is set on the message that starts a turn.
	Origin  origin `json:"origin"`
	Message struct {
		Content    content `json:"content"`
		StopReason string  `json:"stop_reason"`
	} `json:"message"`
	Attachment struct {
		Type   string  `json:"type"`
		Prompt content `json:"prompt"`
		Origin origin  `json:"origin"`
		// A hook's notes have these two.
		Notes []string `json:"content"`
		Call  string   `json:"toolUseID"`
	} `json:"attachment"`
	Result           toolResult `json:"toolUseResult"`
	APIError         bool       `json:"isApiErrorMessage"`
	Subagent         bool       `json:"isSidechain"`
	PendingAgents    int        `json:"pendingBackgroundAgentCount"`
	PendingWorkflows int        `json:"pendingWorkflowCount"`
	// Quota comes with an error that a subscription's usage limit caused.
	Quota struct {
		Status   string `json:"status"`
		ResetsAt int64  `json:"resetsAt"`
	} `json:"quotaLimits"`
	// ContinuedIn is the session that takes a conversation over in the background.
	ContinuedIn string `json:"continuedInSessionId"`
	// StartedCall is the id in a record of the type "call-started".
	StartedCall string `json:"toolUseId"`
	// Permission and DeniedBeforeRun come with a tool's result.
	Permission struct {
		Source string `json:"source"`
	} `json:"permissionDecision"`
	DeniedBeforeRun bool `json:"toolDenialBeforeRun"`
	Hooks           []struct {
		Command string `json:"command"`
	} `json:"hookInfos"`

	// order is Timestamp, kept from running backwards within one file.
	order time.Time
}

type origin struct {
	Kind      string `json:"kind"`
	MessageID string `json:"msg_id"`
}

// content is written as one string or as a list of blocks.
type content []block

type block struct {
	Type string `json:"type"`
	Text string `json:"text"`
	// ID is a call's, and ResultOf that of the call which a result answers.
	ID       string `json:"id"`
	ResultOf string `json:"tool_use_id"`
	Failed   bool   `json:"is_error"`
	Name     string `json:"name"`
	Input    struct {
		File     string  `json:"file_path"`
		Notebook string  `json:"notebook_path"`
		Command  string  `json:"command"`
		Pattern  string  `json:"pattern"`
		Content  *string `json:"content"`
		Old      *string `json:"old_string"`
		New      string  `json:"new_string"`
		All      bool    `json:"replace_all"`
	} `json:"input"`
}

type toolResult struct {
	Type         string    `json:"type"`
	File         string    `json:"filePath"`
	Notebook     string    `json:"notebook_path"`
	Content      *string   `json:"content"`
	Old          *string   `json:"oldString"`
	New          string    `json:"newString"`
	All          bool      `json:"replaceAll"`
	UserModified bool      `json:"userModified"`
	Patch        []hunk    `json:"structuredPatch"`
	ShellDiff    shellDiff `json:"bashEditDiff"`
	// BackgroundTask is set if a command runs on after its result.
	BackgroundTask string `json:"backgroundTaskId"`
}

func parseRecord(line []byte) (record, bool) {
	var r record
	if jsonl.Decode(line, &r) != nil {
		return r, false
	}
	switch r.Type {
	case "user", "assistant", "system", "queue-operation", "call-started", "continued-in":
		return r, true
	}
	return r, r.Attachment.Type == "queued_command" || r.Attachment.Type == "hook_additional_context"
}

// handsOver holds for the end of a turn whose subagents or workflows still work.
func (r record) handsOver() bool {
	return r.Subtype == "turn_duration" && r.PendingAgents+r.PendingWorkflows > 0
}

func (r record) interrupts() bool {
	return r.Type == "user" && strings.HasPrefix(r.Message.Content.text(), "[Request interrupted by user")
}

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		// Content of an unknown form is empty, and must not hide the record's other fields.
		_ = jsonl.Decode(data, (*[]block)(c))
		return nil
	}
	*c = content{{Type: "text"}}
	return json.Unmarshal(data, &(*c)[0].Text)
}

func (c content) text() string {
	var parts []string
	for _, b := range c {
		if b.Type == "text" {
			parts = append(parts, b.Text)
		}
	}
	return strings.TrimSpace(strings.Join(parts, "\n"))
}

// step describes a tool call.
func (b block) step() request.Step {
	switch b.Name {
	case "Read", "Glob", "Grep":
		return request.Step{Kind: request.StepKindReading, Detail: cmp.Or(b.Input.File, b.Input.Pattern)}
	case "Edit", "Write", "NotebookEdit":
		return request.Step{Kind: request.StepKindEditing, Detail: cmp.Or(b.Input.File, b.Input.Notebook)}
	case "Bash", "PowerShell":
		return request.Step{Kind: request.StepKindRunning, Detail: b.Input.Command}
	}
	return request.Step{Kind: request.StepKindOther, Detail: b.Name}
}

// expectedResult is the result that a call of an edit tool has if it succeeds.
func (b block) expectedResult() toolResult {
	input := b.Input
	return toolResult{
		Type: "update", File: input.File, Notebook: input.Notebook,
		Content: input.Content, Old: input.Old, New: input.New, All: input.All,
	}
}

// edit returns the change that a tool has applied. A failed call has no path.
func (r toolResult) edit(cwd string) (request.Edit, bool) {
	edit := request.Edit{Path: cmp.Or(r.File, r.Notebook)}
	switch {
	case edit.Path == "":
		return edit, false
	case r.UserModified || r.Notebook != "":
		// The result does not hold the bytes that were written.
	case r.Old != nil && *r.Old == "":
		edit.Content = &r.New
	case r.Old != nil:
		edit.Replace = &request.Replacement{Old: r.removed(), New: r.New, All: r.All}
	case r.Type == "create" || r.Type == "update":
		edit.Content = r.Content
	default:
		return edit, false
	}
	if !filepath.IsAbs(edit.Path) {
		edit.Path = filepath.Join(cwd, edit.Path)
	}
	return edit, true
}

// removed is the text that an edit replaced. Deleting the end of a line also
// takes its line break, which only the patch shows.
func (r toolResult) removed() string {
	lost := 0
	for _, h := range r.Patch {
		lost += h.OldLines - h.NewLines
	}
	breaks := strings.Count(*r.Old, "\n")
	if r.New == "" && lost > breaks && (!r.All || breaks == 0) {
		return *r.Old + "\n"
	}
	return *r.Old
}
