package syntax

import (
	"strings"
	"unicode/utf8"

	goyaml "go.yaml.in/yaml/v3"
)

// yamlFile turns the library's lines and columns into byte offsets.
type yamlFile struct {
	src        string
	lineStarts []int
}

// parseYAML reads the first document. An alias has no text of its own, and is not followed.
func parseYAML(src string) *Node {
	var document goyaml.Node
	if goyaml.Unmarshal([]byte(src), &document) != nil || len(document.Content) == 0 {
		return &Node{}
	}
	file := yamlFile{src: src, lineStarts: []int{len(src) - len(strings.TrimPrefix(src, bom))}}
	for at, r := range src {
		if r == '\n' || r == '\r' && !strings.HasPrefix(src[at:], "\r\n") || r == 0x85 || r == 0x2028 || r == 0x2029 {
			file.lineStarts = append(file.lineStarts, at+utf8.RuneLen(r))
		}
	}
	return file.convert(document.Content[0])
}

func (f yamlFile) convert(from *goyaml.Node) *Node {
	start := f.offsetOf(from)
	node := &Node{Start: start, End: start}
	switch from.Kind {
	case goyaml.ScalarNode:
		return f.scalar(from, start)
	case goyaml.SequenceNode:
		node.Kind = Array
		for _, item := range from.Content {
			node.Children = append(node.Children, f.convert(item))
		}
	case goyaml.MappingNode:
		node.Kind = Object
		for i := 0; i+1 < len(from.Content); i += 2 {
			node.Children = append(node.Children, wrap(Property, from.Content[i].Value, f.convert(from.Content[i+1])))
		}
	}
	for _, child := range node.Children {
		node.End = max(node.End, child.End)
	}
	return node
}

func (f yamlFile) offsetOf(node *goyaml.Node) int {
	if node.Line < 1 || node.Line > len(f.lineStarts) {
		return len(f.src)
	}
	offset := f.lineStarts[node.Line-1]
	for range node.Column - 1 {
		_, size := utf8.DecodeRuneInString(f.src[offset:])
		offset += size
	}
	return offset
}

func (f yamlFile) scalar(from *goyaml.Node, start int) *Node {
	p := &parser{src: f.src, pos: start}
	// The library's position is that of a tag or an anchor, if the value has one.
	for p.at(p.pos) == '!' || p.at(p.pos) == '&' {
		p.valueUpTo(spaces)
		p.peek()
	}
	node := &Node{Kind: String, Name: from.Value}
	switch {
	case from.Style&(goyaml.DoubleQuotedStyle|goyaml.SingleQuotedStyle) != 0:
		node.Start, node.End = p.yamlQuoted()
	case from.Style&(goyaml.LiteralStyle|goyaml.FoldedStyle) != 0:
		p.skipLine()
		node.Start, node.End = p.spanOfWords(from.Value)
	default:
		node.Start, node.End = p.spanOfWords(from.Value)
	}
	return node
}

// yamlQuoted returns the range between the quotes. A single quote is escaped by doubling it.
func (p *parser) yamlQuoted() (start, end int) {
	quote := p.at(p.pos)
	p.advance(1)
	start = p.pos
	for p.pos < len(p.src) {
		switch {
		case quote == '"' && p.src[p.pos] == '\\', quote == '\'' && strings.HasPrefix(p.rest(), "''"):
			p.advance(2)
		case p.src[p.pos] == quote:
			return start, p.pos
		default:
			p.advance(1)
		}
	}
	return start, p.pos
}

// spanOfWords finds a value that has no escapes, but may be folded over several lines.
func (p *parser) spanOfWords(value string) (start, end int) {
	start = p.pos
	for i, word := range strings.Fields(value) {
		p.skipPast(word)
		if i == 0 {
			start = max(start, p.pos-len(word))
		}
	}
	return start, p.pos
}
