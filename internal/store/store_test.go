package store

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
)

func open(t *testing.T, dir string) *Store {
	s, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func TestANewerOrDamagedStoreIsRefusedUntouched(t *testing.T) {
	for words, spoil := range map[string]func(*Store, string) error{
		"Upgrade aponta": func(s *Store, _ string) error {
			return errors.Join(s.db.Update(func(tx *bolt.Tx) error {
				return tx.Bucket(metaBucket).Put(formatKey, []byte("3"))
			}), s.Close())
		},
		"Move that file away": func(s *Store, path string) error {
			return errors.Join(s.Close(), os.WriteFile(path, bytes.Repeat([]byte("junk"), 9000), 0o600))
		},
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, "requests.db")
		if err := spoil(open(t, dir), path); err != nil {
			t.Fatal(err)
		}
		before, _ := os.ReadFile(path)
		_, err := Open(dir)
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), words) || !bytes.Equal(before, after) {
			t.Errorf("got %v, want %q and the file as it was", err, words)
		}
	}
}

func TestBlobsAreCheckedAndPruned(t *testing.T) {
	s := open(t, t.TempDir())
	kept, _ := s.PutBlob([]byte("kept"))
	unused, _ := s.PutBlob([]byte("unused"))
	torn, _ := s.PutBlob([]byte("torn"))
	err := errors.Join(
		os.Truncate(filepath.Join(s.blobs, torn), 1),
		s.PruneBlobs(map[string]bool{kept: true, torn: true}, time.Now().Add(time.Hour)),
	)
	if err != nil {
		t.Fatal(err)
	}
	for hash, want := range map[string]string{kept: "kept", unused: "", torn: ""} {
		if data, err := s.Blob(hash); string(data) != want || (err == nil) != (want != "") {
			t.Errorf("got %q (%v), want %q", data, err, want)
		}
	}
}
