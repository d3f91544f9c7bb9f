package search

import (
	"html"
	"regexp"
	"strings"

	"aponta/internal/redact"
	"aponta/internal/request"
	"aponta/internal/source"
)

var (
	idAttribute    = regexp.MustCompile(`\sid\s*=\s*["']?([^\s"'>]+)`)
	classAttribute = regexp.MustCompile(`\sclass(?:Name)?\s*=\s*(?:"[^"]*"|'[^']*'|\{[^}]*\}|[^\s>]+)`)
)

// tagProbe scores each tag of the element's name by its id, classes and text.
func tagProbe(e request.Element) probe {
	opening := "<" + e.Tag
	return probe{
		needles: []string{opening},
		wants:   holdsMarkup,
		choose:  func(hits []hit) ([]hit, bool) { return best(hits), false },
		find: func(name string, src *source.File) (hits []hit) {
			const window = 800
			for at := range source.Occurrences(src.Text, opening) {
				rest := src.Text[at+len(opening) : min(len(src.Text), at+window)]
				if rest == "" || source.IsNameByte(rest[0]) {
					continue
				}
				rest, _, _ = strings.Cut(rest, "</"+e.Tag)
				if score := likeness(e, rest); score > 0 {
					hits = append(hits, hitAt(name, src, at, score))
				}
			}
			return hits
		},
	}
}

var templateEnds = strings.NewReplacer("%>", "", "?>", "", "=>", "", "->", "")

// likeness scores what follows a tag's name. A fixed id of its own rules it out.
func likeness(e request.Element, markup string) (score int) {
	const forID, forText, forClass = 8, 4, 2
	attributes, content, _ := strings.Cut(templateEnds.Replace(markup), ">")
	if id := idAttribute.FindStringSubmatch(attributes); id != nil {
		if id[1] == e.ID {
			score += forID
		} else if !strings.ContainsAny(id[1], "{<$@") {
			return 0
		}
	}
	classes := classAttribute.FindString(attributes)
	for _, class := range e.Classes {
		if source.HasWord(classes, class) {
			score += forClass
		}
	}
	if len(e.Texts) > 0 && source.HasWord(html.UnescapeString(redact.Squeeze(content)), e.Texts[0]) {
		score += forText
	}
	return score
}
