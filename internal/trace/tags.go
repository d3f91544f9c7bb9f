package trace

import (
	"regexp"
	"slices"
	"strings"

	"aponta/internal/source"
	"aponta/internal/syntax"
)

// This file reads what a tag is given: its attributes and its content.

// prop follows the attribute, or the content, that the first step of the path names.
func (w *walk) prop(tag code, q query) (values []value) {
	if slot, isSlot := strings.CutPrefix(q.step(), slotStep); isSlot {
		return w.content(tag, slotContent(tag.node, slot), q.rest())
	}
	content := slotContent(tag.node, "default")
	if q.step() == children && slices.ContainsFunc(content, isShown) {
		return w.content(tag, content, q.rest())
	}
	for _, given := range slices.Backward(tag.node.Children) {
		switch {
		case given.Is(syntax.Attribute) && (q.step() == anyWords || isSameProp(given.Name, q.step())):
			values = append(values, w.attributeValue(tag.at(given), q)...)
			if q.step() != anyWords {
				return values
			}
		case given.Is(syntax.Spread):
			spread := w.follow(tag.at(given.Child(0)), q)
			values = append(values, spread...)
			if q.step() != anyWords && slices.ContainsFunc(spread, isKnown) {
				return values
			}
		}
	}
	return values
}

var otherSpellings = map[string]string{"classname": "class", "vtext": children, "vhtml": children, "set:text": children, "set:html": children}

// isSameProp makes `readOnly` and `readonly`, or `myLabel` and `my-label`, equal.
func isSameProp(a, b string) bool {
	a, b = source.Fold(a), source.Fold(b)
	return a == b || otherSpellings[a] == b || otherSpellings[b] == a
}

func (w *walk) attributeValue(attribute code, q query) []value {
	if q.step() != anyWords {
		q = q.rest()
	} else if IsIDName(attribute.node.Name) {
		return nil
	}
	if len(q.path) == 0 {
		q.attributes = append(slices.Clip(q.attributes), attribute)
	}
	if attribute.node.Child(0) == nil {
		return known(attribute, q)
	}
	return w.follow(attribute.child(0), q)
}

// attribute follows one attribute of a DOM element.
func (w *walk) attribute(tag code, name string, q query) []value {
	values := w.prop(tag, q.before(reactName(name)))
	// Vue hands to a component's outermost tag what the component does not take.
	if tag.module.isVue() && tag.frame == 0 && len(w.tag.Chain) > 0 && w.tag.Chain[0].Root {
		values = append(values, w.templateProps(tag, q.before(name))...)
	}
	return values
}

// reactName matters where props are read as an object, whose keys are spelt in one way.
func reactName(attribute string) string {
	switch attribute {
	case "class":
		return "className"
	case "readonly":
		return "readOnly"
	}
	return attribute
}

func contentOf(tag *syntax.Node) []*syntax.Node {
	first := slices.IndexFunc(tag.Children, func(n *syntax.Node) bool { return !n.Is(syntax.Attribute) && !n.Is(syntax.Spread) })
	if first < 0 {
		return nil
	}
	return tag.Children[first:]
}

// isShown is false of space, of comments and of a template's own statements.
func isShown(n *syntax.Node) bool {
	isBlank := n.Is(syntax.Text) && n.Start == n.End
	return !isBlank && !slices.Contains([]syntax.Kind{syntax.Other, syntax.Block, syntax.Declaration, syntax.Attribute}, n.Kind)
}

// content follows each child. Outside JSX, a run of texts and expressions makes
// one text node, so that is yielded too, as a template.
func (w *walk) content(tag code, nodes []*syntax.Node, q query) (values []value) {
	for _, run := range runsIn(nodes) {
		shown := slices.DeleteFunc(slices.Clone(run), func(n *syntax.Node) bool { return !isShown(n) })
		inRun := q
		if len(shown) > 1 && tag.module.isTemplate() {
			values = append(values, known(tag.at(&syntax.Node{Kind: syntax.Template, Children: run}), q)...)
			inRun.fragment = true
		}
		values = append(values, w.followEach(tag, shown, inRun)...)
	}
	return values
}

func runsIn(nodes []*syntax.Node) (runs [][]*syntax.Node) {
	standsAlone := func(n *syntax.Node) bool { return n.Is(syntax.Element) || n.Is(syntax.Loop) || n.Is(syntax.Block) }
	start := 0
	for i, node := range nodes {
		if i == len(nodes)-1 || standsAlone(node) || standsAlone(nodes[i+1]) {
			runs = append(runs, nodes[start:i+1])
			start = i + 1
		}
	}
	return runs
}

var fragments = []string{"", "Fragment", "React.Fragment", "template", "svelte:fragment"}

// element follows a tag that is the content of another.
func (w *walk) element(tag code, q query) []value {
	if !q.wantsWhole() {
		return nil
	}
	q.path, q.fragment = nil, false
	key := keyAttribute(tag.node)
	switch name := tag.node.Name; {
	case name == "slot" && tag.module.isTemplate():
		return w.slot(tag, q)
	case slices.Contains(fragments, name):
		return w.content(tag, contentOf(tag.node), q)
	case key != nil:
		return w.translatedTag(tag, key, q)
	}
	q.nested = true
	if isComponent(tag) {
		return w.givenToLibrary(tag, q)
	}
	return w.prop(tag, q.before(children))
}

// givenToLibrary returns all the words that a component is given, since we do not read which of them it shows.
func (w *walk) givenToLibrary(tag code, q query) []value {
	if key := keyAttribute(tag.node); key != nil {
		return w.translatedTag(tag, key, q)
	}
	values := w.prop(tag, q.before(children))
	inNamedSlots := slices.DeleteFunc(slices.Clone(contentOf(tag.node)), func(n *syntax.Node) bool { return slotOf(n) == "default" })
	values = append(values, w.content(tag, inNamedSlots, q)...)
	inAttributes := w.prop(tag, q.before(anyWords))
	hasRows := slices.ContainsFunc([]string{"rows", "data", "dataSource", "rowData"}, func(name string) bool {
		return slices.ContainsFunc(w.prop(tag, q.before(name, anyItem)), isUnknown)
	})
	for _, v := range inAttributes {
		v.doubtful = v.doubtful || hasRows
		v.fallback = true
		values = append(values, v)
	}
	return values
}

var idName = regexp.MustCompile(`^(?:key|id|ref|type|kind|value|defaultValue|role|variant|size|color|mode|slot|as|to|href|src|url|path|` +
	`for|htmlFor|class|className|classes|style|sx|icon|displayName|accessorKey|dataKey|dataIndex|field|testId|on[A-Z].*|data-.*|.*(?:Id|ID|Class|ClassName))$`)

// IsIDName reports whether a property or an attribute of this name tells things apart, and is not there to be read.
func IsIDName(name string) bool { return idName.MatchString(name) }
