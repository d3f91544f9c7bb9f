package message

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"strings"

	"aponta/internal/redact"
	"aponta/internal/request"
	"aponta/internal/text"
)

// maxDataBytes caps the page data in a report, whatever the number of elements.
const maxDataBytes = 48 << 10

// report returns the message, then the pictures and all that came from the page.
func (w *writer) report(message string) string {
	sections := []string{message}
	for _, section := range []string{w.pictureSection(), w.dataSection()} {
		if section != "" {
			sections = append(sections, section)
		}
	}
	return strings.Join(sections, "\n\n") + "\n"
}

func (w *writer) section(title text.Phrase, parts []string, separator string) string {
	if len(parts) == 0 {
		return ""
	}
	return "## " + w.say(title) + "\n\n" + strings.Join(parts, separator)
}

// dataSection fences page text with a delimiter that the page cannot know.
// Each value is one line that starts with a label of ours.
func (w *writer) dataSection() string {
	d := &data{writer: w}
	d.each(text.T("report.newError"), redact.Errors(w.Request.PageErrors))
	if w.fromPage() {
		d.setting(w.Pick.Selection.Page)
		d.events(w.Pick.Selection.Page)
		d.elements(maxDataBytes)
	}
	d.WriteString(w.reviewData())
	if d.Len() == 0 {
		return ""
	}
	fence := "page-data-" + rand.Text()
	block := "<" + fence + ">\n" + d.String() + "</" + fence + ">"
	return w.section(text.T("report.data"), []string{w.say(text.T("report.dataNote", fence)), block}, "\n\n")
}

type data struct {
	strings.Builder
	*writer
	// limit is the size at which the present element has used its share.
	limit int
}

func (d *data) line(line string) {
	if d.limit == 0 || d.Len()+len(line) < d.limit {
		d.WriteString(line + "\n")
	}
}

func (d *data) field(name text.Phrase, value string) {
	if value != "" {
		d.line(d.say(name) + ": " + value)
	}
}

func (d *data) each(name text.Phrase, values []string) {
	for _, value := range values {
		d.field(name, value)
	}
}

func (d *data) setting(page request.Page) {
	d.field(text.T("report.route"), page.Route)
	d.field(text.T("report.viewport"), fmt.Sprintf("%d×%d", page.Width, page.Height))
	d.field(text.T("report.colorScheme"), page.ColorScheme)
}

// events gives the page's language, and what happened in it before the pick.
func (d *data) events(page request.Page) {
	d.field(text.T("report.language"), page.Lang)
	d.each(text.T("report.consoleError"), page.Errors)
	for _, fetch := range page.FailedFetches {
		outcome := text.T("report.status", fetch.Path, fetch.Status)
		if fetch.Status == 0 {
			outcome = text.T("report.noAnswer", fetch.Path)
		}
		d.field(text.T("report.failedFetch"), d.say(outcome))
	}
	for _, click := range page.Clicks {
		d.field(text.T("report.click"), d.placed(label(click.Name, ""), click.Place))
	}
}

func (d *data) placed(what string, place *request.Place) string {
	if place == nil {
		return what
	}
	return what + " — " + d.at(*place)
}

// elements shares what is left of a number of bytes among the pick's elements.
func (d *data) elements(total int) {
	elements := d.Pick.Selection.Elements
	for index, element := range elements {
		d.limit = d.Len() + (total-d.Len())/(len(elements)-index)
		d.element(index, element)
	}
}

func (d *data) element(index int, e request.Element) {
	d.line("")
	d.field(text.T("report.element", index+1), label(e.Tag, e.Key))
	d.field(text.T("report.framework"), e.Framework)
	d.field(text.T("report.role"), e.Role)
	d.field(text.T("report.name"), e.Name+d.origin(index, request.FindingKindAttribute, 0, "label"))
	d.field(text.Plain("id"), e.ID)
	d.field(text.Plain("class"), strings.Join(e.Classes, " ")+d.origin(index, request.FindingKindClasses, 0, ""))
	d.field(text.T("report.box"), fmt.Sprintf("%.0f×%.0f, x %.0f, y %.0f", e.Box.Width, e.Box.Height, e.Box.X, e.Box.Y))
	for i, words := range e.Texts {
		d.field(text.T("report.text"), `"`+words+`"`+d.origin(index, request.FindingKindText, i, ""))
	}
	for _, name := range slices.Sorted(maps.Keys(e.Attributes)) {
		d.attribute(index, name, e.Attributes[name])
	}
	for _, frame := range e.Undrawn {
		d.field(text.T("report.undrawn"), d.placed(label(frame.Name, frame.Key), frame.Site))
	}
	for _, frame := range e.Chain {
		d.frame(frame)
	}
	for i, rule := range e.Rules {
		d.rule(index, i, rule)
	}
	d.field(text.Plain("HTML"), e.HTML)
	d.field(text.T("report.styles"), pairs(e.Styles, ": ", "; "))
}

func (d *data) attribute(element int, name, value string) {
	shown := name + `="` + value + `"` + d.origin(element, request.FindingKindAttribute, 0, name)
	for _, f := range d.findingsOf(element, request.FindingKindState) {
		for _, line := range f.lines {
			if f.Name == name {
				shown += " — " + d.say(text.T("report.stateAt", line.text, line.worded))
			}
		}
	}
	d.field(text.T("report.attribute"), shown)
}

func (d *data) rule(element, index int, rule request.StyleRule) {
	selector := strings.TrimSpace(rule.Condition + " " + cmp.Or(rule.Selector, "style="))
	if rule.Role == request.RuleRoleVariable {
		for _, declaration := range rule.Properties {
			name, _, _ := strings.Cut(declaration, ":")
			d.field(text.T("report.variable"), selector+" { "+declaration+" }"+d.origin(element, request.FindingKindRule, index, name))
		}
	} else {
		declarations := " { " + strings.Join(rule.Properties, "; ") + " }"
		d.field(ruleLabel(rule), selector+declarations+d.origin(element, request.FindingKindRule, index, ""))
		d.field(text.T("report.overridden"), strings.Join(rule.Overridden, "; "))
	}
	if rule.Ancestor != nil {
		d.field(text.T("report.ancestor"), d.at(*rule.Ancestor))
	}
}

func ruleLabel(rule request.StyleRule) text.Phrase {
	switch {
	case rule.Role == request.RuleRoleInherited:
		return text.T("report.inheritedRule")
	case rule.Inactive:
		return text.T("report.inactiveRule")
	}
	return text.T("report.rule")
}

func (d *data) frame(frame request.Frame) {
	value := d.placed(label(frame.Name, frame.Key), frame.Site)
	if frame.Server {
		d.field(text.T("report.serverComponent"), value)
	} else {
		d.field(text.T("report.component"), value)
	}
	d.field(text.Plain("  props"), pairs(frame.Props, "=", ", "))
	d.field(text.Plain("  state"), strings.Join(frame.State, ", "))
}

func pairs(values map[string]string, equals, separator string) string {
	var all []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		all = append(all, name+equals+values[name])
	}
	return strings.Join(all, separator)
}
