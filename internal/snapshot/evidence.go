package snapshot

import (
	"path/filepath"
	"slices"
	"strings"

	"aponta/internal/attribution"
	"aponta/internal/project"
	"aponta/internal/request"
)

// localEvidence names the evidence's files from the project root, and drops those outside it.
func (s *Store) localEvidence(turn *record, evidence attribution.Evidence) (attribution.Evidence, error) {
	edits, err := s.withoutMoves(turn, s.localEdits(evidence.Edits))
	evidence.Edits = edits
	evidence.Activities = slices.Clone(evidence.Activities)
	for i := range evidence.Activities {
		activity := &evidence.Activities[i]
		activity.Patches = s.localEdits(activity.Patches)
		activity.Wrote = slices.Clone(activity.Wrote)
		for at, path := range activity.Wrote {
			activity.Wrote[at] = s.localName(path, false)
		}
	}
	return evidence, err
}

// localEdits follows links for a write, while deleting and renaming act on the link itself.
func (s *Store) localEdits(edits []request.Edit) []request.Edit {
	local := slices.Clone(edits)
	for i, edit := range edits {
		local[i].Path = s.localName(edit.Path, !edit.Delete && edit.MoveTo == "")
		local[i].MoveTo = s.localName(edit.MoveTo, false)
		movedOut := edit.MoveTo != "" && local[i].MoveTo == ""
		local[i].Delete = edit.Delete || movedOut
	}
	return local
}

// localName returns "" for a path outside the project.
func (s *Store) localName(path string, follow bool) string {
	if !filepath.IsAbs(path) {
		return ""
	}
	resolved := filepath.Join(project.Real(filepath.Dir(path)), filepath.Base(path))
	if follow {
		resolved = project.Real(resolved)
	}
	name, _ := s.project.Rel(resolved)
	return name
}

// withoutMoves turns each rename into a deletion and a write, so that every file can be judged by itself.
func (s *Store) withoutMoves(turn *record, edits []request.Edit) (plain []request.Edit, err error) {
	for _, edit := range edits {
		if edit.MoveTo == "" || edit.MoveTo == edit.Path {
			plain = append(plain, edit)
			continue
		}
		if edit.Content != nil || edit.Replace != nil || edit.Patch != "" {
			plain = append(plain, edit)
		}
		content, err := s.replay(turn, edit.Path, plain)
		if err != nil {
			return nil, err
		}
		plain = append(plain, request.Edit{Path: edit.Path, Delete: true}, request.Edit{Path: edit.MoveTo, Content: content})
	}
	return plain, nil
}

// replay returns a file as the edits alone would have left it, or nil if that is unknown.
func (s *Store) replay(turn *record, name string, edits []request.Edit) (*string, error) {
	found, err := s.lookUp(turn.Before, name)
	if err != nil || found.unknown() {
		return nil, err
	}
	before, err := s.load(asFile(found))
	own := slices.DeleteFunc(slices.Clone(edits), func(edit request.Edit) bool { return edit.Path != name })
	after, fits := attribution.Apply(before.seen(), own...)
	if err != nil || !fits || !after.Exists {
		return nil, err
	}
	return new(string(after.Data)), nil
}

// noteUncaptured names each file that the agent reported editing and that the first snapshot lacks.
func (s *Store) noteUncaptured(turn *record, edits []request.Edit) error {
	for _, edit := range edits {
		if edit.Path == "" || turn.change(edit.Path) != nil {
			continue
		}
		found, err := s.lookUp(turn.Before, edit.Path)
		if err != nil {
			return err
		}
		if found.unknown() || found == absent && exists(s.project.Abs(edit.Path)) {
			turn.Uncaptured = append(turn.Uncaptured, edit.Path)
		}
	}
	return nil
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
