package style

import (
	"regexp"
	"slices"
	"strings"

	"aponta/internal/direct"
	"aponta/internal/source"
	"aponta/internal/syntax"
	"aponta/internal/text"
	"aponta/internal/trace"
)

// This file finds and rewrites the literals that hold an element's classes.

// classList is a string, or an object's key, that may give the element classes.
type classList struct {
	trace.Written
	// start and end bound it inside its quotes.
	start, end int
	words      []word
}

// word is a whole class name, and its offset in the file.
type word struct {
	name  string
	start int
}

func (w word) end() int { return w.start + len(w.name) }

func (l classList) names() (names []string) {
	for _, w := range l.words {
		names = append(names, w.name)
	}
	return names
}

func (p *planner) classLists() (lists []classList) {
	for _, literal := range p.tracer.ClassLiterals(p.tag) {
		raw := p.files.Get(literal.File).Raw
		if literal.Node.Is(syntax.String) {
			lists = append(lists, listAt(raw, literal, literal.Node.Start, literal.Node.End))
			continue
		}
		for _, member := range literal.Node.Children {
			start := member.Start + strings.Index(raw[member.Start:member.End], member.Name)
			if member.Is(syntax.Property) && member.Name != "" && start >= member.Start {
				key := trace.Written{File: literal.File, Node: member, Depth: literal.Depth}
				lists = append(lists, listAt(raw, key, start, start+len(member.Name)))
			}
		}
	}
	return lists
}

var nonSpace = regexp.MustCompile(`\S+`)

// listAt leaves out a word that an expression goes on, as in `p-${size}`.
func listAt(raw string, literal trace.Written, start, end int) classList {
	list := classList{Written: literal, start: start, end: end}
	opensAfter, closesBefore := neighbours(literal.Node)
	for _, span := range nonSpace.FindAllStringIndex(raw[start:end], -1) {
		isPiece := span[0] == 0 && opensAfter || span[1] == end-start && closesBefore
		if !isPiece {
			list.words = append(list.words, word{name: raw[start+span[0] : start+span[1]], start: start + span[0]})
		}
	}
	return list
}

// neighbours says whether something is joined to a string's start, and to its end. Fixed parts and expressions take turns.
func neighbours(n *syntax.Node) (before, after bool) {
	whole := n.Parent
	if whole.Is(syntax.Binary) && whole.Name == "+" {
		return whole.Child(1) == n, whole.Child(0) == n || whole.Parent.Is(syntax.Binary) && whole.Parent.Name == "+"
	}
	if !whole.Is(syntax.Template) || slices.Index(whole.Children, n)%2 == 1 {
		return false, false
	}
	return whole.Child(0) != n, whole.Children[len(whole.Children)-1] != n
}

// isSteady is true of a list that its tag always has.
func (l classList) isSteady() bool {
	for n := l.Node; n.Parent != nil && !n.Is(syntax.Attribute) && !n.Is(syntax.Declaration); n = n.Parent {
		isChoice := n.Parent.Is(syntax.Conditional) || n.Parent.Is(syntax.Object) || n.Parent.Is(syntax.Binary) && n.Parent.Name != "+"
		if isChoice {
			return false
		}
	}
	return true
}

// isShared is true of a list that is declared for a whole module, as a `cva` table is. A row of data belongs to its own element.
func (l classList) isShared() bool {
	for n := l.Node; n != nil; n = n.Parent {
		isRow := n.Is(syntax.Object) && n.Parent.Is(syntax.Array) && n.Parent.Parent.Name != "compoundVariants"
		if n.Is(syntax.Attribute) || n.Is(syntax.Function) || isRow {
			return false
		}
	}
	return true
}

