// Package report turns a selection into what an agent reads: a short message
// and a report beside it. It checks every place against the source at the pick,
// and again at delivery.
package report

import (
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"aponta/internal/project"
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
	case count > MaxElements:
		return request.Pick{}, nil, text.T("report.tooMany", count, MaxElements)
	}
	files := newShelf(p, isSource)
	pick := request.Pick{Selection: request.Selection{Page: cleanPage(s.Page)}, Sources: map[string]string{}}
	for _, raw := range s.Elements {
		element := anchorElement(files, raw)
		pick.Selection.Elements = append(pick.Selection.Elements, element)
		pick.Summaries = append(pick.Summaries, summarise(files, element))
	}
	blobs := map[string][]byte{}
	for name, src := range files.read {
		if src != nil {
			pick.Sources[name] = src.hash()
			blobs[pick.Sources[name]] = src.raw
		}
	}
	return pick, blobs, nil
}

// AnchorPlace makes a pick of any line of a text file in the project. Its one
// element has no tag, which tells it from any that a page can send.
func AnchorPlace(p *project.Project, at request.Place) (request.Pick, map[string][]byte, error) {
	raw, err := p.Read(at.File, quotable)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return request.Pick{}, nil, text.T("report.noFile", at.File, p.Root)
	case err != nil:
		return request.Pick{}, nil, err
	case isBinary(raw):
		return request.Pick{}, nil, text.T("report.notText", at.File)
	}
	src := newSource(raw)
	if at.Line < 0 || at.Line > len(src.lines) {
		return request.Pick{}, nil, text.T("report.noLine", at.File, at.Line, len(src.lines))
	}
	if width := units(src.line(at.Line)); at.Column < 0 || at.Column > width+1 {
		return request.Pick{}, nil, text.T("report.noColumn", at.File, at.Line, at.Column, width)
	}
	at.Tag = src.tagAt(at.Line, at.Column)
	hash := src.hash()
	return request.Pick{
		Selection: request.Selection{Elements: []request.Element{{Place: &at}}},
		Sources:   map[string]string{at.File: hash},
		Summaries: []request.Summary{{Name: at.Tag, Spots: []request.Spot{{Role: request.SpotRoleWritten, Place: at}}}},
	}, map[string][]byte{hash: raw}, nil
}

func anchorElement(files *shelf, raw request.Element) request.Element {
	element := cleanElement(raw)
	element.Place = check(files, raw.Place, element.Tag)
	if !hasLine(element.Place) {
		element.Near = check(files, raw.Near, "")
	}
	for i := range element.Chain {
		frame := &element.Chain[i]
		if frame.Site = check(files, raw.Chain[i].Site, frame.Name); frame.Name == "" && frame.Site != nil {
			frame.Name = frame.Site.Tag
		}
	}
	return element
}

// check returns the place with its tag's name as the source spells it; the file
// alone if another thing stands there; or nil if the file may not be named.
// running is the name that the tag or component has in the page.
func check(files *shelf, place *request.Place, running string) *request.Place {
	if place == nil || visible(place.File) != place.File {
		return nil
	}
	src := files.get(place.File)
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

func fits(src *source, written, expected, running string) bool {
	switch {
	case slices.Contains(dynamicTags, written):
		return true
	case expected != "":
		return fold(written) == fold(expected)
	case fold(written) == fold(running):
		return true
	case unicode.IsLower([]rune(written)[0]) && !strings.ContainsAny(written, ".-"):
		return false
	}
	// An import may rename a component, so another name is no proof of a stale
	// place, unless the file writes this component under its own name.
	member := written[strings.LastIndex(written, ".")+1:]
	isComponent := running != "" && unicode.IsUpper([]rune(running)[0])
	return !isComponent || strings.HasSuffix(running, member) || !hasWord(src.text, "<"+running)
}

// fold makes <my-button> and <MyButton> equal, as they are in a Vue template.
func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "-", "")) }

