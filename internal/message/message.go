// Package message words what an agent reads: a short message, and a report beside it.
package message

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"aponta/internal/project"
	"aponta/internal/redact"
	"aponta/internal/report"
	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/text"
)

// Input is all that a message is made from.
type Input struct {
	Request request.Request
	// Pick is nil for a request with no element.
	Pick *request.Pick
	// NotePicks has the picks of a review's notes, by id.
	NotePicks map[string]*request.Pick
	// Blob returns a source file's text at the pick, or a picture.
	Blob func(hash string) ([]byte, error)
	// Cwd is the conversation's folder; empty stands for the project root.
	Cwd    string
	Undone []Undone
	// ErrorPlaces are where the errors or the flaw that a request for a fix is about come from.
	ErrorPlaces []request.Place
	// CanLook says that the agent has the look tool, and a tab to use it on.
	CanLook bool
}

const maxErrorPlaces = 3

// Render returns the message and the report as they would be sent now, and
// writes nothing.
func Render(p *project.Project, in Input) (message, details string) {
	w := newWriter(p, in)
	message = w.message()
	return message, w.report(message)
}

// writer words one request, against the source as it is now.
type writer struct {
	Input
	project *project.Project
	// cwd is Cwd with its links resolved.
	cwd      string
	files    *source.Files
	remapper *source.Remapper
	findings []found
	notes    []noteWriter
}

func newWriter(p *project.Project, in Input) *writer {
	in.Cwd = cmp.Or(in.Cwd, p.Root)
	w := &writer{Input: in, project: p, cwd: project.Real(in.Cwd), files: source.NewFiles(p, source.Quotable)}
	w.usePick(in.Pick)
	w.notes = w.noteWriters()
	return w
}

func (w *writer) usePick(pick *request.Pick) {
	w.Pick = pick
	if pick != nil {
		w.remapper = source.NewRemapper(w.files, pick.Sources, w.Blob)
		w.findings = w.locateFindings()
	}
}

func (w *writer) say(phrase text.Phrase) string { return phrase.In(w.Request.Lang) }

func (w *writer) tag() string { return "aponta-" + w.Request.ID }

// fromPage reports whether the pick was made in a browser.
func (w *writer) fromPage() bool { return w.Pick != nil && w.Pick.Selection.Elements[0].Tag != "" }

func (w *writer) message() string {
	if len(w.notes) > 0 {
		return w.reviewMessage()
	}
	var tail []string
	if w.Pick != nil {
		for i := range w.Pick.Summaries {
			tail = append(tail, w.describe(i)...)
		}
	}
	for _, place := range first(w.ErrorPlaces, maxErrorPlaces) {
		place.File = w.shown(w.project.Abs(place.File))
		where := text.T("report.errorAt", place.String())
		if len(w.Request.PageErrors) == 0 {
			where = text.T("report.flawAt", place.String())
		}
		tail = append(tail, w.say(where))
	}
	tail = slices.Concat(tail, w.undoneNotes(), w.lookHint())
	if pointer := w.pointer(); pointer != "" {
		tail = append(tail, pointer)
	}
	message := w.tag() + ": " + w.say(w.opening()) + "\n" + w.Request.Text
	if len(tail) > 0 {
		message += "\n\n" + strings.Join(tail, "\n")
	}
	return message
}

func (w *writer) lookHint() []string {
	if !w.CanLook {
		return nil
	}
	return []string{w.say(text.T("report.canLook"))}
}

func (w *writer) opening() text.Phrase {
	switch {
	case w.Request.ReplyTo != "":
		return text.T("report.followsUp", w.Request.ReplyTo)
	case w.Pick == nil:
		return text.T("report.asks")
	case !w.fromPage():
		return text.T("report.pointsAt")
	case len(w.Pick.Summaries) > 1:
		return text.T("report.selectedMany", len(w.Pick.Summaries))
	}
	return text.T("report.selected")
}

