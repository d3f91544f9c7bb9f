// Package attribution decides whose change a file holds after a turn: the
// agent's, the user's, both, or nobody can tell. It does no I/O.
package attribution

import (
	"io/fs"
	"slices"
	"time"

	"aponta/internal/request"
	"aponta/internal/text"
)

// Evidence is what an agent reported of its turn.
type Evidence struct {
	Edits      []request.Edit
	Activities []request.Activity
	// Timed says that Activities has every stretch in which the agent may have
	// written unreported, so that a write outside them is someone else's.
	Timed bool
	// Doubt says why another turn's work may be mixed with this one's.
	Doubt text.Phrase
}

// Version is a file at one moment.
type Version struct {
	Exists bool
	Mode   fs.FileMode
	Data   []byte
}

// Write is a version that a look at the project found to be new.
type Write struct {
	Version
	// It was written between From and To.
	From, To time.Time
	// Since is the look before, after which other writes may have come and gone. It is zero if there was none.
	Since time.Time
	// Direct says that we made the write, for a direct edit. It is nobody's part of the turn.
	Direct bool
}

// File is what was seen of one file during a turn. Its path, and those in the
// evidence that it is judged by, are from the project root.
type File struct {
	Path   string
	Before Version
	Writes []Write
}

// Author is who changed a file.
type Author int

// The authors.
const (
	Unknown Author = iota
	Agent
	User
	// Both is the agent and the user, with no doubt about which write is whose.
	Both
)

// Verdict is whose change a file holds.
type Verdict struct {
	Author Author
	// Likely says that some of the change is probably the agent's.
	Likely bool
	Why    text.Phrase
	// Parts are the agent's changes, oldest first, when the file holds others too.
	Parts []Part
	// Generated says that a tool writes the file from other files.
	Generated bool
}

// Part is one stretch of a file's history.
type Part struct{ Before, After Version }

// Judge says whose change a file holds.
func Judge(file File, evidence Evidence) Verdict {
	turn := newTurn(file, evidence)
	findings := make([]finding, len(turn.steps))
	for i, next := range turn.steps {
		findings[i] = turn.judge(next)
	}
	absorbFormatting(turn.steps, findings)
	verdict := sum(findings, turn.lostEdits)
	if verdict.Likely && !turn.lostEdits && slices.ContainsFunc(findings, finding.stays) {
		verdict.Parts = parts(turn.steps, findings)
	}
	verdict.Generated = isGenerated(file)
	if !evidence.Doubt.IsZero() {
		verdict.Author = Unknown
		verdict.Why = evidence.Doubt
	}
	return verdict
}

// absorbFormatting gives the agent the mere formatting of a file that it
// changed, whoever ran the formatter.
func absorbFormatting(steps []step, findings []finding) {
	if !slices.ContainsFunc(findings, finding.isAgents) {
		return
	}
	for i, next := range steps {
		if !findings[i].isAgents() && next.onlyFormats() {
			findings[i] = byAgent
		}
	}
}

// sum makes one verdict of the findings on a file's steps. lostEdits says that
// the agent reported edits that fit none of them.
func sum(findings []finding, lostEdits bool) Verdict {
	likely := lostEdits || slices.ContainsFunc(findings, finding.goes)
	doubtful := slices.IndexFunc(findings, finding.isDoubtful)
	switch {
	case doubtful >= 0:
		return Verdict{Author: Unknown, Likely: likely, Why: findings[doubtful].why}
	case !slices.Contains(findings, byUser):
		return Verdict{Author: Agent, Likely: true}
	case likely:
		return Verdict{Author: Both, Likely: true, Why: text.T("undo.whyBoth")}
	}
	return Verdict{Author: User, Why: text.T("undo.whyYours")}
}

// parts joins neighbouring steps that an undo takes back.
func parts(steps []step, findings []finding) (joined []Part) {
	for i, next := range steps {
		switch {
		case findings[i].stays():
		case i > 0 && findings[i-1].goes() && !next.afterDirect:
			joined[len(joined)-1].After = next.Version
		default:
			joined = append(joined, Part{Before: next.before, After: next.Version})
		}
	}
	return joined
}
