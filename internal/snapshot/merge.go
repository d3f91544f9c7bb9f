package snapshot

import (
	"bytes"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// merge makes to current the change that leads from base to goal. It fails if
// that would lose a change made since base.
func merge(base, goal, current version) (version, bool) {
	switch {
	case current.state == base.state || current.state == goal.state:
		return goal, true
	case base.Kind != kindFile || goal.Kind != kindFile || current.Kind != kindFile:
		return version{}, false
	}
	merged, ok := current, true
	if current.Perm == base.Perm {
		merged.Perm = goal.Perm
	}
	switch {
	case base.Hash == goal.Hash || current.Hash == goal.Hash:
	case current.Hash == base.Hash:
		merged.data = goal.data
	default:
		merged.data, ok = mergeLines(base.data, goal.data, current.data)
	}
	merged.Hash = hashOf(merged.data)
	return merged, ok
}

func mergeLines(base, goal, current []byte) ([]byte, bool) {
	for _, data := range [][]byte{base, goal, current} {
		if bytes.IndexByte(data, 0) >= 0 {
			return nil, false
		}
	}
	ours, theirs := lineEdits(string(base), string(goal)), lineEdits(string(base), string(current))
	for _, one := range ours {
		for _, other := range theirs {
			if one != other && (clashes(one, other) || clashes(other, one)) {
				return nil, false
			}
		}
	}
	edits, ok := udiff.Merge(ours, theirs)
	if !ok {
		return nil, false
	}
	merged, err := udiff.ApplyBytes(base, edits)
	return merged, err == nil
}

// clashes is stricter than udiff.Merge, which splits edits that overlap and
// picks an order for two insertions at one point. Neighbouring lines do merge.
func clashes(one, other udiff.Edit) bool {
	overlap := one.Start < other.End && other.Start < one.End
	samePoint := one.Start == other.Start && one.End == other.End
	joinsLines := one.End == other.Start && one.New != "" && !strings.HasSuffix(one.New, "\n")
	return overlap || samePoint || joinsLines
}
