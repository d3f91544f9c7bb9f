package snapshot

import (
	"bytes"
	"unicode/utf8"
)

// The most of a patch that the panel shows. A minified file is one very long line.
const (
	excerptLines     = 1000
	excerptLineBytes = 2000
)

// excerpt is a writer that keeps the start of each of the first lines, and counts the rest.
type excerpt struct {
	kept  []byte
	lines int
	// line is the start of the line being written.
	line []byte
}

func (e *excerpt) Write(data []byte) (int, error) {
	for part := range bytes.Lines(data) {
		room := excerptLineBytes + 1 - len(e.line)
		e.line = append(e.line, part[:min(len(part), room)]...)
		if bytes.HasSuffix(part, []byte("\n")) {
			e.endLine()
		}
	}
	return len(data), nil
}

func (e *excerpt) endLine() {
	if e.lines < excerptLines {
		e.kept = append(e.kept, shortened(e.line)...)
	}
	e.lines++
	e.line = e.line[:0]
}

func shortened(line []byte) []byte {
	if bytes.HasSuffix(line, []byte("\n")) {
		return line
	}
	end := excerptLineBytes
	for end > 0 && !utf8.RuneStart(line[end]) {
		end--
	}
	return append(line[:end], "…\n"...)
}

func (e *excerpt) moreLines() int { return max(e.lines-excerptLines, 0) }
