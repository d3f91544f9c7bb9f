package source

import (
	"slices"

	"aponta/internal/request"
)

// EditedSince returns the files in which a pick's own lines are no longer as they were: its tags, the components that
// draw them, and what the search found for its texts and styles. The tags round it do not count.
func EditedSince(pick *request.Pick, files *Files, blob func(hash string) ([]byte, error)) (edited []string) {
	check := func(remapper *Remapper, place request.Place) {
		if !slices.Contains(edited, place.File) && !remapper.isIntact(place) {
			edited = append(edited, place.File)
		}
	}
	spots := NewRemapper(files, pick.Sources, blob)
	for _, summary := range pick.Summaries {
		for _, spot := range slices.Concat(summary.Spots, summary.Part) {
			if spot.Role != request.SpotRoleInside {
				check(spots, spot.Place)
			}
		}
	}
	matches := NewRemapper(files, pick.Findings.Sources, blob)
	for _, finding := range pick.Findings.List {
		for _, match := range finding.Matches {
			if isOwn(pick, finding) {
				check(matches, match.Place)
			}
		}
	}
	return edited
}

// isOwn is false of an ancestor's rule, such as the one with the theme's variables. A change there is seldom about this
// element, and one that is shows in the element itself.
func isOwn(pick *request.Pick, finding request.Finding) bool {
	return finding.Kind != request.FindingKindRule || pick.Selection.Elements[finding.Element].Rules[finding.Index].Role == ""
}

// isIntact reports whether a place's line, and those that belong to it, read as they did, wherever they are now.
func (r *Remapper) isIntact(place request.Place) bool {
	c := r.changeOf(place.File)
	if c == nil || c.before == c.after {
		return c != nil
	}
	if place.Line == 0 || place.Line > len(c.before.lines) {
		return false
	}
	line := c.line(place.Line)
	return line != 0 && slices.Equal(trimmed(c.before.Block(place.Line)), trimmed(c.after.Block(line)))
}
