package ledger

import (
	"crypto/rand"
	"encoding/hex"

	"aponta/internal/request"
	"aponta/internal/text"
)

// MaxWaiting is the length of the queue.
const MaxWaiting = 100

// ErrChanged refuses a claim whose request is not what it was when its message was written.
var ErrChanged = text.T("dispatch.changed")

// IsWaiting fits the requests in the queue.
func IsWaiting(record Record) bool { return record.State == request.StateWaiting }

// WithKey returns the request that an earlier attempt with this key made.
func (l *Ledger) WithKey(key string) (Record, bool) {
	return l.Latest(func(record Record) bool { return key != "" && record.Key == key })
}

// Add puts a new request at the end of the queue, and returns its id.
func (b *Batch) Add(record Record) (string, error) {
	if len(b.Where(IsWaiting)) >= MaxWaiting {
		return "", text.T("dispatch.queueFull", MaxWaiting)
	}
	record.ID = newID(b.Get)
	b.add(record, request.StateWaiting)
	return record.ID, nil
}

// AddDone keeps a direct edit, which never waits. Its id comes from NewID.
func (b *Batch) AddDone(record Record) { b.add(record, request.StateDone) }

func (b *Batch) add(record Record, state request.State) {
	record.Seq = b.nextSeq()
	record.State = state
	record.Created = b.now
	record.StateSince = b.now
	b.stage(record, true)
}

// NewID returns an id that no request has.
func (l *Ledger) NewID() string { return newID(l.Get) }

// newID returns an id that is short enough to type.
func newID(get func(id string) (Record, error)) string {
	for {
		var random [3]byte
		_, _ = rand.Read(random[:])
		id := hex.EncodeToString(random[:])
		if _, unknown := get(id); unknown != nil {
			return id
		}
	}
}

func (b *Batch) nextSeq() uint64 {
	var next uint64
	if newest, found := b.ledger.Latest(func(Record) bool { return true }); found {
		next = newest.Seq + 1
	}
	for _, record := range b.staged {
		next = max(next, record.Seq+1)
	}
	return next
}

// Waiting returns a request that is still in the queue, and so ours to change.
func (b *Batch) Waiting(id string) (Record, error) {
	record, err := b.Get(id)
	if err == nil && !IsWaiting(record) {
		err = text.T("dispatch.notWaiting", id)
	}
	return record, err
}

// Claim is the one way out of the queue for a request that is sent or copied.
// It succeeds only if the request still has the revision of prepared, whose
// target, ticket, notes and NoUndo it keeps, and it is on disk when it returns. admit
// runs in the same batch, and can refuse.
func (l *Ledger) Claim(prepared Record, event request.Event, admit func(*Batch) error) (Record, error) {
	var claimed Record
	err := l.Commit(func(batch *Batch) error {
		current, err := batch.Get(prepared.ID)
		if err != nil {
			return err
		}
		if current.Revision != prepared.Revision || !IsWaiting(current) {
			return ErrChanged
		}
		if err := admit(batch); err != nil {
			return err
		}
		if err := batch.Apply(prepared.ID, event, text.Phrase{}); err != nil {
			return err
		}
		batch.Edit(prepared.ID, func(record *Record) {
			record.Target = prepared.Target
			record.Ticket = prepared.Ticket
			record.NoUndo = prepared.NoUndo
			record.Notes = prepared.Notes
			record.OldErrors = prepared.OldErrors
		})
		claimed, err = batch.Get(prepared.ID)
		return err
	})
	return claimed, err
}
