package snapshot

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"aponta/internal/request"
	"aponta/internal/text"
)

// record is all that the store keeps about one request.
type record struct {
	ID    string
	Began time.Time
	// Before is the root of the first snapshot, needed only until the turn ends.
	Before state
	// LeftOut has the binaries that the first snapshot had no room for, until the turn ends.
	LeftOut map[string]stat
	// Heads are git's commits at the two ends of the turn.
	Heads []string
	// NestedHeads are those of the worktrees and submodules in the project as the turn began, by folder.
	NestedHeads map[string]string

	// Direct says that the request is a direct edit, and no turn.
	Direct bool
	// OwnWrites are the direct edits, and their undos and redos, that were made while the turn ran.
	OwnWrites []ownWrite

	Ended      bool
	Changes    []change
	Uncaptured []string
	Doubt      text.Phrase
	// Made and Removed are the folders that the turn made and removed.
	Made, Removed map[string]fs.FileMode

	// Operation names the latest undo or redo. Saving it is what commits one.
	Operation string
}

// change is one path whose state is known on both sides of the turn.
type change struct {
	request.FileChange
	Before, After state
	// Without is After less the agent's part, if the change is Partial. Whole says that the undo took the rest too.
	Without state
	Whole   bool
	// The latest undo or redo found Displaced and left Placed. While Placed is
	// still there, going back needs no merge and so gives the very same bytes.
	Reversed          bool
	Displaced, Placed state
}

func (r *record) summary() request.Changes {
	summary := request.Changes{Uncaptured: r.Uncaptured, Doubt: r.Doubt}
	for _, changed := range r.Changes {
		changed.Partial = changed.Partial && !changed.Whole
		summary.Files = append(summary.Files, changed.FileChange)
	}
	return summary
}

// change returns the turn's change to a path, or nil.
func (r *record) change(name string) *change {
	at, found := slices.BinarySearchFunc(r.Changes, name, func(c change, name string) int { return strings.Compare(c.Path, name) })
	if !found {
		return nil
	}
	return &r.Changes[at]
}

const recordSuffix = ".record"

// records has a lock of its own, so that reading one never waits for a scan.
type records struct {
	dir string
	mu  sync.Mutex
}

func (r *records) path(id string) string {
	return filepath.Join(r.dir, fileName(id)+recordSuffix)
}

// fileName keeps an id that the user typed from naming another folder.
func fileName(id string) string { return url.QueryEscape(id) }

func (r *records) save(turn *record) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := saveValue(r.path(turn.ID), turn); err != nil {
		return text.T("undo.storeFailed", r.dir, cause(err))
	}
	return nil
}

func (r *records) load(id string) (*record, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var turn record
	err := loadValue(r.path(id), &turn)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, text.T("undo.noSnapshot", id)
	}
	return &turn, err
}

func (r *records) loadEnded(id string) (*record, error) {
	turn, err := r.load(id)
	if err == nil && !turn.Ended {
		return nil, text.T("undo.notEnded", id)
	}
	return turn, err
}

func (r *records) remove(id string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	os.Remove(r.path(id))
}

// all loads every record but the damaged ones, which no undo can use.
func (r *records) all() ([]*record, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	entries, err := os.ReadDir(r.dir)
	if err != nil {
		return nil, err
	}
	var turns []*record
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), recordSuffix) {
			continue
		}
		turn := &record{}
		err := loadValue(filepath.Join(r.dir, entry.Name()), turn)
		if _, damaged := errors.AsType[text.Phrase](err); damaged {
			continue
		} else if err != nil {
			return nil, err
		}
		turns = append(turns, turn)
	}
	return turns, nil
}
