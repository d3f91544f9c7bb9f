package snapshot

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Printing and merging take time that grows with the square of the edits.
const maxEdits = 2000

// lineEdits returns the whole-line edits that lead from before to after.
//
// udiff gives up after a hundred differing lines and replaces all that lies
// between them, which would inflate a diff and turn distant edits into
// conflicts. So it is given only the gaps between lines that clearly match.
func lineEdits(before, after string) (edits []udiff.Edit) {
	var done anchor
	for _, next := range append(inOrder(uniqueLines(before, after)), anchor{before: len(before), after: len(after)}) {
		if old, now := before[done.before:next.before], after[done.after:next.after]; old != now {
			for _, edit := range udiff.Lines(old, now) {
				edits = append(edits, udiff.Edit{Start: done.before + edit.Start, End: done.before + edit.End, New: edit.New})
			}
		}
		done = anchor{before: next.before + next.length, after: next.after + next.length}
	}
	if len(edits) > maxEdits {
		return udiff.Lines(before, after)
	}
	return edits
}

// anchor is a line that each text has exactly once, with its offset in each.
type anchor struct{ before, after, length int }

func uniqueLines(before, after string) (anchors []anchor) {
	inBefore, inAfter := soleOffsets(before), soleOffsets(after)
	for line := range strings.Lines(before) {
		if at, ok := inAfter[line]; ok && at >= 0 && inBefore[line] >= 0 {
			anchors = append(anchors, anchor{inBefore[line], at, len(line)})
		}
	}
	return anchors
}

// soleOffsets maps each line to its offset, or to -1 if it is repeated.
func soleOffsets(text string) map[string]int {
	offsets, at := map[string]int{}, 0
	for line := range strings.Lines(text) {
		if _, repeated := offsets[line]; repeated {
			offsets[line] = -1
		} else {
			offsets[line] = at
		}
		at += len(line)
	}
	return offsets
}

// inOrder returns the longest run of anchors that has the same order in both texts.
func inOrder(anchors []anchor) []anchor {
	// ends[n] is the anchor that best ends a run of n+1.
	var ends []int
	previous := make([]int, len(anchors))
	for i, next := range anchors {
		n, _ := slices.BinarySearchFunc(ends, next.after, func(end, after int) int { return anchors[end].after - after })
		if n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	run := make([]anchor, len(ends))
	for n := len(ends) - 1; n >= 0; n-- {
		run[n] = anchors[ends[n]]
		if n > 0 {
			ends[n-1] = previous[ends[n]]
		}
	}
	return run
}

func unified(oldName, newName, before, after string) string {
	// It fails only on edits that do not fit before.
	patch, _ := udiff.ToUnified(oldName, newName, before, lineEdits(before, after), udiff.DefaultContextLines)
	return patch
}

func countLines(before, after string) (added, removed int) {
	for _, edit := range lineEdits(before, after) {
		for range strings.Lines(edit.New) {
			added++
		}
		for range strings.Lines(before[edit.Start:edit.End]) {
			removed++
		}
	}
	return added, removed
}
