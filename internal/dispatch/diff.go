package dispatch

import (
	"io"

	"aponta/internal/request"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// Coverage says what an undo of the next request would cover, or why there could be none.
func (d *Dispatcher) Coverage() request.Coverage { return d.workspace.Coverage() }

// Diff returns the start of what a request changed in one file.
func (d *Dispatcher) Diff(file wire.FileRef) (request.FileDiff, error) {
	record, err := d.withChanges(file.ID, touchedFiles, text.T("dispatch.nothingToDiff"))
	if err != nil {
		return request.FileDiff{}, err
	}
	return d.workspace.Diff(record.ID, file.Path)
}

// WritePatch writes all that a request changed, as a patch for git apply.
func (d *Dispatcher) WritePatch(out io.Writer, id string) error {
	record, err := d.withChanges(id, touchedFiles, text.T("dispatch.nothingToDiff"))
	if err != nil {
		return err
	}
	return d.workspace.WritePatch(out, record.ID)
}
