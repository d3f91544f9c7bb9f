package request

import (
	"slices"

	"aponta/internal/text"
)

// Edit is one change that an agent reported making. Replaying a file's edits
// on its old bytes tells whether the agent alone explains the new ones.
//
// At most one of Content, Replace and Patch is set. With none, and no Delete or
// MoveTo, the agent named the file and nothing more, which explains nothing.
type Edit struct {
	// Path is absolute.
	Path    string       `json:"path"`
	Content *string      `json:"content,omitempty"`
	Replace *Replacement `json:"replace,omitempty"`
	// Patch holds unified-diff hunks; file headers are optional.
	Patch  string `json:"patch,omitempty"`
	Delete bool   `json:"delete,omitempty"`
	// MoveTo is the absolute path that the file has after the edit.
	MoveTo string `json:"moveTo,omitempty"`
}

// Replacement swaps the first occurrence of Old, or all of them, for New.
type Replacement struct {
	Old string `json:"old"`
	New string `json:"new"`
	All bool   `json:"all,omitempty"`
}

// Changes is what differed in the project across a request's turn.
type Changes struct {
	Files []FileChange `json:"files,omitempty"`
	// Uncaptured names files that changed, or that the agent reported editing,
	// with no copy to go back to: ignored, too large or unreadable.
	Uncaptured []string `json:"uncaptured,omitempty"`
	// Doubt says why even reported edits may be mixed with someone else's.
	Doubt text.Phrase `json:"doubt,omitzero"`
}

// ChangeKind says what happened to a file.
type ChangeKind string

// The kinds of change.
const (
	ChangeKindAdded    ChangeKind = "added"
	ChangeKindModified ChangeKind = "modified"
	ChangeKindDeleted  ChangeKind = "deleted"
)

// FileChange is one changed file, with its path from the project root.
type FileChange struct {
	Path    string     `json:"path"`
	Kind    ChangeKind `json:"kind"`
	Added   int        `json:"added"`
	Removed int        `json:"removed"`
	Binary  bool       `json:"binary,omitempty"`
	// Explained says that the whole change is surely the agent's, Yours that it
	// is surely not, and Mixed that the file holds the work of both. With none
	// of the three it is in doubt.
	Explained bool `json:"explained"`
	Yours     bool `json:"yours,omitempty"`
	Mixed     bool `json:"mixed,omitempty"`
	// Likely says that a mixed or doubtful file probably holds work of the agent's.
	Likely bool `json:"likely,omitempty"`
	// Partial says that an undo takes back only the agent's part of the file.
	Partial bool `json:"partial,omitempty"`
	// Why says why the change is not surely the agent's.
	Why    text.Phrase `json:"why,omitzero"`
	Undone bool        `json:"undone,omitempty"`
}

// Ticked reports whether the list of files to undo offers this one ticked.
func (f FileChange) Ticked() bool { return f.Explained || f.Likely }

// Remains reports whether the file holds work that is, or may be, the agent's.
func (f FileChange) Remains() bool { return !f.Yours && (!f.Undone || f.Partial && !f.Mixed) }

// NeedsChoice reports whether an undo must first ask which files to take.
func (c Changes) NeedsChoice() bool {
	return slices.ContainsFunc(c.Files, func(f FileChange) bool { return !f.Undone && !f.Explained && !f.Yours })
}

// FileDiff is the start of one file's change, as a unified diff to show. A binary file has none.
type FileDiff struct {
	Patch string `json:"patch"`
	// MoreLines counts the lines of the diff that Patch leaves out.
	MoreLines int `json:"moreLines"`
}

// Reversal is the result of an undo or a redo.
type Reversal struct {
	// Written names the files put back.
	Written []string `json:"written,omitempty"`
	// NeedsChoice says that some files are mixed or in doubt; then nothing was
	// written, and the user is asked which to take.
	NeedsChoice bool `json:"needsChoice,omitempty"`
	// Left names files that still hold work that is, or may be, the agent's.
	Left []string `json:"left,omitempty"`
	// Yours names files in which the user's own saves stay.
	Yours []string `json:"yours,omitempty"`
	// Outside names files outside the project that the agent edited.
	Outside []string `json:"outside,omitempty"`
	// Uncaptured names changed files that no undo can take.
	Uncaptured []string `json:"uncaptured,omitempty"`
	// Saved is the folder with plain copies of the files that were replaced.
	Saved string `json:"saved,omitempty"`
	// Conflicts names files whose later edits clash; then nothing was written.
	Conflicts []string `json:"conflicts,omitempty"`
	// Clash is the request that causes the first of the conflicts, if one does.
	Clash *Clash `json:"clash,omitempty"`
	// HeadMoved says that git's HEAD differs from the turn's; then nothing was
	// written, and the user is asked to confirm.
	HeadMoved bool `json:"headMoved,omitempty"`
}

// Clash is a request that stands in the way of an undo or a redo.
type Clash struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	// Undone says that it has to be redone first. Otherwise it has to be undone first.
	Undone bool `json:"undone,omitempty"`
}
