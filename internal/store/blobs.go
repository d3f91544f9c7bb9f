package store

import (
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"time"

	"aponta/internal/disk"
	"aponta/internal/request"
	"aponta/internal/text"
)

// PutBlob stores a picture or a source text under its SHA-256, in hex. Blobs
// are not synced: Blob notices a torn one, and a request goes without it.
func (s *Store) PutBlob(data []byte) (string, error) {
	hash := request.Hash(data)
	file, err := os.CreateTemp(s.blobs, "new-")
	if err == nil {
		_, err = file.Write(data)
		err = errors.Join(err, file.Close())
	}
	if err == nil {
		err = disk.Rename(file.Name(), filepath.Join(s.blobs, hash))
	}
	if err != nil {
		return "", text.T("store.unwritable", s.blobs, err)
	}
	return hash, nil
}

// Blob returns what PutBlob stored.
func (s *Store) Blob(hash string) ([]byte, error) {
	if _, err := hex.DecodeString(hash); err != nil {
		return nil, text.T("store.noBlob")
	}
	data, err := os.ReadFile(filepath.Join(s.blobs, hash))
	if err != nil || request.Hash(data) != hash {
		return nil, text.T("store.noBlob")
	}
	return data, nil
}

// PruneBlobs deletes the blobs stored before a time that keep does not name.
func (s *Store) PruneBlobs(keep map[string]bool, before time.Time) error {
	entries, err := os.ReadDir(s.blobs)
	for _, entry := range entries {
		if keep[entry.Name()] {
			continue
		}
		if info, gone := entry.Info(); gone == nil && info.ModTime().Before(before) {
			err = errors.Join(err, os.Remove(filepath.Join(s.blobs, entry.Name())))
		}
	}
	return err
}
