package trace

import (
	"slices"
	"strings"

	"aponta/internal/syntax"
)

// This file holds how Vue, Svelte and Astro components, each a whole file, take props and slots.

// slotStep, with a slot's name after it, is the step of a path for that slot's content.
const slotStep = "\x00slot:"

func (w *walk) templateProps(c code, q query) []value { return w.props(c.at(c.module.root), q) }

// isSvelteProp is true of `export let name`.
func isSvelteProp(m *module, b binding) bool {
	return strings.HasSuffix(m.name, ".svelte") && b.holder.Name == "let" && b.holder.Parent == m.root &&
		m.root.Named(syntax.Export, b.name.Name) != nil
}

// undeclared follows a name that no script declares. In Vue that is a prop, or comes from the component's options.
func (w *walk) undeclared(c code, name string, q query) []value {
	switch {
	case name == "Astro" && q.step() == "props":
		return w.templateProps(c, q.rest())
	case slices.Contains([]string{"$attrs", "$props", "$$props", "$$restProps"}, name) && len(q.path) > 0:
		return w.templateProps(c, q)
	case !c.module.isVue() || strings.HasPrefix(name, "$") || isCapitalised(name):
		return unknown(c, q)
	}
	if own := w.vueOption(c, name, q); len(own) > 0 {
		return own
	}
	values := w.templateProps(c, q.before(name))
	for _, byDefault := range vueDefaults(c.module.root, name) {
		values = w.orDefault(values, c.at(byDefault), q)
	}
	return values
}

// vueOption follows a name in `setup()`, `data()` or `computed`. Data can be changed from anywhere in the component.
func (w *walk) vueOption(c code, name string, q query) (values []value) {
	options := c.at(c.module.root.Named(syntax.Export, "default").Child(0))
	for _, computed := range w.follow(options, query{path: []string{"computed", name}, depth: q.depth}) {
		if computed.node.Is(syntax.Function) {
			values = append(values, w.returned(computed.code, q)...)
		}
	}
	q.doubtful = q.doubtful || strings.Contains(c.module.file.Text, "this."+name+" =")
	for _, option := range []string{"setup", "data"} {
		for _, function := range w.follow(options, query{path: []string{option}, depth: q.depth}) {
			if function.node.Is(syntax.Function) {
				values = append(values, w.returned(function.code, q.before(name))...)
			}
		}
	}
	return values
}

// vueDefaults finds a prop's default in `withDefaults(…, {name: a})` and in `{name: {default: a}}`.
func vueDefaults(root *syntax.Node, name string) (defaults []*syntax.Node) {
	for node := range root.All() {
		if !node.Is(syntax.Property) || node.Name != name {
			continue
		}
		holder := node.Parent.Parent
		described := node.Child(0).Named(syntax.Property, "default")
		switch {
		case calleeName(holder) == "withDefaults":
			defaults = append(defaults, node.Child(0))
		case described != nil && (calleeName(holder) == "defineProps" || holder.Name == "props"):
			defaults = append(defaults, described.Child(0))
		}
	}
	return defaults
}

// slot follows a <slot> to the content that its component is given, or else to its own.
func (w *walk) slot(tag code, q query) []value {
	name := "default"
	if named := tag.node.Named(syntax.Attribute, "name").Child(0); named != nil {
		name = named.Name
	}
	given := w.templateProps(tag, q.before(slotStep+name))
	q.fallback = true
	return append(given, w.content(tag, contentOf(tag.node), q)...)
}

func slotContent(tag *syntax.Node, slot string) []*syntax.Node {
	return slices.DeleteFunc(slices.Clone(contentOf(tag)), func(n *syntax.Node) bool { return slotOf(n) != slot })
}

// slotOf reads `<template #name>`, `<template v-slot:name>` or `slot="name"` on a child.
func slotOf(child *syntax.Node) string {
	if !child.Is(syntax.Element) {
		return "default"
	}
	for _, attribute := range child.Children {
		name, isNamed := strings.CutPrefix(strings.Replace(attribute.Name, "v-slot:", "#", 1), "#")
		switch {
		case !attribute.Is(syntax.Attribute):
		case isNamed && child.Name == "template":
			return name
		case name == "slot" && attribute.Child(0).Is(syntax.String) && slices.Contains(fragments, child.Name):
			return attribute.Child(0).Name
		}
	}
	return "default"
}
