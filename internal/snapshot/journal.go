package snapshot

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"maps"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"aponta/internal/disk"
	"aponta/internal/text"
)

// An undo or a redo never writes into a file of the project and never renames
// over one. It moves the file aside into a work folder, checks that it is the
// one that was planned for, and moves the new one in only if the name is still
// free. So an editor's save at any moment survives, and reversing the whole
// operation takes only renames, which a full disk allows.

// journal is on disk from before the project is touched until the work folder is removed.
type journal struct {
	Request string
	// Operation also names the folder of displaced copies.
	Operation string
	// Work is the work folder's name. It is in the project because a rename
	// cannot cross file systems.
	Work  string
	Steps []step
	// Make lists the folders to make, outermost first, and Drop the ones to
	// remove if they end up empty.
	Make, Drop []folderStep
}

type step struct {
	Path     string
	From, To state
}

type folderStep struct {
	Path string
	Perm fs.FileMode
}

// The roles of a step's files in the work folder.
const (
	staged    = ".new"
	setAside  = ".old"
	takenBack = ".back"
)

func (s *Store) journalPath() string { return filepath.Join(s.dir, "journal") }

func (s *Store) workFile(j *journal, step int, role string) string {
	return filepath.Join(s.project.Root, j.Work, strconv.Itoa(step)+role)
}

// applyMoves makes the moves and saves turn, or does neither. It returns the
// folder that holds copies of the files it replaced, if there were any.
func (s *Store) applyMoves(turn *record, moves []move, undo bool) (string, error) {
	moves = slices.DeleteFunc(moves, func(m move) bool { return m.from.state == m.to.state })
	if len(moves) == 0 {
		return "", s.records.save(turn)
	}
	j := s.newJournal(turn, moves, undo)
	turn.Operation = j.Operation
	if err := s.keepCopies(j, moves); err != nil {
		os.RemoveAll(s.displacedDir(j))
		return "", text.T("undo.cannotSave", s.dir, cause(err))
	}
	failure := s.apply(j, moves)
	if failure == nil {
		failure = s.records.save(turn)
	}
	if failure == nil {
		// The operation is committed by now, so a failure to clean up does not change the result.
		_ = s.checkpoint("committed")
		_ = s.resolveJournal()
		if !exists(s.displacedDir(j)) {
			return "", nil
		}
		return s.displacedDir(j), nil
	}
	if err := s.resolveJournal(); err != nil {
		return "", err
	}
	return "", text.T("undo.reversed", failure)
}

func (s *Store) newJournal(turn *record, moves []move, undo bool) *journal {
	verb, obsolete, wanted := "undo", turn.Made, turn.Removed
	if !undo {
		verb, obsolete, wanted = "redo", wanted, obsolete
	}
	unique := strings.ToLower(rand.Text()[:6])
	j := &journal{
		Request:   turn.ID,
		Operation: strings.Join([]string{time.Now().Format(displacedTime), verb, fileName(turn.ID), unique}, "-"),
		Work:      ".aponta-undo-" + unique,
	}
	reader := s.newExactReader()
	toMake, toDrop, needed := map[string]fs.FileMode{}, map[string]fs.FileMode{}, map[string]bool{}
	for _, next := range moves {
		j.Steps = append(j.Steps, step{next.path, next.from.state, next.to.state})
		for dir := path.Dir(next.path); dir != "."; dir = path.Dir(dir) {
			needed[dir] = needed[dir] || next.to.hasBytes()
			if perm, ok := obsolete[dir]; ok {
				toDrop[dir] = perm
			}
			if mode, _, _ := reader.find(dir); next.to.hasBytes() && !mode.IsDir() {
				toMake[dir] = wanted[dir]
			}
		}
		// A folder that a file replaces is removed together with its empty subfolders.
		if _, ok := obsolete[next.path]; ok {
			for dir, perm := range obsolete {
				if dir == next.path || isInside(dir, next.path) {
					toDrop[dir] = perm
				}
			}
		}
	}
	maps.DeleteFunc(toDrop, func(dir string, _ fs.FileMode) bool { return needed[dir] })
	j.Make, j.Drop = folderSteps(toMake), folderSteps(toDrop)
	return j
}

