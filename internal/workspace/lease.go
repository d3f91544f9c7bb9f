package workspace

import "time"

// Acquire gives a request the lease to write, unless someone else has one.
func (w *Workspace) Acquire(id string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.leasedToOther(id) {
		return false
	}
	w.leases[id] = time.Time{}
	return true
}

// Assume gives the lease to a request whose agent is at work whether we like it
// or not: after a restart, or a late receipt. Someone else may have one too.
func (w *Workspace) Assume(id string) { w.AssumeUntil(id, time.Time{}) }

// AssumeUntil is Assume for a request whose agent may or may not be at work.
func (w *Workspace) AssumeUntil(id string, lapses time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.leases[id] = lapses
}

// Release ends a request's lease, if it has one.
func (w *Workspace) Release(id string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.leases, id)
}

// Busy reports whether anyone may be writing for us.
func (w *Workspace) Busy() bool { return w.BusyBesides("") }

// BusyBesides reports whether anyone but this request may be writing for us.
func (w *Workspace) BusyBesides(id string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.leasedToOther(id)
}

func (w *Workspace) leasedToOther(id string) bool {
	for holder, lapses := range w.leases {
		if holder != id && (lapses.IsZero() || time.Now().Before(lapses)) {
			return true
		}
	}
	return false
}
