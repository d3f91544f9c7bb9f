package linked

import (
	"cmp"
	"slices"
	"time"

	"aponta/internal/request"
)

// writeNothing are the tools that change no file of the project. The one that starts
// a subagent is among them, since a subagent's own calls are read.
var writeNothing = []string{
	"read", "glob", "grep", "list", "lsp", "webfetch", "websearch", "codesearch", "skill",
	"todoread", "todowrite", "question", "plan_enter", "plan_exit", "invalid", "task",
}

// toolCall names a call of a tool in the way that a permission prompt does.
type toolCall struct{ MessageID, CallID string }

// mayWrite is false for a call that has not begun.
func (p part) mayWrite() bool {
	return p.Type == "tool" && p.State.Time.Start != 0 && !slices.Contains(writeNothing, p.Tool)
}

// activity includes the formatter of an edit, which opencode runs within the call.
func (p part) activity(dir string) request.Activity {
	activity := request.Activity{
		Kind: request.ActivityKindCommand, Start: time.UnixMilli(p.State.Time.Start),
		Command: p.Tool, Dir: cmp.Or(absolute(dir, p.State.Input.Workdir), dir),
	}
	switch p.Tool {
	case "edit", "write", "apply_patch":
		activity.Kind = request.ActivityKindEdit
	case "bash":
		activity.Command = p.State.Input.Command
	}
	if p.State.Time.End != 0 {
		activity.End = time.UnixMilli(p.State.Time.End)
	}
	return activity
}

// notePrompts remembers the calls that still waited for permission at a moment.
// opencode stores nothing of a wait, so a daemon that was away cannot learn of it.
func (o *observer) notePrompts(waiting []prompt, moment time.Time) {
	for _, p := range waiting {
		o.waitedUntil[p.Tool] = moment
	}
}

// activityOf leaves out the time for which the call was seen to wait.
func (o *observer) activityOf(p part) request.Activity {
	activity := p.activity(o.ticket.Directory)
	waitedUntil := o.waitedUntil[p.toolCall]
	if waitedUntil.After(activity.Start) {
		activity.Start = waitedUntil
	}
	return activity
}

func (o *observer) reportActivity(m message, p part) {
	switch {
	case p.Type == "patch":
		o.reportChangedFiles(m, p.Files)
	case !p.mayWrite():
	case p.finished():
		o.reportApproval(p)
		o.Acted(p.ID, o.activityOf(p))
	default:
		o.Acting(p.ID, o.activityOf(p))
	}
}

func (o *observer) reportApproval(p part) {
	end, waited := o.waitedUntil[p.toolCall]
	if waited {
		o.Acted("", request.Activity{Kind: request.ActivityKindApproval, Start: time.UnixMilli(p.State.Time.Start), End: end})
	}
}

// reportChangedFiles reports a step's calls again, with the files that changed
// during the step. That time includes the model's, so they may be the user's saves.
func (o *observer) reportChangedFiles(m message, files []string) {
	for _, p := range m.Parts {
		if !p.mayWrite() || !p.finished() {
			continue
		}
		activity := o.activityOf(p)
		for _, file := range files {
			activity.Wrote = append(activity.Wrote, absolute(o.ticket.Directory, file))
		}
		o.Acted("", activity)
	}
}
