package snapshot

import (
	"slices"

	"aponta/internal/text"
)

// Recheck clears the mark of a turn's undone files that hold its change again, as after `git stash pop`.
func (s *Store) Recheck(id string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.ready(); err != nil {
		return err
	}
	turn, err := s.records.loadEnded(id)
	if err != nil {
		return err
	}
	return s.recheck(turn, true)
}

// recheck goes by the disk for the files that an undo or a redo would pass over as done.
func (s *Store) recheck(turn *record, undo bool) error {
	disk := s.newExactReader()
	corrected := false
	for i := range turn.Changes {
		changed := &turn.Changes[i]
		// A redo does not bring back a save that the user took back by hand.
		if changed.Undone != undo || !undo && !changed.Ticked() || !s.isReversedOnDisk(disk, changed) {
			continue
		}
		changed.Undone = !undo
		changed.Whole = false
		changed.Reversed = false
		corrected = true
	}
	if !corrected {
		return nil
	}
	return s.records.save(turn)
}

// isReversedOnDisk reports whether a file is on the other side of a change than its mark says.
func (s *Store) isReversedOnDisk(disk *exactReader, changed *change) bool {
	current, err := disk.read(changed.Path)
	if err != nil || changed.Reversed && current.state == changed.Placed {
		return false
	}
	from, to := changed.ends(Options{}, !changed.Undone)
	merged, ok := s.mergeStates(from, to, current)
	return ok && merged.state == current.state
}

// choose returns the changes that an undo or a redo takes.
func choose(turn *record, o Options, undo bool) (chosen []*change, err error) {
	for _, name := range o.Only {
		if turn.change(name) == nil && !slices.Contains(turn.Uncaptured, name) {
			return nil, text.T("undo.notChanged", turn.ID, name)
		}
	}
	for i := range turn.Changes {
		changed := &turn.Changes[i]
		wanted := !undo || o.All || changed.Explained
		if len(o.Only) > 0 {
			wanted = slices.Contains(o.Only, changed.Path)
		}
		restLeft := undo && o.All && changed.Partial && !changed.Whole
		if wanted && (changed.Undone != undo || restLeft) {
			chosen = append(chosen, changed)
		}
	}
	return chosen, nil
}

// ends returns the states between which an undo or a redo takes a file.
func (c *change) ends(o Options, undo bool) (from, to state) {
	undone := c.Before
	if c.Partial && !c.Whole {
		undone = c.Without
	}
	switch {
	case !undo:
		return undone, c.After
	case c.Undone:
		return undone, c.Before
	case o.All:
		return c.After, c.Before
	}
	return c.After, undone
}

// mark records a move that is about to be made. writesAny says that this move, or another beside it, changes a file.
func (c *change) mark(made move, o Options, undo, writesAny bool) {
	// A redo puts back just what its undo found, even a file that the user had taken
	// back by hand. Any other move that changes nothing leaves nothing to go back to.
	c.Reversed = c.Undone != undo && (made.changesFile() || undo && writesAny)
	c.Displaced = made.from.state
	c.Placed = made.to.state
	c.Undone = undo
	c.Whole = undo && o.All
}
