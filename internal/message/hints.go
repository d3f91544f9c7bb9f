package message

import (
	"slices"
	"strings"

	"aponta/internal/request"
	"aponta/internal/search"
	"aponta/internal/text"
)

// maxRules caps the rules that the message names for an element.
const maxRules = 3

// found is a finding worded against the source as it is now.
type found struct {
	request.Finding
	places []string
	// sure is set when there is one match and the whole project was searched.
	sure bool
}

func (w *writer) wordFindings() (worded []found) {
	for _, fresh := range search.Refresh(w.files, *w.Pick) {
		f := found{Finding: fresh.Finding, sure: fresh.Sure}
		for _, place := range fresh.Places {
			f.places = append(f.places, w.position(place))
		}
		for _, lost := range fresh.Lost {
			f.places = append(f.places, w.changed(lost.Place.File, lost.Text))
		}
		worded = append(worded, f)
	}
	return worded
}

func (w *writer) findingsOf(element int, kind request.FindingKind) (matching []found) {
	for _, f := range w.findings {
		if f.Element == element && f.Kind == kind {
			matching = append(matching, f)
		}
	}
	return matching
}

// hints returns the findings that earn a line in the message; the report has all.
func (w *writer) hints(index int) (lines []string) {
	add := func(phrase text.Phrase) { lines = append(lines, "  "+w.say(phrase)) }
	element := w.Pick.Selection.Elements[index]
	for _, f := range w.findingsOf(index, request.FindingKindTag) {
		add(text.T("report.candidates", w.list(f.places, f.More)))
	}
	// A container has many texts, and none of them is "its text".
	if texts := w.findingsOf(index, request.FindingKindText); len(element.Texts) <= 3 {
		for _, f := range first(texts, 2) {
			if f.sure {
				add(text.T("report.textAt", f.places[0]))
			} else if f.More == 0 {
				add(text.T("report.textCandidates", w.list(f.places, 0)))
			}
		}
	}
	var rules []string
	for _, f := range w.findingsOf(index, request.FindingKindRule) {
		if f.sure && strings.ContainsAny(element.Rules[f.Index].Selector, ".#[") && !slices.Contains(rules, f.places[0]) {
			rules = append(rules, f.places[0])
		}
	}
	if len(rules) > 0 {
		add(text.T("report.styledAt", w.list(first(rules, maxRules), len(rules)-maxRules)))
	}
	return lines
}

// origin words where a text or a rule is written, or returns "".
func (w *writer) origin(element int, kind request.FindingKind, index int) string {
	for _, f := range w.findingsOf(element, kind) {
		switch {
		case f.Index != index:
		case f.sure:
			return " — " + f.places[0]
		default:
			return " — " + w.say(text.T("report.candidates", w.list(f.places, f.More)))
		}
	}
	return ""
}
