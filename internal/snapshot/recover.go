package snapshot

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"aponta/internal/disk"
	"aponta/internal/text"
)

// resolveJournal ends the journalled operation, if there is one. The operation is kept
// if its record was saved, and is reversed otherwise. Every step can be run twice, so
// after a crash in here the next call finishes the work.
func (s *Store) resolveJournal() error {
	var j journal
	if err := loadValue(s.journalPath(), &j); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return text.T("undo.unsettled", s.project.Root, err)
	}
	turn, err := s.records.load(j.Request)
	committed := err == nil && turn.Operation == j.Operation
	if !committed {
		if err := s.rollBack(&j); err != nil {
			return text.T("undo.unsettled", s.project.Abs(j.Work), err)
		}
	}
	if err := s.removeWorkFiles(&j); err != nil {
		return text.T("undo.unsettled", s.project.Abs(j.Work), err)
	}
	return nil
}

func (s *Store) rollBack(j *journal) error {
	if !exists(s.project.Abs(j.Work)) {
		return nil
	}
	reader := s.newExactReader()
	for i := range j.Steps {
		if err := s.removePlaced(j, i, reader); err != nil {
			return err
		}
	}
	s.dropFolders(j.Make)
	s.makeFolders(j.Drop)
	for i, next := range slices.Backward(j.Steps) {
		aside, target := s.workFile(j, i, setAside), s.project.Abs(next.Path)
		if !exists(aside) {
			continue
		}
		// If the name is taken, the user has saved since; removeWorkFiles keeps the other copy.
		err := os.MkdirAll(filepath.Dir(target), 0o777)
		if err == nil {
			err = moveIfFree(aside, target)
		}
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
		_ = s.checkpoint("put back")
	}
	return s.syncFolders(j)
}

// removePlaced removes a file that the operation placed, unless it has changed since.
func (s *Store) removePlaced(j *journal, i int, reader *exactReader) error {
	next := j.Steps[i]
	target, back := s.project.Abs(next.Path), s.workFile(j, i, takenBack)
	reached := next.From == absent || exists(s.workFile(j, i, setAside))
	if _, found, _ := reader.find(next.Path); !found || !reached || exists(back) || !s.holds(target, next.To) {
		return nil
	}
	if err := disk.Rename(target, back); err != nil {
		return err
	}
	_ = s.checkpoint("taken back")
	return nil
}

// removeWorkFiles removes the work folder and the journal. An editor that had a file open
// may have written to it after it was moved, so each is looked at once more.
func (s *Store) removeWorkFiles(j *journal) error {
	for i, next := range j.Steps {
		for role, known := range map[string]state{setAside: next.From, takenBack: next.To} {
			if file := s.workFile(j, i, role); exists(file) && !s.holds(file, known) {
				if err := s.keepUnexpected(j, file, next.Path+role); err != nil {
					return err
				}
			}
		}
	}
	if err := disk.Retry(func() error { return os.RemoveAll(s.project.Abs(j.Work)) }); err != nil {
		return err
	}
	_ = s.checkpoint("tidied")
	if err := os.Remove(s.journalPath()); err != nil {
		return err
	}
	return syncFolder(s.dir)
}
