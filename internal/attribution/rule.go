package attribution

import (
	"slices"
	"time"

	"aponta/internal/request"
	"aponta/internal/text"
)

const (
	// brief is how long a command may run before the user is taken to be working meanwhile.
	brief = 3 * time.Second
	// maxUnseen is how long the project may go unwatched before a write is taken to hide an earlier one.
	maxUnseen = 2 * time.Second
)

// finding is who made one step.
type finding struct {
	author Author
	// likely and why go with an unknown author.
	likely bool
	why    text.Phrase
}

var (
	byAgent = finding{author: Agent}
	byUser  = finding{author: User}
)

func inDoubt(why text.Phrase, likely bool) finding { return finding{likely: likely, why: why} }

func (f finding) isAgents() bool   { return f.author == Agent }
func (f finding) isDoubtful() bool { return f.author == Unknown }
func (f finding) goes() bool       { return f.isAgents() || f.likely }
func (f finding) stays() bool      { return !f.goes() }

// judge is the rule for one step. docs/undo.md has it as a table.
func (t *turn) judge(s step) finding {
	running := t.during(s.From, s.To)
	switch {
	case s.reported && s.overwrites && s.unwatched():
		return inDoubt(text.T("undo.whyUnwatched"), true)
	case s.reported:
		return byAgent
	case s.besidePatch:
		return inDoubt(text.T("undo.whyBesideEdit"), false)
	case !t.timed:
		return inDoubt(text.T("undo.whyUnreported"), true)
	case len(running) == 0:
		return t.judgeWhileThinking(s)
	case slices.ContainsFunc(running, isApproval):
		return inDoubt(text.T("undo.whyApproval"), slices.ContainsFunc(running, t.writesFile))
	case s.unwatched() && !s.patched:
		return inDoubt(text.T("undo.whyUnwatched"), true)
	case slices.ContainsFunc(running, func(a request.Activity) bool { return t.accountsFor(a, s) }) || s.onlyFormats():
		return byAgent
	case !slices.ContainsFunc(running, isCommandOrHook):
		return inDoubt(text.T("undo.whyBesideEdit"), false)
	}
	return inDoubt(text.T("undo.whyLongCommand"), slices.ContainsFunc(running, t.mayWriteFile))
}

// judgeWhileThinking takes a write for the user's, unless it may have covered one of the agent's.
func (t *turn) judgeWhileThinking(s step) finding {
	earlier := t.during(s.Since, s.From)
	switch {
	case slices.ContainsFunc(earlier, t.writesFile):
		return inDoubt(text.T("undo.whyBoth"), true)
	case s.unwatched() && slices.ContainsFunc(earlier, isCommandOrHook):
		return inDoubt(text.T("undo.whyUnwatched"), false)
	}
	return byUser
}

// accountsFor reports whether a write during an activity is surely its work.
func (t *turn) accountsFor(a request.Activity, s step) bool {
	if a.Kind == request.ActivityKindEdit {
		// Most edits have no hook, so the time alone says nothing.
		return t.isBrief(a) && (t.vagueEdits || slices.Contains(a.Wrote, t.path))
	}
	return t.isBrief(a) || commandWrites(a.Command, t.path) && t.isAlone(a, s)
}

// isBrief leaves out the time that an activity waited for approval.
func (t *turn) isBrief(a request.Activity) bool {
	if a.End.IsZero() {
		return false
	}
	ran := a.End.Sub(a.Start)
	for _, wait := range t.during(a.Start, a.End) {
		if isApproval(wait) && !wait.End.IsZero() {
			ran -= min(wait.End.Sub(a.Start), a.End.Sub(a.Start)) - max(wait.Start.Sub(a.Start), 0)
		}
	}
	return ran <= brief
}

// isAlone reports whether no other write of the file was seen during an activity.
func (t *turn) isAlone(a request.Activity, s step) bool {
	return !slices.ContainsFunc(t.steps, func(other step) bool {
		return !other.To.Equal(s.To) && overlaps(a, other.From, other.To) && !other.onlyFormats()
	})
}

func (t *turn) writesFile(a request.Activity) bool {
	return slices.Contains(a.Wrote, t.path) || commandWrites(a.Command, t.path)
}

// mayWriteFile tells an install or a generator from a run of the tests.
func (t *turn) mayWriteFile(a request.Activity) bool {
	return isCommandOrHook(a) && !onlyChecks(a.Command)
}

func (t *turn) during(from, to time.Time) (found []request.Activity) {
	for _, a := range t.activities {
		if overlaps(a, from, to) {
			found = append(found, a)
		}
	}
	return found
}

func overlaps(a request.Activity, from, to time.Time) bool {
	// Agents cut their times to whole milliseconds.
	return !to.Before(a.Start) && (a.End.IsZero() || from.Before(a.End.Add(time.Millisecond)))
}

func isApproval(a request.Activity) bool { return a.Kind == request.ActivityKindApproval }

func isCommandOrHook(a request.Activity) bool {
	return a.Kind == request.ActivityKindCommand || a.Kind == request.ActivityKindHook
}
