package syntax

import (
	entities "html"
	"slices"
	"strings"

	"aponta/internal/stamp"
)

// This file reads tags and their content, for JSX and for every kind of template.

const spaces = " \t\r\n\f"

// document reads a template. Its scripts come first.
func (p *parser) document() []*Node {
	if p.dialect == astro {
		p.frontmatter()
	}
	content := p.content()
	return append(p.scripts, content...)
}

// content reads texts, expressions and elements, up to what closes an open element or block.
func (p *parser) content() (nodes []*Node) {
	for p.pos < len(p.src) {
		switch rest := p.rest(); {
		case p.nextIsCloser():
			return nodes
		case strings.HasPrefix(rest, "<!--"):
			p.skipPast("-->")
		case strings.HasPrefix(rest, "</"), strings.HasPrefix(rest, "<!"), strings.HasPrefix(rest, "<?"):
			p.skipPast(">")
		case p.nextIsTag():
			nodes = append(nodes, p.element())
		case p.nextIsInterpolation():
			nodes = append(nodes, p.interpolation())
		default:
			nodes = append(nodes, p.text())
		}
	}
	return nodes
}

func (p *parser) nextIsTag() bool {
	next := p.at(p.pos + 1)
	return p.at(p.pos) == '<' && (next == '>' || isWordByte(next) && !isDigit(next))
}

// An element of these kinds needs no closing tag before its next sibling.
var closedBySibling = []string{"li", "p", "option", "td", "th", "tr", "dt", "dd"}

// nextIsCloser reports whether what is next ends the innermost open element.
func (p *parser) nextIsCloser() bool {
	switch rest := p.rest(); {
	case len(p.open) == 0:
		return false
	case strings.HasPrefix(rest, "</"):
		return slices.Contains(p.open, p.tagNameAt(p.pos+2))
	case p.dialect == svelte && strings.HasPrefix(rest, "{/each"):
		return slices.Contains(p.open, eachBlock)
	case p.dialect == html && p.nextIsTag():
		name := p.tagNameAt(p.pos + 1)
		return name == p.open[len(p.open)-1] && slices.Contains(closedBySibling, name)
	}
	return false
}

func (p *parser) tagNameAt(start int) string {
	end := start
	for isWordByte(p.at(end)) || p.at(end) == '-' || p.at(end) == '.' || p.at(end) == ':' {
		end++
	}
	if p.dialect == html {
		return strings.ToLower(p.src[start:end])
	}
	return p.src[start:end]
}

func (p *parser) text() *Node {
	start := p.pos
	p.pos++
	for p.pos < len(p.src) && p.src[p.pos] != '<' && !p.nextIsInterpolation() {
		p.pos++
	}
	written := p.src[start:p.pos]
	trimmed := strings.TrimLeft(written, spaces)
	start += len(written) - len(trimmed)
	end := start + len(strings.TrimRight(trimmed, spaces))
	return &Node{Kind: Text, Name: entities.UnescapeString(written), Start: start, End: end}
}

func (p *parser) element() *Node {
	defer p.ascend()
	if !p.descend() {
		return p.nothing()
	}
	start := p.pos
	p.advance(1)
	name := p.tagNameAt(p.pos)
	for isWordByte(p.at(p.pos)) || strings.IndexByte("-.:", p.at(p.pos)) >= 0 {
		p.advance(1)
	}
	if p.at(p.pos) == '<' {
		p.typeArguments()
	}
	element := &Node{Kind: Element, Name: name, Start: start}
	closed := p.attributes(element)
	if p.dialect == vue {
		element.Children = append(element.Children, p.vueSlotNames(element)...)
	}
	switch {
	case closed || stamp.IsVoid(name) && p.dialect != jsx:
	case p.dialect != jsx && (name == "script" || name == "style"):
		p.rawContent(element)
	default:
		element.Children = append(element.Children, p.contentOf(name)...)
		if strings.HasPrefix(p.rest(), "</") && p.tagNameAt(p.pos+2) == name {
			p.skipPast(">")
		}
	}
	p.end = p.pos
	element.End = p.pos
	if p.dialect == vue {
		return p.vueLoop(element)
	}
	return element
}

func (p *parser) contentOf(name string) []*Node {
	p.open = append(p.open, name)
	content := p.content()
	p.open = p.open[:len(p.open)-1]
	return content
}

// attributes reads to the end of an opening tag, and reports whether that closes itself.
func (p *parser) attributes(element *Node) (closed bool) {
	for {
		switch next := p.peek(); {
		case next == 0, p.take("/>"):
			return true
		case p.take(">"):
			return false
		case next == '{' && p.hasBraces():
			element.Children = append(element.Children, p.bracedAttribute())
		default:
			element.Children = append(element.Children, p.attribute())
		}
	}
}

func (p *parser) hasBraces() bool { return p.dialect != html && p.dialect != vue }

// bracedAttribute reads `{...spread}`, or `{name}`, which is short for `name={name}`.
func (p *parser) bracedAttribute() *Node {
	start := p.pos
	value := p.braced()
	if value.Is(Spread) {
		return value
	}
	return p.node(Attribute, value.Name, start, value)
}

func (p *parser) attribute() *Node {
	start := p.pos
	p.advance(1)
	for p.pos < len(p.src) && strings.IndexByte(spaces+"=>/", p.src[p.pos]) < 0 {
		p.advance(1)
	}
	attribute := p.node(Attribute, p.src[start:p.pos], start)
	if p.take("=") {
		attribute.Children = []*Node{p.attributeValue()}
		attribute.End = p.end
	}
	if p.dialect == vue {
		return p.vueBinding(attribute)
	}
	return attribute
}

func (p *parser) attributeValue() *Node {
	for strings.IndexByte(spaces, p.at(p.pos)) >= 0 {
		p.pos++
	}
	switch first := p.at(p.pos); {
	case first == '"' || first == '\'':
		p.advance(1)
		value := p.valueUpTo(string(first))
		p.advance(1)
		return value
	case first == '{' && p.hasBraces():
		return p.braced()
	case first == '`' && p.dialect == astro:
		return p.template()
	}
	return p.valueUpTo(spaces + ">")
}

// valueUpTo reads an attribute's text, in which Svelte alone allows expressions.
func (p *parser) valueUpTo(stops string) *Node {
	start := p.pos
	var parts []*Node
	for {
		from := p.pos
		for p.pos < len(p.src) && strings.IndexByte(stops, p.src[p.pos]) < 0 && (p.dialect != svelte || p.src[p.pos] != '{') {
			p.pos++
		}
		p.end = p.pos
		parts = append(parts, p.node(String, entities.UnescapeString(p.src[from:p.pos]), from))
		if p.at(p.pos) != '{' {
			break
		}
		parts = append(parts, p.braced())
	}
	switch {
	case len(parts) == 1:
		return parts[0]
	case len(parts) == 3 && parts[0].Name == "" && parts[2].Name == "":
		return parts[1]
	}
	return p.node(Template, "", start, parts...)
}
