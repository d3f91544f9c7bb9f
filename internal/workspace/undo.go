package workspace

import (
	"aponta/internal/request"
	"aponta/internal/snapshot"
	"aponta/internal/text"
)

// reverserID holds the lease during an undo or a redo. No request has such an id.
const reverserID = "undo or redo"

// ErrBusy refuses an undo or a redo while an agent may be writing for us.
var ErrBusy = text.T("dispatch.undoWhileRunning")

// Reverser undoes and redoes turns. It is valid only inside Reverse.
type Reverser interface {
	Undo(id string, options snapshot.Options) (request.Reversal, error)
	Redo(id string, options snapshot.Options) (request.Reversal, error)
}

// Reverse runs do with the lease to write, after any other undo or redo.
func (w *Workspace) Reverse(do func(Reverser) error) error {
	w.reversing.Lock()
	defer w.reversing.Unlock()
	if !w.Acquire(reverserID) {
		return ErrBusy
	}
	defer w.Release(reverserID)
	return do(w.snapshots)
}

// Recheck notes which of a turn's undone files hold its change again. It writes nothing in the project.
func (w *Workspace) Recheck(id string) error { return w.snapshots.Recheck(id) }

// BetweenReversals runs do while no undo or redo is under way.
func (w *Workspace) BetweenReversals(do func()) {
	w.reversing.Lock()
	defer w.reversing.Unlock()
	do()
}
