package source

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// change maps lines from one version of a file to another. Indentation is
// ignored, so that wrapping an element in another does not lose it.
type change struct {
	before, after      *File
	forward, backward  []lcs.Diff
	oldLines, newLines []string
}

func newChange(before, after *File) *change {
	c := &change{before: before, after: after, oldLines: trimmed(before.lines), newLines: trimmed(after.lines)}
	c.forward = lcs.DiffLines(c.oldLines, c.newLines)
	c.backward = lcs.DiffLines(reversed(c.oldLines), reversed(c.newLines))
	return c
}

// line returns where an old line now is, or 0 if it changed or may be either of
// two. Markup repeats lines, and a diff pairs a repeated line with the first
// that fits, so one diff is not trusted alone: it is read from both ends.
func (c *change) line(number int) int {
	block := trimmed(c.before.Block(number))
	intact := blocksLike(c.after, c.newLines, block)
	if len(intact) == 1 && len(blocksLike(c.before, c.oldLines, block)) == 1 {
		return intact[0]
	}
	down := follow(c.forward, number)
	up := follow(c.backward, len(c.oldLines)+1-number)
	if up != 0 {
		up = len(c.newLines) + 1 - up
	}
	if down != up {
		return 0
	}
	if down != 0 && !slices.Contains(intact, down) && c.isAnotherBlock(down) {
		return 0
	}
	return down
}

// isAnotherBlock reports whether the block at a new line was in the old version
// already, which makes it some other element that took the place of ours.
func (c *change) isAnotherBlock(number int) bool {
	return len(blocksLike(c.before, c.oldLines, trimmed(c.after.Block(number)))) > 0
}

func follow(diffs []lcs.Diff, number int) int {
	shift := 0
	for _, diff := range diffs {
		if number <= diff.Start {
			break
		}
		if number <= diff.End {
			return 0
		}
		shift = diff.ReplEnd - diff.End
	}
	return number + shift
}

// blocksLike returns the lines of src at which block starts.
func blocksLike(src *File, lines, block []string) (numbers []int) {
	for i := range len(lines) - len(block) + 1 {
		if slices.Equal(lines[i:i+len(block)], block) && len(src.Block(i+1)) == len(block) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

func trimmed(lines []string) []string {
	bare := make([]string, len(lines))
	for i, line := range lines {
		bare[i] = strings.Trim(line, " \t")
	}
	return bare
}

func reversed(lines []string) []string {
	lines = slices.Clone(lines)
	slices.Reverse(lines)
	return lines
}
