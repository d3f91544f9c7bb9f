// Package syntax reads scripts, templates and data files into one small kind of
// tree, which keeps the byte range of every node.
//
// The tree holds what is needed to follow a value: literals, names, calls, tags
// and scopes. Types are skipped, and what is not understood becomes a node of
// the kind Other, so no file is refused. The package does no I/O.
package syntax

import (
	"iter"
	"path"
	"strings"
)

// Kind says what a node is, and so what its Name and Children mean.
type Kind int

// The kinds of node. A pattern, as in `const {a = 1} = b`, is read as the
// expression that it looks like.
const (
	// Other is anything else. Its children are whatever was understood in it.
	Other Kind = iota
	// Block is a file or a list of statements.
	Block
	// Identifier has a Name, which may be a keyword such as "null" or "this".
	Identifier
	// String has its decoded value as Name. Its range leaves out the quotes.
	String
	// Number has its spelling as Name.
	Number
	// Text stands between tags. Name is decoded; the range leaves out the space round it.
	Text
	// Template is a text made of its children, of which the Strings are fixed.
	Template
	// Member is the property Name of its one child. `a["b"]` and `a[0]` are Members.
	Member
	// Index is `a[b]`, with those two children.
	Index
	// Call has the callee, then the arguments.
	Call
	// Conditional has the test and the two branches.
	Conditional
	// Binary has an operator as Name, which may be "=" or ",", and two children.
	Binary
	// Unary has an operator as Name, and one child.
	Unary
	// Array has its items.
	Array
	// Object has Properties and Spreads.
	Object
	// Class has its members as Properties.
	Class
	// Property has its key as Name and its value as first child. A computed key is the second.
	Property
	// Spread has one child. In a file's Block it is `export * from`.
	Spread
	// Function has its parameters, then its body. Name may be empty.
	Function
	// Return has one child.
	Return
	// Case has the value that a switch compares with.
	Case
	// Declaration has a pattern and its value, and its keyword as Name. Imports
	// and named functions are declarations of "const".
	Declaration
	// Import is the module whose specifier is Name.
	Import
	// Export gives its one child the public Name.
	Export
	// Loop has the list, the item's pattern, the position's pattern, then its body.
	Loop
	// Element is a tag, with its Attributes and Spreads and then its content. A fragment has no Name.
	Element
	// Attribute has its value as its one child, or no child.
	Attribute
)

// Node is one piece of a file. Start and End are byte offsets into the text that was parsed.
type Node struct {
	Kind       Kind
	Name       string
	Start, End int
	Children   []*Node
	Parent     *Node
}

// Child returns the child at a position, or nil.
func (n *Node) Child(position int) *Node {
	if n == nil || position < 0 || position >= len(n.Children) {
		return nil
	}
	return n.Children[position]
}

// Is reports whether there is a node, and of this kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Named returns the last child of a kind that has this name, or nil.
func (n *Node) Named(kind Kind, name string) (found *Node) {
	for _, child := range n.Children {
		if child.Kind == kind && child.Name == name {
			found = child
		}
	}
	return found
}

// All yields the node and all that is below it, parents first.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for waiting := []*Node{n}; len(waiting) > 0; {
			next := waiting[len(waiting)-1]
			waiting = waiting[:len(waiting)-1]
			if !yield(next) {
				return
			}
			for i := len(next.Children) - 1; i >= 0; i-- {
				waiting = append(waiting, next.Children[i])
			}
		}
	}
}

type dialect int

const (
	// typescript has no tags, since "<" may open a cast there.
	typescript dialect = iota
	jsx
	html
	vue
	svelte
	astro
	json
	yaml
)

var dialects = map[string]dialect{
	".ts": typescript, ".mts": typescript, ".cts": typescript,
	".tsx": jsx, ".jsx": jsx, ".js": jsx, ".mjs": jsx, ".cjs": jsx,
	".html": html, ".htm": html, ".vue": vue, ".svelte": svelte, ".astro": astro, ".mdx": astro,
	".json": json, ".jsonc": json, ".json5": json, ".yaml": yaml, ".yml": yaml,
}

// Reads reports whether Parse knows the language of a file with this name.
func Reads(name string) bool {
	_, known := dialects[strings.ToLower(path.Ext(name))]
	return known
}

// Parse returns a file's Block. The value of a data file is its default Export,
// and a component's scripts and template share one Block.
func Parse(name, src string) *Node {
	p := newParser(src, dialects[strings.ToLower(path.Ext(name))])
	root := &Node{Kind: Block, End: len(src)}
	switch p.dialect {
	case typescript, jsx:
		root.Children = p.program()
	case json:
		root.Children = []*Node{wrap(Export, "default", p.expression())}
	case yaml:
		root.Children = []*Node{wrap(Export, "default", parseYAML(src))}
	default:
		root.Children = p.document()
	}
	for node := range root.All() {
		for _, child := range node.Children {
			child.Parent = node
		}
	}
	return root
}

// wrap returns a node with the range of its one child.
func wrap(kind Kind, name string, child *Node) *Node {
	return &Node{Kind: kind, Name: name, Start: child.Start, End: child.End, Children: []*Node{child}}
}
