// Package workspace says who may write the project's files now, and keeps the
// snapshots from which a turn is undone.
package workspace

import (
	"context"
	"io"
	"sync"
	"time"

	"aponta/internal/attribution"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/snapshot"
	"aponta/internal/text"
)

// Workspace is one project's files, as agents and undos take turns at them.
type Workspace struct {
	snapshots *snapshot.Store

	// reversing lets one undo or redo run at a time.
	reversing sync.Mutex
	// urgent is read-locked through each direct edit, so that a baseline can wait for them all.
	urgent sync.RWMutex

	// mu is never held across I/O.
	mu sync.Mutex
	// leases has those who may be writing, each with the time at which its lease lapses, if it does.
	leases map[string]time.Time
	// stopWarming ends the latest try at a baseline.
	stopWarming context.CancelFunc
}

// Open opens the snapshots in dir. While they cannot be used, requests still go, with no undo.
func Open(dir string, p *project.Project) *Workspace {
	return &Workspace{snapshots: snapshot.Open(dir, p), leases: map[string]time.Time{}}
}

// Close waits for an undo that is under way.
func (w *Workspace) Close() error {
	w.reversing.Lock()
	defer w.reversing.Unlock()
	return w.snapshots.Close()
}

// Coverage says what an undo of the next request would cover, or why there could be none.
func (w *Workspace) Coverage() request.Coverage { return w.snapshots.Coverage() }

// Warm stores the project as it is now, so that the next snapshot has little to
// read, and looks for damage to the stored copies.
// It gives way to a direct edit, and then starts again.
func (w *Workspace) Warm(ctx context.Context) error {
	for {
		try, stop := w.beginWarming(ctx)
		err := w.warm(try)
		gaveWay := try.Err() != nil && ctx.Err() == nil
		stop()
		if !gaveWay {
			return err
		}
	}
}

func (w *Workspace) beginWarming(ctx context.Context) (context.Context, context.CancelFunc) {
	w.urgent.Lock()
	defer w.urgent.Unlock()
	w.mu.Lock()
	defer w.mu.Unlock()
	ctx, w.stopWarming = context.WithCancel(ctx)
	return ctx, w.stopWarming
}

func (w *Workspace) warm(ctx context.Context) error {
	if err := w.snapshots.Warm(ctx); err != nil {
		return err
	}
	return w.snapshots.Scrub(ctx)
}

// Begin takes the snapshot before a request's turn, or says why it cannot be undone.
func (w *Workspace) Begin(id string) (noUndo text.Phrase) {
	if err := w.snapshots.Begin(id); err != nil {
		return text.Of(err)
	}
	return text.Phrase{}
}

// End takes the snapshot after a request's turn and returns what changed, or
// says why it cannot be undone.
func (w *Workspace) End(id string, evidence attribution.Evidence) (_ *request.Changes, noUndo text.Phrase) {
	changes, err := w.snapshots.End(id, evidence)
	if err != nil {
		return nil, text.Of(err)
	}
	return &changes, text.Phrase{}
}

// Forget drops the snapshot of a request that never ran.
func (w *Workspace) Forget(id string) {
	w.snapshots.Forget(id)
}

// Changes returns what a finished turn changed, and which of it is undone.
func (w *Workspace) Changes(id string) (request.Changes, error) {
	return w.snapshots.Changes(id)
}

// Diff returns the start of one changed file's patch.
func (w *Workspace) Diff(id, path string) (request.FileDiff, error) {
	return w.snapshots.Diff(id, path)
}

// WritePatch writes a finished turn's changes as a patch for git apply.
func (w *Workspace) WritePatch(out io.Writer, id string) error {
	return w.snapshots.WritePatch(out, id)
}
