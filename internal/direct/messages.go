package direct

// This file holds what a translation library's syntax means for an edit of one of its messages.

import (
	"regexp"
	"slices"
	"strings"

	"aponta/internal/text"
	"aponta/internal/trace"
)

// readMessage takes the one form of a message, or the one stretch between its tags, that the page shows.
func (w *Wording) readMessage(message, shown string) bool {
	stretches, isChoice := trace.Stretches(message)
	if whole := patternOf(message, false); !isChoice && whole.match(shown, false) != nil {
		return w.layOver(whole, shown)
	}
	for _, asPiece := range []bool{false, true} {
		best := likeliest(message, stretches, isChoice, func(p pattern) bool { return p.match(shown, asPiece) != nil })
		if len(best) == 1 {
			start, end := best[0][0], best[0][1]
			w.lead = message[:start]
			w.trail = message[end:]
			return w.layOver(patternOf(message[start:end], isChoice), shown)
		}
		if len(best) > 1 {
			break
		}
	}
	return false
}

// likeliest returns, of the stretches that fit, those with the most fixed words: "# items" before "# item".
func likeliest(message string, stretches [][2]int, isChoice bool, fits func(pattern) bool) (best [][2]int) {
	most := 1
	for _, stretch := range stretches {
		p := patternOf(message[stretch[0]:stretch[1]], isChoice)
		length := len(asShown(strings.Join(p.fixed, "")))
		if length < most || !fits(p) {
			continue
		}
		if length > most {
			best = nil
		}
		most = length
		best = append(best, stretch)
	}
	return best
}

func patternOf(message string, isChoice bool) (p pattern) {
	holes := trace.Placeholders(message)
	if at := strings.Index(message, "#"); isChoice && at >= 0 {
		holes = append(holes, []int{at, at + 1})
		slices.SortFunc(holes, func(a, b []int) int { return a[0] - b[0] })
	}
	start := 0
	for _, hole := range holes {
		if hole[0] >= start {
			p.fixed = append(p.fixed, message[start:hole[0]])
			p.names = append(p.names, message[hole[0]:hole[1]])
			start = hole[1]
		}
	}
	p.fixed = append(p.fixed, message[start:])
	return p
}

var (
	// messageSyntax is what some library would not show as typed: placeholders, tags, nested keys, plurals and ICU's quotes.
	messageSyntax = regexp.MustCompile(`[{}]|</?\w+\s*/?>|\$t\(|\|\|\|\||%(?:\d\$)?[sd]|''`)
	vueLiterals   = strings.NewReplacer("@", "{'@'}", "|", "{'|'}")
)

// asMessage spells the typed words, whose holes are the message's own, so that its library shows them as they are.
func (w Wording) asMessage(typed pattern) (string, error) {
	old := cutAt(w.Words, w.holeNames())
	if countSyntax(typed) > countSyntax(old) {
		return "", Refuse("syntax", text.T("direct.messageSyntax", w.File))
	}
	// A message that has these bare, and shows them, is not read by vue-i18n.
	if !w.inVue || strings.ContainsAny(strings.Join(old.fixed, ""), "@|") {
		return typed.String(), nil
	}
	spelt := pattern{names: typed.names}
	for _, words := range typed.fixed {
		spelt.fixed = append(spelt.fixed, vueLiterals.Replace(words))
	}
	return spelt.String(), nil
}

// countSyntax also counts an apostrophe before a placeholder, which in ICU's syntax turns it into text.
func countSyntax(p pattern) (count int) {
	for i, words := range p.fixed {
		count += len(messageSyntax.FindAllString(words, -1))
		if i < len(p.names) && strings.HasSuffix(words, "'") && !strings.HasPrefix(p.names[i], "{{") {
			count++
		}
	}
	return count
}
