// Package store keeps a project's requests, picks, drafts, notes and pictures in its
// state folder. Every write is on disk when it returns.
package store

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	bolt "go.etcd.io/bbolt"

	"aponta/internal/request"
	"aponta/internal/text"
)

// format is the version of what is stored. An added field with a default needs no new one.
//
// Format 2 adds notes. A release that reads only format 1 would send a review without its places, and delete its picks.
const format = "2"

// firstFormat lacks only the bucket of notes, so it is migrated by the code that makes a new store.
const firstFormat = "1"

const lockWait = 5 * time.Second

var (
	metaBucket     = []byte("meta")
	requestsBucket = []byte("requests")
	picksBucket    = []byte("picks")
	notesBucket    = []byte("notes")
	formatKey      = []byte("format")
)

// Store is the open database.
type Store struct {
	db    *bolt.DB
	blobs string
}

// Open opens the store in dir. A newer format is refused and left untouched.
func Open(dir string) (*Store, error) {
	path := filepath.Join(dir, "requests.db")
	s := &Store{blobs: filepath.Join(dir, "blobs")}
	if err := os.MkdirAll(s.blobs, 0o700); err != nil {
		return nil, err
	}
	found, err := formatOf(path)
	if err == nil && found != "" && found != firstFormat && found != format {
		return nil, text.T("store.newer", path, found, format)
	}
	if err == nil {
		s.db, err = bolt.Open(path, 0o600, &bolt.Options{Timeout: lockWait})
	}
	if err != nil {
		return nil, text.T("store.unreadable", path, err)
	}
	if found != format {
		if err := s.update(create); err != nil {
			return nil, text.T("store.unwritable", dir, errors.Join(err, s.db.Close()))
		}
	}
	return s, nil
}

// formatOf is empty for a new store. It only reads: on Windows, opening a
// database for writing already changes the file.
func formatOf(path string) (found string, err error) {
	if info, _ := os.Stat(path); info == nil || info.Size() == 0 {
		return "", nil
	}
	db, err := bolt.Open(path, 0o600, &bolt.Options{ReadOnly: true, Timeout: lockWait})
	if err != nil {
		return "", err
	}
	defer db.Close()
	err = db.View(func(tx *bolt.Tx) error {
		if meta := tx.Bucket(metaBucket); meta != nil {
			found = string(meta.Get(formatKey))
		}
		return nil
	})
	return found, err
}

func create(tx *bolt.Tx) error {
	for _, name := range [][]byte{metaBucket, requestsBucket, picksBucket, notesBucket} {
		if _, err := tx.CreateBucketIfNotExists(name); err != nil {
			return err
		}
	}
	return tx.Bucket(metaBucket).Put(formatKey, []byte(format))
}

// Close closes the database.
func (s *Store) Close() error { return s.db.Close() }

// Pick returns a stored pick, or nil if there is none with that id.
func (s *Store) Pick(id string) (*request.Pick, error) {
	var pick request.Pick
	found, err := s.get(picksBucket, []byte(id), &pick)
	if !found || err != nil {
		return nil, err
	}
	return &pick, nil
}

func (s *Store) get(bucket, key []byte, value any) (found bool, err error) {
	err = s.view(func(tx *bolt.Tx) error {
		data := tx.Bucket(bucket).Get(key)
		found = data != nil
		if !found {
			return nil
		}
		return json.Unmarshal(data, value)
	})
	return found, err
}

// Save writes records, picks, notes and sections, all or none.
func (s *Store) Save(values ...any) error {
	err := s.update(func(tx *bolt.Tx) error {
		for _, value := range values {
			bucket, key := address(value)
			data, err := json.Marshal(value)
			if err != nil {
				return err
			}
			if err := tx.Bucket(bucket).Put(key, data); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return text.T("store.unwritable", filepath.Dir(s.db.Path()), err)
	}
	return nil
}

func address(value any) (bucket, key []byte) {
	switch value := value.(type) {
	case Record:
		return requestsBucket, binary.BigEndian.AppendUint64(nil, value.Seq)
	case request.Pick:
		return picksBucket, []byte(value.ID)
	case Notes:
		// A key may not be empty.
		return notesBucket, []byte("app " + value.App)
	case Section:
		return metaBucket, []byte(value.Key)
	}
	panic(fmt.Sprintf("store: cannot save a %T", value))
}

// PrunePicks deletes every pick that keep does not name.
func (s *Store) PrunePicks(keep map[string]bool) error {
	var unused []request.Pick
	err := s.view(func(tx *bolt.Tx) error {
		return tx.Bucket(picksBucket).ForEach(func(id, _ []byte) error {
			if !keep[string(id)] {
				unused = append(unused, request.Pick{ID: string(id)})
			}
			return nil
		})
	})
	return errors.Join(err, deleteAll(s, unused))
}

func deleteAll[Value any](s *Store, values []Value) error {
	if len(values) == 0 {
		return nil
	}
	return s.update(func(tx *bolt.Tx) error {
		var errs []error
		for _, value := range values {
			bucket, key := address(value)
			errs = append(errs, tx.Bucket(bucket).Delete(key))
		}
		return errors.Join(errs...)
	})
}
