package source

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode"

	"aponta/internal/project"
	"aponta/internal/redact"
	"aponta/internal/request"
	"aponta/internal/text"
)

// Anchor cleans an untrusted selection, checks each place against the source
// and summarises it. It also returns the text of each file with a place, by
// hash. The caller sets the pick's ID.
func Anchor(p *project.Project, s request.Selection) (request.Pick, map[string][]byte, error) {
	switch count := len(s.Elements); {
	case count == 0:
		return request.Pick{}, nil, text.T("report.empty")
	case count > request.MaxElements:
		return request.Pick{}, nil, text.T("report.tooMany", count, request.MaxElements)
	}
	files := NewFiles(p, isSource)
	pick := request.Pick{Selection: request.Selection{Page: anchorPage(files, s.Page)}}
	for _, raw := range s.Elements {
		element := anchorElement(files, raw)
		pick.Selection.Elements = append(pick.Selection.Elements, element)
		pick.Summaries = append(pick.Summaries, summarise(files, element))
	}
	hashes, blobs := files.Pin(slices.Collect(maps.Keys(files.read)))
	pick.Sources = hashes
	return pick, blobs, nil
}

// AnchorPlace makes a pick of any line of a text file in the project. Its one
// element has no tag, which tells it from any that a page can send.
func AnchorPlace(p *project.Project, at request.Place) (request.Pick, map[string][]byte, error) {
	raw, err := p.Read(at.File, Quotable)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return request.Pick{}, nil, text.T("report.noFile", at.File, p.Root)
	case err != nil:
		return request.Pick{}, nil, err
	case isBinary(raw):
		return request.Pick{}, nil, text.T("report.notText", at.File)
	}
	src := NewFile(raw)
	if at.Line < 0 || at.Line > len(src.lines) {
		return request.Pick{}, nil, text.T("report.noLine", at.File, at.Line, len(src.lines))
	}
	if width := units(src.Line(at.Line)); at.Column < 0 || at.Column > width+1 {
		return request.Pick{}, nil, text.T("report.noColumn", at.File, at.Line, at.Column, width)
	}
	at.Tag = src.tagAt(at.Line, at.Column)
	hash := src.Hash()
	return request.Pick{
		Selection: request.Selection{Elements: []request.Element{{Place: &at}}},
		Sources:   map[string]string{at.File: hash},
		Summaries: []request.Summary{{Name: at.Tag, Spots: []request.Spot{{Role: request.SpotRoleWritten, Place: at}}}},
	}, map[string][]byte{hash: raw}, nil
}

func anchorPage(files *Files, raw request.Page) request.Page {
	page := redact.Page(raw)
	for i, click := range page.Clicks {
		page.Clicks[i].Place = check(files, click.Place, click.Name)
	}
	return page
}

func anchorElement(files *Files, raw request.Element) request.Element {
	element := redact.Element(raw)
	element.Place = check(files, element.Place, element.Tag)
	if hasLine(element.Place) {
		element.Near = nil
	}
	element.Near = check(files, element.Near, "")
	checkFrames(files, element.Chain)
	checkFrames(files, element.Undrawn)
	element.Undrawn = slices.DeleteFunc(element.Undrawn, func(frame request.Frame) bool { return !isInSource(files, frame) })
	for i, holder := range element.Holders {
		element.Holders[i].Place = check(files, holder.Place, holder.Tag)
		checkFrames(files, holder.Chain)
	}
	if part := element.Part; part != nil {
		part.Place = check(files, part.Place, part.Tag)
		checkFrames(files, part.Chain)
	}
	for i, rule := range element.Rules {
		element.Rules[i].Ancestor = check(files, rule.Ancestor, "")
	}
	return element
}

func checkFrames(files *Files, frames []request.Frame) {
	for i := range frames {
		frame := &frames[i]
		frame.Site = check(files, frame.Site, frame.Name)
		if frame.Name == "" && frame.Site != nil {
			frame.Name = frame.Site.Tag
		}
	}
}

// check returns the place with its tag's name as the source spells it; the file
// alone if another thing stands there; or nil if the file may not be named.
// running is the name that the tag or component has in the page.
func check(files *Files, place *request.Place, running string) *request.Place {
	if place == nil || redact.Visible(place.File) != place.File {
		return nil
	}
	src := files.Get(place.File)
	if src == nil {
		return nil
	}
	written := src.tagAt(place.Line, place.Column)
	if written == "" || !fits(src, written, place.Tag, running) {
		return &request.Place{File: place.File}
	}
	return &request.Place{File: place.File, Line: place.Line, Column: place.Column, Tag: written}
}

// Tags that take their name at run time.
var dynamicTags = []string{"component", "svelte:element", "svelte:component", "svelte:self"}

func fits(src *File, written, expected, running string) bool {
	switch {
	case slices.Contains(dynamicTags, written):
		return true
	case expected != "":
		return Fold(written) == Fold(expected)
	case Fold(written) == Fold(running):
		return true
	case unicode.IsLower([]rune(written)[0]) && !strings.ContainsAny(written, ".-"):
		return false
	}
	// An import may rename a component, so another name is no proof of a stale
	// place, unless the file writes this component under its own name.
	member := written[strings.LastIndex(written, ".")+1:]
	isComponent := running != "" && unicode.IsUpper([]rune(running)[0])
	return !isComponent || strings.HasSuffix(running, member) || !HasWord(src.Text, "<"+running)
}

// Fold makes <my-button> and <MyButton> equal, as they are in a Vue template.
func Fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "-", "")) }

func hasLine(place *request.Place) bool { return place != nil && place.Line > 0 }
