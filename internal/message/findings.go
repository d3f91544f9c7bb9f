package message

import (
	"cmp"
	"slices"

	"aponta/internal/redact"
	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/text"
)

// found is a finding as it stands against the source now.
type found struct {
	request.Finding
	lines []foundLine
	// sure says that its lines are facts, and no candidates.
	sure bool
}

// foundLine is one match.
type foundLine struct {
	// place has no line if that has changed since the search.
	place request.Place
	// worded is the place as a message gives it, and text is the match's.
	worded, text string
}

// locateFindings maps each match through the changes to its file since the search.
func (w *writer) locateFindings() (all []found) {
	remapper := source.NewRemapper(w.files, w.Pick.Findings.Sources, w.Blob)
	for _, finding := range w.Pick.Findings.List {
		f := found{Finding: finding, sure: finding.Traced}
		if finding.Kind == request.FindingKindRule {
			f.sure = len(finding.Matches) == 1 && !w.Pick.Findings.Partial
		}
		for _, match := range finding.Matches {
			if w.files.Get(match.Place.File) != nil {
				f.lines = append(f.lines, w.locateMatch(remapper, match))
			}
		}
		if len(f.lines) > 0 {
			all = append(all, f)
		}
	}
	return all
}

func (w *writer) locateMatch(remapper *source.Remapper, match request.Match) foundLine {
	name := match.Place.File
	now, old := remapper.Locate(match.Place)
	// The file's text at the search may not be kept, as release 0.1.0 kept none.
	if now.Line == 0 && old == "" && redact.Quote(w.files.Get(name).Line(match.Place.Line)) == match.Text {
		now = match.Place
	}
	if now.Line == 0 {
		return foundLine{place: now, worded: w.changed(name, cmp.Or(old, match.Text)), text: match.Text}
	}
	return foundLine{place: now, worded: w.position(now), text: match.Text}
}

// findingsOf returns an element's findings of one kind, in the order of its texts or rules.
func (w *writer) findingsOf(element int, kind request.FindingKind) (matching []found) {
	for _, f := range w.findings {
		if f.Element == element && f.Kind == kind {
			matching = append(matching, f)
		}
	}
	slices.SortStableFunc(matching, func(a, b found) int { return cmp.Compare(a.Index, b.Index) })
	return matching
}

func wordedOf(lines []foundLine) (worded []string) {
	for _, line := range lines {
		worded = append(worded, line.worded)
	}
	return worded
}

// origin words, for the report, where a text, an attribute or a rule is written, or returns "".
func (w *writer) origin(element int, kind request.FindingKind, index int, name string) string {
	for _, f := range w.findingsOf(element, kind) {
		places := w.list(wordedOf(f.lines), f.More)
		switch {
		case f.Index != index || f.Name != name:
		case f.sure:
			return " — " + places
		default:
			return " — " + w.say(text.T("report.candidates", places))
		}
	}
	return ""
}
