package snapshot

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"aponta/internal/text"
)

const formatVersion = 1

func (s *Store) formatPath() string { return filepath.Join(s.dir, "format") }

// checkFormat refuses a store that this version must leave untouched. It writes nothing.
func (s *Store) checkFormat() error {
	stored, err := os.ReadFile(s.formatPath())
	version, _ := strconv.Atoi(strings.TrimSpace(string(stored)))
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return text.T("undo.storeFailed", s.dir, err)
	case version > formatVersion:
		return text.T("undo.newerFormat", s.dir, version, formatVersion)
	case version != formatVersion:
		return text.T("undo.damaged", s.formatPath())
	}
	return nil
}

// prepare makes what a new store lacks.
func (s *Store) prepare() error {
	if err := s.checkFormat(); err != nil {
		return err
	}
	err := errors.Join(os.MkdirAll(s.blobs.dir, 0o700), os.MkdirAll(s.records.dir, 0o700))
	if err == nil && !exists(s.formatPath()) {
		err = replaceFile(s.formatPath(), []byte(strconv.Itoa(formatVersion)+"\n"))
	}
	if err != nil {
		return text.T("undo.storeFailed", s.dir, err)
	}
	return nil
}
