package attribution

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type hunk struct {
	// line is where the hunk says that old starts, from 0.
	line     int
	old, new []string
}

var hunkHeader = regexp.MustCompile(`^@@(?: -(\d+)(,0)?)?`)

func parseHunks(patch string) (hunks []hunk) {
	for line := range strings.Lines(normalizeText(patch)) {
		line = strings.TrimSuffix(line, "\n")
		if header := hunkHeader.FindStringSubmatch(line); header != nil {
			start, _ := strconv.Atoi(header[1])
			// A hunk that only inserts names the line before its own.
			if header[2] == "" {
				start--
			}
			hunks = append(hunks, hunk{line: start})
			continue
		}
		if len(hunks) == 0 {
			continue
		}
		last := &hunks[len(hunks)-1]
		mark, body := line[:min(1, len(line))], line[min(1, len(line)):]
		if mark == "-" || mark == " " || mark == "" {
			last.old = append(last.old, body)
		}
		if mark == "+" || mark == " " || mark == "" {
			last.new = append(last.new, body)
		}
	}
	return hunks
}

// applyPatch puts each hunk at its stated line or, failing that, at the first
// place where it fits. A wrong guess only leaves the change unexplained.
func applyPatch(text, patch string) (string, bool) {
	var lines, result []string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	hunks, done := parseHunks(patch), 0
	for _, next := range hunks {
		fitsAt := func(at int) bool {
			return at >= done && at <= len(lines)-len(next.old) && slices.Equal(lines[at:at+len(next.old)], next.old)
		}
		at := next.line
		for try := done; !fitsAt(at); at, try = try, try+1 {
			if try > len(lines) {
				return text, false
			}
		}
		result = append(append(result, lines[done:at]...), next.new...)
		done = at + len(next.old)
	}
	// The empty last element ends the last line.
	return strings.Join(append(append(result, lines[done:]...), ""), "\n"), len(hunks) > 0
}
