package syntax

// program reads statements to the end of the text.
func (p *parser) program() (statements []*Node) {
	for p.peek() != 0 {
		statements = append(statements, p.statements()...)
		// A closing bracket that nothing opened.
		p.advance(1)
	}
	return statements
}

// statements reads up to a closing bracket. The keywords that only steer, such
// as "else", are read as names, and their blocks as the next statement.
func (p *parser) statements() (all []*Node) {
	for {
		switch p.peek() {
		case 0, '}', ')', ']':
			return all
		case ';', ',', ':':
			p.advance(1)
			continue
		}
		before := p.pos
		all = append(all, p.statement()...)
		if p.pos == before {
			p.advance(1)
		}
	}
}

func (p *parser) block() *Node {
	defer p.ascend()
	if !p.descend() {
		return p.nothing()
	}
	start := p.start()
	p.advance(1)
	statements := p.statements()
	p.take("}")
	return p.node(Block, "", start, statements...)
}

// statement may return several nodes, as for `const a = 1, b = 2`, or none.
func (p *parser) statement() []*Node {
	defer p.ascend()
	if !p.descend() {
		return nil
	}
	start := p.start()
	switch keyword := p.nextWord(); {
	case p.peek() == '{':
		return []*Node{p.block()}
	case keyword == "const", keyword == "let", keyword == "var":
		return p.declarations(p.word())
	case keyword == "import" && p.try(p.startsImport):
		return p.imports()
	case p.takeWord("export"):
		return p.exports()
	case p.takeWord("return"):
		return []*Node{p.returned(start)}
	case p.takeWord("case"):
		return []*Node{wrap(Case, "", p.binary(1))}
	case p.takeWord("for"):
		return []*Node{p.loop(start)}
	case p.takeWord("else"), p.takeWord("do"):
		return nil
	case keyword == "if", keyword == "while", keyword == "switch":
		p.word()
		return p.parameters()
	case p.takeWord("catch"):
		return []*Node{p.method(start, "")}
	case p.takeWord("enum"):
		return []*Node{p.enum(start)}
	case (keyword == "type" || keyword == "interface") && p.try(p.skipTypeDeclaration):
		return nil
	case keyword == "function", keyword == "async", keyword == "class":
		return []*Node{declared(p.primary())}
	}
	return []*Node{p.expression()}
}

// declared turns a named function or class into the declaration of its name.
func declared(value *Node) *Node {
	if value.Name == "" || !value.Is(Function) && !value.Is(Class) {
		return value
	}
	return declare(value.Name, value)
}

func declare(name string, value *Node) *Node {
	declaration := wrap(Declaration, "const", value)
	declaration.Children = []*Node{{Kind: Identifier, Name: name, Start: value.Start, End: value.Start}, value}
	return declaration
}

func (p *parser) declarations(keyword string) (all []*Node) {
	if p.takeWord("enum") {
		return []*Node{p.enum(p.pos)}
	}
	for more := true; more; more = p.take(",") {
		start := p.start()
		pattern := p.primary()
		p.annotation()
		value := p.nothing()
		if p.take("=") {
			value = p.expression()
		}
		all = append(all, p.node(Declaration, keyword, start, pattern, value))
	}
	return all
}

func (p *parser) returned(start int) *Node {
	value := p.nothing()
	if !p.startsLine() {
		value = p.expression()
	}
	return p.node(Return, "", start, value)
}

// loop reads a `for`. Only `for (const item of list)` is a Loop.
func (p *parser) loop(start int) *Node {
	p.takeWord("await")
	p.take("(")
	head := p.statements()
	p.take(")")
	body := p.statement()
	if len(head) == 3 && head[0].Is(Declaration) && head[1].Is(Identifier) && head[1].Name == "of" {
		return p.node(Loop, "", start, append([]*Node{head[2], head[0].Child(0), p.nothing()}, body...)...)
	}
	return p.node(Block, "", start, append(head, body...)...)
}

func (p *parser) enum(start int) *Node {
	name := p.word()
	if !p.take("{") {
		return p.nothing()
	}
	members := p.list('}', p.classMember)
	return declare(name, p.node(Object, "", start, members...))
}

func (p *parser) skipTypeDeclaration() bool {
	keyword := p.word()
	if p.startsLine() || p.word() == "" {
		return false
	}
	p.typeArguments()
	if keyword == "type" {
		isAlias := p.take("=")
		p.skipType()
		return isAlias
	}
	for p.takeWord("extends") || p.take(",") {
		p.skipSimpleType()
	}
	p.skipBrackets()
	return true
}