// holderOf returns the list that gives the element a class. Of a conditional's branches, that is the one whose classes it has.
func (p *planner) holderOf(lists []classList, name string) (holder classList, found bool, err error) {
	rank := func(l classList) []int {
		present := len(keeping(l.names(), func(name string) bool { return slices.Contains(p.measured.Classes, name) }))
		// tailwind-merge drops the classes that a later list overrides, so one that applies need not be whole.
		return []int{firstIf(false, 2*present >= len(l.words)), l.Depth, firstIf(false, present == len(l.words)), present}
	}
	holders := keeping(lists, func(l classList) bool { return slices.Contains(l.names(), name) })
	slices.SortStableFunc(holders, func(a, b classList) int { return slices.Compare(rank(b), rank(a)) })
	switch {
	case len(holders) == 0:
		return classList{}, false, nil
	case len(holders) > 1 && slices.Equal(rank(holders[0]), rank(holders[1])):
		return classList{}, false, direct.Refuse("ambiguous", text.T("style.ambiguous", name))
	}
	return holders[0], true, nil
}

// listEdit is what goes from one list, and what comes into it.
type listEdit struct {
	list           classList
	removed, added []string
}

// rewrite returns the splice for one list. New classes take the place of the first that goes.
func (p *planner) rewrite(e listEdit) (direct.Splice, error) {
	list := e.list
	raw := p.files.Get(list.File).Raw
	if err := requireSpelling(raw, list, e.added); err != nil {
		return direct.Splice{}, err
	}
	written, added := raw[list.start:list.end], strings.Join(e.added, " ")
	gone := keeping(list.words, func(w word) bool { return slices.Contains(e.removed, w.name) })
	for i, w := range slices.Backward(gone) {
		before, after := written[:w.start-list.start], written[w.end()-list.start:]
		switch {
		case i == 0 && added != "":
			written = before + added + after
		case strings.TrimSpace(before) == "":
			written = before + strings.TrimLeft(after, " \t\r\n")
		default:
			written = strings.TrimRight(before, " \t\r\n") + after
		}
	}
	if len(gone) == 0 {
		written = p.withAdded(list, written, e.added)
	}
	return enclosed(raw, list, written)
}

// withAdded keeps a list in Tailwind's order if it is so now, as a formatter or a linter would.
func (p *planner) withAdded(list classList, written string, added []string) string {
	joined := strings.Join(added, " ")
	if len(list.words) == 0 {
		return joined + written
	}
	at := list.words[len(list.words)-1].end() - list.start
	if p.utilities == nil {
		return written[:at] + " " + joined + written[at:]
	}
	order, _ := p.utilities.tailwind.Sort(append(list.names(), added[0]))
	known := keeping(list.words, func(w word) bool { return slices.Contains(order, w.name) })
	byOrder := func(a, b word) int { return slices.Index(order, a.name) - slices.Index(order, b.name) }
	next, _ := slices.BinarySearchFunc(known, word{name: added[0]}, byOrder)
	if !slices.IsSortedFunc(known, byOrder) || next == len(known) || !slices.Contains(order, added[0]) {
		return written[:at] + " " + joined + written[at:]
	}
	at = known[next].start - list.start
	return written[:at] + joined + " " + written[at:]
}

// requireSpelling refuses a class that would need an escape, since Tailwind reads the source as it stands.
func requireSpelling(raw string, list classList, added []string) error {
	joined := strings.Join(added, " ")
	takesApostrophe := raw[list.start-1] == '"' && !strings.HasSuffix(list.File, ".vue")
	if strings.ContainsAny(joined, "\\\"`<{}") || strings.Contains(joined, "'") && !takesApostrophe {
		return refuseQuotes()
	}
	return nil
}

// enclosed gives quotes to a list that needed none, and drops an attribute that is left empty.
func enclosed(raw string, list classList, written string) (direct.Splice, error) {
	holder := list.Node.Parent
	isQuoted := strings.ContainsRune("\"'`}", rune(raw[list.start-1]))
	switch {
	case written == "" && holder.Is(syntax.Attribute):
		return removal(raw, holder.Start, holder.End), nil
	case list.Node.Is(syntax.Property) && (written == "" || list.Node.End == list.end):
		return direct.Splice{}, refuseComputedClass(raw[list.start:list.end])
	case list.Node.Is(syntax.Property) && !isQuoted:
		written = scriptString(list.File, raw, written)
	case !isQuoted:
		written = `"` + written + `"`
	}
	return direct.Splice{Start: list.start, End: list.end, Text: written}, nil
}

