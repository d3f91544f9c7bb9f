package direct

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"aponta/internal/redact"
	"aponta/internal/source"
	"aponta/internal/syntax"
	"aponta/internal/text"
	"aponta/internal/trace"
)

// Wording is a text of the page's as the source has it.
type Wording struct {
	File, Hash string
	Line       int
	// Words are what the user edits. They have the name of each hole in its place.
	Words string
	Holes []Hole
	// Before and After are what the page's text has round the words, from other code.
	Before, After string

	found trace.Literal
	raw   string
	// fixed has the literals before, between and after the expressions of a text with parts, and else only one.
	fixed [][]literal
	// lead and trail are what the literals hold round the words: space, or a message's other forms.
	lead, trail string
	// inVue says that vue-i18n would read a message.
	inVue bool
}

// Hole is where the app puts a value into a text.
type Hole struct{ Name, Value string }

// Read returns the wording of a literal that was traced from a tag which shows these words.
// A refusal comes with the wording too, if there is one.
func Read(files *source.Files, tag trace.Tag, found trace.Literal, shown string) (Wording, error) {
	if found.File == "" {
		return Wording{}, refusalFor(files, found)
	}
	file := files.Get(found.File)
	w := Wording{File: found.File, Hash: file.Hash(), Line: file.LineAt(found.Start), found: found, raw: file.Raw}
	w.inVue = slices.ContainsFunc(tag.Files(), func(name string) bool { return source.Extension(name) == ".vue" })
	if found.Obstacle == trace.Number {
		return Wording{}, refusalFor(files, found)
	}
	if !w.readParts(shown) {
		return Wording{}, Refuse("spelling", text.T("direct.spelling", w.place()))
	}
	if source.Extension(w.File) == ".mdx" && w.found.Parts[0].Is(syntax.Text) {
		return w, Refuse("markdown", text.T("direct.markdown", w.place()))
	}
	return w, refusalFor(files, found)
}

func (w Wording) place() string { return fmt.Sprintf("%s:%d", w.File, w.Line) }

func refusalFor(files *source.Files, found trace.Literal) error {
	place := func(origin trace.Origin) string {
		return fmt.Sprintf("%s:%d", origin.File, files.Get(origin.File).LineAt(origin.Start))
	}
	switch found.Obstacle {
	case trace.Computed:
		return Refuse("computed", text.T("direct.computed"))
	case trace.Several:
		return Refuse("several", text.T("direct.several"))
	case trace.Unsure:
		return Refuse("unsure", text.T("direct.unsure", place(found.Origin)))
	case trace.Number:
		return Refuse("number", text.T("direct.number", place(found.Origin)))
	case trace.Identifies:
		return Refuse("identifies", text.T("direct.identifies", place(found.Use)))
	case trace.Untranslated:
		return Refuse("untranslated", text.T("direct.untranslated", found.File))
	}
	return nil
}

// readParts reports false if the literals cannot be read, or laid over what the page shows.
func (w *Wording) readParts(shown string) bool {
	w.fixed = [][]literal{nil}
	var names []string
	for _, part := range w.found.Parts {
		if !isLiteral(part) {
			names = append(names, w.nameOfHole(part, names))
			w.fixed = append(w.fixed, nil)
			continue
		}
		read := readLiteral(w.File, w.raw, part)
		if redact.Squeeze(read.value) != redact.Squeeze(part.Name) {
			return false
		}
		w.fixed[len(names)] = append(w.fixed[len(names)], read)
	}
	var values []string
	for i, literals := range w.fixed {
		if len(literals) == 0 {
			w.fixed[i] = w.gapAt(i)
		}
		values = append(values, valueOf(literals))
	}
	if w.found.IsMessage && len(values) == 1 {
		return w.readMessage(values[0], shown)
	}
	return w.layOver(pattern{values, names}, shown)
}

