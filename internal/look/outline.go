package look

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"aponta/internal/redact"
	"aponta/internal/request"
	"aponta/internal/text"
	"aponta/internal/wire"
)

const (
	maxTextChars  = 80
	maxNameChars  = 24
	maxNames      = 12
	maxStyleChars = 60
	maxStyles     = 12
	maxDepth      = 12
)

var (
	plainRole   = regexp.MustCompile(`^[a-z]{1,20}$`)
	plainStyle  = regexp.MustCompile(`^[a-z-]{1,24}:`)
	knownStates = []string{"disabled", "expanded", "current", "focused", "hovered"}
)

// node is a part with all of its words cleaned, and its place checked.
type node struct {
	wire.OutlinePart
	label string
	place *request.Place
}

func (w *writer) clean(parts []wire.OutlinePart) (nodes []node) {
	deepest := 0
	for _, part := range first(parts, wire.MaxLookParts) {
		name, place, _ := w.parts.Locate(part.Part)
		part.Depth = max(0, min(part.Depth, deepest, maxDepth))
		deepest = part.Depth + 1
		part.Text = redact.Scrub(part.Text, maxTextChars)
		part.Names = scrubAll(part.Names, maxNames, maxNameChars)
		part.Styles = slices.DeleteFunc(scrubAll(part.Styles, maxStyles, maxStyleChars), func(style string) bool { return !plainStyle.MatchString(style) })
		part.States = slices.DeleteFunc(slices.Clone(knownStates), func(state string) bool { return !slices.Contains(part.States, state) })
		label := "<" + name + ">"
		if plainRole.MatchString(part.Role) {
			label = part.Role
		}
		nodes = append(nodes, node{OutlinePart: part, label: label, place: place})
	}
	return nodes
}

func scrubAll(list []string, limit, chars int) (clean []string) {
	for _, item := range first(list, limit) {
		clean = append(clean, redact.Scrub(item, chars))
	}
	return clean
}

// detail is how much an outline gives.
type detail struct {
	// styles and boxes are the greatest depths at which a line has those, and depth that at which there is a line.
	styles, boxes, depth int
	// lines caps their number.
	lines int
}

// fit returns the fullest outline that has at most this many characters. Whatever it leaves out, it counts.
func (w *writer) fit(nodes []node, budget int) string {
	d := detail{styles: maxDepth, boxes: maxDepth, depth: maxDepth, lines: len(nodes)}
	for {
		outline := w.outline(nodes, d)
		if utf8.RuneCountInString(outline) <= budget || d.lines <= 1 {
			return outline
		}
		switch {
		case d.styles > 0:
			d.styles--
		case d.boxes > 0:
			d.boxes--
		case d.depth > 2:
			d.depth--
		default:
			d.lines = d.lines * 9 / 10
		}
	}
}

func (w *writer) outline(nodes []node, d detail) string {
	var lines []string
	files := fileNames{shown: w.Shown, given: map[string]string{}}
	at := 0
	for at < len(nodes) && at < d.lines {
		end := at + 1
		for end < len(nodes) && nodes[end].Depth > d.depth {
			end++
		}
		lines = append(lines, w.line(nodes[at], d, &files)+w.counted(nodes[at+1:end], nodes[at].Controls))
		at = end
	}
	if at < len(nodes) {
		lines = append(lines, "…"+w.counted(nodes[at:], 0))
	}
	return strings.Join(lines, "\n")
}

// counted words the parts that have no line, and the controls among them and besides.
func (w *writer) counted(nodes []node, controls int) string {
	for _, n := range nodes {
		controls += n.Controls
		if n.Control {
			controls++
		}
	}
	switch {
	case len(nodes) > 0:
		return " " + w.say(text.T("look.moreParts", len(nodes), controls))
	case controls > 0:
		return " " + w.say(text.T("look.moreControls", controls))
	}
	return ""
}

func (w *writer) line(n node, d detail, files *fileNames) string {
	indent := strings.Repeat(" ", n.Depth)
	if n.Folded > 0 {
		return indent + w.foldedLine(n, files)
	}
	words := []string{n.label + quoted(n.Text)}
	words = append(words, n.States...)
	if n.Depth <= d.boxes {
		words = append(words, fmt.Sprintf("%.0fx%.0f@%.0f,%.0f", whole(n.Box.Width), whole(n.Box.Height), whole(n.Box.X), whole(n.Box.Y)))
	}
	if n.Depth <= d.styles && len(n.Styles) > 0 {
		words = append(words, "{"+strings.Join(n.Styles, ";")+"}")
	}
	if n.place != nil {
		words = append(words, files.nameOf(*n.place))
	}
	return indent + strings.Join(words, " ")
}

// foldedLine has the place of the last row, if each row is written on a line of its own.
func (w *writer) foldedLine(n node, files *fileNames) string {
	words := w.say(text.T("look.folded", n.Folded)) + quoted(n.Names...)
	if n.place == nil {
		return words
	}
	return words + " " + w.say(text.T("look.lastAt", files.nameOf(*n.place)))
}

func whole(pixels float64) float64 { return max(-1e6, min(pixels, 1e6)) }

// quoted takes the quotation marks out of page text, so that it cannot seem to end and be followed by a place.
func quoted(texts ...string) (all string) {
	for _, words := range texts {
		if words != "" {
			all += ` "` + strings.ReplaceAll(words, `"`, "'") + `"`
		}
	}
	return all
}

// fileNames gives a file's whole path the first time, and then the shortest end of it that no earlier file has. A place
// in the same file as the one before it has only its line.
type fileNames struct {
	shown func(file string) string
	given map[string]string
	last  string
}

func (f *fileNames) nameOf(place request.Place) string {
	name := ""
	if place.File != f.last {
		name = f.pathOf(place.File)
	}
	f.last = place.File
	return fmt.Sprintf("%s:%d", name, place.Line)
}

func (f *fileNames) pathOf(file string) string {
	if short, known := f.given[file]; known {
		return short
	}
	path := f.shown(file)
	f.given[file] = path
	for other := range f.given {
		f.given[other] = f.shortEnd(other)
	}
	return path
}

func (f *fileNames) shortEnd(file string) string {
	steps := strings.Split(file, "/")
	for from := len(steps) - 1; from > 0; from-- {
		end := "/" + strings.Join(steps[from:], "/")
		shared := false
		for other := range f.given {
			shared = shared || other != file && strings.HasSuffix("/"+other, end)
		}
		if !shared {
			return end[1:]
		}
	}
	return cmp.Or(f.shown(file), file)
}

func first[T any](list []T, limit int) []T { return list[:min(len(list), limit)] }
