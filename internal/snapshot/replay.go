package snapshot

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"aponta/internal/project"
	"aponta/internal/request"
)

// replay is the project as the agent's reported edits alone would have left it.
type replay struct {
	files map[string]*expected
	// moves pairs the two names of each renamed file.
	moves [][2]string
}

type expected struct {
	state
	text string
	// lost says that an edit did not fit, so someone else wrote here too.
	lost bool
}

// replay applies edits to the first snapshot, and notes as uncaptured each file
// that they name and the snapshot lacks.
func (s *Store) replay(turn *record, edits []request.Edit) (*replay, error) {
	result := &replay{files: map[string]*expected{}}
	for _, edit := range edits {
		name, file, err := s.expect(turn, result, edit.Path, !edit.Delete && edit.MoveTo == "")
		if err != nil {
			return nil, err
		}
		file.apply(edit)
		if edit.MoveTo == "" {
			continue
		}
		newName, target, err := s.expect(turn, result, edit.MoveTo, false)
		if err != nil {
			return nil, err
		}
		if target != file {
			*target, *file = *file, expected{lost: file.lost}
			result.moves = append(result.moves, [2]string{name, newName})
		}
	}
	if !turn.Doubt.IsZero() {
		return &replay{}, nil
	}
	return result, nil
}

// expect returns the replay's entry for an absolute path. Writing goes through a
// link, while deleting and renaming act on the link itself.
func (s *Store) expect(turn *record, result *replay, path string, follow bool) (string, *expected, error) {
	resolved := filepath.Join(realFolder(filepath.Dir(path)), filepath.Base(path))
	if follow {
		resolved = project.Real(resolved)
	}
	name, inside := s.project.Rel(resolved)
	if !inside || !filepath.IsAbs(path) {
		// Agents keep plans and notes of their own outside the project.
		return "", &expected{lost: true}, nil
	}
	if file, ok := result.files[name]; ok {
		return name, file, nil
	}
	found, err := s.lookUp(turn.Before, name)
	if err != nil {
		return "", nil, err
	}
	isChange := slices.ContainsFunc(turn.Changes, func(c change) bool { return c.Path == name })
	if found.unknown() || (found == absent && !isChange && exists(resolved)) {
		turn.Uncaptured = append(turn.Uncaptured, name)
	}
	before, err := s.load(asFile(found))
	result.files[name] = &expected{state: before.state, text: normalizeText(string(before.data)), lost: found.unknown()}
	return name, result.files[name], err
}

// realFolder resolves the links in dir, even if the turn removed its last parts.
func realFolder(dir string) string {
	if parent := filepath.Dir(dir); parent != dir && !exists(dir) {
		return filepath.Join(realFolder(parent), filepath.Base(dir))
	}
	return project.Real(dir)
}

func (s *Store) lookUp(root state, name string) (state, error) {
	for part := range strings.SplitSeq(name, "/") {
		children, err := s.children(root)
		if err != nil {
			return absent, err
		}
		root = child(root, children, part)
	}
	return root, nil
}

// normalizeText drops what agents' edit tools neither report nor treat alike: a byte
// order mark and the style of line ending.
func normalizeText(text string) string {
	return strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
}

func (e *expected) apply(edit request.Edit) {
	fits := true
	switch {
	case edit.Delete:
		*e = expected{lost: e.lost}
		return
	case edit.Content != nil:
		e.text = normalizeText(*edit.Content)
	case edit.Replace != nil:
		e.text, fits = applyReplacement(e.text, *edit.Replace)
	case edit.Patch != "":
		e.text, fits = applyPatch(e.text, edit.Patch)
	default:
		// This edit names the file but gives no content, so the expected text stays as it is.
		return
	}
	e.lost = e.lost || !fits
	if e.state == absent {
		e.Kind = kindFile
	}
}

func applyReplacement(text string, swap request.Replacement) (string, bool) {
	old, count := normalizeText(swap.Old), 1
	if old == "" {
		return normalizeText(swap.New), text == ""
	}
	if swap.All {
		count = -1
	}
	return strings.Replace(text, old, normalizeText(swap.New), count), strings.Contains(text, old)
}

// explains reports whether the edits give after, permissions included. Patch
// tools differ on the final newline.
func (r *replay) explains(name string, after version) bool {
	file := r.files[name]
	if file == nil || file.lost || file.Kind != after.Kind || (file.Perm != 0 && file.Perm != after.Perm) {
		return false
	}
	untouched := file.Hash == after.Hash
	return untouched || strings.TrimSuffix(file.text, "\n") == strings.TrimSuffix(normalizeText(string(after.data)), "\n")
}

// keepMovesWhole makes sure that an undo never takes just one half of a rename.
func (r *replay) keepMovesWhole(changes []change) {
	for again := true; again; {
		again = false
		for _, move := range r.moves {
			from := slices.IndexFunc(changes, func(c change) bool { return c.Path == move[0] })
			to := slices.IndexFunc(changes, func(c change) bool { return c.Path == move[1] })
			if from >= 0 && to >= 0 && changes[from].Explained != changes[to].Explained {
				changes[from].Explained, changes[to].Explained, again = false, false, true
			}
		}
	}
}

type hunk struct {
	// line is where the hunk says that old starts, from 0.
	line     int
	old, new []string
}

var hunkHeader = regexp.MustCompile(`^@@(?: -(\d+)(,0)?)?`)

func parseHunks(patch string) (hunks []hunk) {
	for line := range strings.Lines(normalizeText(patch)) {
		line = strings.TrimSuffix(line, "\n")
		if header := hunkHeader.FindStringSubmatch(line); header != nil {
			start, _ := strconv.Atoi(header[1])
			// A hunk that only inserts names the line before its own.
			if header[2] == "" {
				start--
			}
			hunks = append(hunks, hunk{line: start})
			continue
		}
		if len(hunks) == 0 {
			continue
		}
		last := &hunks[len(hunks)-1]
		mark, body := line[:min(1, len(line))], line[min(1, len(line)):]
		if mark == "-" || mark == " " || mark == "" {
			last.old = append(last.old, body)
		}
		if mark == "+" || mark == " " || mark == "" {
			last.new = append(last.new, body)
		}
	}
	return hunks
}

// applyPatch puts each hunk at its stated line or, failing that, at the first
// place where it fits. A wrong guess only leaves the change unexplained.
func applyPatch(text, patch string) (string, bool) {
	var lines, result []string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	hunks, done := parseHunks(patch), 0
	for _, next := range hunks {
		fitsAt := func(at int) bool {
			return at >= done && at <= len(lines)-len(next.old) && slices.Equal(lines[at:at+len(next.old)], next.old)
		}
		at := next.line
		for try := done; !fitsAt(at); at, try = try, try+1 {
			if try > len(lines) {
				return text, false
			}
		}
		result = append(append(result, lines[done:at]...), next.new...)
		done = at + len(next.old)
	}
	// The empty last element ends the last line.
	return strings.Join(append(append(result, lines[done:]...), ""), "\n"), len(hunks) > 0
}
