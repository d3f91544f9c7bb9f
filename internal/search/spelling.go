package search

import (
	"fmt"
	"html"
	"slices"
	"strings"
	"unicode/utf16"

	"aponta/internal/source"
)

// This file finds words in a file by its bytes alone, whatever its language.

// offsetsOf returns where words make up a whole string, value or text node, so
// that "Pro" is not found in "Product" or in a comment about it.
func offsetsOf(spellings []string, name, text string) (offsets []int) {
	bare := hasBareValues(name)
	for _, form := range spellings {
		for at := range source.Occurrences(text, form) {
			if standsAlone(text, at, at+len(form), bare) && (bare || !isUnseen(text, at)) {
				offsets = append(offsets, at)
			}
		}
	}
	return offsets
}

// isUnseen is true of an icon's title and of a comment, going by how its line starts.
func isUnseen(s string, at int) bool {
	const longestLine = 400
	before := s[max(0, at-longestLine):at]
	line := strings.TrimLeft(before[strings.LastIndexByte(before, '\n')+1:], " \t{")
	return strings.HasSuffix(line, "<title>") || strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "//") ||
		strings.HasPrefix(line, "/*") && !strings.Contains(line, "*/")
}

// spellings returns the ways in which source files write words.
func spellings(words string) []string {
	escaped := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(words)
	var ascii strings.Builder
	for _, unit := range utf16.Encode([]rune(escaped)) {
		if unit < 0x80 {
			ascii.WriteRune(rune(unit))
		} else {
			fmt.Fprintf(&ascii, `\u%04x`, unit)
		}
	}
	forms := []string{
		words, escaped, ascii.String(), html.EscapeString(words), strings.ReplaceAll(words, "'", `\'`),
		strings.NewReplacer("&", "&amp;", "'", "&apos;").Replace(words), strings.ReplaceAll(words, "&", "&amp;"),
	}
	slices.Sort(forms)
	return slices.Compact(forms)
}

func standsAlone(s string, start, end int, bareValues bool) bool {
	before, after := byte('\n'), byte('\n')
	if left := strings.TrimRight(s[:start], " \t"); left != "" {
		before = left[len(left)-1]
	}
	if right := strings.TrimLeft(s[end:], " \t"); right != "" {
		after = right[0]
	}
	switch before {
	case '"', '\'', '`':
		// A quoted key or an import names a thing, and shows no text.
		lead := strings.TrimRight(s[:start], " \t")
		lead = strings.TrimRight(lead[:len(lead)-1], " ")
		isKey := strings.HasPrefix(s[min(end+1, len(s)):], ":") && !strings.HasSuffix(lead, "?")
		return after == before && !isKey && !strings.HasSuffix(lead, " from")
	case '>', '}':
		return after == '<' || after == '\n' || after == '{'
	case '\n':
		return (after == '<' || after == '\n') && (bareValues || betweenTags(s, start, end))
	case ':', '=', '-', '#':
		return bareValues && after == '\n'
	}
	return false
}

func betweenTags(s string, start, end int) bool {
	return strings.HasSuffix(strings.TrimRight(s[:start], " \t\n"), ">") ||
		strings.HasPrefix(strings.TrimLeft(s[end:], " \t\n"), "<")
}
