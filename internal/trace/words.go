package trace

import (
	"regexp"
	"strings"
	"unicode"

	"aponta/internal/redact"
	"aponta/internal/source"
	"aponta/internal/syntax"
)

// This file compares what is written with the words in the page.

// The ways in which they can fit, worst first.
const (
	noFit = iota
	// asPiece is for a literal that is a piece of the words, or the words a piece of it.
	asPiece
	// byPattern is for a text with parts, whose fixed words are all there.
	byPattern
	whole
)

// plain spells a text as the page's texts are spelt after cleaning.
func plain(s string) string { return redact.Squeeze(redact.Visible(s)) }

func unspaced(s string) string { return strings.ReplaceAll(plain(s), " ", "") }

func countLetters(s string) (count int) {
	for _, r := range s {
		if unicode.IsLetter(r) {
			count++
		}
	}
	return count
}

// isSame allows for the "…" with which a long text is cut.
func isSame(written, words string) bool {
	const shortestCut = 40
	start, isCut := strings.CutSuffix(words, "…")
	return written == words || isCut && len(start) >= shortestCut && strings.HasPrefix(written, start)
}

func fitOfLiteral(written, words string, isFragment bool) int {
	written = plain(written)
	switch {
	case isSame(written, words):
		return whole
	case isFragment && countLetters(written) > 1 && source.HasWord(words, written):
		return asPiece
	}
	return noFit
}

// fixedWords returns what stands before, between and after the expressions among parts.
func fixedWords(parts []*syntax.Node) []string {
	fixed := []string{""}
	for _, part := range parts {
		if isFixed(part) {
			fixed[len(fixed)-1] += part.Name
		} else {
			fixed = append(fixed, "")
		}
	}
	return fixed
}

// fitOfParts takes fixed words with anything between them. Punctuation alone would fit too much.
func fitOfParts(fixed []string, words string) int {
	if len(fixed) == 1 {
		return fitOfLiteral(fixed[0], words, false)
	}
	last := len(fixed) - 1
	rest, starts := strings.CutPrefix(unspaced(words), unspaced(fixed[0]))
	rest, ends := strings.CutSuffix(rest, unspaced(fixed[last]))
	if !starts || !ends || countLetters(strings.Join(fixed, "")) < 2 {
		return noFit
	}
	for _, between := range fixed[1:last] {
		_, after, found := strings.Cut(rest, unspaced(between))
		if !found {
			return noFit
		}
		rest = after
	}
	return byPattern
}

var (
	// A placeholder of i18next, ICU, Polyglot or printf.
	placeholder = regexp.MustCompile(`\{\{[^{}]*\}\}|[%$]?\{[^{}]*\}|%(?:\d\$)?[sd]|\$t\([^)]*\)`)
	// A choice of ICU's, whose branches are messages themselves.
	icuChoice = regexp.MustCompile(`\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,`)
	icuBranch = regexp.MustCompile(`[\w=]+\s*\{((?:[^{}]|\{[^{}]*\})*)\}`)
	inlineTag = regexp.MustCompile(`</?\w+\s*/?>`)
)

// fitOfMessage compares a catalogue's string, which may hold placeholders, plural forms and tags.
func fitOfMessage(message, words string) (best int) {
	if !strings.ContainsAny(message, "{%$|<") {
		return fitOfLiteral(message, words, true)
	}
	for _, form := range formsOf(message) {
		best = max(best, fitOfParts(placeholder.Split(inlineTag.ReplaceAllString(form, ""), -1), words))
		// Each tag in a message parts it into several text nodes.
		for _, piece := range inlineTag.Split(form, -1) {
			best = max(best, min(byPattern, fitOfParts(placeholder.Split(piece, -1), words)))
		}
	}
	return best
}

func formsOf(message string) []string {
	choice := icuChoice.FindStringIndex(message)
	if choice == nil {
		return append(strings.Split(message, "|"), message)
	}
	var forms []string
	for _, branch := range icuBranch.FindAllStringSubmatch(message[choice[1]:], -1) {
		forms = append(forms, message[:choice[0]]+strings.ReplaceAll(branch[1], "#", "{}")+"{}")
	}
	return forms
}

// Placeholders returns the range of each placeholder in a message.
func Placeholders(message string) [][]int { return placeholder.FindAllStringIndex(message, -1) }

var formEnd = regexp.MustCompile(inlineTag.String() + `|\|+`)

// Stretches returns the ranges of a message that may each make a text node: its plural forms, and what its tags part.
// isChoice says that they are ICU's, in which "#" is a placeholder.
func Stretches(message string) (ranges [][2]int, isChoice bool) {
	choice := icuChoice.FindStringIndex(message)
	start := 0
	if choice == nil {
		for _, end := range formEnd.FindAllStringIndex(message, -1) {
			ranges = append(ranges, [2]int{start, end[0]})
			start = end[1]
		}
		return append(ranges, [2]int{start, len(message)}), false
	}
	for _, branch := range icuBranch.FindAllStringSubmatchIndex(message[choice[1]:], -1) {
		ranges = append(ranges, [2]int{choice[1] + branch[2], choice[1] + branch[3]})
	}
	return ranges, true
}
