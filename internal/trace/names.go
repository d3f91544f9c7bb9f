package trace

import (
	"slices"
	"strconv"

	"aponta/internal/syntax"
)

// This file finds what a name stands for.

// binding is where a name is declared.
type binding struct {
	// holder is a Declaration, a Function or a Loop.
	holder *syntax.Node
	// position is that of the pattern among the holder's children.
	position int
	// name is the Identifier in the pattern.
	name *syntax.Node
}

// lookUp goes outwards from a node. It has no holder for a name that the file does not declare.
func lookUp(from *syntax.Node, name string) binding {
	for scope := from.Parent; scope != nil; scope = scope.Parent {
		for position, child := range scope.Children {
			b := binding{holder: scope, position: position}
			switch {
			case child.Is(syntax.Declaration):
				b = binding{holder: child, name: declaredIn(child.Child(0), name)}
			case scope.Is(syntax.Function) && position < len(scope.Children)-1, scope.Is(syntax.Loop) && (position == 1 || position == 2):
				b.name = declaredIn(child, name)
			}
			if b.name != nil {
				return b
			}
		}
	}
	return binding{}
}

// declaredIn returns the Identifier by which a pattern declares name, or nil.
func declaredIn(pattern *syntax.Node, name string) *syntax.Node {
	switch pattern.Kind {
	case syntax.Identifier:
		if pattern.Name == name {
			return pattern
		}
	case syntax.Binary, syntax.Property, syntax.Spread:
		return declaredIn(pattern.Child(0), name)
	case syntax.Object, syntax.Array:
		for _, part := range pattern.Children {
			if found := declaredIn(part, name); found != nil {
				return found
			}
		}
	}
	return nil
}

func (w *walk) name(c code, name string, q query) []value {
	switch name {
	case "null", "undefined", "true", "false":
		if q.conditions {
			return known(c, q)
		}
		return nil
	case "this":
		return w.this(c, q)
	}
	b := lookUp(c.node, name)
	if b.holder == nil {
		return w.undeclared(c, name, q)
	}
	pattern := b.holder.Child(b.position)
	values := w.destructured(c.at(b.name), pattern, q, func(q query) []value { return w.bound(c, b, q) })
	changed := w.changes(c, b, q)
	if len(changed) > 0 {
		return either(append(values, changed...))
	}
	return values
}

// destructured climbs from a part of a pattern to the whole, whose value comes from whole.
func (w *walk) destructured(part code, pattern *syntax.Node, q query, whole func(query) []value) []value {
	if part.node == pattern {
		return whole(q)
	}
	outer := part.at(part.node.Parent)
	switch outer.node.Kind {
	case syntax.Binary:
		return w.orDefault(w.destructured(outer, pattern, q, whole), outer.child(1), q)
	case syntax.Property:
		q = q.before(outer.node.Name)
		if outer.node.Child(1) != nil {
			q.path[0] = anyItem
		}
	case syntax.Array:
		if !part.node.Is(syntax.Spread) {
			q = q.before(strconv.Itoa(slices.Index(outer.node.Children, part.node)))
		}
	case syntax.Object:
		if part.node.Is(syntax.Spread) && outer.node.Named(syntax.Property, q.step()) != nil {
			return nil
		}
	}
	return w.destructured(outer, pattern, q, whole)
}

// orDefault adds a default to the values that were given for it.
func (w *walk) orDefault(given []value, byDefault code, q query) []value {
	q.fallback = len(given) > 0
	q.doubtful = q.doubtful || slices.ContainsFunc(given, isUnknown)
	return append(given, w.follow(byDefault, q)...)
}

// bound returns the value of a binding's whole pattern.
func (w *walk) bound(c code, b binding, q query) []value {
	holder := c.at(b.holder)
	switch {
	case b.holder.Is(syntax.Function):
		return w.parameter(holder, b.position, q)
	case b.holder.Is(syntax.Loop) && b.position == 1:
		return w.follow(holder.child(0), q.before(anyItem))
	case b.holder.Is(syntax.Loop):
		return w.follow(holder.child(0), q.before(anyPosition))
	case isSvelteProp(c.module, b):
		return w.orDefault(w.templateProps(c, q.before(b.name.Name)), holder.child(1), q)
	case b.holder.Child(1).Is(syntax.Other) && b.holder.Name != "const":
		return nil
	case b.holder.Parent == c.module.root:
		holder.call = nil
	}
	return w.follow(holder.child(1), q)
}

