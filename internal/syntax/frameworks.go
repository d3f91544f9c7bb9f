package syntax

import (
	"regexp"
	"strings"
)

// This file reads what Vue, Svelte and Astro add to markup.

// eachBlock stands among the open elements for Svelte's `{#each}`.
const eachBlock = "{#each}"

func (p *parser) frontmatter() {
	const fence = "---"
	if !strings.HasPrefix(strings.TrimLeft(p.rest(), spaces), fence) {
		return
	}
	p.skipPast(fence)
	start := p.pos
	p.skipPast("\n" + fence)
	p.scripts = p.within(start, max(start, p.pos-len(fence))).program()
}

// rawContent reads a <script> or a <style>. Only in Vue and Svelte does the template see the script's names.
func (p *parser) rawContent(element *Node) {
	start := p.pos
	closer := "</" + element.Name
	p.skipPast(closer)
	end := max(start, p.pos-len(closer))
	p.skipPast(">")
	if element.Name == "script" && (p.dialect == vue || p.dialect == svelte) {
		p.scripts = append(p.scripts, p.within(start, end).program()...)
	}
}

func (p *parser) nextIsInterpolation() bool {
	return p.at(p.pos) == '{' && (p.hasBraces() || p.dialect == vue && p.at(p.pos+1) == '{')
}

func (p *parser) interpolation() *Node {
	start := p.pos
	switch {
	case p.dialect == vue:
		p.skipPast("}}")
		return p.within(start+2, max(start+2, p.pos-2)).expression()
	case p.dialect == svelte && strings.IndexByte("#:/@", p.at(p.pos+1)) >= 0:
		return p.svelteTag()
	}
	// A tag inside the braces cannot close one outside them.
	outer := p.open
	p.open = nil
	value := p.braced()
	p.open = outer
	return value
}

// svelteTag reads `{#…}`, `{:…}`, `{/…}` or `{@…}`. The branches of a block
// other than `{#each}` stay side by side in the element that holds them.
func (p *parser) svelteTag() *Node {
	start := p.pos
	sign := p.rest()[1:2]
	p.advance(2)
	keyword := sign + p.word()
	if keyword == "#each" {
		return p.svelteEach(start)
	}
	var declarations []*Node
	if keyword == "@const" {
		declarations = p.declarations("const")
	}
	values := p.list('}', p.expression)
	switch {
	case len(declarations) > 0:
		return declarations[0]
	case keyword == "@html" && len(values) > 0:
		return values[0]
	case keyword == "@render" && len(values) > 0 && values[0].Is(Call):
		return values[0].Child(0)
	}
	return p.node(Block, keyword, start, values...)
}

// svelteEach reads `list as item, position (key)}` and the block. The key becomes an Attribute of the Loop.
func (p *parser) svelteEach(start int) *Node {
	defer p.ascend()
	if !p.descend() {
		return p.nothing()
	}
	children := []*Node{p.expression(), p.nothing(), p.nothing()}
	if p.takeWord("as") {
		children[1] = p.primary()
	}
	if p.take(",") {
		children[2] = p.primary()
	}
	if p.peek() == '(' {
		children = append(children, wrap(Attribute, "key", p.primary()))
	}
	p.list('}', p.expression)
	children = append(children, p.contentOf(eachBlock)...)
	if strings.HasPrefix(p.rest(), "{/each") {
		p.skipPast("}")
	}
	p.end = p.pos
	return p.node(Loop, "", start, children...)
}

// vueBinding turns `:name="code"` into an attribute with an expression, and `v-bind="code"` into a Spread.
func (p *parser) vueBinding(attribute *Node) *Node {
	name, bound := strings.CutPrefix(strings.TrimPrefix(attribute.Name, "v-bind"), ":")
	if !bound && name != "" && name != "v-text" && name != "v-html" {
		return attribute
	}
	attribute.Name, _, _ = strings.Cut(name, ".")
	value := attribute.Child(0)
	if value == nil {
		value = &Node{Kind: Identifier, Name: attribute.Name, Start: attribute.Start, End: attribute.End}
	} else {
		value = p.within(value.Start, value.End).expression()
	}
	attribute.Children = []*Node{value}
	if name == "" {
		attribute.Kind = Spread
	}
	return attribute
}

// vueSlotNames declares the names in `#slot="{ row }"`, whose values are not known.
func (p *parser) vueSlotNames(element *Node) (declarations []*Node) {
	for _, attribute := range element.Children {
		value := attribute.Child(0)
		if value != nil && (strings.HasPrefix(attribute.Name, "#") || strings.HasPrefix(attribute.Name, "v-slot")) {
			pattern := p.within(value.Start, value.End).primary()
			declarations = append(declarations, p.node(Declaration, "const", value.Start, pattern, p.nothing()))
		}
	}
	return declarations
}

var vueLoopWord = regexp.MustCompile(`\s(?:in|of)\s`)

// vueLoop puts an element that has `v-for` in a Loop.
func (p *parser) vueLoop(element *Node) *Node {
	value := element.Named(Attribute, "v-for").Child(0)
	if value == nil {
		return element
	}
	word := vueLoopWord.FindStringIndex(p.src[value.Start:value.End])
	if word == nil {
		return element
	}
	head := p.within(value.Start, value.Start+word[0])
	head.take("(")
	patterns := append(head.list(')', head.primary), head.nothing(), head.nothing())
	list := p.within(value.Start+word[1], value.End).expression()
	return p.node(Loop, "", element.Start, list, patterns[0], patterns[1], element)
}
