package trace

import (
	"slices"
	"strings"

	"aponta/internal/syntax"
)

// State returns the attributes, such as `disabled={!canUndo}`, that decide one
// of a tag's states, innermost first. Those that only pass a prop on are left out.
func (t *Tracer) State(tag Tag, name string) []Origin {
	w := t.newWalk(tag)
	start, isLibrary := w.start()
	if start.node == nil {
		return nil
	}
	names := []string{name}
	if isLibrary {
		// A library's component sets aria-disabled from its own `disabled` or `isDisabled`.
		bare := strings.TrimPrefix(name, "aria-")
		names = append(names, bare, "is"+bare)
	}
	for _, name := range names {
		if origins := deciding(w.attribute(start, name, query{conditions: true})); len(origins) > 0 {
			return origins
		}
	}
	return nil
}

func deciding(values []value) (origins []Origin) {
	for _, v := range values {
		for i, attribute := range v.attributes {
			given := attribute.node.Child(0)
			passesOn := i < len(v.attributes)-1 && (given.Is(syntax.Identifier) || given.Is(syntax.Member))
			if !passesOn && !slices.Contains(origins, attribute.origin()) {
				origins = append(origins, attribute.origin())
			}
		}
	}
	return origins
}