// changes returns what is assigned or pushed to a variable, or given to its setter, after it is declared.
func (w *walk) changes(c code, b binding, q query) (values []value) {
	for _, change := range c.module.changesOf(b) {
		target, given := change.Child(0), change.Children[1:]
		switch {
		case change.Is(syntax.Call) && target.Is(syntax.Member):
			for _, item := range given {
				if q.step() == anyItem || q.wantsWhole() {
					values = append(values, w.item(c.at(item), q)...)
				}
			}
		case target.Is(syntax.Member) && target.Name == "value":
			values = append(values, w.followEach(c, given, withoutRef(q))...)
		case target.Is(syntax.Member) && target.Name == q.step():
			values = append(values, w.followEach(c, given, q.rest())...)
		case target.Is(syntax.Identifier):
			q.doubtful = q.doubtful || change.Is(syntax.Call)
			values = append(values, w.followEach(c, given, q)...)
		}
	}
	return values
}

// withoutRef drops the `.value` by which a script reads one of Vue's refs. A template reads it without.
func withoutRef(q query) query {
	if q.step() == "value" {
		return q.rest()
	}
	return q
}

// changesOf lists the nodes like `name = a`, `name.b = a`, `name.push(a)` and `setName(a)` for a binding.
func (m *module) changesOf(b binding) (changes []*syntax.Node) {
	if !b.holder.Is(syntax.Declaration) {
		return nil
	}
	names := []string{b.name.Name}
	pattern := b.holder.Child(0)
	if pattern.Is(syntax.Array) && pattern.Child(0) == b.name && pattern.Child(1).Is(syntax.Identifier) {
		names = append(names, pattern.Child(1).Name+"()")
	}
	for _, name := range names {
		for _, change := range m.changesByName()[name] {
			if !isIteration(change) && lookUp(change, rootOf(change.Child(0)).Name).holder == b.holder {
				changes = append(changes, change)
			}
		}
	}
	return changes
}

// changesByName indexes assignments and pushes by their variable, and calls by the function that they run and "()".
func (m *module) changesByName() map[string][]*syntax.Node {
	if m.changes != nil {
		return m.changes
	}
	m.changes = map[string][]*syntax.Node{}
	for node := range m.root.All() {
		target := node.Child(0)
		assigns := node.Is(syntax.Binary) && node.Name == "=" && !node.Parent.Is(syntax.Property) && !node.Parent.Is(syntax.Function)
		pushes := node.Is(syntax.Call) && target.Is(syntax.Member) && (target.Name == "push" || target.Name == "unshift")
		switch {
		case node.Is(syntax.Call) && target.Is(syntax.Identifier):
			m.changes[target.Name+"()"] = append(m.changes[target.Name+"()"], node)
		case isIteration(node) && node.Child(1).Is(syntax.Identifier):
			m.changes[node.Child(1).Name+"()"] = append(m.changes[node.Child(1).Name+"()"], node)
		case (assigns || pushes) && (target.Is(syntax.Identifier) || target.Is(syntax.Member) && target.Child(0).Is(syntax.Identifier)):
			name := rootOf(target).Name
			m.changes[name] = append(m.changes[name], node)
		}
	}
	return m.changes
}

// rootOf returns the `a` of `a.b.c`.
func rootOf(n *syntax.Node) *syntax.Node {
	for n.Is(syntax.Member) {
		n = n.Child(0)
	}
	return n
}

// this stands for a class component's props and members, or for a Vue component.
func (w *walk) this(c code, q query) []value {
	class := c.node
	for class != nil && !class.Is(syntax.Class) {
		class = class.Parent
	}
	switch {
	case class == nil && len(q.path) > 0:
		return w.undeclared(c, q.step(), q.rest())
	case class == nil:
		return unknown(c, q)
	case q.step() == "props":
		return w.props(c.at(class), q.rest())
	case q.step() == "state", class.Named(syntax.Property, q.step()) == nil:
		return unknown(c, q)
	}
	return w.follow(c.at(class), q)
}
