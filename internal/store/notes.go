package store

import (
	"encoding/json"

	bolt "go.etcd.io/bbolt"

	"aponta/internal/request"
	"aponta/internal/text"
)

// Notes are one app's notes that have not been sent, in the order of their numbers.
type Notes struct {
	// App is the app's folder. A port or a host name may change from one day to the next.
	App  string `json:"app"`
	List []Note `json:"list"`
}

// Note is a note with what only the daemon and the page need to know of it.
type Note struct {
	request.Note
	Bookmark request.Bookmark `json:"bookmark"`
}

// AllNotes returns the notes of every app.
func (s *Store) AllNotes() ([]Notes, error) {
	var all []Notes
	err := s.view(func(tx *bolt.Tx) error {
		return tx.Bucket(notesBucket).ForEach(func(_, value []byte) error {
			var notes Notes
			err := json.Unmarshal(value, &notes)
			all = append(all, notes)
			return err
		})
	})
	if err != nil {
		return nil, text.T("store.unreadable", s.db.Path(), err)
	}
	return all, nil
}
