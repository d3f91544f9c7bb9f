package message

// The wording of a review. Each note's elements are described as a request's are, by a writer of its own.

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"aponta/internal/report"
	"aponta/internal/request"
	"aponta/internal/text"
)

// maxReviewDataBytes caps the page data of all the notes together.
const maxReviewDataBytes = 2 * maxDataBytes

// noteWriter words one note.
type noteWriter struct {
	*writer
	note request.Note
}

func (w *writer) noteWriters() (all []noteWriter) {
	for _, note := range w.Request.Notes {
		own := *w
		own.Request = request.Request{ID: w.Request.ID, Lang: w.Request.Lang, Text: note.Text, All: note.All}
		own.usePick(w.NotePicks[note.PickID])
		all = append(all, noteWriter{writer: &own, note: note})
	}
	return all
}

func (w *writer) reviewMessage() string {
	opening := text.T("report.review", len(w.notes))
	if len(w.notes) == 1 {
		opening = text.T("report.reviewOfOne")
	}
	usual := w.usualSetting()
	head := w.tag() + ": " + w.say(opening)
	if usual != "" {
		head += "\n" + w.say(text.T("report.notesMadeAt", usual))
	}
	parts := []string{head}
	said := saidBefore{}
	for _, note := range w.notes {
		parts = append(parts, note.paragraph(usual, said))
	}
	return strings.Join(append(parts, strings.Join(slices.Concat(w.undoneNotes(), w.lookHint(), []string{w.reviewPointer()}), "\n")), "\n\n")
}

// setting words the note's width and theme. Its route is page text, and so is only in the report.
func (n noteWriter) setting() string {
	page := n.note.Page
	switch {
	case page.Width == 0:
		return ""
	case page.ColorScheme == "dark":
		return n.say(text.T("report.atDark", page.Width))
	case page.ColorScheme == "light":
		return n.say(text.T("report.atLight", page.Width))
	}
	return n.say(text.T("report.atWidth", page.Width))
}

// usualSetting returns the setting that most notes were made in, if several share it.
func (w *writer) usualSetting() (usual string) {
	counts := map[string]int{}
	for _, note := range w.notes {
		setting := note.setting()
		counts[setting]++
		if counts[setting] > max(counts[usual], 1) {
			usual = setting
		}
	}
	return usual
}

func (n noteWriter) paragraph(usual string, said saidBefore) string {
	title := n.say(text.T("report.note", n.note.Number))
	if setting := n.setting(); setting != usual && setting != "" {
		title += ", " + setting
	}
	lines := append([]string{title + ": " + n.note.Text}, n.places(said)...)
	var names []string
	for _, picture := range picturesOfNote(n.note) {
		names = append(names, picture.name)
	}
	if len(names) > 0 {
		lines = append(lines, "  "+n.say(text.T("report.notePictures", strings.Join(names, ", "))))
	}
	return strings.Join(lines, "\n")
}

// saidBefore has the number of the note that first had some lines.
type saidBefore map[string]int

// by returns the earlier note that had these lines, or 0 if this one is the first.
func (s saidBefore) by(lines []string, number int) int {
	key := strings.Join(lines, "\n")
	if s[key] == 0 {
		s[key] = number
	}
	if s[key] == number {
		return 0
	}
	return s[key]
}

func (n noteWriter) places(said saidBefore) (lines []string) {
	if n.note.PickID == "" {
		return []string{"  " + n.say(text.T("report.wholePage"))}
	}
	if n.Pick == nil {
		return []string{"  " + n.say(text.T("report.pickLost"))}
	}
	for index := range n.Pick.Summaries {
		lines = append(lines, n.describe(index)...)
	}
	if earlier := said.by(lines, n.note.Number); earlier != 0 {
		return []string{"  " + n.say(text.T("report.samePlaces", earlier))}
	}
	if len(n.Pick.Summaries) == 1 {
		lines = n.withSharedOwners(lines, said)
	}
	for at := range lines {
		lines[at] = "  " + lines[at]
	}
	return lines
}

