package syntax

// This file reads imports and exports. `import {a as b} from "m"` becomes the
// declaration of b as the Member a of the Import "m".

// binding is `a as b` in the braces of an import or an export.
type binding struct{ from, to string }

// wholeModule stands for the `*` of `* as name`.
const wholeModule = "*"

func (p *parser) startsImport() bool {
	p.word()
	return p.peek() != '(' && p.peek() != '.'
}

func (p *parser) imports() (declarations []*Node) {
	start := p.start()
	var bindings []binding
	p.takeWord("type")
	if name := p.word(); name != "" {
		bindings = append(bindings, binding{"default", name})
		p.take(",")
	}
	bindings = append(bindings, p.bindings()...)
	p.takeWord("from")
	specifier := p.specifier()
	if len(bindings) == 0 {
		return []*Node{p.node(Import, specifier, start)}
	}
	for _, b := range bindings {
		declarations = append(declarations, declare(b.to, p.imported(start, specifier, b.from)))
	}
	return declarations
}

func (p *parser) specifier() string {
	if p.peek() != '"' && p.peek() != '\'' {
		return ""
	}
	return p.quoted().Name
}

func (p *parser) imported(start int, specifier, name string) *Node {
	module := p.node(Import, specifier, start)
	if name == wholeModule {
		return module
	}
	return wrap(Member, name, module)
}

// bindings reads `{a, b as c}`, `* as d` or `*`.
func (p *parser) bindings() (all []binding) {
	if p.take("*") {
		whole := binding{from: wholeModule}
		if p.takeWord("as") {
			whole.to = p.word()
		}
		return []binding{whole}
	}
	if !p.take("{") {
		return nil
	}
	p.list('}', func() *Node {
		p.try(func() bool { return p.takeWord("type") && p.nextWord() != "" })
		name := p.word()
		b := binding{name, name}
		if p.takeWord("as") {
			b.to = p.word()
		}
		all = append(all, b)
		return nil
	})
	return all
}

// exports reads what follows the keyword.
func (p *parser) exports() []*Node {
	p.try(func() bool { return p.takeWord("type") && (p.peek() == '{' || p.peek() == '*') })
	switch {
	case p.takeWord("default"):
		return p.defaultExport()
	case p.peek() == '{' || p.peek() == '*':
		return p.listedExports()
	}
	statements := p.statement()
	for _, statement := range statements {
		if statement.Is(Declaration) && statement.Child(0).Is(Identifier) {
			name := statement.Child(0).Name
			statements = append(statements, exportOf(name, name, statement.Start))
		}
	}
	return statements
}

func exportOf(public, local string, at int) *Node {
	return wrap(Export, public, &Node{Kind: Identifier, Name: local, Start: at, End: at})
}

func (p *parser) defaultExport() []*Node {
	var value *Node
	if keyword := p.nextWord(); keyword == "function" || keyword == "async" || keyword == "class" {
		value = declared(p.primary())
	} else {
		value = p.expression()
	}
	if value.Is(Declaration) {
		return []*Node{value, exportOf("default", value.Child(0).Name, value.Start)}
	}
	return []*Node{wrap(Export, "default", value)}
}

func (p *parser) listedExports() (exports []*Node) {
	start := p.start()
	bindings := p.bindings()
	passesOn := p.takeWord("from")
	specifier := ""
	if passesOn {
		specifier = p.specifier()
	}
	for _, b := range bindings {
		switch {
		case !passesOn:
			exports = append(exports, exportOf(b.to, b.from, start))
		case b.to == "":
			exports = append(exports, wrap(Spread, "", p.imported(start, specifier, b.from)))
		default:
			exports = append(exports, wrap(Export, b.to, p.imported(start, specifier, b.from)))
		}
	}
	return exports
}
