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
	// All makes an undo take every change whole, whoever made it.
	All bool
	// Only names the files to take, from the project root. Naming them settles any doubt.
	Only []string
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
	if err := s.recheck(turn, undo); err != nil {
		return request.Reversal{}, err
	}
	chosen, err := choose(turn, o, undo)
	switch {
	case err != nil:
		return request.Reversal{}, err
	case undo && !o.All && len(o.Only) == 0 && turn.summary().NeedsChoice():
		return request.Reversal{NeedsChoice: true}, nil
	case len(chosen) > 0:
		return s.reverseChosen(turn, chosen, o, undo)
	case !undo:
		return request.Reversal{}, text.T("undo.nothingToRedo", id)
	}
	result := withRemains(request.Reversal{}, turn)
	if len(result.Left)+len(result.Yours)+len(result.Uncaptured) == 0 {
		return result, text.T("undo.nothingToUndo", id)
	}
	return result, nil
}

func (s *Store) reverseChosen(turn *record, chosen []*change, o Options, undo bool) (result request.Reversal, err error) {
	moves, conflicts, err := s.plan(chosen, o, undo)
	if err != nil {
		return result, err
	}
	if len(conflicts) > 0 {
		return request.Reversal{Conflicts: conflicts, Clash: s.findClash(turn, turn.change(conflicts[0]), o, undo)}, nil
	}
	if s.updateHeads(turn, chosen) && !o.Confirmed {
		return request.Reversal{HeadMoved: true}, nil
	}
	writesAny := slices.ContainsFunc(moves, move.changesFile)
	for i, changed := range chosen {
		changed.mark(moves[i], o, undo, writesAny)
		if moves[i].changesFile() {
			result.Written = append(result.Written, changed.Path)
		}
	}
	var own []ownWrite
	if turn.Direct {
		own = s.describeOwn(moves)
	}
	result.Saved, err = s.applyMoves(turn, moves, undo)
	if err != nil {
		return request.Reversal{}, err
	}
	s.noteOwn(own)
	if undo {
		result = withRemains(result, turn)
	}
	return result, nil
}

// withRemains names what stays changed after an undo.
func withRemains(result request.Reversal, turn *record) request.Reversal {
	for _, file := range turn.summary().Files {
		if file.Remains() {
			result.Left = append(result.Left, file.Path)
		} else if !file.Undone || file.Partial {
			result.Yours = append(result.Yours, file.Path)
		}
	}
	result.Uncaptured = turn.Uncaptured
	return result
}

// move is what an undo or a redo does to one path.
type move struct {
	path     string
	from, to version
}

func (m move) changesFile() bool { return m.from.state != m.to.state }

// plan works out a move for each change without writing anything.
func (s *Store) plan(chosen []*change, o Options, undo bool) (moves []move, conflicts []string, err error) {
	disk := s.newExactReader()
	clashing := map[string]bool{}
	for _, changed := range chosen {
		next, ok, err := s.planMove(disk, changed, o, undo)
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

func (s *Store) planMove(disk *exactReader, changed *change, o Options, undo bool) (move, bool, error) {
	current, err := disk.read(changed.Path)
	if errors.Is(err, errNotCapturable) {
		return move{path: changed.Path}, false, nil
	} else if err != nil {
		return move{}, false, text.T("undo.cannotRead", changed.Path, cause(err))
	}
	from, to := changed.ends(o, undo)
	// A read-only file is refused, unless it was the agent that made it read-only.
	locked := current.Kind == kindFile && current.Perm&0o200 == 0 && (current.Perm != from.Perm || from.Perm == to.Perm)
	// An undo of a file with two authors may go further, or less far, than the one before.
	if changed.Reversed && current.state == changed.Placed && (!undo || !changed.Partial) {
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
