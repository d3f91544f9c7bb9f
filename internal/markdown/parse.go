// Package markdown reads an agent's answer: into a tree that is safe to draw,
// and for whether it asks a question. It does no I/O.
package markdown

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extended "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"aponta/internal/wire"
)

// maxDepth bounds the tree. Deeper nodes keep their words and lose their form.
const maxDepth = 12

// The parser knows no HTML, so a tag in an answer is read as the text that it is.
var sharedParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(inOrder(
			parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(),
			parser.NewListItemParser(), parser.NewCodeBlockParser(), parser.NewATXHeadingParser(),
			parser.NewFencedCodeBlockParser(), parser.NewBlockquoteParser(), parser.NewParagraphParser(),
		)...),
		parser.WithInlineParsers(inOrder(
			parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewEmphasisParser(), extension.NewStrikethroughParser(),
		)...),
		parser.WithParagraphTransformers(inOrder(extension.NewTableParagraphTransformer())...),
		parser.WithASTTransformers(inOrder(extension.NewTableASTTransformer())...),
	)
})

func inOrder(parts ...any) []util.PrioritizedValue {
	ordered := make([]util.PrioritizedValue, len(parts))
	for at, part := range parts {
		ordered[at] = util.Prioritized(part, at)
	}
	return ordered
}

var containers = map[ast.NodeKind]wire.NodeKind{
	ast.KindParagraph:          wire.NodeKindParagraph,
	ast.KindTextBlock:          wire.NodeKindParagraph,
	ast.KindHeading:            wire.NodeKindHeading,
	ast.KindBlockquote:         wire.NodeKindQuote,
	ast.KindList:               wire.NodeKindBullets,
	ast.KindListItem:           wire.NodeKindItem,
	ast.KindThematicBreak:      wire.NodeKindRule,
	ast.KindEmphasis:           wire.NodeKindEmphasis,
	extended.KindStrikethrough: wire.NodeKindStruck,
	extended.KindTable:         wire.NodeKindTable,
	extended.KindTableHeader:   wire.NodeKindRow,
	extended.KindTableRow:      wire.NodeKindRow,
	extended.KindTableCell:     wire.NodeKindCell,
}

// Parse returns the blocks of an answer. A link or an image becomes its words and its address, as text.
func Parse(answer string) []wire.Node {
	c := converter{source: []byte(answer)}
	return c.children(sharedParser().Parse(text.NewReader(c.source)), 1)
}

type converter struct{ source []byte }

func (c converter) children(parent ast.Node, depth int) []wire.Node {
	var nodes []wire.Node
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		nodes = append(nodes, c.convert(child, depth)...)
	}
	return joinTexts(nodes)
}

func (c converter) convert(node ast.Node, depth int) []wire.Node {
	switch node := node.(type) {
	case *ast.Text:
		return []wire.Node{plain(c.words(node))}
	case *ast.CodeSpan:
		return []wire.Node{{Kind: wire.NodeKindCode, Text: wordsOf(c.children(node, depth))}}
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		code := string(node.Lines().Value(c.source))
		return []wire.Node{{Kind: wire.NodeKindCodeBlock, Text: strings.TrimSuffix(code, "\n")}}
	case *ast.Link:
		return withAddress(c.children(node, depth), string(node.Destination))
	case *ast.Image:
		return withAddress(c.children(node, depth), string(node.Destination))
	}
	container, known := containerOf(node)
	if !known || depth >= maxDepth {
		return c.children(node, depth)
	}
	container.Children = c.children(node, depth+1)
	return []wire.Node{container}
}

func containerOf(node ast.Node) (container wire.Node, known bool) {
	container.Kind, known = containers[node.Kind()]
	switch node := node.(type) {
	case *ast.Emphasis:
		if node.Level > 1 {
			container.Kind = wire.NodeKindStrong
		}
	case *ast.List:
		if node.IsOrdered() {
			container.Kind = wire.NodeKindNumbers
			container.Start = node.Start
		}
	case *extended.TableCell:
		if node.Parent().Kind() == extended.KindTableHeader {
			container.Kind = wire.NodeKindHeaderCell
		}
	}
	return container, known
}

// words keeps every line break, as the agents' terminals do.
func (c converter) words(node *ast.Text) string {
	value := node.Value(c.source)
	if !node.IsRaw() {
		value = util.UnescapePunctuations(util.ResolveNumericReferences(util.ResolveEntityNames(value)))
	}
	if node.SoftLineBreak() || node.HardLineBreak() {
		return string(value) + "\n"
	}
	return string(value)
}

func withAddress(label []wire.Node, address string) []wire.Node {
	if address == "" || wordsOf(label) == address {
		return label
	}
	return append(label, plain(" ("), wire.Node{Kind: wire.NodeKindCode, Text: address}, plain(")"))
}

func plain(words string) wire.Node { return wire.Node{Kind: wire.NodeKindText, Text: words} }

func joinTexts(nodes []wire.Node) []wire.Node {
	var joined []wire.Node
	for _, node := range nodes {
		last := len(joined) - 1
		if last >= 0 && node.Kind == wire.NodeKindText && joined[last].Kind == wire.NodeKindText {
			joined[last].Text += node.Text
		} else {
			joined = append(joined, node)
		}
	}
	return joined
}

func wordsOf(nodes []wire.Node) string {
	var words strings.Builder
	for _, node := range nodes {
		words.WriteString(node.Text)
		words.WriteString(wordsOf(node.Children))
	}
	return words.String()
}
