package snapshot

// A direct edit is kept like a turn that changed one file, but needs no scan,
// since we know the file. It may be made while a real turn runs.

import (
	"encoding/hex"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aponta/internal/request"
	"aponta/internal/text"
)

// ErrOutdated says that a file is not the one that an edit was planned on.
var ErrOutdated = errors.New("the file has changed")

// Write makes a direct edit of a file whose bytes still have the given hash, and keeps it for undo under id.
func (s *Store) Write(id, name, planned string, edit func([]byte) ([]byte, error)) (request.Changes, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.ready(); err != nil {
		return request.Changes{}, err
	}
	next, err := s.planWrite(name, planned, edit)
	if err != nil {
		return request.Changes{}, err
	}
	changed := change{FileChange: request.FileChange{Path: name, Explained: true}, Before: next.from.state, After: next.to.state}
	changed.describe(next.from, next.to)
	turn := &record{ID: id, Began: time.Now(), Direct: true, Ended: true, Changes: []change{changed}}
	own := s.describeOwn([]move{next})
	if err := s.applyWrite(turn, next); err != nil {
		return request.Changes{}, err
	}
	s.noteOwn(own)
	return turn.summary(), nil
}

func (s *Store) planWrite(name, planned string, edit func([]byte) ([]byte, error)) (move, error) {
	current, err := s.newExactReader().read(name)
	switch {
	case err != nil:
		return move{}, text.T("undo.cannotRead", name, cause(err))
	case current.Kind != kindFile || hex.EncodeToString(current.Hash[:]) != planned:
		return move{}, ErrOutdated
	case current.Perm&0o200 == 0:
		return move{}, text.T("direct.readOnly", name)
	}
	data, err := edit(current.data)
	if err != nil {
		return move{}, err
	}
	edited := version{state{Kind: kindFile, Perm: current.Perm, Hash: hashOf(data)}, data}
	if edited.state == current.state {
		return move{}, text.T("direct.same")
	}
	return move{name, current, edited}, nil
}

// applyWrite is applyMoves for someone who is watching the page: the file is put in place first, and
// the copies are made after. Until the record is saved, the work folder has the file that was replaced.
func (s *Store) applyWrite(turn *record, next move) error {
	moves := []move{next}
	j := s.newJournal(turn, moves, false)
	j.Operation = strings.Replace(j.Operation, "redo", "edit", 1)
	turn.Operation = j.Operation
	failure := s.apply(j, moves)
	if failure == nil {
		failure = s.commitWrite(turn, j, moves)
	}
	unsettled := s.resolveJournal()
	switch {
	case failure == nil:
		return nil
	case unsettled != nil:
		return unsettled
	}
	return text.T("direct.notWritten", failure)
}

func (s *Store) commitWrite(turn *record, j *journal, moves []move) error {
	head := s.readHead()
	if err := s.keepCopies(j, moves); err != nil {
		return text.T("undo.cannotSave", s.dir, cause(err))
	}
	turn.NestedHeads = map[string]string{}
	for _, dir := range s.repositoriesOf([]*change{&turn.Changes[0]}) {
		turn.NestedHeads[dir] = s.headOf(dir)
	}
	turn.Heads = []string{<-head}
	return s.records.save(turn)
}

// Expect names the turns that may be running. After a restart the store does not know of them yet.
func (s *Store) Expect(ids []string) {
	for _, id := range ids {
		if _, known := s.trails.Load(id); known {
			continue
		}
		s.mu.Lock()
		// A turn with no snapshot has nothing to keep an edit out of.
		_, _ = s.runningTrail(id)
		s.mu.Unlock()
	}
}

// ownWrite is a write of ours during a turn.
type ownWrite struct {
	Path     string
	From, To state
	// FromAt is when the version that it replaced was written.
	FromAt, At time.Time
}

// describeOwn has to run before the moves are made.
func (s *Store) describeOwn(moves []move) (writes []ownWrite) {
	for _, next := range moves {
		if next.changesFile() {
			writes = append(writes, ownWrite{next.path, next.from.state, next.to.state, s.changeTime(next.path), time.Now()})
		}
	}
	return writes
}

func (s *Store) changeTime(name string) time.Time {
	open, err := openFolder(filepath.Dir(s.project.Abs(name)))
	if err != nil {
		return time.Time{}
	}
	defer open.close()
	found, _ := open.stat(path.Base(name))
	return time.Unix(0, found.Changed)
}

// noteOwn tells each running turn of our writes, so that they are not taken for its agent's or for the user's.
func (s *Store) noteOwn(writes []ownWrite) {
	s.trails.Range(func(_, found any) bool {
		seen := found.(*trail)
		for _, own := range writes {
			s.addOwn(seen, own)
		}
		seen.turn.OwnWrites = append(seen.turn.OwnWrites, writes...)
		// If this fails, the write is listed with the turn as someone else's.
		_ = s.records.save(seen.turn)
		return true
	})
}

// addOwn also adds the version that our write replaced, if no look has caught it.
func (s *Store) addOwn(seen *trail, own ownWrite) {
	last, _ := s.lookUp(seen.turn.Before, own.Path)
	if sightings := seen.writes[own.Path]; len(sightings) > 0 {
		last = sightings[len(sightings)-1].state
	}
	if last != own.From {
		from := laterOf(own.FromAt, laterOf(seen.looked, seen.turn.Began))
		to := laterOf(from, earlierOf(from.Add(tickOf(own.FromAt)), own.At))
		seen.add(own.Path, sighting{state: own.From, from: from, to: to, since: seen.looked})
	}
	seen.add(own.Path, sighting{state: own.To, from: own.At, to: own.At, since: own.At, own: true})
}

// leaveOutOwn takes our writes out of a turn's change, as if each had come before the turn or else after it.
// It reports false if the agent changed the same line on both sides of one.
func (s *Store) leaveOutOwn(turn *record, changed *change) (parted bool, err error) {
	before, after, err := s.loadPair(changed.Before, changed.After)
	if err != nil {
		return false, err
	}
	var late []ownWrite
	for _, own := range turn.OwnWrites {
		if own.Path != changed.Path {
			continue
		}
		merged, fits := s.mergeStates(own.From, own.To, before)
		if fits && merged.state != before.state {
			before = merged
		} else {
			late = append(late, own)
		}
	}
	for _, own := range slices.Backward(late) {
		merged, fits := s.mergeStates(own.To, own.From, after)
		if !fits {
			return false, nil
		}
		after = merged
	}
	changed.Before = before.state
	changed.After = after.state
	return true, s.keepVersions(before, after)
}

func (s *Store) keepVersions(versions ...version) error {
	for _, kept := range versions {
		if !kept.hasBytes() {
			continue
		}
		if _, err := s.blobs.put(kept.data); err != nil {
			return text.T("undo.scanFailed", err)
		}
	}
	return s.commitBlobs()
}

func (r *record) wroteOwn(name string) bool {
	return slices.ContainsFunc(r.OwnWrites, func(own ownWrite) bool { return own.Path == name })
}
