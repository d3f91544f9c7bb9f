package workspace

import (
	"maps"
	"slices"

	"aponta/internal/request"
)

// Write makes a direct edit of a file whose bytes still have the given hash. It needs no lease, since the
// snapshots keep it out of any turn that runs.
func (w *Workspace) Write(id, name, hash string, edit func([]byte) ([]byte, error)) (request.Changes, error) {
	defer w.goFirst()()
	w.snapshots.Expect(w.leaseHolders())
	return w.snapshots.Write(id, name, hash, edit)
}

// ReverseDirect is Reverse for a direct edit, and like Write needs no lease.
func (w *Workspace) ReverseDirect(do func(Reverser) error) error {
	w.reversing.Lock()
	defer w.reversing.Unlock()
	defer w.goFirst()()
	w.snapshots.Expect(w.leaseHolders())
	return do(w.snapshots)
}

func (w *Workspace) leaseHolders() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Collect(maps.Keys(w.leases))
}

// goFirst stops a baseline that is being taken, which nobody waits for, until done is called.
func (w *Workspace) goFirst() (done func()) {
	w.urgent.RLock()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stopWarming != nil {
		w.stopWarming()
	}
	return w.urgent.RUnlock
}
