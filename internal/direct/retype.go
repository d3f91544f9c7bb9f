package direct

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"aponta/internal/redact"
	"aponta/internal/request"
	"aponta/internal/syntax"
	"aponta/internal/text"
)

// Retype plans the change that gives the text these words. Space round them is dropped, and the source's own is kept.
func (w Wording) Retype(typed string) (Change, error) {
	typed = strings.TrimSpace(typed)
	parts := cutAt(typed, w.holeNames())
	if err := w.checkTyped(typed, parts); err != nil {
		return Change{}, err
	}
	values, err := w.newValues(parts)
	if err != nil {
		return Change{}, err
	}
	splices, err := w.splicesFor(values)
	return Change{
		File: w.File, Hash: w.Hash, Splices: splices, Line: w.Line, From: w.Words, To: typed,
		Expected: request.Expected{Kind: request.EditKindText, Text: &request.ExpectedText{Pieces: w.shownPieces(parts)}},
		Ask:      text.T("edit.askFromTo", w.Words, typed),
	}, err
}

func (w Wording) holeNames() (names []string) {
	for _, hole := range w.Holes {
		names = append(names, hole.Name)
	}
	return names
}

// cutAt parts words at each of the names.
func cutAt(words string, names []string) (p pattern) {
	start := 0
	for at := 0; at < len(words); {
		found := slices.IndexFunc(names, func(name string) bool { return strings.HasPrefix(words[at:], name) })
		if found < 0 {
			at++
			continue
		}
		p.fixed = append(p.fixed, words[start:at])
		p.names = append(p.names, names[found])
		at += len(names[found])
		start = at
	}
	p.fixed = append(p.fixed, words[start:])
	return p
}

func (w Wording) checkTyped(typed string, parts pattern) error {
	switch {
	case typed == "":
		return text.T("direct.empty")
	case typed == w.Words:
		return text.T("direct.same")
	case len(typed) > request.MaxTextBytes:
		return text.T("dispatch.longText", request.MaxTextBytes>>10)
	case !utf8.ValidString(typed) || strings.ContainsFunc(typed, isControl):
		return text.T("direct.control")
	case w.found.IsHTML && countMarkup(typed) > countMarkup(w.Words):
		return Refuse("syntax", text.T("direct.html"))
	}
	for _, name := range w.holeNames() {
		if !slices.Contains(parts.names, name) {
			return text.T("direct.lostHole", name)
		}
	}
	return nil
}

func isControl(r rune) bool {
	return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp)
}

func countMarkup(words string) int { return strings.Count(words, "<") + strings.Count(words, "&") }

// newValues returns what each group of fixed literals has to yield.
func (w Wording) newValues(typed pattern) ([]string, error) {
	values := slices.Clone(typed.fixed)
	switch {
	case w.found.IsMessage && len(w.fixed) == 1:
		message, err := w.asMessage(typed)
		if err != nil {
			return nil, err
		}
		values = []string{message}
	case !slices.Equal(typed.names, w.holeNames()):
		return nil, Refuse("parts", text.T("direct.movedHoles"))
	}
	values[0] = w.lead + values[0]
	values[len(values)-1] += w.trail
	return values, nil
}

// splicesFor reads the file back as each splice would leave it, and takes none that gives anything else than its value.
func (w Wording) splicesFor(values []string) (splices []Splice, err error) {
	renamed := map[*syntax.Node]string{}
	for i, literals := range w.fixed {
		if values[i] == valueOf(literals) {
			continue
		}
		target, value, found := literalToChange(literals, values[i])
		if !found {
			return nil, Refuse("parts", text.T("direct.movedHoles"))
		}
		if target.spelling.form != formScript && strings.ContainsAny(value, "\n\t") {
			return nil, text.T("direct.oneLine")
		}
		renamed[target.node] = value
		ways := target.ways(value)
		way := slices.IndexFunc(ways, func(more []Splice) bool { return w.readsBack(slices.Concat(splices, more), renamed) })
		if way < 0 {
			return nil, Refuse("spelling", text.T("direct.spelling", w.place()))
		}
		splices = append(splices, ways[way]...)
	}
	return splices, nil
}

// literalToChange finds, in a run such as "a" + "b", the one literal whose change gives the run a value.
func literalToChange(run []literal, value string) (_ literal, own string, found bool) {
	for i, each := range run {
		rest, starts := strings.CutPrefix(value, valueOf(run[:i]))
		own, ends := strings.CutSuffix(rest, valueOf(run[i+1:]))
		if starts && ends {
			return each, own, true
		}
	}
	return literal{}, "", false
}

// readsBack reports whether the spliced file has the same tree as before, but for the literals' new values.
func (w Wording) readsBack(splices []Splice, renamed map[*syntax.Node]string) bool {
	edited, err := Apply(w.raw, splices...)
	return err == nil && slices.Equal(outline(w.found.Root, renamed), outline(syntax.Parse(w.File, edited), nil))
}

type outlined struct {
	kind syntax.Kind
	name string
}

// outline lists a tree's nodes, and then its texts in order, since an edit may add or remove one. It overlooks
// how much space a literal has, which differs with where it is read.
func outline(root *syntax.Node, renamed map[*syntax.Node]string) (list []outlined) {
	var nodes, texts []*syntax.Node
	for node := range root.All() {
		switch {
		case node.Is(syntax.Text):
			texts = append(texts, node)
		case !isLoopCode(node):
			nodes = append(nodes, node)
		}
	}
	for node := range renamed {
		if node.Parent == nil {
			texts = append(texts, node)
		}
	}
	slices.SortStableFunc(texts, func(a, b *syntax.Node) int { return a.Start - b.Start })
	for _, node := range append(nodes, texts...) {
		name, isRenamed := renamed[node]
		if !isRenamed {
			name = node.Name
		}
		name = redact.Squeeze(name)
		if name != "" || !node.Is(syntax.Text) {
			list = append(list, outlined{node.Kind, name})
		}
	}
	return list
}

// isLoopCode is true of the value of Vue's v-for, which the tree also has as code.
func isLoopCode(node *syntax.Node) bool {
	return node.Parent.Is(syntax.Attribute) && node.Parent.Name == "v-for"
}

// shownPieces returns what the page's text must have, with a gap wherever other code adds to it.
func (w Wording) shownPieces(typed pattern) []string {
	pieces := slices.Clone(typed.fixed)
	if w.Before != "" {
		pieces = slices.Insert(pieces, 0, "")
	}
	if w.After != "" {
		pieces = append(pieces, "")
	}
	return pieces
}
