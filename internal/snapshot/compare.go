package snapshot

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aponta/internal/attribution"
	"aponta/internal/request"
	"aponta/internal/text"
)

// compare fills in what differs between the record's first snapshot and after, and whose work that is.
func (s *Store) compare(turn *record, after state, evidence attribution.Evidence) error {
	turn.Made, turn.Removed = map[string]fs.FileMode{}, map[string]fs.FileMode{}
	defer s.blobs.discard()
	if err := s.comparePath(turn, "", turn.Before, after); err != nil {
		return err
	}
	if err := s.commitBlobs(); err != nil {
		return err
	}
	slices.SortFunc(turn.Changes, func(a, b change) int { return strings.Compare(a.Path, b.Path) })
	evidence, err := s.localEvidence(turn, evidence)
	if err != nil {
		return err
	}
	if err := s.attribute(turn, evidence); err != nil {
		return err
	}
	turn.Uncaptured = slices.DeleteFunc(turn.Uncaptured, func(name string) bool {
		return turn.wroteOwn(name) || s.isUsersIgnored(turn, name, evidence)
	})
	if err := s.noteUncaptured(turn, evidence.Edits); err != nil {
		return err
	}
	turn.LeftOut = nil
	turn.OwnWrites = nil
	slices.Sort(turn.Uncaptured)
	turn.Uncaptured = slices.Compact(turn.Uncaptured)
	turn.Before = absent
	return s.commitBlobs()
}

func (s *Store) commitBlobs() error {
	if err := s.blobs.commit(); err != nil {
		return text.T("undo.scanFailed", err)
	}
	return nil
}

func (s *Store) comparePath(turn *record, name string, before, after state) error {
	if before == after {
		return nil
	}
	if after.Kind == kindIgnored && (before.hasBytes() || before.Kind == kindFolder) {
		after = s.captureIgnored(name)
	}
	if before.Kind == kindFolder || after.Kind == kindFolder {
		if err := s.compareFolder(turn, name, before, after); err != nil {
			return err
		}
	}
	// asFile treats a folder as absent, for when a file replaces a folder or a folder a file.
	before, after = asFile(before), asFile(after)
	switch {
	case before == after:
	case !before.unknown() && !after.unknown():
		turn.Changes = append(turn.Changes, change{FileChange: request.FileChange{Path: name}, Before: before, After: after})
	case s.worthNaming(name, before, after, turn.Began):
		turn.Uncaptured = append(turn.Uncaptured, name)
	}
	return nil
}

func asFile(of state) state {
	if of.Kind == kindFolder {
		return absent
	}
	return of
}

func (s *Store) compareFolder(turn *record, name string, before, after state) error {
	old, err := s.children(before)
	if err != nil {
		return err
	}
	// captureIgnored gives a folder without a tree: its files are read one by one.
	inner := state{Kind: kindIgnored}
	if after != (state{Kind: kindFolder, Perm: after.Perm}) {
		inner = after
	}
	now, err := s.children(inner)
	if err != nil {
		return err
	}
	switch {
	case before.Kind != kindFolder && !before.unknown():
		turn.Made[name] = after.Perm
	case after.Kind != kindFolder && !after.unknown():
		turn.Removed[name] = before.Perm
	}
	all := map[string]state{}
	maps.Copy(all, old)
	maps.Copy(all, now)
	for item := range all {
		if err := s.comparePath(turn, path.Join(name, item), child(before, old, item), child(inner, now, item)); err != nil {
			return err
		}
	}
	return nil
}

// captureIgnored reads a path that the first snapshot holds and that the ignore
// rules have since come to cover.
func (s *Store) captureIgnored(name string) state {
	now, err := readPath(s.project.Abs(name), s.limits.fileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return absent
	}
	if err == nil && now.hasBytes() {
		_, err = s.blobs.put(now.data)
	}
	if err != nil {
		return state{Kind: kindSkipped}
	}
	return now.state
}

// worthNaming leaves out build output, which comes and goes in every turn, and
// old files that a change to the ignore rules merely brought into view.
func (s *Store) worthNaming(name string, before, after state, began time.Time) bool {
	if before.noticed() && after == absent || after.noticed() && (before == absent || before.noticed()) {
		return true
	}
	if before.Kind != kindIgnored {
		return after.Kind != kindIgnored
	}
	if after == absent {
		return false
	}
	open, err := openFolder(filepath.Dir(s.project.Abs(name)))
	if err != nil {
		return true
	}
	defer open.close()
	found, err := open.stat(path.Base(name))
	return err != nil || found.Changed > began.Add(-s.limits.statTrustAge).UnixNano()
}

// describe fills in what the panel shows about a change.
func (c *change) describe(before, after version) {
	switch {
	case before.state == absent:
		c.Kind = request.ChangeKindAdded
	case after.state == absent:
		c.Kind = request.ChangeKindDeleted
	default:
		c.Kind = request.ChangeKindModified
	}
	c.Binary = !isText(before.data) || !isText(after.data)
	if !c.Binary {
		c.Added, c.Removed = countLines(string(before.data), string(after.data))
	}
}
