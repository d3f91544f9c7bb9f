package message

import (
	"cmp"
	"strings"
	"unicode"

	"aponta/internal/redact"
	"aponta/internal/request"
	"aponta/internal/search"
	"aponta/internal/source"
	"aponta/internal/text"
)

// The message names at most this many of each for an element; the report has all.
const (
	maxTexts      = 4
	maxAttributes = 2
	maxRules      = 3
	maxUndrawn    = 2
)

// evidence chooses the findings about one element that earn a line in the message.
type evidence struct {
	*writer
	index   int
	element request.Element
	// named holds the lines that the message has given for the element, without their columns.
	named map[request.Place]bool
	lines []string
}

// evidenceFor returns the lines that follow an element's places, which are spots.
func (w *writer) evidenceFor(index int, spots []request.Spot) []string {
	e := &evidence{writer: w, index: index, element: w.Pick.Selection.Elements[index], named: map[request.Place]bool{}}
	for _, spot := range spots {
		e.isNewSpot(spot.Place)
	}
	for _, f := range w.findingsOf(index, request.FindingKindTag) {
		e.add(text.T("report.candidates", w.list(wordedOf(f.lines), f.More)))
	}
	e.part()
	e.texts()
	e.attributes()
	e.states()
	e.undrawn()
	e.classes()
	if !e.rules() {
		e.inherited()
	}
	return e.lines
}

func (e *evidence) add(phrase text.Phrase) { e.lines = append(e.lines, "  "+e.say(phrase)) }

// isNew reports whether a place's line is not in the message yet, and counts it as there from now on.
func (e *evidence) isNew(place request.Place) bool {
	line := request.Place{File: place.File, Line: place.Line}
	known := e.named[line] && line.Line > 0
	e.named[line] = true
	return !known
}

// isNewSpot is isNew for a place as it was at the pick.
func (e *evidence) isNewSpot(place request.Place) bool {
	now, _ := e.remapper.Locate(place)
	return e.isNew(now)
}

func (e *evidence) newOf(lines []foundLine) (worded []string) {
	for _, line := range lines {
		if e.isNew(line.place) {
			worded = append(worded, line.worded)
		}
	}
	return worded
}

// part names what the pointer was on, since a request about a control's icon is met where the icon is written.
func (e *evidence) part() {
	spots := e.Pick.Summaries[e.index].Part
	if len(spots) == 0 {
		return
	}
	written, defined := spots[0].Place, spots[len(spots)-1].Place
	name := label(written.Tag, "")
	switch isWrittenNew, isDefinedNew := e.isNewSpot(written), e.isNewSpot(defined); {
	case isDefinedNew && defined != written:
		e.add(text.T("report.partDefinedAt", name, e.at(written), e.at(defined)))
	case isWrittenNew:
		e.add(text.T("report.partAt", name, e.at(written)))
	}
}

func (e *evidence) texts() {
	var sure, candidates []string
	for _, f := range e.findingsOf(e.index, request.FindingKindText) {
		switch {
		case !e.isMeant(e.element.Texts[f.Index]):
		case f.sure:
			sure = append(sure, e.newOf(f.lines)...)
		case len(candidates) == 0 && isWorthNaming(f) && len(e.newOf(f.lines)) > 0:
			candidates = wordedOf(f.lines)
		}
	}
	if len(sure) > 0 {
		e.add(text.T("report.textAt", e.list(first(sure, maxTexts), len(sure)-maxTexts)))
	}
	if len(candidates) > 0 {
		e.add(text.T("report.textCandidates", e.list(candidates, 0)))
	}
}

// isMeant is true of each text of a small element, but for punctuation. Of a
// container's many texts, only those that the request quotes can be meant.
func (e *evidence) isMeant(words string) bool {
	if len(e.element.Texts) <= maxTexts {
		return strings.TrimFunc(words, unicode.IsPunct) != ""
	}
	return len(words) > 2 && source.HasWord(strings.ToLower(e.Request.Text), strings.ToLower(words))
}