func hasLine(place *request.Place) bool { return place != nil && place.Line > 0 }

func summarise(files *shelf, e request.Element) request.Summary {
	summary := request.Summary{Name: tagOf(files, e), Instance: e.Instance}
	add := func(role request.SpotRole, place *request.Place, key string) {
		if place != nil {
			summary.Spots = append(summary.Spots, request.Spot{Role: role, Place: *place, Key: key})
		}
	}
	roots, owners := splitRoots(e.Chain)
	if len(roots) > 0 {
		component := roots[len(roots)-1]
		summary.Name = nameOf(files, component, e)
		add(request.SpotRoleWritten, component.Site, component.Key)
		for _, wrapped := range slices.Backward(roots[:len(roots)-1]) {
			add(request.SpotRoleDefined, wrapped.Site, "")
		}
		add(request.SpotRoleDefined, e.Place, "")
	} else {
		if hasLine(e.Place) {
			summary.Name = e.Place.Tag
		}
		add(request.SpotRoleWritten, e.Place, e.Key)
	}
	switch {
	case len(summary.Spots) == 0:
		summary.Unknown = text.T("report.unstamped")
	case summary.Spots[0].Place.Line == 0 && !hasLine(e.Place):
		summary.Unknown = text.T("report.lineUnknown")
	}
	if !summary.Unknown.IsZero() {
		add(request.SpotRoleInside, e.Near, "")
	}
	for _, owner := range owners {
		if !slices.Contains(outlets, owner.Name) {
			add(request.SpotRoleInside, owner.Site, owner.Key)
		}
	}
	return summary
}

// A router draws every page in these, so they say nothing about an element.
var outlets = []string{"Outlet", "RouterProvider", "RouterView"}

// splitRoots parts the components that stand for the element from those round it.
func splitRoots(chain []request.Frame) (roots, owners []request.Frame) {
	for len(chain) > 0 && chain[0].Root {
		if chain[0].Site != nil {
			roots = append(roots, chain[0])
		}
		chain = chain[1:]
	}
	return roots, chain
}

var identifier = regexp.MustCompile(`^[\pL_$][\pL\pN_$]*$`)

// nameOf takes the page's name for a component only if the source bears it out.
func nameOf(files *shelf, component request.Frame, e request.Element) string {
	site := component.Site
	switch {
	case site.Tag != "":
		return site.Tag
	case identifier.MatchString(component.Name) &&
		(hasWord(files.get(site.File).text, component.Name) || strings.HasPrefix(path.Base(site.File), component.Name+".")):
		return component.Name
	}
	return tagOf(files, e)
}

// tagOf keeps a made-up tag, which could spell out a sentence, from the message.
func tagOf(files *shelf, e request.Element) string {
	const longestStandardTag = len("feComponentTransfer")
	if !strings.Contains(e.Tag, "-") && len(e.Tag) <= longestStandardTag {
		return e.Tag
	}
	for _, place := range []*request.Place{e.Place, e.Near} {
		if place != nil && hasWord(files.get(place.File).text, e.Tag) {
			return e.Tag
		}
	}
	return unknownTag
}

// hasWord reports whether word is in s and is not part of a longer name.
func hasWord(s, word string) bool {
	for at := range occurrences(s, word) {
		end := at + len(word)
		startsClear := at == 0 || !isNameByte(word[0]) || !isNameByte(s[at-1])
		if startsClear && (end == len(s) || !isNameByte(s[end])) {
			return true
		}
	}
	return false
}

func isNameByte(b byte) bool {
	return b == '_' || b == '-' || b >= 0x80 || unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b))
}

// occurrences yields each offset of part in s.
func occurrences(s, part string) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for at := 0; part != ""; at += len(part) {
			next := strings.Index(s[at:], part)
			if at += next; next < 0 || !yield(at) {
				return
			}
		}
	}
}
