package snapshot

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"aponta/internal/request"
	"aponta/internal/text"
)

// Options are the user's choices for an undo or a redo.
type Options struct {
	// All makes an undo take the changes that the agent's edits do not explain.
	All bool
	// Confirmed goes ahead although git's HEAD has moved.
	Confirmed bool
}

// Undo takes back a turn's changes and keeps later ones. It writes every file or none.
func (s *Store) Undo(id string, o Options) (request.Reversal, error) { return s.reverse(id, o, true) }

// Redo brings back all that is undone of a turn, as carefully as Undo.
func (s *Store) Redo(id string, o Options) (request.Reversal, error) { return s.reverse(id, o, false) }

func (s *Store) reverse(id string, o Options, undo bool) (request.Reversal, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.ready(); err != nil {
		return request.Reversal{}, err
	}
	turn, err := s.records.loadEnded(id)
	if err != nil {
		return request.Reversal{}, err
	}
	chosen, left := splitChanges(turn, undo, o.All)
	result := request.Reversal{Left: left}
	if undo {
		result.Uncaptured = turn.Uncaptured
	}
	switch {
	case len(chosen) > 0:
	case len(result.Left)+len(result.Uncaptured) > 0:
		return result, nil
	case undo:
		return request.Reversal{}, text.T("undo.nothingToUndo", id)
	default:
		return request.Reversal{}, text.T("undo.nothingToRedo", id)
	}
	moves, conflicts, err := s.plan(chosen)
	result.Conflicts = conflicts
	if err != nil || len(conflicts) > 0 {
		return result, err
	}
	head := s.project.Head()
	if !o.Confirmed && slices.ContainsFunc(turn.Heads, func(then string) bool { return then != head }) {
		result.HeadMoved = true
		return result, nil
	}
	turn.Heads = []string{head}
	for i, changed := range chosen {
		changed.Undone, changed.Reversed = undo, true
		changed.Displaced, changed.Placed = moves[i].from.state, moves[i].to.state
		result.Written = append(result.Written, changed.Path)
	}
	result.Saved, err = s.applyMoves(turn, moves, undo)
	if err != nil {
		return request.Reversal{}, err
	}
	return result, nil
}

// splitChanges splits a turn's changes into those to reverse and those to leave.
func splitChanges(turn *record, undo, all bool) (chosen []*change, left []string) {
	for i := range turn.Changes {
		switch changed := &turn.Changes[i]; {
		case changed.Undone == undo:
		case !undo || all || changed.Explained:
			chosen = append(chosen, changed)
		default:
			left = append(left, changed.Path)
		}
	}
	return chosen, left
}

// move is what an undo or a redo does to one path.
type move struct {
	path     string
	from, to version
}

// plan works out a move for each change without writing anything.
func (s *Store) plan(chosen []*change) (moves []move, conflicts []string, err error) {
	disk := s.newExactReader()
	clashing := map[string]bool{}
	for _, changed := range chosen {
		next, ok, err := s.planMove(disk, changed)
		if err != nil {
			return nil, nil, err
		}
		if !ok {
			clashing[changed.Path] = true
		}
		moves = append(moves, s.withoutStoredBytes(next))
	}
	removed := map[string]bool{}
	for _, next := range moves {
		removed[next.path] = next.from.hasBytes() && next.to.state == absent
	}
	for _, next := range moves {
		if next.from.state == absent && next.to.hasBytes() && disk.obstructed(next.path, removed) {
			clashing[next.path] = true
		}
	}
	return moves, slices.Sorted(maps.Keys(clashing)), nil
}

func (s *Store) planMove(disk *exactReader, changed *change) (move, bool, error) {
	current, err := disk.read(changed.Path)
	if errors.Is(err, errNotCapturable) {
		return move{path: changed.Path}, false, nil
	} else if err != nil {
		return move{}, false, text.T("undo.cannotRead", changed.Path, cause(err))
	}
	from, to := changed.After, changed.Before
	if changed.Undone {
		from, to = to, from
	}
	// A read-only file is refused, unless it was the agent that made it read-only.
	locked := current.Kind == kindFile && current.Perm&0o200 == 0 && (current.Perm != from.Perm || from.Perm == to.Perm)
	if changed.Reversed && current.state == changed.Placed {
		from, to = changed.Placed, changed.Displaced
	}
	base, goal, err := s.loadPair(from, to)
	if err != nil {
		return move{}, false, text.T("undo.cannotRestore", changed.Path, err)
	}
	merged, ok := merge(base, goal, current)
	if ok && locked && merged.state != current.state {
		return move{}, false, text.T("undo.readOnly", changed.Path)
	}
	return move{changed.Path, current, merged}, ok, nil
}

// exactReader reads the project by exact names. Asking the system for a path would
// follow a folder that has become a link, and on Windows and macOS would take
// card.tsx for Card.tsx, so that undoing such a rename deleted the file.
type exactReader struct {
	*Store
	folders map[string]map[string]fs.FileMode
}

func (s *Store) newExactReader() *exactReader {
	return &exactReader{s, map[string]map[string]fs.FileMode{}}
}

// find returns the type of the entry that has exactly this name.
func (r *exactReader) find(name string) (fs.FileMode, bool, error) {
	parent := path.Dir(name)
	if _, known := r.folders[parent]; !known {
		if parent != "." {
			if mode, found, err := r.find(parent); !found || !mode.IsDir() {
				return 0, false, err
			}
		}
		entries, err := os.ReadDir(r.project.Abs(parent))
		if err != nil {
			return 0, false, err
		}
		r.folders[parent] = map[string]fs.FileMode{}
		for _, entry := range entries {
			r.folders[parent][entry.Name()] = entry.Type()
		}
	}
	mode, found := r.folders[parent][path.Base(name)]
	return mode, found, nil
}

// read returns the file or link at name. A folder there counts as no file.
func (r *exactReader) read(name string) (version, error) {
	mode, found, err := r.find(name)
	if !found || mode.IsDir() {
		return version{}, err
	}
	return readPath(r.project.Abs(name), r.limits.fileBytes)
}

// obstructed reports whether something that stays is in the way of a new file: a
// folder with its name, or a file with the name of one of its folders.
func (r *exactReader) obstructed(name string, removed map[string]bool) bool {
	for parent := path.Dir(name); parent != "."; parent = path.Dir(parent) {
		if mode, found, _ := r.find(parent); found && !mode.IsDir() && !removed[parent] {
			return true
		}
	}
	if _, found, _ := r.find(name); !found {
		return false
	}
	stays := false
	err := fs.WalkDir(os.DirFS(r.project.Abs(name)), ".", func(inner string, entry fs.DirEntry, err error) error {
		stays = stays || (err == nil && !entry.IsDir() && !removed[path.Join(name, inner)])
		return err
	})
	return stays || err != nil
}

// isInside reports whether name lies in the folder dir; both are from the root.
func isInside(name, dir string) bool { return strings.HasPrefix(name, dir+"/") }
