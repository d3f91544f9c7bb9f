package source

import (
	"regexp"
	"slices"
	"strings"

	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/text"
)

// Parts checks where a page says that its nodes are written, as Anchor does for a pick.
type Parts struct{ files *Files }

// NewParts reads each source file once.
func NewParts(p *project.Project) Parts { return Parts{files: NewFiles(p, isSource)} }

// Locate returns the name of a node's tag or component, where that is written, and the hash of that file. The place is
// nil unless the source has such a tag there.
func (p Parts) Locate(part request.Part) (name string, place *request.Place, hash string) {
	element := anchorElement(p.files, request.Element{Tag: part.Tag, Place: part.Place, Chain: part.Chain})
	summary := summarise(p.files, element)
	for _, spot := range summary.Spots {
		if spot.Role != request.SpotRoleInside && hasLine(&spot.Place) {
			return summary.Name, &spot.Place, p.files.Get(spot.Place.File).Hash()
		}
	}
	return summary.Name, nil, ""
}

// maxEnclosing caps the tags round a line that a look may fall back on.
const maxEnclosing = 3

var componentTag = regexp.MustCompile(`<(?:[A-Z]|\w+[.-])[\w.-]*`)

// TagsAt returns the lines on which a tag opens that holds a line, innermost first. It judges by indentation. A place has
// a Tag if its line uses a component.
func TagsAt(p *project.Project, at request.Place) (tags []request.Place, err error) {
	if _, err := p.Read(at.File, isSource); err != nil {
		return nil, text.T("look.noFile", at.File)
	}
	src := NewFiles(p, isSource).Get(at.File)
	if src == nil || at.Line > len(src.lines) {
		return nil, text.T("look.noLine", at.File, at.Line)
	}
	for line := at.Line; line > 0 && len(tags) <= maxEnclosing; line-- {
		if opensTag(src.Line(line)) && line+len(src.Block(line)) > at.Line {
			tags = append(tags, request.Place{File: at.File, Line: line, Tag: strings.TrimPrefix(componentTag.FindString(src.Line(line)), "<")})
		}
	}
	if len(tags) == 0 {
		return nil, text.T("look.noTag", at.File, at.Line)
	}
	return tags, nil
}

func opensTag(line string) bool {
	return slices.ContainsFunc(strings.Split(line, "<")[1:], func(rest string) bool { return openingTag.MatchString("<" + rest) })
}