// gapAt returns an empty text for where a template has none before an expression, or after its last, so that
// words can be added there. In a sum that would take new code.
func (w *Wording) gapAt(position int) []literal {
	expressions := slices.DeleteFunc(slices.Clone(w.found.Parts), isLiteral)
	parent := expressions[0].Parent
	if !parent.Is(syntax.Element) && !parent.Is(syntax.Loop) {
		return nil
	}
	var at int
	if position < len(expressions) {
		before := w.raw[:expressions[position].Start]
		at = len(strings.TrimRight(before[:strings.LastIndex(before, "{")+1], "{"))
	} else {
		_, after, _ := strings.Cut(w.raw[expressions[position-1].End:], "}")
		at = len(w.raw) - len(strings.TrimLeft(after, "}"))
	}
	return []literal{readLiteral(w.File, w.raw, &syntax.Node{Kind: syntax.Text, Start: at, End: at})}
}

func isLiteral(node *syntax.Node) bool { return node.Is(syntax.String) || node.Is(syntax.Text) }

func valueOf(literals []literal) (value string) {
	for _, each := range literals {
		value += each.value
	}
	return value
}

var plainExpression = regexp.MustCompile(`^[\w$.?]{1,32}$`)

// nameOfHole spells an expression as the source does, if that is short, and so that it is told from the others.
func (w *Wording) nameOfHole(part *syntax.Node, earlier []string) string {
	name := "…"
	if code := w.raw[part.Start:part.End]; plainExpression.MatchString(code) {
		name = code
	}
	if slices.Contains(earlier, "{"+name+"}") {
		name = fmt.Sprint(name, len(earlier)+1)
	}
	return "{" + name + "}"
}

// pattern is a text with holes: fixed has one more than names.
type pattern struct{ fixed, names []string }

func (p pattern) String() string {
	joined := p.fixed[0]
	for i, name := range p.names {
		joined += name + p.fixed[i+1]
	}
	return joined
}

// layOver takes the words from a pattern, and the holes' values from what the page shows.
func (w *Wording) layOver(p pattern, shown string) bool {
	whole := p.String()
	w.Words = strings.TrimSpace(whole)
	w.lead += whole[:len(whole)-len(strings.TrimLeftFunc(whole, unicode.IsSpace))]
	w.trail = whole[len(strings.TrimRightFunc(whole, unicode.IsSpace)):] + w.trail
	values := p.match(shown, false)
	if values == nil {
		values = p.match(shown, true)
	}
	if values == nil || w.Words == "" {
		return false
	}
	w.Before = values[0]
	w.After = values[len(values)-1]
	for i, name := range p.names {
		w.Holes = append(w.Holes, Hole{name, values[i+1]})
	}
	return true
}

// match returns what shown has before the pattern, in each hole and after it, or nil. Unless
// it may be a piece, there is nothing before and after.
func (p pattern) match(shown string, asPiece bool) []string {
	start, isCut := strings.CutSuffix(shown, "…")
	if isCut && len(p.names) == 0 && strings.HasPrefix(asShown(p.fixed[0]), start) {
		return []string{"", ""}
	}
	var fixed []string
	for _, words := range p.fixed {
		fixed = append(fixed, strings.ReplaceAll(regexp.QuoteMeta(asShown(words)), " ", " ?"))
	}
	around := map[bool]string{false: "()", true: "(.*?)"}[asPiece]
	found := regexp.MustCompile("^" + around + strings.Join(fixed, "(.*?)") + around + "$").FindStringSubmatch(shown)
	if found == nil {
		return nil
	}
	for i := range p.names {
		found[i+2] = strings.TrimSpace(found[i+2])
	}
	return found[1:]
}

// asShown spells words as the page's are after cleaning.
func asShown(words string) string { return redact.Squeeze(redact.Visible(words)) }

// Version tells this literal in this version of its file from any other.
func (w Wording) Version() string {
	return fmt.Sprintf("%s:%d:%d", w.File+w.Hash, w.found.Start, len(w.lead))
}