func isWorthNaming(f found) bool { return !f.Remote && f.More == 0 }

// attributes takes the names from a list of ours, since the message holds no page text.
func (e *evidence) attributes() {
	before := len(e.lines)
	for _, name := range search.WordAttributes {
		f, exists := e.findingNamed(request.FindingKindAttribute, name)
		switch {
		case !exists || len(e.lines)-before == maxAttributes:
		case f.sure && e.isNew(f.lines[0].place):
			e.add(text.T("report.attributeAt", name, f.lines[0].worded))
		case !f.sure && isWorthNaming(f) && len(e.element.Texts) == 0 && e.isNew(f.lines[0].place):
			e.add(text.T("report.attributeCandidates", name, e.list(wordedOf(f.lines), 0)))
		}
	}
}

func (e *evidence) findingNamed(kind request.FindingKind, name string) (f found, exists bool) {
	for _, f := range e.findingsOf(e.index, kind) {
		if f.Name == name {
			return f, true
		}
	}
	return found{}, false
}

// blockingStates are those that make a person ask why an element does not respond.
var blockingStates = []string{"disabled", "aria-disabled", "readonly", "aria-readonly", "inert"}

func (e *evidence) states() {
	const longest = 80
	for _, name := range blockingStates {
		f, exists := e.findingNamed(request.FindingKindState, name)
		if !exists || e.element.Attributes[name] == "false" {
			continue
		}
		for _, line := range f.lines {
			e.add(text.T("report.stateAt", redact.Clip(line.text, longest), line.worded))
		}
		return
	}
}

// undrawn speaks only of an element that looks empty. A button's closed tooltip also draws nothing.
func (e *evidence) undrawn() {
	if len(e.element.Texts) > 0 || e.element.Name != "" {
		return
	}
	for _, frame := range first(e.element.Undrawn, maxUndrawn) {
		e.add(text.T("report.undrawnAt", label(cmp.Or(frame.Site.Tag, frame.Name), ""), e.at(*frame.Site)))
	}
}

func (e *evidence) classes() {
	for _, f := range e.findingsOf(e.index, request.FindingKindClasses) {
		if places := e.newOf(f.lines); len(places) > 0 {
			e.add(text.T("report.classesAt", e.list(places, f.More)))
		}
	}
}

// rules keeps the page's order, which is by weight, and reports whether it named any.
func (e *evidence) rules() bool {
	var active, inactive []string
	for _, f := range e.findingsOf(e.index, request.FindingKindRule) {
		rule := e.element.Rules[f.Index]
		hasLost := len(rule.Properties) == 0 && len(rule.Overridden) > 0 && !rule.Inactive
		switch {
		case !f.sure || rule.Role != "" || hasLost || !isSpecific(rule):
		case !rule.Inactive:
			active = append(active, e.newOf(f.lines)...)
		case e.isNew(f.lines[0].place):
			inactive = append(inactive, e.say(text.T("report.inactiveAt", f.lines[0].worded)))
		}
	}
	all := append(active, inactive...)
	if len(all) > 0 {
		e.add(text.T("report.styledAt", e.list(first(all, maxRules), len(all)-maxRules)))
	}
	return len(active) > 0
}

// isSpecific is false of a rule for a bare tag, which is mostly a reset.
func isSpecific(rule request.StyleRule) bool { return strings.ContainsAny(rule.Selector, ".#[") }

// inherited names the nearest rule from which words with no style of their own have their font or colour.
func (e *evidence) inherited() {
	if len(e.element.Texts) == 0 || len(e.element.Classes) > 0 {
		return
	}
	for _, f := range e.findingsOf(e.index, request.FindingKindRule) {
		if rule := e.element.Rules[f.Index]; f.sure && rule.Role == request.RuleRoleInherited && isSpecific(rule) {
			e.add(text.T("report.inheritsFrom", f.lines[0].worded))
			return
		}
	}
}
