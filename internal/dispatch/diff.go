package dispatch

import (
	"io"

	"aponta/internal/request"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// Coverage says what an undo of the next request would cover, or why there could be none.
func (u *undoer) Coverage() request.Coverage { return u.workspace.Coverage() }

// Diff returns the start of what a request changed in one file.
func (u *undoer) Diff(file wire.FileRef) (request.FileDiff, error) {
	record, err := u.withChanges(file.ID, touchedFiles, text.T("dispatch.nothingToDiff"))
	if err != nil {
		return request.FileDiff{}, err
	}
	return u.workspace.Diff(record.ID, file.Path)
}

// WritePatch writes all that a request changed, as a patch for git apply.
func (u *undoer) WritePatch(out io.Writer, id string) error {
	record, err := u.withChanges(id, touchedFiles, text.T("dispatch.nothingToDiff"))
	if err != nil {
		return err
	}
	return u.workspace.WritePatch(out, record.ID)
}
