// Package workspace says who may write the project's files now, and keeps the
// snapshots from which a turn is undone.
package workspace

import (
	"context"
	"sync"
	"time"

	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/snapshot"
	"aponta/internal/text"
)

// Workspace is one project's files, as agents and undos take turns at them.
type Workspace struct {
	// snapshots is nil when their store cannot be opened; noUndo says why.
	snapshots *snapshot.Store
	noUndo    text.Phrase

	// reversing lets one undo or redo run at a time.
	reversing sync.Mutex

	// mu is never held across I/O.
	mu sync.Mutex
	// leases has those who may be writing, each with the time at which its lease lapses, if it does.
	leases map[string]time.Time
}

// Open opens the snapshots in dir. If it cannot, requests still go, with no undo.
func Open(dir string, p *project.Project) *Workspace {
	w := &Workspace{leases: map[string]time.Time{}}
	snapshots, err := snapshot.Open(dir, p)
	if err != nil {
		w.noUndo = text.Of(err)
		return w
	}
	w.snapshots = snapshots
	return w
}

// Close waits for an undo that is under way.
func (w *Workspace) Close() error {
	w.reversing.Lock()
	defer w.reversing.Unlock()
	if w.snapshots == nil {
		return nil
	}
	return w.snapshots.Close()
}

// NoUndo says why no request can be undone; it is zero when they can.
func (w *Workspace) NoUndo() text.Phrase { return w.noUndo }

// Warm stores the project as it is now, so that the next snapshot has little to read.
func (w *Workspace) Warm(ctx context.Context) error {
	if w.snapshots == nil {
		return nil
	}
	return w.snapshots.Warm(ctx)
}

// Begin takes the snapshot before a request's turn, or says why it cannot be undone.
func (w *Workspace) Begin(id string) (noUndo text.Phrase) {
	if w.snapshots == nil {
		return w.noUndo
	}
	if err := w.snapshots.Begin(id); err != nil {
		return text.Of(err)
	}
	return text.Phrase{}
}

// End takes the snapshot after a request's turn and returns what changed, or
// says why it cannot be undone. With a doubt, the agent's edits explain nothing.
func (w *Workspace) End(id string, edits []request.Edit, doubt text.Phrase) (_ *request.Changes, noUndo text.Phrase) {
	if w.snapshots == nil {
		return nil, w.noUndo
	}
	changes, err := w.snapshots.End(id, edits, doubt)
	if err != nil {
		return nil, text.Of(err)
	}
	return &changes, text.Phrase{}
}

// Forget drops the snapshot of a request that never ran.
func (w *Workspace) Forget(id string) {
	if w.snapshots != nil {
		w.snapshots.Forget(id)
	}
}

// Changes returns what a finished turn changed, and which of it is undone.
func (w *Workspace) Changes(id string) (request.Changes, error) {
	if w.snapshots == nil {
		return request.Changes{}, w.noUndo
	}
	return w.snapshots.Changes(id)
}

// Diff returns a finished turn's changes as patches.
func (w *Workspace) Diff(id string) ([]request.FileDiff, error) {
	if w.snapshots == nil {
		return nil, w.noUndo
	}
	return w.snapshots.Diff(id)
}
