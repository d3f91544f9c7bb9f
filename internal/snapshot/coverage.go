package snapshot

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"aponta/internal/request"
	"aponta/internal/text"
)

// Check says why the store cannot be used now, if it cannot.
func (s *Store) Check() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ready()
}

// Coverage takes a snapshot, to say what an undo of the next request would cover.
func (s *Store) Coverage() request.Coverage {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.ready()
	if err == nil {
		_, err = s.scan(s.open, nil)
	}
	if err != nil {
		return request.Coverage{NoUndo: text.Of(err)}
	}
	var coverage request.Coverage
	if names := s.leftOutBySize(); len(names) > 0 {
		coverage.Gaps = append(coverage.Gaps, text.T("undo.leftOut", s.limits.projectBytes>>20, firstNames(names)))
	}
	if names := s.skippedIn(s.latest); len(names) > 0 {
		coverage.Gaps = append(coverage.Gaps, text.T("undo.skipped", s.limits.fileBytes>>20, firstNames(names)))
	}
	return coverage
}

func (s *Store) leftOutBySize() []string {
	leftOut := s.budget.leftOut
	return slices.SortedFunc(maps.Keys(leftOut), func(a, b string) int {
		return cmp.Or(cmp.Compare(leftOut[b].Size, leftOut[a].Size), strings.Compare(a, b))
	})
}

// skippedIn returns the paths that have no copy whatever the project's size.
func (s *Store) skippedIn(dir *folder) (names []string) {
	prefix := s.namePrefix(dir)
	for _, item := range dir.Entries {
		_, isLeftOut := s.budget.leftOut[prefix+item.Name]
		switch {
		case item.Folder != nil:
			names = append(names, s.skippedIn(item.Folder)...)
		case item.State.Kind == kindSkipped && !isLeftOut:
			names = append(names, prefix+item.Name)
		}
	}
	return names
}

// firstNames quotes each name, so that none can start a line of its own.
func firstNames(names []string) text.Phrase {
	const listed = 5
	var quoted []string
	for _, name := range names[:min(len(names), listed)] {
		quoted = append(quoted, strconv.Quote(name))
	}
	list := strings.Join(quoted, ", ")
	if len(names) > listed {
		return text.T("report.andMore", list, len(names)-listed)
	}
	return text.Phrase{EN: list, PT: list}
}
