// Package ledger keeps a project's requests. Every change to one goes through a
// Batch, which follows the rules of package request and raises its revision.
package ledger

import (
	"slices"
	"sync"
	"time"

	"aponta/internal/store"
	"aponta/internal/text"
)

// Record is a request with what only the daemon needs to know of it. What its
// fields point to is never changed in place, so a copy can be read with no lock.
type Record = store.Record

// Ledger holds the requests in memory, and keeps the store in step.
type Ledger struct {
	store   *store.Store
	changed func()

	// writing lets one batch run at a time, and is held while it is saved. Readers never take it.
	writing  sync.Mutex
	revision int64

	// mu is never held across I/O. Changing records takes both locks.
	mu sync.RWMutex
	// records are oldest first.
	records []Record
}

// Open loads the requests in db. changed is called after each change.
func Open(db *store.Store, changed func()) (*Ledger, error) {
	records, err := db.Records()
	if err != nil {
		return nil, err
	}
	// Progress raises revisions without being saved. Counting on from the clock
	// keeps this run from repeating a number that the last one gave out.
	l := &Ledger{store: db, changed: changed, records: records, revision: time.Now().UnixMicro()}
	for _, record := range records {
		l.revision = max(l.revision, record.Revision)
	}
	return l, nil
}

// All returns every request, oldest first.
func (l *Ledger) All() []Record {
	return l.Where(func(Record) bool { return true })
}

// Where returns the requests that fit, oldest first. fits must do no I/O.
func (l *Ledger) Where(fits func(Record) bool) []Record {
	l.mu.RLock()
	defer l.mu.RUnlock()
	var found []Record
	for _, record := range l.records {
		if fits(record) {
			found = append(found, record)
		}
	}
	return found
}

// Recent returns the latest count requests, as many direct edits, and any older one that fits, oldest first.
func (l *Ledger) Recent(count int, fits func(Record) bool) []Record {
	l.mu.RLock()
	defer l.mu.RUnlock()
	var found []Record
	later := countLater(l.records)
	for at, record := range l.records {
		if later[at] < count || fits(record) {
			found = append(found, record)
		}
	}
	return found
}

// countLater says for each record how many later ones are of its kind. Direct edits
// come by the dozen, and are counted apart so that they push out no agent's request.
func countLater(records []Record) []int {
	later := make([]int, len(records))
	counts := map[bool]int{}
	for at, record := range slices.Backward(records) {
		isDirect := record.Direct != nil
		later[at] = counts[isDirect]
		counts[isDirect]++
	}
	return later
}

// Latest returns the newest request that fits. fits must do no I/O.
func (l *Ledger) Latest(fits func(Record) bool) (Record, bool) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	for _, record := range slices.Backward(l.records) {
		if fits(record) {
			return record, true
		}
	}
	return Record{}, false
}

// Get returns one request.
func (l *Ledger) Get(id string) (Record, error) {
	record, found := l.Latest(func(record Record) bool { return record.ID == id })
	if !found {
		return record, text.T("dispatch.noRequest", id)
	}
	return record, nil
}

// Commit makes a change on disk and then in memory, or not at all.
func (l *Ledger) Commit(change func(*Batch) error) error {
	return l.run(change, false)
}

// Observe is Commit for what has already happened outside. If the disk refuses,
// it still makes the change in memory, and returns the disk's error.
func (l *Ledger) Observe(change func(*Batch) error) error {
	return l.run(change, true)
}

func (l *Ledger) run(change func(*Batch) error, evenUnsaved bool) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	batch := newBatch(l)
	if err := change(batch); err != nil {
		return err
	}
	err := batch.save()
	if err == nil || evenUnsaved {
		l.publish(batch.staged)
	}
	return err
}

func (l *Ledger) publish(changed []Record) {
	if len(changed) == 0 {
		return
	}
	l.mu.Lock()
	l.records = merge(l.records, changed)
	l.mu.Unlock()
	l.changed()
}

// merge puts each changed record in its place in records, and new ones at the end.
func merge(records, changed []Record) []Record {
	for _, record := range changed {
		at := indexOf(records, record.ID)
		if at < 0 {
			records = append(records, record)
		} else {
			records[at] = record
		}
	}
	return records
}

func indexOf(records []Record, id string) int {
	for at := len(records) - 1; at >= 0; at-- {
		if records[at].ID == id {
			return at
		}
	}
	return -1
}

const (
	// KeptTime is how long a request is kept after its last change of state.
	KeptTime     = 30 * 24 * time.Hour
	keptRequests = 1000
)

// Prune deletes the requests that are too old or too many, except those that needed names.
func (l *Ledger) Prune(needed func(Record) bool) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	var old, kept []Record
	later := countLater(l.records)
	for at, record := range l.records {
		expired := later[at] >= keptRequests || time.Since(record.StateSince) > KeptTime
		if expired && !needed(record) {
			old = append(old, record)
		} else {
			kept = append(kept, record)
		}
	}
	if len(old) == 0 {
		return nil
	}
	l.mu.Lock()
	l.records = kept
	l.mu.Unlock()
	l.changed()
	return l.store.DeleteRecords(old)
}