// withSharedOwners puts one line in place of several owners that an earlier note's element has too.
func (n noteWriter) withSharedOwners(lines []string, said saidBefore) []string {
	summary := n.Pick.Summaries[0]
	spots := n.brief(summary.Spots)
	start := slices.IndexFunc(spots, func(spot request.Spot) bool { return spot.Role == request.SpotRoleInside })
	if start < 0 || len(spots)-start < 2 {
		return lines
	}
	var owners []string
	for _, spot := range spots[start:] {
		owners = append(owners, n.say(n.relation(spot, false)))
	}
	earlier := said.by(owners, n.note.Number)
	if earlier == 0 {
		return lines
	}
	shared := "  " + n.say(text.T("report.sameOwners", earlier))
	if summary.Instance != nil {
		shared += "; " + n.say(n.scope(*summary.Instance))
	}
	// The heading comes before the spots.
	return slices.Replace(lines, 1+start, 1+len(spots), shared)
}

func (w *writer) reviewPointer() string {
	file := w.shown(filepath.Join(w.folder(), report.FileName))
	if len(w.pictures()) == 0 {
		return w.say(text.T("report.seeReview", file))
	}
	return w.say(text.T("report.seeReviewPictures", file))
}

func picturesOfNote(note request.Note) []namedPicture {
	prefix := fmt.Sprintf("note-%d", note.Number)
	pictures := named(note.Pictures, prefix, prefix+"-reference")
	for at, picture := range pictures {
		if picture.Kind == request.PictureKindBefore {
			pictures[at].note = note.Number
		}
	}
	return pictures
}

// reviewPictureSection gives each remark about the screenshots once, with the notes that it is true of.
func (w *writer) reviewPictureSection() string {
	if len(w.pictures()) == 0 {
		return ""
	}
	lines := []string{w.say(text.T("report.reviewPictures", w.shown(w.folder())))}
	add := func(remark text.Phrase, applies func(request.Note, request.Picture) bool) {
		var numbers []string
		for _, note := range w.Request.Notes {
			for _, picture := range note.Pictures {
				if picture.Kind == request.PictureKindBefore && applies(note, picture) {
					numbers = append(numbers, strconv.Itoa(note.Number))
				}
			}
		}
		if len(numbers) > 0 {
			lines = append(lines, "- "+w.say(text.T("report.inScreenshots", strings.Join(numbers, ", "), remark)))
		}
	}
	for _, caveat := range request.Caveats {
		add(caveat.Sentence(), func(_ request.Note, picture request.Picture) bool {
			return slices.Contains(picture.Caveats, caveat)
		})
	}
	add(text.T("report.oldPicture"), func(note request.Note, _ request.Picture) bool { return note.OldPicture })
	return w.section(text.T("report.pictures"), lines, "\n")
}

// reviewData gives what came from the page for each note. A page's lines are given once.
func (w *writer) reviewData() string {
	var all strings.Builder
	said := saidBefore{}
	for at, note := range w.notes {
		share := (maxReviewDataBytes - all.Len()) / (len(w.notes) - at)
		all.WriteString("\n# " + w.say(text.T("report.note", note.note.Number)) + "\n")
		all.WriteString(note.pageData(said, min(share, maxDataBytes)))
	}
	return strings.TrimPrefix(all.String(), "\n")
}

func (n noteWriter) pageData(said saidBefore, share int) string {
	setting := n.note.Page
	page := request.Page{Route: setting.Route, Width: setting.Width, Height: setting.Height, ColorScheme: setting.ColorScheme}
	if n.fromPage() {
		page = n.Pick.Selection.Page
	}
	d := &data{writer: n.writer, limit: share}
	d.setting(page)
	if earlier := said.by([]string{d.String()}, n.note.Number); earlier != 0 {
		d.Reset()
		d.line(n.say(text.T("report.samePage", earlier)))
	}
	events := &data{writer: n.writer, limit: share / 2}
	events.events(page)
	for line := range strings.Lines(events.String()) {
		if said.by([]string{page.Route, line}, n.note.Number) == 0 {
			d.WriteString(line)
		}
	}
	if n.fromPage() {
		d.elements(share)
	}
	return d.String()
}
