package store

import (
	"encoding/json"
	"time"

	bolt "go.etcd.io/bbolt"

	"aponta/internal/request"
	"aponta/internal/text"
)

// Record is a request with what only the daemon needs to know of it.
type Record struct {
	request.Request
	// Seq orders the records.
	Seq uint64 `json:"seq"`
	// Key is the sender's name for the attempt that made the request.
	Key string `json:"key,omitempty"`
	// File is the picked file and Dir the app's folder, both absolute. They
	// decide which conversation may be chosen unasked.
	File string `json:"file,omitempty"`
	Dir  string `json:"dir,omitempty"`
	// MustChoose says that no conversation may be chosen unasked, because the
	// one that the user meant has closed.
	MustChoose bool `json:"mustChoose,omitempty"`
	// ForClipboard says that the request was made to be copied, so no agent may get it.
	ForClipboard bool `json:"forClipboard,omitempty"`
	// Ticket is the adapter's record of the delivery, stored with the claim.
	Ticket json.RawMessage `json:"ticket,omitempty"`
	// HeldBy is the request whose ending made this one wait for a go-ahead.
	HeldBy string `json:"heldBy,omitempty"`
	// GoesFirst says that the request ended a hold, and goes before those that it released.
	GoesFirst bool `json:"goesFirst,omitempty"`
	// EditedProject says that the agent reported an edit inside the project, and
	// OnlyRead that it is known to have done nothing that could write.
	EditedProject bool `json:"editedProject,omitempty"`
	OnlyRead      bool `json:"onlyRead,omitempty"`
	// Overtaken says that another request was claimed while this one was unconfirmed.
	Overtaken bool `json:"overtaken,omitempty"`
	// Overlapped says that another request's turn ran during this one's.
	Overlapped bool `json:"overlapped,omitempty"`
	// UndoOrder is highest for the request that was undone last.
	UndoOrder int64 `json:"undoOrder,omitempty"`
	// RemainsNamed says that an undo has told the user what it cannot reach.
	RemainsNamed bool `json:"remainsNamed,omitempty"`
	// Tab names the tab that sent the request, which alone is asked for its pictures.
	Tab string `json:"tab,omitempty"`
	// NeedsBefore says that the request was made on a card, so its picture is yet to be drawn.
	NeedsBefore bool `json:"needsBefore,omitempty"`
	// OldErrors names the errors that the pages had at the claim, and NewErrors those that the turn brought.
	OldErrors []string `json:"oldErrors,omitempty"`
	NewErrors []string `json:"newErrors,omitempty"`
	// ErrorPlaces has the place and the source of each error, or of the flaw, that a request for a fix is about.
	ErrorPlaces []request.PageError `json:"errorPlaces,omitempty"`
	// Fixing is the kind of flaw that the request is to fix.
	Fixing request.FaultKind `json:"fixing,omitempty"`
	// Bookmarks are those of a review's notes, by their ids.
	Bookmarks map[string]request.Bookmark `json:"bookmarks,omitempty"`
	// LastWritten is when a review's turn last wrote a file that can change a page.
	LastWritten time.Time `json:"lastWritten,omitzero"`
	// Told names the files that the conversation was last told are undone.
	Told []string `json:"told,omitempty"`
	// ToldTo has the ids of the conversations that were told of a direct edit, and not since of its reversal.
	ToldTo []string `json:"toldTo,omitempty"`
}

// Records returns every request, oldest first.
func (s *Store) Records() ([]Record, error) {
	var records []Record
	err := s.view(func(tx *bolt.Tx) error {
		return tx.Bucket(requestsBucket).ForEach(func(_, value []byte) error {
			var record Record
			err := json.Unmarshal(value, &record)
			records = append(records, withDefaults(record))
			return err
		})
	})
	if err != nil {
		return nil, text.T("store.unreadable", s.db.Path(), err)
	}
	return records, nil
}

// withDefaults fills in a record of release 0.1.0, where Updated did the work of three fields.
func withDefaults(record Record) Record {
	if record.Revision == 0 {
		record.Revision = record.Updated.UnixMicro()
		record.StateSince = record.Updated
		record.UndoOrder = record.Updated.UnixMicro()
		record.Paused = record.Paused && record.State == request.StateWaiting
	}
	return record
}

// DeleteRecords deletes requests, all or none.
func (s *Store) DeleteRecords(records []Record) error { return deleteAll(s, records) }
