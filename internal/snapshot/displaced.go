package snapshot

import (
	"errors"
	"math"
	"os"
	"path/filepath"
)

// displacedTime starts the name of each folder of copies, so they sort by age.
const displacedTime = "20060102-150405"

func (s *Store) displacedRoot() string { return filepath.Join(s.dir, "displaced") }

func (s *Store) displacedDir(j *journal) string { return filepath.Join(s.displacedRoot(), j.Operation) }

// keepCopies durably saves what the moves will replace: as blobs for the way
// back, and as plain files, which the user can fetch without aponta.
func (s *Store) keepCopies(j *journal, moves []move) error {
	defer s.blobs.discard()
	for _, next := range moves {
		for _, side := range []version{next.from, next.to} {
			if !side.hasBytes() || s.blobs.has(side.Hash) {
				continue
			}
			if _, err := s.blobs.put(side.data); err != nil {
				return err
			}
		}
		if next.from.hasBytes() {
			if err := s.keepCopy(j, next.path, next.from); err != nil {
				return err
			}
		}
	}
	return errors.Join(s.blobs.commit(), s.checkpoint("copied"))
}

// keepCopy saves a link as a file that holds its target.
func (s *Store) keepCopy(j *journal, name string, of version) error {
	of, err := s.withBytes(of)
	if err != nil {
		return err
	}
	path := filepath.Join(s.displacedDir(j), filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if err := replaceFile(path, of.data); err != nil {
		return err
	}
	// Each new folder's own name has to reach the disk too.
	for dir := filepath.Dir(path); dir != s.dir; {
		dir = filepath.Dir(dir)
		if err := syncFolder(dir); err != nil {
			return err
		}
	}
	return nil
}

// keepUnexpected keeps a file from the work folder that holds bytes nobody planned for.
func (s *Store) keepUnexpected(j *journal, file, name string) error {
	found, err := readPath(file, math.MaxInt32)
	if err != nil {
		return err
	}
	if !found.hasBytes() {
		return errNotCapturable
	}
	return s.keepCopy(j, name, found)
}
