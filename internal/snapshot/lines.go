package snapshot

import (
	"hash/fnv"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Printing and merging take time that grows with the square of the edits.
const maxEdits = 2000

// maxLines is how many lines of a text are indexed at once. Each takes some fifty
// bytes, which for a large file of short lines is many times its size.
const maxLines = 100_000

// lineEdits returns the whole-line edits that lead from before to after.
//
// udiff gives up after a hundred differing lines and replaces all that lies
// between them, which would inflate a diff and turn distant edits into
// conflicts. So it is given only the gaps between lines that clearly match.
func lineEdits(before, after string) (edits []udiff.Edit) {
	var done anchor
	for _, next := range append(inOrder(uniqueLines(before, after)), anchor{before: len(before), after: len(after)}) {
		if old, now := before[done.before:next.before], after[done.after:next.after]; old != now {
			for _, edit := range gapEdits(old, now) {
				edits = append(edits, udiff.Edit{Start: done.before + edit.Start, End: done.before + edit.End, New: edit.New})
			}
		}
		done = anchor{before: next.before + next.length, after: next.after + next.length}
	}
	if len(edits) > maxEdits {
		return gapEdits(before, after)
	}
	return edits
}

// gapEdits is udiff.Lines within a bound on memory. Past it, all from the first
// line that differs to the last is replaced.
func gapEdits(before, after string) []udiff.Edit {
	if lineCount(before)+lineCount(after) <= 2*maxLines {
		return udiff.Lines(before, after)
	}
	start := commonFirstLines(before, after)
	end := commonLastLines(before[start:], after[start:])
	return []udiff.Edit{{Start: start, End: len(before) - end, New: after[start : len(after)-end]}}
}

// commonFirstLines returns the length of the whole lines that both texts start with.
func commonFirstLines(one, other string) int {
	length := 0
	for length < min(len(one), len(other)) && one[length] == other[length] {
		length++
	}
	return strings.LastIndexByte(one[:length], '\n') + 1
}

// commonLastLines returns the length of the whole lines that both texts end with.
func commonLastLines(one, other string) int {
	length := 0
	for length < min(len(one), len(other)) && one[len(one)-1-length] == other[len(other)-1-length] {
		length++
	}
	_, lines, _ := strings.Cut(one[len(one)-length:], "\n")
	return len(lines)
}

func lineCount(text string) int {
	count := strings.Count(text, "\n")
	if text != "" && !strings.HasSuffix(text, "\n") {
		count++
	}
	return count
}

// anchor is a line that each text has exactly once, with its offset in each.
type anchor struct{ before, after, length int }

func uniqueLines(before, after string) (anchors []anchor) {
	oneIn := 1 + max(lineCount(before), lineCount(after))/maxLines
	inBefore, inAfter := soleOffsets(before, oneIn), soleOffsets(after, oneIn)
	for line := range strings.Lines(before) {
		if at, ok := inAfter[line]; ok && at >= 0 && inBefore[line] >= 0 {
			anchors = append(anchors, anchor{inBefore[line], at, len(line)})
		}
	}
	return anchors
}

// soleOffsets maps lines to their offsets, or to -1 if they are repeated. It takes
// one line in oneIn, chosen by its bytes so that two texts give the same ones.
func soleOffsets(text string, oneIn int) map[string]int {
	offsets, at := map[string]int{}, 0
	for line := range strings.Lines(text) {
		_, repeated := offsets[line]
		switch {
		case repeated:
			offsets[line] = -1
		case oneIn == 1 || checksum(line)%uint32(oneIn) == 0:
			offsets[line] = at
		}
		at += len(line)
	}
	return offsets
}

func checksum(line string) uint32 {
	sum := fnv.New32a()
	sum.Write([]byte(line))
	return sum.Sum32()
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

func countLines(before, after string) (added, removed int) {
	for _, edit := range lineEdits(before, after) {
		added += lineCount(edit.New)
		removed += lineCount(before[edit.Start:edit.End])
	}
	return added, removed
}