func refuseComputedClass(name string) error {
	return direct.Refuse("computed", text.T("style.computedClass", name))
}

var joinerImport = regexp.MustCompile(`import\s[^;"']*\b(cn|clsx|classNames|classnames|cx|twMerge)\b`)

// addToSite gives a tag classes where it has no list of its own that always applies.
func (p *planner) addToSite(site trace.Site, added []string) ([]direct.Splice, error) {
	raw := p.files.Get(site.File).Raw
	joined := strings.Join(added, " ")
	attributes := attributesOf(site.Node, "class")
	if strings.ContainsAny(joined, "\\\"`<{}'") {
		return nil, refuseQuotes()
	}
	if len(attributes) == 0 || source.Extension(site.File) == ".vue" {
		quote := string(quoteIn(raw, attributeQuote))
		return []direct.Splice{addAttribute(raw, site, p.classAttribute(site.File)+"="+quote+joined+quote)}, nil
	}
	attribute := attributes[len(attributes)-1]
	open := attribute.Start + strings.IndexAny(raw[attribute.Start:attribute.End]+"{", `{"'`) + 1
	if open > attribute.End || raw[open-1] != '{' || open == attribute.Start+1 {
		return nil, direct.Refuse("computed", text.T("style.computedList"))
	}
	return wrapExpression(raw, site.File, attribute, open, joined)
}

// wrapExpression joins classes to an attribute whose code starts at open.
func wrapExpression(raw, file string, attribute *syntax.Node, open int, joined string) ([]direct.Splice, error) {
	value, closing := attribute.Child(0), attribute.End-1
	joiner := joinerImport.FindStringSubmatch(raw)
	quoted := scriptString(file, raw, joined)
	switch {
	case joiner != nil && value.Is(syntax.Call) && value.Child(0).Name == joiner[1] && len(value.Children) > 1:
		// Last, so that tailwind-merge lets it win.
		end := len(strings.TrimRight(raw[:value.End-1], ", \t\r\n"))
		if !strings.Contains(raw[value.Children[len(value.Children)-1].End:value.End], "/") {
			first := len(strings.TrimRight(raw[:value.Child(1).Start], "\"'`"))
			return []direct.Splice{insertion(end, ","+gapBefore(raw, first)+quoted)}, nil
		}
	case strings.Contains(raw[open:closing], "//"):
	case joiner != nil:
		return []direct.Splice{insertion(open, joiner[1]+"("), insertion(closing, ", "+quoted+")")}, nil
	case value.Is(syntax.Template) && raw[closing-1] == '`':
		return []direct.Splice{insertion(closing-1, " "+joined)}, nil
	case isAlwaysText(value):
		return []direct.Splice{insertion(open, "`${"), insertion(closing, "} "+joined+"`")}, nil
	}
	return nil, direct.Refuse("computed", text.T("style.computedList"))
}

var moduleName = regexp.MustCompile(`(?i)^(?:s|css|classes|\w*styles?)$`)

// isAlwaysText is true of code that cannot put "undefined" or "false" in a template.
func isAlwaysText(n *syntax.Node) bool {
	if n.Is(syntax.Conditional) {
		return isAlwaysText(n.Child(1)) && isAlwaysText(n.Child(2))
	}
	return n.Is(syntax.String) || n.Is(syntax.Template) || n.Is(syntax.Member) && moduleName.MatchString(n.Child(0).Name)
}

func (p *planner) classAttribute(file string) string {
	raw := p.files.Get(file).Raw
	if !isScript(file) || p.framework() == "solid" || strings.Contains(raw, " class=") && !strings.Contains(raw, "className") {
		return "class"
	}
	return "className"
}
