package snapshot

import (
	"fmt"
	"io"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

const contextLines = 3

// writeUnified writes a unified diff as it goes; udiff would build it in memory,
// at many times the size of the texts. Errors are left to out to keep.
func writeUnified(out io.Writer, oldName, newName, before, after string) {
	edits := lineEdits(before, after)
	if len(edits) == 0 {
		return
	}
	fmt.Fprintf(out, "--- %s\n+++ %s\n", oldName, newName)
	hunks := hunkWriter{out: out, before: before}
	for len(edits) > 0 {
		count := 1
		for count < len(edits) && lineCount(before[edits[count-1].End:edits[count].Start]) <= 2*contextLines {
			count++
		}
		hunks.write(edits[:count])
		edits = edits[count:]
	}
}

type hunkWriter struct {
	out    io.Writer
	before string
	// offset is where the latest hunk ends in before. The lines up to there are counted in each text.
	offset, oldLines, newLines int
}

func (h *hunkWriter) write(edits []udiff.Edit) {
	start := startOfContext(h.before, edits[0].Start)
	end := endOfContext(h.before, edits[len(edits)-1].End)
	skipped := lineCount(h.before[h.offset:start])
	oldCount := lineCount(h.before[start:end])
	newCount := oldCount
	for _, edit := range edits {
		newCount += lineCount(edit.New) - lineCount(h.before[edit.Start:edit.End])
	}
	fmt.Fprintf(h.out, "@@ -%s +%s @@\n", lineRange(h.oldLines+skipped, oldCount), lineRange(h.newLines+skipped, newCount))
	for _, edit := range edits {
		h.writeLines(" ", h.before[start:edit.Start])
		h.writeLines("-", h.before[edit.Start:edit.End])
		h.writeLines("+", edit.New)
		start = edit.End
	}
	h.writeLines(" ", h.before[start:end])
	h.offset = end
	h.oldLines += skipped + oldCount
	h.newLines += skipped + newCount
}

func (h *hunkWriter) writeLines(sign, lines string) {
	for line := range strings.Lines(lines) {
		_, _ = io.WriteString(h.out, sign)
		_, _ = io.WriteString(h.out, line)
		if !strings.HasSuffix(line, "\n") {
			_, _ = io.WriteString(h.out, "\n\\ No newline at end of file\n")
		}
	}
}

func lineRange(linesBefore, count int) string {
	switch count {
	case 0:
		return fmt.Sprintf("%d,0", linesBefore)
	case 1:
		return fmt.Sprint(linesBefore + 1)
	}
	return fmt.Sprintf("%d,%d", linesBefore+1, count)
}

func startOfContext(text string, at int) int {
	for range contextLines {
		at = strings.LastIndexByte(text[:max(at-1, 0)], '\n') + 1
	}
	return at
}

func endOfContext(text string, at int) int {
	for range contextLines {
		_, rest, _ := strings.Cut(text[at:], "\n")
		at = len(text) - len(rest)
	}
	return at
}
