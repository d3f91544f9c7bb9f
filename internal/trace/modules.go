package trace

import (
	"path"
	"slices"
	"strings"

	"aponta/internal/source"
	"aponta/internal/syntax"
)

// module is a parsed file.
type module struct {
	name string
	file *source.File
	root *syntax.Node
	// tags, by offset, and changes are indexed when they are first needed.
	tags    map[int]*syntax.Node
	changes map[string][]*syntax.Node
}

// module returns nil for a file that cannot be read or parsed, or is too large to be written by hand.
func (t *Tracer) module(name string) *module {
	const largest = 1 << 20
	m, known := t.modules[name]
	if known || !syntax.Reads(name) || strings.Contains(name, "node_modules/") {
		return m
	}
	if file := t.files.Get(name); file != nil && len(file.Raw) <= largest {
		m = &module{name: name, file: file, root: syntax.Parse(name, file.Raw)}
	}
	t.modules[name] = m
	return m
}

// tree returns a file's syntax tree, or nil.
func (t *Tracer) tree(name string) *syntax.Node {
	if m := t.module(name); m != nil {
		return m.root
	}
	return nil
}

func (m *module) isVue() bool { return source.Extension(m.name) == ".vue" }

func (m *module) isTemplate() bool {
	return slices.Contains([]string{".vue", ".svelte", ".astro"}, source.Extension(m.name))
}

func (m *module) tagAt(line, column int) *syntax.Node {
	if m.tags == nil {
		m.tags = map[int]*syntax.Node{}
		for node := range m.root.All() {
			if node.Is(syntax.Element) {
				m.tags[node.Start] = node
			}
		}
	}
	return m.tags[m.file.Offset(line, column)]
}

// exported follows a path into what an imported module exports.
func (w *walk) exported(c code, q query) []value {
	m := w.imported(c.module, c.node.Name)
	if m == nil || len(q.path) == 0 {
		return unknown(c, q)
	}
	file := code{node: m.root, module: m, frame: c.frame}
	export := m.root.Named(syntax.Export, q.step())
	switch {
	case m.isTemplate() && q.step() == "default":
		return known(file, q.rest())
	case export != nil:
		return w.follow(file.at(export.Child(0)), q.rest())
	case source.Extension(m.name) == ".json":
		return w.follow(file.child(0).child(0), q)
	}
	for _, statement := range m.root.Children {
		if statement.Is(syntax.Spread) && w.exports(w.imported(m, statement.Child(0).Name), q.step(), map[*module]bool{}) {
			return w.follow(file.at(statement.Child(0)), q)
		}
	}
	return unknown(c, q)
}

// exports reports whether a module has a name among its exports, or passes on one that does.
func (t *Tracer) exports(m *module, name string, seen map[*module]bool) bool {
	if m == nil || seen[m] {
		return false
	}
	seen[m] = true
	return m.root.Named(syntax.Export, name) != nil || slices.ContainsFunc(m.root.Children, func(statement *syntax.Node) bool {
		return statement.Is(syntax.Spread) && t.exports(t.imported(m, statement.Child(0).Name), name, seen)
	})
}

// imported returns the project's module that a specifier names, or nil.
func (t *Tracer) imported(from *module, specifier string) *module {
	key := [2]string{path.Dir(from.name), specifier}
	m, known := t.imports[key]
	if !known {
		m = t.resolve(key[0], specifier)
		t.imports[key] = m
	}
	return m
}

// Imports lists the project's files that a file imports.
func (t *Tracer) Imports(name string) (names []string) {
	m := t.module(name)
	if m == nil {
		return nil
	}
	for node := range m.root.All() {
		if !node.Is(syntax.Import) {
			continue
		}
		if other := t.imported(m, node.Name); other != nil && !slices.Contains(names, other.name) {
			names = append(names, other.name)
		}
	}
	return names
}
