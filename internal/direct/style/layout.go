package style

import (
	"strings"

	"aponta/internal/direct"
)

// This file lays new text out as the text beside it is.

func insertion(at int, text string) direct.Splice {
	return direct.Splice{Start: at, End: at, Text: text}
}

// gapBefore returns the line end and indentation before something that starts its line, or else one space.
func gapBefore(raw string, at int) string {
	before := strings.TrimRight(raw[:at], " \t")
	for _, lineEnd := range []string{"\r\n", "\n", "\r"} {
		if strings.HasSuffix(before, lineEnd) {
			return lineEnd + raw[len(before):at]
		}
	}
	return " "
}

// removal takes out a range with the space before it, and so its whole line if it has one to itself.
func removal(raw string, start, end int) direct.Splice {
	rest := strings.TrimLeft(raw[end:], " \t")
	gap := gapBefore(raw, start)
	isAlone := gap != " " && (rest == "" || rest[0] == '\r' || rest[0] == '\n')
	switch {
	case isAlone:
		start -= len(gap)
	case gap == " ":
		start = len(strings.TrimRight(raw[:start], " \t"))
	default:
		end = len(raw) - len(rest)
	}
	return direct.Splice{Start: start, End: end}
}
