package report

import (
	"slices"
	"strings"

	"aponta/internal/request"
	"aponta/internal/text"
)

// found is a finding worded against the source as it is now.
type found struct {
	request.Finding
	places []string
	// sure is set when there is one match and the whole project was searched.
	sure bool
}

// refreshFindings searches again in the few files that matched at the pick.
func (w *writer) refreshFindings() (fresh []found) {
	for _, finding := range w.Pick.Findings.List {
		look := newProbe(w.Pick.Selection.Elements[finding.Element], finding)
		var hits []hit
		var lost, seen []string
		for _, match := range finding.Matches {
			file := match.Place.File
			src := w.files.get(file)
			if src == nil || slices.Contains(seen, file) {
				continue
			}
			seen = append(seen, file)
			if again := look.hitsIn(file, src); len(again) > 0 {
				hits = append(hits, again...)
			} else {
				lost = append(lost, w.changed(file, match.Text))
			}
		}
		var places []string
		for _, hit := range first(best(hits), maxMatches) {
			places = append(places, w.position(hit.Place))
		}
		if places = append(places, lost...); len(places) > 0 {
			sure := len(places) == 1 && len(finding.Matches) == 1 && !w.Pick.Findings.Partial
			if sure && finding.Kind == request.FindingKindText {
				words := w.Pick.Selection.Elements[finding.Element].Texts[finding.Index]
				sure = isDistinctive(words) || feeds(w.files, *w.Pick, finding.Matches[0].Place.File)
			}
			fresh = append(fresh, found{Finding: finding, places: places, sure: sure})
		}
	}
	return fresh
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
		add(text.T("report.styledAt", w.list(first(rules, maxMatches), len(rules)-maxMatches)))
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
