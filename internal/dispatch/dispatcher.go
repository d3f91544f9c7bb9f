// Package dispatch is the only code that assigns a request to a conversation or
// changes its state.
package dispatch

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"aponta/internal/agent"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/snapshot"
	"aponta/internal/store"
	"aponta/internal/text"
)

// Dispatcher holds a project's requests and hands each to one agent, once.
type Dispatcher struct {
	project  *project.Project
	store    *store.Store
	adapters []agent.Adapter
	started  time.Time
	// snapshots is nil when their store cannot be opened; noUndo says why.
	snapshots *snapshot.Store
	noUndo    text.Phrase

	ctx   context.Context
	stop  context.CancelFunc
	tasks sync.WaitGroup
	// Signals to the loops that deliver, watch conversations and tidy up.
	wake, look, tidy signal
	// tree is held from a snapshot to its claim, and across an undo, so that
	// neither sees the other half done.
	tree sync.Mutex
	// composing is read-held while a pick is stored but its request is not yet,
	// so that pruning spares the pick.
	composing sync.RWMutex
	// searching lets one search of the source run at a time.
	searching sync.Mutex

	mu sync.Mutex
	// records are oldest first. What they point to is never changed in place,
	// so a copy can be read without the lock.
	records  []store.Record
	settings store.Settings
	listings map[string]listing
	turns    map[string]*turn
	waits    map[string]*wait
	searches map[string]chan struct{}
	watchers int
	changed  chan struct{}
}

// signal wakes a loop; signals sent while it works count as one.
type signal chan struct{}

func (s signal) send() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// Open loads the state in dir, picks up the requests that an earlier daemon left
// unfinished, and starts delivering.
func Open(dir string, p *project.Project, adapters []agent.Adapter) (*Dispatcher, error) {
	db, err := store.Open(dir)
	if err != nil {
		return nil, err
	}
	d := &Dispatcher{
		project: p, store: db, adapters: adapters, started: time.Now(),
		wake: make(signal, 1), look: make(signal, 1), tidy: make(signal, 1),
		listings: map[string]listing{}, turns: map[string]*turn{}, waits: map[string]*wait{},
		searches: map[string]chan struct{}{}, changed: make(chan struct{}),
	}
	if d.records, err = db.Records(); err == nil {
		d.settings, err = db.Settings()
	}
	if err != nil {
		db.Close()
		return nil, err
	}
	if d.snapshots, err = snapshot.Open(filepath.Join(dir, "snapshots"), p); err != nil {
		d.snapshots, d.noUndo = nil, text.Of(err)
	}
	d.ctx, d.stop = context.WithCancel(context.Background())
	d.resume()
	d.tasks.Go(d.deliverLoop)
	d.tasks.Go(d.watchLoop)
	d.tasks.Go(d.tidyLoop)
	return d, nil
}

// Close stops following, and leaves every request for the next daemon.
func (d *Dispatcher) Close() error {
	d.stop()
	d.tasks.Wait()
	// An undo that is under way finishes first.
	d.tree.Lock()
	defer d.tree.Unlock()
	if d.snapshots != nil {
		logFailure("close snapshots", d.snapshots.Close())
	}
	return d.store.Close()
}

// Changed returns a channel that closes at the next change to anything shown.
func (d *Dispatcher) Changed() <-chan struct{} {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.changed
}

// announce needs d.mu, as do find, commit and note.
func (d *Dispatcher) announce() {
	close(d.changed)
	d.changed = make(chan struct{})
}

func (d *Dispatcher) find(id string) (store.Record, error) {
	if at := d.indexOf(id); at >= 0 {
		return d.records[at], nil
	}
	return store.Record{}, text.T("dispatch.noRequest", id)
}

func (d *Dispatcher) indexOf(id string) int {
	for at := len(d.records) - 1; at >= 0; at-- {
		if d.records[at].ID == id {
			return at
		}
	}
	return -1
}

// findOrLatest is find, where no id means the latest request that fits.
func (d *Dispatcher) findOrLatest(id string, fits func(store.Record) bool, none text.Phrase) (store.Record, error) {
	if id != "" {
		return d.find(id)
	}
	for _, record := range slices.Backward(d.records) {
		if fits(record) {
			return record, nil
		}
	}
	return store.Record{}, none
}

// commit changes a record on disk and then in memory, or not at all.
func (d *Dispatcher) commit(record *store.Record) error {
	d.prepare(record)
	if err := d.store.Save(*record); err != nil {
		return err
	}
	d.replace(*record)
	return nil
}

// note changes a record even when the disk refuses. It is for what a new daemon
// would learn again, so only a change of state is worth a write.
func (d *Dispatcher) note(record *store.Record) {
	if was := d.prepare(record); was != record.State {
		logFailure("save request "+record.ID, d.store.Save(*record))
	}
	d.replace(*record)
}

// prepare stamps a changed record and returns its earlier state. Updated grows
// with every change, whatever the clock does, so it also serves as a revision.
func (d *Dispatcher) prepare(record *store.Record) request.State {
	old := d.records[d.indexOf(record.ID)]
	if old.State != record.State && !old.State.CanBecome(record.State) {
		panic(fmt.Sprintf("request %s cannot go from %s to %s", record.ID, old.State, record.State))
	}
	if record.Updated = time.Now().Round(0); !record.Updated.After(old.Updated) {
		record.Updated = old.Updated.Add(time.Microsecond)
	}
	return old.State
}

func (d *Dispatcher) replace(record store.Record) {
	d.records[d.indexOf(record.ID)] = record
	if record.State != request.StateWaiting {
		delete(d.waits, record.ID)
	}
	d.announce()
}

func (d *Dispatcher) adapter(name string) agent.Adapter {
	for _, adapter := range d.adapters {
		if adapter.Name() == name {
			return adapter
		}
	}
	return nil
}

func logFailure(what string, err error) {
	if err != nil {
		slog.Warn("cannot "+what, "error", err)
	}
}
