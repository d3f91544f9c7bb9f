package claude

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"aponta/internal/agent/follow"
	"aponta/internal/request"
)

// writeNothing are the tools that change no file of the project. Those that start
// subagents are among them, since a subagent's own calls are read.
var writeNothing = []string{
	"Read", "Glob", "Grep", "LSP", "WebFetch", "WebSearch", "ToolSearch", "Skill", "AskUserQuestion",
	"EnterPlanMode", "ExitPlanMode", "TodoWrite", "TaskCreate", "TaskGet", "TaskList", "TaskUpdate",
	"TaskOutput", "TaskStop", "ListAgents", "ReportFindings", "ScheduleWakeup", "StructuredOutput",
	"SendMessage", "Agent", "Task", "Workflow",
}

var (
	hookNote = regexp.MustCompile(`^PostToolUse hook modified (.+) after your edit`)
	// notifiedCall is in the notice that a background command has ended.
	notifiedCall = regexp.MustCompile(`<tool-use-id>([^<]+)</tool-use-id>`)
)

// activities reports when the turn's tools and hooks ran.
type activities struct {
	// calls has the turn's calls that may write, by id.
	calls map[string]*call
	// started has the time at which each call really began: after the calls ahead
	// of it, and after any approval. It can be on record before the call itself.
	started map[string]time.Time
	// lastAnswer is when the model last wrote. The hooks of a turn's end follow it.
	lastAnswer time.Time
}

type call struct {
	request.Activity
	// asked is when the model made the call.
	asked time.Time
}

func newActivities() activities {
	return activities{calls: map[string]*call{}, started: map[string]time.Time{}}
}

// noteStart takes any record, even one from before our message's.
func (a *activities) noteStart(r record) {
	if r.Type == "call-started" {
		a.started[r.StartedCall] = r.Timestamp
	}
}

// report takes a record of our turn, or of one of its subagents.
func (a *activities) report(progress *follow.Progress, r record) {
	switch {
	case r.Type == "assistant":
		a.begin(progress, r)
	case r.Type == "call-started" && a.calls[r.StartedCall] != nil:
		a.reportOpen(progress, r.StartedCall)
	case r.Type == "user":
		a.finish(progress, r)
	case r.Operation == "enqueue":
		a.finishInBackground(progress, r)
	case r.Attachment.Type == "hook_additional_context":
		a.addHookNote(progress, r)
	case r.Subtype == "stop_hook_summary":
		progress.Acted("", r.stopHooks(a.lastAnswer))
	}
}

func (a *activities) begin(progress *follow.Progress, r record) {
	if !r.Subagent {
		a.lastAnswer = r.Timestamp
	}
	for _, b := range r.Message.Content {
		if b.mayWrite() {
			a.calls[b.ID] = &call{Activity: b.activity(r.Cwd), asked: r.Timestamp}
			a.reportOpen(progress, b.ID)
		}
	}
}

func (a *activities) reportOpen(progress *follow.Progress, id string) {
	c := a.calls[id]
	c.Start = cmp.Or(a.started[id], c.asked)
	progress.Acting(id, c.Activity)
}

func (a *activities) finish(progress *follow.Progress, r record) {
	for _, b := range r.Message.Content {
		c := a.calls[b.ResultOf]
		if c == nil {
			continue
		}
		if r.DeniedBeforeRun {
			progress.Acted(b.ResultOf, approvalWait(c.asked, r.Timestamp))
			continue
		}
		if r.approvedByUser() {
			progress.Acted("", approvalWait(c.asked, cmp.Or(a.started[b.ResultOf], r.Timestamp)))
		}
		if r.Result.BackgroundTask == "" {
			c.End = r.Timestamp
			c.Wrote, c.Patches = r.Result.ShellDiff.changes()
			progress.Acted(b.ResultOf, c.Activity)
		}
	}
}

func (a *activities) finishInBackground(progress *follow.Progress, r record) {
	for _, match := range notifiedCall.FindAllStringSubmatch(r.Content.text(), -1) {
		c := a.calls[match[1]]
		if c != nil && c.End.IsZero() {
			c.End = r.Timestamp
			progress.Acted(match[1], c.Activity)
		}
	}
}

// addHookNote reports an edit again, with the file that a hook changed after it.
func (a *activities) addHookNote(progress *follow.Progress, r record) {
	c := a.calls[r.Attachment.Call]
	for _, note := range r.Attachment.Notes {
		match := hookNote.FindStringSubmatch(note)
		if c != nil && match != nil && filepath.IsAbs(match[1]) {
			noted := c.Activity
			noted.End = cmp.Or(c.End, r.Timestamp)
			noted.Wrote = match[1:]
			progress.Acted("", noted)
		}
	}
}

func approvalWait(start, end time.Time) request.Activity {
	return request.Activity{Kind: request.ActivityKindApproval, Start: start, End: end}
}

func (r record) approvedByUser() bool { return strings.HasPrefix(r.Permission.Source, "user") }

func (r record) stopHooks(start time.Time) request.Activity {
	var commands []string
	for _, hook := range r.Hooks {
		commands = append(commands, hook.Command)
	}
	return request.Activity{
		Kind: request.ActivityKindHook, Start: cmp.Or(start, r.Timestamp), End: r.Timestamp,
		Command: strings.Join(commands, "\n"), Dir: r.Cwd,
	}
}

func (b block) mayWrite() bool { return b.Type == "tool_use" && !slices.Contains(writeNothing, b.Name) }

func (b block) activity(cwd string) request.Activity {
	if b.step().Kind == request.StepKindEditing {
		return request.Activity{Kind: request.ActivityKindEdit, Command: b.Name, Dir: cwd}
	}
	return request.Activity{Kind: request.ActivityKindCommand, Command: cmp.Or(b.Input.Command, b.Name), Dir: cwd}
}

// shellDiff is what changed in a git work tree while a command ran, whoever changed it.
type shellDiff struct {
	Changed []string `json:"changedFiles"`
	// Files has the hunks of the first few.
	Files []struct {
		Path    string `json:"filePath"`
		Deleted bool   `json:"deleted"`
		Hunks   []hunk `json:"hunks"`
	} `json:"files"`
}

type hunk struct {
	OldStart int      `json:"oldStart"`
	OldLines int      `json:"oldLines"`
	NewStart int      `json:"newStart"`
	NewLines int      `json:"newLines"`
	Lines    []string `json:"lines"`
}

func (d shellDiff) changes() (wrote []string, patches []request.Edit) {
	wrote = slices.Clone(d.Changed)
	for _, file := range d.Files {
		wrote = append(wrote, file.Path)
		switch {
		case !filepath.IsAbs(file.Path):
		case file.Deleted:
			patches = append(patches, request.Edit{Path: file.Path, Delete: true})
		case len(file.Hunks) > 0:
			patches = append(patches, request.Edit{Path: file.Path, Patch: unifiedDiff(file.Hunks)})
		}
	}
	wrote = slices.DeleteFunc(wrote, func(path string) bool { return !filepath.IsAbs(path) })
	slices.Sort(wrote)
	return slices.Compact(wrote), patches
}

func unifiedDiff(hunks []hunk) string {
	var diff strings.Builder
	for _, h := range hunks {
		fmt.Fprintf(&diff, "@@ -%d,%d +%d,%d @@\n", h.OldStart, h.OldLines, h.NewStart, h.NewLines)
		diff.WriteString(strings.Join(h.Lines, "\n") + "\n")
	}
	return diff.String()
}
