package trace

import (
	"slices"
	"strings"

	"aponta/internal/syntax"
)

// classList is a literal that may be among an element's classes.
type classList struct {
	code
	// names are those of its classes that the element has.
	names []string
}

// Classes returns the literals outside any tag, such as the rows of a `cva`
// table, from which the element has its classes. Variants come before their base.
func (t *Tracer) Classes(tag Tag, classes []string) (origins []Origin) {
	w := t.newWalk(tag)
	start, _ := w.start()
	if start.node == nil {
		return nil
	}
	var lists []classList
	for _, literal := range w.classLiterals(w.attribute(start, "class", query{}), 0) {
		written := strings.Fields(literal.node.Name)
		present := slices.DeleteFunc(slices.Clone(written), func(name string) bool { return !slices.Contains(classes, name) })
		// tailwind-merge drops the classes that a later one overrides.
		isNew := !slices.ContainsFunc(lists, func(list classList) bool { return list.node == literal.node })
		if isNew && len(present) > 0 && 2*len(present) >= len(written) {
			lists = append(lists, classList{literal.code, present})
		}
	}
	for _, list := range lists {
		if !isInAttribute(list.node) && addsAClass(list, lists) && beatsItsRivals(list, lists) {
			origins = append(origins, list.origin())
		}
	}
	return origins
}

func isInAttribute(n *syntax.Node) bool {
	for ; n != nil && !n.Is(syntax.Function); n = n.Parent {
		if n.Is(syntax.Attribute) {
			return true
		}
	}
	return false
}

// addsAClass is false of a variant whose classes are there only because other literals have them too.
func addsAClass(list classList, all []classList) bool {
	return slices.ContainsFunc(list.names, func(name string) bool {
		return !slices.ContainsFunc(all, func(other classList) bool { return other.node != list.node && slices.Contains(other.names, name) })
	})
}

// beatsItsRivals compares the rows of one table, or the branches of one conditional, of which only one applies.
func beatsItsRivals(list classList, all []classList) bool {
	choice := choiceOf(list.node)
	return choice == nil || !slices.ContainsFunc(all, func(other classList) bool {
		return other.node != list.node && choiceOf(other.node) == choice && len(other.names) >= len(list.names)
	})
}

func choiceOf(literal *syntax.Node) *syntax.Node {
	switch literal.Parent.Kind {
	case syntax.Property:
		return literal.Parent.Parent
	case syntax.Conditional:
		return literal.Parent
	}
	return nil
}

// classLiteral is a string, or an object whose keys are classes.
type classLiteral struct {
	code
	// merged says that it passes through tailwind-merge, which drops the classes that it overrides.
	merged bool
}

// classLiterals looks inside the calls that join classes, whatever they are named.
func (w *walk) classLiterals(values []value, depth int) (literals []classLiteral) {
	const deepest = 6
	for _, v := range values {
		switch {
		case v.node.Is(syntax.String), v.node.Is(syntax.Object):
			literals = append(literals, classLiteral{code: v.code})
		case v.node.Is(syntax.Template), v.node.Is(syntax.Binary) && !v.unknown:
			for _, part := range partsOf(v.node) {
				if part.Is(syntax.String) {
					literals = append(literals, classLiteral{code: v.at(part)})
				}
			}
		case v.node.Is(syntax.Call) && len(v.path) == 0 && depth < deepest:
			for _, literal := range w.classLiterals(w.joinedBy(v.code), depth+1) {
				literal.merged = literal.merged || calleeName(v.node) == "twMerge"
				literals = append(literals, literal)
			}
		}
	}
	return literals
}

func (w *walk) joinedBy(call code) (values []value) {
	if calleeName(call.node) == "join" {
		return w.follow(call.child(0).child(0), query{})
	}
	for _, table := range w.follow(call.child(0), query{}) {
		if name := calleeName(table.node); name == "cva" || name == "tv" {
			values = append(values, w.variants(table.code, call.child(1))...)
			values = append(values, w.follow(call.child(1), query{path: []string{"className"}})...)
		}
	}
	return append(values, w.followEach(call, call.node.Children[1:], query{})...)
}

// variants returns the rows of a table that the given choices can select, and then its base.
func (w *walk) variants(table, choices code) (values []value) {
	options := table.child(len(table.node.Children) - 1)
	for _, all := range w.follow(options, query{path: []string{"variants"}}) {
		for _, variant := range all.node.Children {
			for _, row := range w.chosenRows(options, choices, variant.Name) {
				values = append(values, w.follow(options, query{path: []string{"variants", variant.Name, row}})...)
			}
		}
	}
	base := append(w.follow(table.child(1), query{}), w.follow(options, query{path: []string{"base"}})...)
	return append(values, base...)
}

func (w *walk) chosenRows(options, choices code, variant string) []string {
	given := w.follow(choices, query{path: []string{variant}})
	if len(given) == 0 {
		given = w.follow(options, query{path: []string{"defaultVariants", variant}})
	}
	if slices.ContainsFunc(given, func(v value) bool { return !v.fallback }) {
		given = slices.DeleteFunc(given, func(v value) bool { return v.fallback })
	}
	rows, allKnown := strs(given)
	if !allKnown {
		return []string{anyItem}
	}
	return rows
}
