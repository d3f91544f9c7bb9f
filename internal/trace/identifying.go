package trace

// This file looks for code that would break if a literal had other words. The check after a write cannot see that.

import (
	"regexp"
	"slices"
	"strings"

	"aponta/internal/source"
	"aponta/internal/syntax"
)

var (
	equalities = []string{"===", "!==", "==", "!=", "in"}
	// These take a string to look for or to go to.
	lookUps = []string{
		"includes", "indexOf", "startsWith", "endsWith", "has", "get", "set", "getItem", "setItem",
		"querySelector", "getElementById", "navigate", "enum",
	}
	// These make of a text another that would serve as an id just as well.
	respellings = []string{"toLowerCase", "toUpperCase", "trim", "replace", "replaceAll", "split", "join", "toString"}
	handlerName = regexp.MustCompile(`^(?:on[A-Z:]|onclick|@|v-on:)`)
)

// identifyingUse returns a place where the code relies on a literal's very words.
func (w *walk) identifyingUse(m match) (use code, found bool) {
	holder := holderOf(m.written.node)
	if holder != nil && namesAnID(holder.Name, m) {
		return m.written.at(holder), true
	}
	// A library's list of choices that are plain words hands back the very words.
	if m.step() == anyWords && m.written.node.Parent.Is(syntax.Array) {
		return m.written, true
	}
	for _, use := range w.otherUses(m, holder) {
		if identifies(use.node, m) {
			return use, true
		}
	}
	if m.alias == nil && !holder.Is(syntax.Property) || !m.written.node.Is(syntax.String) {
		return code{}, false
	}
	for _, related := range w.relatedModules(m) {
		if node := equalID(related, m); node != nil {
			return code{node: node, module: related}, true
		}
	}
	return code{}, false
}

// holderOf returns the property or attribute whose value a literal is, perhaps in one branch, or nil.
func holderOf(literal *syntax.Node) *syntax.Node {
	holder := literal.Parent
	for holder.Is(syntax.Conditional) || holder.Is(syntax.Binary) {
		holder = holder.Parent
	}
	if holder.Is(syntax.Property) || holder.Is(syntax.Attribute) {
		return holder
	}
	return nil
}

// namesAnID lets a card show its `value`. A library may do anything with a `name` that it is given.
func namesAnID(name string, m match) bool {
	if m.step() == anyWords && holderOf(m.written.node).Is(syntax.Attribute) {
		return slices.Contains([]string{"name", "source", "resource", "reference"}, name)
	}
	return slices.Contains([]string{"id", "key", "type", "kind", "to", "href", "path", "slug"}, name)
}

// otherUses lists the expressions that may stand for the literal, in the files that it passes through.
func (w *walk) otherUses(m match, holder *syntax.Node) (uses []code) {
	modules := []*module{m.written.module}
	var aliases []code
	var members []string
	if holder.Is(syntax.Property) {
		members = append(members, holder.Name)
	}
	for link := m.alias; link != nil; link = link.earlier {
		aliases = append(aliases, link.code)
		if link.node.Is(syntax.Member) && link.node.Name != "value" || isProp(link.code) {
			members = append(members, link.node.Name)
		}
		if !slices.Contains(modules, link.module) {
			modules = append(modules, link.module)
		}
	}
	for _, in := range modules {
		for node := range in.root.All() {
			use := code{node: node, module: in}
			if node.Is(syntax.Member) && slices.Contains(members, node.Name) || slices.ContainsFunc(aliases, use.standsFor) {
				uses = append(uses, use)
			}
		}
	}
	return uses
}

// isProp is true of a name in Vue's template that its script reads as `props.name`.
func isProp(c code) bool {
	return c.node.Is(syntax.Identifier) && lookUp(c.node, c.node.Name).holder == nil
}

// standsFor reports whether c is the same variable as an alias or, in one of Vue's handlers, which are not parsed, names it.
func (c code) standsFor(alias code) bool {
	switch {
	case c.module != alias.module:
		return false
	case c.node.Is(syntax.String) && c.node.Parent.Is(syntax.Attribute) && handlerName.MatchString(c.node.Parent.Name):
		return source.HasWord(c.node.Name, alias.module.file.Raw[alias.node.Start:alias.node.End])
	case c.node.Kind != alias.node.Kind || c.node.Name != alias.node.Name:
		return false
	}
	name, other := rootOf(c.node), rootOf(alias.node)
	return name.Name == other.Name && lookUp(name, name.Name).holder == lookUp(other, other.Name).holder
}

