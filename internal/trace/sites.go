package trace

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/syntax"
)

// This file goes from a component's props to the tag that uses the component.

// props follows the props of a component, which is a function, a class or a template's whole file.
func (w *walk) props(component code, q query) (values []value) {
	uses := w.usesOf(component)
	if len(uses) == 0 || len(q.path) == 0 {
		return unknown(component, q)
	}
	for _, use := range uses {
		values = append(values, w.prop(use, q)...)
	}
	if len(uses) > 1 {
		return either(values)
	}
	return values
}

// usesOf returns the tag that the chain gives for a component. Where the chain
// has only the file, it returns each use in that file.
func (w *walk) usesOf(component code) []code {
	if source.Extension(component.module.name) == ".astro" && component.node == component.module.root {
		return w.everyUseOf(component)
	}
	// A library that draws the component may be passing on what its own use, which comes next, was given.
	drawnByLibrary := false
	for i := component.frame; i < len(w.tag.Chain); i++ {
		frame := w.tag.Chain[i]
		uses := slices.DeleteFunc(w.tagsOf(frame, i+1), func(tag code) bool { return !w.isUse(tag, component) })
		if len(uses) > 0 || drawnByLibrary && frame.Site != nil {
			return uses
		}
		drawnByLibrary = drawnByLibrary || frame.Site == nil && frame.Name == nameOf(component)
	}
	return w.useByVariable(component)
}

// everyUseOf returns the tags in the whole project that draw one of Astro's components, since its pages name no call site.
func (w *walk) everyUseOf(component code) (uses []code) {
	for _, name := range w.list() {
		isTemplate := source.Extension(name) == ".astro" || source.Extension(name) == ".mdx"
		if !isTemplate || w.files.Get(name) == nil || !strings.Contains(w.files.Get(name).Raw, nameOf(component)) {
			continue
		}
		for _, tag := range w.tagsOf(request.Frame{Site: &request.Place{File: name}}, component.frame) {
			if w.isUse(tag, component) {
				uses = append(uses, tag)
			}
		}
	}
	return uses
}

func (w *walk) tagsOf(frame request.Frame, next int) (tags []code) {
	if frame.Site == nil {
		return nil
	}
	site := w.tagAt(frame.Site, next)
	if site.node != nil {
		return []code{site}
	}
	if site.module == nil || frame.Site.Line > 0 {
		return nil
	}
	for node := range site.module.root.All() {
		if node.Is(syntax.Element) {
			tags = append(tags, site.at(node))
		}
	}
	return tags
}

// useByVariable finds the use of a component that was handed over, as in
// `<Icon />` for a prop of that name. The nearest owner can then be no other.
func (w *walk) useByVariable(component code) []code {
	if !isCapitalised(nameOf(component)) {
		return nil
	}
	for i := component.frame; i < len(w.tag.Chain) && w.tag.Chain[i].Site != nil; i++ {
		tag := w.tagAt(w.tag.Chain[i].Site, i+1)
		if tag.module == component.module && tag.node != nil && holds(component.node, tag.node) {
			// One of the component's own keyed rows.
			continue
		}
		if tag.node != nil && isLocalVariable(tag) {
			return []code{tag}
		}
		break
	}
	return nil
}

func holds(outer, inner *syntax.Node) bool {
	return outer.Start <= inner.Start && inner.End <= outer.End
}

func isLocalVariable(tag code) bool {
	name, _, _ := strings.Cut(tag.node.Name, ".")
	holder := lookUp(tag.node, name).holder
	return holder != nil && holder.Parent != tag.module.root && isComponent(tag)
}

func isCapitalised(name string) bool { return name != "" && unicode.IsUpper([]rune(name)[0]) }

// isComponent goes by the spelling: `<Card>`, `<motion.div>` or, in Vue, `<my-card>`.
func isComponent(tag code) bool {
	name := tag.node.Name
	return isCapitalised(name) || strings.Contains(name, ".") || strings.Contains(name, "-") && tag.module.isVue()
}

// nameOf returns the name under which a component is declared, or "".
func nameOf(component code) string {
	if component.node == component.module.root {
		file := path.Base(component.module.name)
		return strings.TrimSuffix(file, path.Ext(file))
	}
	if declaration := declarationOf(component.node); declaration != nil {
		return declaration.Child(0).Name
	}
	return component.node.Name
}

// isUse goes by what the tag's name is declared as, and by the name alone if that leads nowhere.
func (w *walk) isUse(tag, component code) bool {
	if !isComponent(tag) {
		return false
	}
	steps := strings.Split(tag.node.Name, ".")
	drawn := w.components(w.name(tag, steps[0], query{path: steps[1:]}), 0)
	if slices.Contains(drawn, component.node) {
		return true
	}
	isAnother := len(steps) == 1 && len(drawn) > 0
	return !isAnother && source.Fold(steps[len(steps)-1]) == source.Fold(nameOf(component))
}

// components returns the functions, classes and files among values, looking inside calls such as memo(…).
func (w *walk) components(values []value, depth int) (nodes []*syntax.Node) {
	const deepest = 4
	for _, v := range values {
		switch {
		case !v.unknown:
			nodes = append(nodes, v.node)
		case v.node.Is(syntax.Call) && depth < deepest:
			nodes = append(nodes, w.components(w.followEach(v.code, wrappedBy(v.node), query{}), depth+1)...)
		}
	}
	return nodes
}

// wrappedBy returns the arguments of `memo(A)`, and of both calls in `styled(A)(…)`.
func wrappedBy(call *syntax.Node) (arguments []*syntax.Node) {
	for ; call.Is(syntax.Call); call = call.Child(0) {
		if name := calleeName(call); name != "lazy" && name != "dynamic" {
			arguments = append(arguments, call.Children[1:]...)
		}
	}
	return arguments
}