func folderSteps(folders map[string]fs.FileMode) (steps []folderStep) {
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		steps = append(steps, folderStep{name, folders[name]})
	}
	return steps
}

// apply removes before it creates, since a file may take a folder's name.
func (s *Store) apply(j *journal, moves []move) error {
	if err := s.stage(j, moves); err != nil {
		return err
	}
	for _, removing := range []bool{true, false} {
		for i, next := range j.Steps {
			if (next.To == absent) != removing {
				continue
			}
			if err := s.swap(j, i); err != nil {
				return text.T("undo.cannotWrite", next.Path, cause(err))
			}
		}
		if removing {
			s.dropFolders(j.Drop)
			s.makeFolders(j.Make)
		}
	}
	return errors.Join(s.syncFolders(j), s.checkpoint("applied"))
}

func (s *Store) stage(j *journal, moves []move) error {
	if err := errors.Join(saveValue(s.journalPath(), j), s.checkpoint("journalled")); err != nil {
		return text.T("undo.storeFailed", s.dir, cause(err))
	}
	work := s.project.Abs(j.Work)
	err := os.Mkdir(work, 0o777)
	if err == nil {
		err = os.WriteFile(filepath.Join(work, ".gitignore"), []byte("*\n"), 0o600)
	}
	if err != nil {
		return text.T("undo.cannotWrite", s.project.Root, cause(err))
	}
	for i, next := range moves {
		err := s.stageFile(s.workFile(j, i, staged), next.to)
		if err := errors.Join(err, s.checkpoint("staged")); err != nil {
			return text.T("undo.cannotWrite", next.path, cause(err))
		}
	}
	return syncFolder(s.project.Root)
}

func (s *Store) stageFile(path string, of version) error {
	if !of.hasBytes() {
		return nil
	}
	of, err := s.withBytes(of)
	if err != nil {
		return err
	}
	if of.Kind == kindLink {
		return os.Symlink(string(of.data), path)
	}
	return createFile(path, of.data, of.Perm)
}

func (s *Store) swap(j *journal, i int) error {
	next := j.Steps[i]
	target, aside := s.project.Abs(next.Path), s.workFile(j, i, setAside)
	if next.From != absent {
		if err := disk.Rename(target, aside); err != nil {
			return err
		}
		if err := s.checkpoint("set aside"); err != nil {
			return err
		}
		if !s.holds(aside, next.From) {
			return text.T("undo.savedMeanwhile")
		}
	}
	if next.To != absent {
		if err := moveIfFree(s.workFile(j, i, staged), target); errors.Is(err, fs.ErrExist) {
			return text.T("undo.savedMeanwhile")
		} else if err != nil {
			return err
		}
	}
	return s.checkpoint("placed")
}

// holds ignores permissions, which some file systems do not keep.
func (s *Store) holds(path string, want state) bool {
	found, err := readPath(path, math.MaxInt32)
	return err == nil && found.Kind == want.Kind && found.Hash == want.Hash
}

// makeFolders ignores errors, because moving a file into a missing folder reports one.
func (s *Store) makeFolders(folders []folderStep) {
	for _, dir := range folders {
		if dir.Perm == 0 {
			_ = os.Mkdir(s.project.Abs(dir.Path), 0o777)
		} else if os.Mkdir(s.project.Abs(dir.Path), dir.Perm) == nil {
			_ = os.Chmod(s.project.Abs(dir.Path), dir.Perm|0o700)
		}
	}
}

// dropFolders removes only the ones that are empty.
func (s *Store) dropFolders(folders []folderStep) {
	for _, dir := range slices.Backward(folders) {
		_ = syscall.Rmdir(s.project.Abs(dir.Path))
	}
}

func (s *Store) syncFolders(j *journal) error {
	folders := map[string]bool{j.Work: true}
	for _, next := range j.Steps {
		for dir := next.Path; dir != "."; folders[dir] = true {
			dir = path.Dir(dir)
		}
	}
	for dir := range folders {
		if info, err := os.Lstat(s.project.Abs(dir)); err == nil && info.IsDir() {
			if err := syncFolder(s.project.Abs(dir)); err != nil {
				return err
			}
		}
	}
	return nil
}
