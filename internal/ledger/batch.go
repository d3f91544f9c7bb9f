package ledger

import (
	"reflect"
	"slices"
	"time"

	"aponta/internal/request"
	"aponta/internal/text"
)

// Batch is a set of changes that take effect together, in at most one write. It
// is valid only inside Commit or Observe, where nothing else changes a request.
type Batch struct {
	ledger *Ledger
	now    time.Time
	staged []Record
	// durable has the ids of the staged records that are worth a write.
	durable map[string]bool
	// others are another owner's values, to be saved in the same write.
	others []any
}

func newBatch(l *Ledger) *Batch {
	return &Batch{ledger: l, now: time.Now(), durable: map[string]bool{}}
}

// Get returns a request as the batch has left it so far.
func (b *Batch) Get(id string) (Record, error) {
	if at := indexOf(b.staged, id); at >= 0 {
		return b.staged[at], nil
	}
	return b.ledger.Get(id)
}

// Where returns the requests that fit as the batch has left them so far, oldest first.
func (b *Batch) Where(fits func(Record) bool) []Record {
	found := b.ledger.Where(func(record Record) bool { return fits(record) || indexOf(b.staged, record.ID) >= 0 })
	return slices.DeleteFunc(merge(found, b.staged), func(record Record) bool { return !fits(record) })
}

// Apply moves a request by an event. Only a change of state is saved.
func (b *Batch) Apply(id string, event request.Event, why text.Phrase) error {
	record, err := b.Get(id)
	if err != nil {
		return err
	}
	moved, err := record.Apply(event, why, b.now)
	if err != nil {
		return err
	}
	b.change(id, moved.State != record.State, func(record *Record) { record.Request = moved })
	return nil
}

// Edit changes a request's fields, other than its state.
func (b *Batch) Edit(id string, edit func(*Record)) { b.change(id, true, edit) }

// Describe is Edit for what a new daemon would learn again, so it is not saved.
func (b *Batch) Describe(id string, edit func(*Record)) { b.change(id, false, edit) }

// change does nothing for a request that has been pruned.
func (b *Batch) change(id string, durable bool, edit func(*Record)) {
	before, err := b.Get(id)
	if err != nil {
		return
	}
	after := before
	edit(&after)
	if !reflect.DeepEqual(before, after) {
		b.stage(after, durable)
	}
}

func (b *Batch) stage(record Record, durable bool) {
	b.ledger.revision++
	record.Revision = b.ledger.revision
	record.Updated = b.now
	b.staged = merge(b.staged, []Record{record})
	b.durable[record.ID] = b.durable[record.ID] || durable
}

// SaveWith has a value of another owner's saved in the batch's write, so that the disk has both changes or neither.
func (b *Batch) SaveWith(value any) { b.others = append(b.others, value) }

func (b *Batch) save() error {
	values := b.others
	for _, record := range b.staged {
		if b.durable[record.ID] {
			values = append(values, record)
		}
	}
	if len(values) == 0 {
		return nil
	}
	return b.ledger.store.Save(values...)
}
