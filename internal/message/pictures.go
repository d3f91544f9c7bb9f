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
}

func (w *writer) pictures() (named []namedPicture) {
	counts := map[string]int{}
	for _, picture := range w.Request.Pictures {
		suffix, known := pictureTypes[picture.Type]
		if !known || picture.Kind == request.PictureKindAfter {
			continue
		}
		name := "reference"
		if picture.Kind == request.PictureKindBefore {
			name = "screenshot"
		}
		counts[name]++
		if counts[name] > 1 {
			name = fmt.Sprintf("%s-%d", name, counts[name])
		}
		named = append(named, namedPicture{picture, name + suffix})
	}
	return named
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
	sentences := map[request.Caveat]text.Phrase{
		request.CaveatCropped: text.T("report.caveatCropped"),
		request.CaveatLeftOut: text.T("report.caveatLeftOut"),
		request.CaveatMasked:  text.T("report.caveatMasked"),
		request.CaveatFont:    text.T("report.caveatFont"),
		request.CaveatPlain:   text.T("report.caveatPlain"),
	}
	lines := []string{"- " + w.say(title), "  " + w.say(outline)}
	for _, caveat := range picture.Caveats {
		if sentence, known := sentences[caveat]; known {
			lines = append(lines, "  "+w.say(sentence))
		}
	}
	return lines
}
