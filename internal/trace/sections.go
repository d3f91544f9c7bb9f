package trace

import (
	"slices"
	"strings"

	"aponta/internal/syntax"
)

// Sections are the names that a tag's owners are given. A library may make a key
// from one, as it makes "resources.orders.fields.date" inside `<Resource name="orders">`.
type Sections []string

// Sections reads the names from the tags of the chain.
func (t *Tracer) Sections(tag Tag) (names Sections) {
	w := t.newWalk(tag)
	for i, frame := range tag.Chain {
		for _, use := range w.tagsOf(frame, i+1) {
			if given := use.node.Named(syntax.Attribute, "name").Child(0); given.Is(syntax.String) {
				names = append(names, given.Name)
			}
		}
	}
	return names
}

// hold reports whether one of the names is an outer part of the key.
func (names Sections) hold(key string) bool {
	parts := strings.Split(key, ".")
	return slices.ContainsFunc(parts[:len(parts)-1], func(part string) bool { return slices.Contains(names, part) })
}

// Exclude is true of a catalogue's string in the counterpart of a named section:
// of "reviews.fields.date" where "orders" is named and "orders.fields" exists.
func (names Sections) Exclude(literal *syntax.Node) bool {
	if names.hold(strings.Join(keysOf(literal), ".")) {
		return false
	}
	for group := enclosingProperty(literal.Parent); group != nil; group = enclosingProperty(group) {
		section := enclosingProperty(group)
		if section != nil && slices.ContainsFunc(names, func(name string) bool { return hasGroup(section.Parent, name, group.Name) }) {
			return true
		}
	}
	return false
}

// enclosingProperty returns the property whose object holds this one, or nil.
func enclosingProperty(property *syntax.Node) *syntax.Node {
	if !property.Is(syntax.Property) || !property.Parent.Parent.Is(syntax.Property) {
		return nil
	}
	return property.Parent.Parent
}

func hasGroup(sections *syntax.Node, name, group string) bool {
	section := sections.Named(syntax.Property, name).Child(0)
	return section.Is(syntax.Object) && section.Named(syntax.Property, group).Child(0).Is(syntax.Object)
}
