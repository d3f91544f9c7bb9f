package snapshot

import (
	"slices"

	"aponta/internal/request"
)

// findClash returns the request that stands in the way of a change, if it is one
// and not the user: a later one to undo first, or an earlier one to redo first.
func (s *Store) findClash(turn *record, changed *change, o Options, undo bool) *request.Clash {
	others, err := s.records.all()
	if err != nil {
		return nil
	}
	current, err := s.newExactReader().read(changed.Path)
	if err != nil {
		return nil
	}
	from, to := changed.ends(o, undo)
	for _, other := range inTheWay(turn, others, changed.Path) {
		theirs := other.change(changed.Path)
		theirFrom, theirTo := theirs.ends(Options{}, !theirs.Undone)
		without, merged := s.mergeStates(theirFrom, theirTo, current)
		if !merged {
			continue
		}
		current = without
		_, fits := s.mergeStates(from, to, current)
		if fits {
			return &request.Clash{ID: other.ID, Undone: theirs.Undone}
		}
	}
	return nil
}

// inTheWay returns the later turns whose change to a file stands, newest first,
// and then the earlier ones whose change is undone, oldest first.
func inTheWay(turn *record, all []*record, name string) []*record {
	slices.SortFunc(all, func(a, b *record) int { return a.Began.Compare(b.Began) })
	var later, earlier []*record
	for _, other := range all {
		theirs := other.change(name)
		switch {
		case theirs == nil || theirs.Yours:
		case other.Began.After(turn.Began) && !theirs.Undone:
			later = append(later, other)
		case other.Began.Before(turn.Began) && theirs.Undone:
			earlier = append(earlier, other)
		}
	}
	slices.Reverse(later)
	return append(later, earlier...)
}

// mergeStates is merge for stored versions. It fails if a copy is missing.
func (s *Store) mergeStates(from, to state, current version) (version, bool) {
	base, goal, err := s.loadPair(from, to)
	if err != nil {
		return version{}, false
	}
	return merge(base, goal, current)
}