// pointer names the report, unless it holds no more than the message.
func (w *writer) pointer() string {
	file := w.shown(filepath.Join(w.folder(), report.FileName))
	screenshot := w.pictureOf(request.PictureKindBefore)
	var pointer text.Phrase
	switch {
	case len(w.Request.PageErrors) > 0:
		pointer = text.T("report.seeErrors", file)
	case w.pictureOf(request.PictureKindReference) != nil:
		pointer = text.T("report.seeReferences", file)
	case screenshot != nil:
		pointer = text.T("report.seeScreenshot", file)
	case w.fromPage():
		pointer = text.T("report.seeDetails", file)
	}
	switch {
	case screenshot == nil && w.fromPage():
		pointer = text.T("report.noScreenshot", pointer)
	case screenshot != nil && slices.Contains(screenshot.Caveats, request.CaveatAlone):
		pointer = text.T("report.aloneScreenshot", pointer)
	}
	return w.say(pointer)
}

func (w *writer) list(items []string, more int) string {
	if more > 0 {
		return w.say(text.T("report.andMore", strings.Join(items, ", "), more))
	}
	return strings.Join(items, ", ")
}

// describe returns the message's lines for one element.
func (w *writer) describe(index int) []string {
	summary := w.Pick.Summaries[index]
	lines := []string{w.heading(summary)}
	spots := w.brief(summary.Spots)
	for i, spot := range spots {
		lines = append(lines, "  "+w.say(w.relation(spot, i == 0)))
	}
	if summary.Instance != nil {
		lines[len(lines)-1] += "; " + w.say(w.scope(*summary.Instance))
	}
	if len(w.Pick.Summaries) > 1 {
		lines[0] = fmt.Sprintf("%d. %s", index+1, lines[0])
	}
	return append(lines, w.evidenceFor(index, append(spots, first(summary.Spots, 1)...))...)
}

func (w *writer) relation(spot request.Spot, isFirst bool) text.Phrase {
	switch isDefinition := spot.Role == request.SpotRoleDefined; {
	case isDefinition && (isFirst || spot.Place.Tag == ""):
		return text.T("report.defined", w.at(spot.Place))
	case isDefinition:
		return text.T("report.renders", label(spot.Place.Tag, ""), w.at(spot.Place))
	case spot.Place.Tag == "":
		return text.T("report.insideFile", w.at(spot.Place))
	}
	return text.T("report.inside", label(spot.Place.Tag, spot.Key), w.at(spot.Place))
}

// scope claims a choice only if the user made one.
func (w *writer) scope(instance request.Instance) text.Phrase {
	switch {
	case w.Request.All == nil:
		return text.T("report.which", instance.Index, instance.Count)
	case *w.Request.All:
		return text.T("report.all", instance.Count)
	}
	return text.T("report.onlyThis", instance.Index, instance.Count)
}

func (w *writer) heading(summary request.Summary) string {
	if len(summary.Spots) == 0 || summary.Spots[0].Role != request.SpotRoleWritten {
		return w.say(text.T("report.nowhere", label(summary.Name, "")))
	}
	spot := summary.Spots[0]
	if summary.Name == "" {
		return w.at(spot.Place)
	}
	if spot.Place.Line == 0 {
		return w.say(text.T("report.writtenIn", label(summary.Name, spot.Key), w.at(spot.Place)))
	}
	return w.say(text.T("report.written", label(summary.Name, spot.Key), w.at(spot.Place)))
}

func label(name, key string) string {
	if key == "" {
		return "<" + name + ">"
	}
	return "<" + name + ` key="` + key + `">`
}

// at words a place of the pick as it stands now.
func (w *writer) at(place request.Place) string {
	now, old := w.remapper.Locate(place)
	switch {
	case w.files.Get(place.File) == nil:
		return w.say(text.T("report.gone", w.path(place.File)))
	case old != "":
		return w.changed(place.File, old)
	}
	return w.position(now)
}

func (w *writer) position(place request.Place) string {
	place.File = w.path(place.File)
	return place.String()
}

func (w *writer) changed(file, old string) string {
	return w.say(text.T("report.changed", w.path(file), old))
}

// path gives a path from the project root as the conversation sees it.
func (w *writer) path(file string) string { return w.shown(w.project.Abs(file)) }

func (w *writer) shown(absolute string) string {
	// From a folder reached through a link, ".." has two meanings.
	climbsLink := w.cwd != filepath.Clean(w.Cwd) && !project.Holds(w.cwd, absolute)
	relative, err := filepath.Rel(w.cwd, absolute)
	if err != nil || climbsLink || !w.project.Covers(w.cwd) {
		relative = absolute
	}
	return redact.Visible(filepath.ToSlash(relative))
}

func first[T any](list []T, limit int) []T { return list[:min(len(list), limit)] }