// identifies climbs from an expression for as long as what it is a part of still carries its words.
func identifies(node *syntax.Node, m match) bool {
	for ; node.Parent != nil; node = node.Parent {
		switch user := node.Parent; user.Kind {
		case syntax.Binary:
			if !slices.Contains([]string{"+", "||", "??"}, user.Name) {
				return slices.Contains(equalities, user.Name) && !slices.ContainsFunc(user.Children, isEmptyValue)
			}
		case syntax.Index:
			return user.Child(1) == node
		case syntax.Member:
			if !slices.Contains(respellings, user.Name) && user.Name != "value" {
				return false
			}
		case syntax.Call:
			if user.Child(0) != node && (slices.Contains(lookUps, calleeName(user)) || isInHandler(user)) {
				return true
			}
		case syntax.Property:
			if user.Child(1) == node || slices.Contains([]string{"id", "value", "path", "to", "href"}, user.Name) && !isShorthand(user) {
				return true
			}
		case syntax.Attribute:
			return isIDAttribute(user, m)
		case syntax.Conditional:
			if user.Child(0) == node {
				return false
			}
		case syntax.Template, syntax.Object:
		default:
			return user.Is(syntax.Case)
		}
	}
	return false
}

func isEmptyValue(node *syntax.Node) bool {
	return node.Is(syntax.Identifier) && (node.Name == "null" || node.Name == "undefined") || node.Is(syntax.String) && node.Name == ""
}

// isShorthand is true of the `value` in `{value}`, which is most often a pattern.
func isShorthand(property *syntax.Node) bool { return property.Child(0).Name == property.Name }

func isInHandler(call *syntax.Node) bool {
	for outer := call.Parent; outer != nil && !outer.Is(syntax.Element); outer = outer.Parent {
		if outer.Is(syntax.Attribute) {
			return handlerName.MatchString(outer.Name)
		}
	}
	return false
}

// isIDAttribute passes over a list's key, whose change only draws the row anew, and the props that carry the words to the page.
func isIDAttribute(attribute *syntax.Node, m match) bool {
	if slices.ContainsFunc(m.attributes, func(on code) bool { return on.node == attribute }) {
		return false
	}
	isField := attribute.Name == "name" && !isCapitalised(attribute.Parent.Name)
	return isField || handlerName.MatchString(attribute.Name) || attribute.Name != "key" && IsIDName(attribute.Name)
}

// relatedModules returns the files of the tag and of the literal, and those that they import.
func (w *walk) relatedModules(m match) (related []*module) {
	for _, own := range append(w.tag.Files(), m.File) {
		for _, name := range append(w.Imports(own), own) {
			found := w.module(name)
			if found != nil && !IsCatalogue(name) && !slices.Contains(related, found) {
				related = append(related, found)
			}
		}
	}
	return related
}

// equalID returns a node with the literal's words that the code tests against, looks up by, or lists in a type.
func equalID(in *module, m match) *syntax.Node {
	words := m.written.node.Name
	if !strings.Contains(in.file.Raw, words) {
		return nil
	}
	for node := range in.root.All() {
		if node.Name == words && node != m.written.node && isTestedFor(node, len(m.rows) > 0) {
			return node
		}
	}
	quoted := `["']` + regexp.QuoteMeta(strings.ToValidUTF8(words, "")) + `["']`
	inUnion := regexp.MustCompile(`[^|]\|\s*(` + quoted + `)|(` + quoted + `)\s*\|[^|]`).FindStringIndex(in.file.Raw)
	if inUnion == nil {
		return nil
	}
	return &syntax.Node{Start: inUnion[0] + 1, End: inUnion[1]}
}

func isTestedFor(node *syntax.Node, isData bool) bool {
	user := node.Parent
	switch {
	case node.Is(syntax.Property):
		return isData && !isShorthand(node)
	case !node.Is(syntax.String):
		return false
	case user.Is(syntax.Array):
		return slices.Contains(lookUps, user.Parent.Name) || slices.Contains(lookUps, calleeName(user.Parent))
	case user.Is(syntax.Call):
		return slices.Contains(lookUps, calleeName(user)) || isData && slices.Contains([]string{"useState", "ref", "$state"}, calleeName(user))
	}
	return user.Is(syntax.Case) || user.Is(syntax.Binary) && slices.Contains(equalities, user.Name)
}
