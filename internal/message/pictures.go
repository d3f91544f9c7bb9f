package message

import (
	"fmt"
	"path/filepath"
	"slices"

	"aponta/internal/request"
	"aponta/internal/text"
)

var pictureTypes = map[string]string{"image/png": ".png", "image/jpeg": ".jpg", "image/gif": ".gif", "image/webp": ".webp"}

type namedPicture struct {
	request.Picture
	name string
	// note is the number of the note whose screenshot this is.
	note int
}

func (w *writer) pictures() []namedPicture {
	pictures := named(w.Request.Pictures, "screenshot", "reference")
	for _, note := range w.Request.Notes {
		pictures = append(pictures, picturesOfNote(note)...)
	}
	return pictures
}

// named gives a file's name to each picture that goes to the agent.
func named(pictures []request.Picture, screenshot, reference string) (all []namedPicture) {
	counts := map[string]int{}
	for _, picture := range pictures {
		suffix, known := pictureTypes[picture.Type]
		if !known || picture.Kind == request.PictureKindAfter {
			continue
		}
		name := reference
		if picture.Kind == request.PictureKindBefore {
			name = screenshot
		}
		counts[name]++
		if counts[name] > 1 {
			name = fmt.Sprintf("%s-%d", name, counts[name])
		}
		all = append(all, namedPicture{Picture: picture, name: name + suffix})
	}
	return all
}

// pictureOf returns the first picture of a kind that goes with the report, or nil.
func (w *writer) pictureOf(kind request.PictureKind) *request.Picture {
	for _, picture := range w.pictures() {
		if picture.Kind == kind {
			return &picture.Picture
		}
	}
	return nil
}

func (w *writer) pictureSection() string {
	if len(w.notes) > 0 {
		return w.reviewPictureSection()
	}
	var lines []string
	for _, picture := range w.pictures() {
		file := w.shown(filepath.Join(w.folder(), picture.name))
		if picture.Kind == request.PictureKindBefore {
			lines = append(lines, w.describeScreenshot(picture.Picture, file)...)
		} else {
			lines = append(lines, "- "+w.say(text.T("report.reference", file)))
		}
	}
	return w.section(text.T("report.pictures"), lines, "\n")
}

func (w *writer) describeScreenshot(picture request.Picture, file string) []string {
	title := text.T("report.screenshot", file)
	if slices.Contains(picture.Caveats, request.CaveatAlone) {
		title = text.T("report.screenshotAlone", file)
	}
	outline := text.T("report.outline")
	if w.Pick != nil && len(w.Pick.Summaries) > 1 {
		outline = text.T("report.outlines")
	}
	lines := []string{"- " + w.say(title), "  " + w.say(outline)}
	for _, caveat := range picture.Caveats {
		if sentence := caveat.Sentence(); caveat != request.CaveatAlone && !sentence.IsZero() {
			lines = append(lines, "  "+w.say(sentence))
		}
	}
	return lines
}
