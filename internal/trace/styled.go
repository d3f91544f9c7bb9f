package trace

import (
	"slices"
	"strings"

	"aponta/internal/source"
	"aponta/internal/syntax"
)

// This file finds where an element's classes and inline styles are written, and where more can be.

// Written is a piece of the source that bears on an element.
type Written struct {
	File string
	Node *syntax.Node
	// Depth is 0 in the element's own tag, and n in the call site of the chain's nth frame.
	Depth int
}

func (c code) written() Written { return Written{File: c.module.name, Node: c.node, Depth: c.frame} }

// Site is a tag whose attribute reaches the element: its own, or a use of a component that hands the attribute on.
type Site struct {
	Written
	// Library says that the tag is a library's component, which is only assumed to hand it on.
	Library bool
	// Implicit says that the framework hands it on, as Vue does for every component.
	Implicit bool
	// Merged says that its classes replace the component's own, through tailwind-merge.
	Merged bool
}

// marker is a class, and a style's key, that no source has.
const marker = "\x00marker"

// Sites returns the tags on which "class" or "style" reaches the element, innermost first.
func (t *Tracer) Sites(tag Tag, attribute string) (sites []Site) {
	w := t.newWalk(tag)
	start, isLibrary := w.styledStart()
	if start.node == nil {
		return nil
	}
	sites = append(sites, Site{Written: start.written(), Library: isLibrary})
	for i := start.frame; i < len(tag.Chain); i++ {
		use, isOnly := w.onlyUse(i)
		if !isOnly {
			continue
		}
		inner := sites[len(sites)-1]
		if inner.Depth == i && tag.Chain[i].Root && fallsThrough(w.module(inner.File)) {
			sites = append(sites, Site{Written: use.written(), Implicit: true})
			continue
		}
		arrives, merged := t.newWalk(tag).arrives(start, use, attribute)
		if arrives {
			sites = append(sites, Site{Written: use.written(), Merged: merged})
		}
	}
	return sites
}

// styledStart also takes a library's component whose use Vue names only by its file.
func (w *walk) styledStart() (start code, isLibrary bool) {
	start, isLibrary = w.start()
	if start.node == nil && w.tag.Place == nil && len(w.tag.Chain) > 0 && w.tag.Chain[0].Root {
		return w.onlyUse(0)
	}
	return start, isLibrary
}

func fallsThrough(m *module) bool { return m.isVue() && !strings.Contains(m.file.Text, "inheritAttrs") }

// onlyUse returns the call site of a frame. Where the chain has only its file, the file must use the component once.
func (w *walk) onlyUse(position int) (use code, isOnly bool) {
	frame := w.tag.Chain[position]
	uses := slices.DeleteFunc(w.tagsOf(frame, position+1), func(tag code) bool {
		return frame.Site.Line == 0 && source.Fold(tag.node.Name) != source.Fold(frame.Name)
	})
	if len(uses) != 1 {
		return code{}, false
	}
	return uses[0], true
}

// arrives gives a call site the attribute, in the tree alone, and looks for its value at the element.
func (w *walk) arrives(start, use code, attribute string) (arrives, merged bool) {
	mark := &syntax.Node{Kind: syntax.String, Name: marker}
	value := mark
	if attribute == "style" {
		value = &syntax.Node{Kind: syntax.Object, Children: []*syntax.Node{{Kind: syntax.Property, Name: marker, Children: []*syntax.Node{mark}}}}
	}
	written := use.node.Children
	use.node.Children = append(slices.Clip(written), &syntax.Node{Kind: syntax.Attribute, Name: attribute, Children: []*syntax.Node{value}})
	defer func() { use.node.Children = written }()

	values := w.prop(start, query{path: []string{reactName(attribute)}})
	if attribute == "style" {
		values = append(values, w.prop(start, query{path: []string{attribute, marker}})...)
	}
	for _, literal := range w.classLiterals(values, 0) {
		if literal.node == mark || literal.node == value {
			return true, literal.merged
		}
	}
	return false, false
}

// ClassLiterals returns the strings that may give the element classes, and the objects whose keys may.
func (t *Tracer) ClassLiterals(tag Tag) (literals []Written) {
	w := t.newWalk(tag)
	for _, literal := range w.classLiterals(w.styling("class"), 0) {
		if !slices.ContainsFunc(literals, func(other Written) bool { return other.Node == literal.node }) {
			literals = append(literals, literal.written())
		}
	}
	return literals
}

// StyleValues returns all that a key of the element's style object can be, be it a literal or not.
func (t *Tracer) StyleValues(tag Tag, key string) (values []Written) {
	for _, v := range t.newWalk(tag).styling("style", key) {
		// The props of a component whose use is not known may hold anything, but say nothing of this key.
		if !v.unknown || len(v.path) == 0 {
			values = append(values, v.written())
		}
	}
	return values
}

// styling follows "class" or "style". Vue joins the plain and the bound form of these, on every tag that they fall through.
func (w *walk) styling(attribute string, path ...string) (values []value) {
	start, _ := w.styledStart()
	if start.node == nil {
		return nil
	}
	if !start.module.isVue() {
		return w.attribute(start, attribute, query{path: path})
	}
	for _, site := range w.Sites(w.tag, attribute) {
		tag := code{node: site.Node, module: w.module(site.File), frame: site.Depth}
		for _, given := range site.Node.Children {
			if given.Is(syntax.Attribute) && given.Name == attribute {
				values = append(values, w.follow(tag.at(given.Child(0)), query{path: path})...)
			}
		}
	}
	return values
}
