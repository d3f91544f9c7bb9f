package syntax

import "slices"

// This file reads functions, classes and the members of classes and objects.

// parenthesised reads an expression in parentheses, or an arrow function.
func (p *parser) parenthesised() *Node {
	start := p.start()
	items := p.parameters()
	returnsType := func() bool {
		p.annotation()
		return p.take("=>")
	}
	if p.take("=>") || p.peek() == ':' && !slices.ContainsFunc(items, isNoPattern) && p.try(returnsType) {
		return p.arrow(start, items)
	}
	return p.last(items)
}

func isNoPattern(n *Node) bool {
	isDefault := n.Is(Binary) && n.Name == "="
	return !isDefault && !slices.Contains([]Kind{Identifier, Object, Array, Spread}, n.Kind)
}

func (p *parser) parameters() []*Node {
	if !p.take("(") {
		return nil
	}
	return p.list(')', p.parameter)
}

func (p *parser) parameter() *Node {
	start := p.start()
	pattern := p.item()
	p.annotation()
	if p.nextIs("=>") || !p.take("=") {
		return pattern
	}
	fallback := p.expression()
	return p.node(Binary, "=", start, pattern, fallback)
}

func (p *parser) arrow(start int, parameters []*Node) *Node {
	var body *Node
	if p.peek() == '{' {
		body = p.block()
	} else {
		body = p.expression()
	}
	return p.node(Function, "", start, append(parameters, body)...)
}

// function reads what follows the keyword.
func (p *parser) function(start int) *Node {
	p.take("*")
	return p.method(start, p.word())
}

// method reads parameters and a body. An overload's signature has no body, and is no Function.
func (p *parser) method(start int, name string) *Node {
	p.typeArguments()
	parameters := p.parameters()
	p.annotation()
	if p.peek() != '{' {
		return p.node(Other, "", start)
	}
	body := p.block()
	return p.node(Function, name, start, append(parameters, body)...)
}

func (p *parser) class(start int) *Node {
	name := ""
	if p.nextWord() != "extends" {
		name = p.word()
	}
	for p.peek() != '{' && p.peek() != 0 {
		if !p.typeArguments() {
			p.skipBrackets()
		}
	}
	p.advance(1)
	members := p.list('}', p.classMember)
	return p.node(Class, name, start, members...)
}

var modifiers = []string{"async", "get", "set", "static", "public", "private", "protected", "readonly", "override", "abstract", "declare"}

func (p *parser) skipModifiers() {
	isModifier := func() bool {
		return slices.Contains(modifiers, p.word()) && (p.nextWord() != "" || p.peek() == '[' || p.peek() == '*')
	}
	for p.try(isModifier) {
	}
	p.take("*")
}

// key reads a member's name, and returns a Property that has no value yet.
func (p *parser) key() (property, computed *Node) {
	p.skipModifiers()
	start := p.start()
	switch p.peek() {
	case '"', '\'':
		name := p.quoted().Name
		return p.node(Property, name, start), nil
	case '[':
		computed = p.array()
		if computed.Child(0) != nil {
			computed = computed.Child(0)
		}
		return p.node(Property, "", start), computed
	}
	name := p.word()
	return p.node(Property, name, start), nil
}

func (p *parser) complete(property, value, computed *Node) *Node {
	property.Children = []*Node{value}
	if computed != nil {
		property.Children = append(property.Children, computed)
	}
	property.End = max(property.End, p.end)
	return property
}

func (p *parser) property() *Node {
	if p.nextIs("...") {
		return p.item()
	}
	property, computed := p.key()
	value := p.node(Identifier, property.Name, property.Start)
	switch {
	case p.take(":"):
		value = p.expression()
	case p.peek() == '(' || p.peek() == '<':
		value = p.method(property.Start, "")
	case p.take("="):
		fallback := p.expression()
		value = p.node(Binary, "=", property.Start, value, fallback)
	}
	return p.complete(property, value, computed)
}

// classMember also reads the members of an enum.
func (p *parser) classMember() *Node {
	if p.peek() == '{' {
		return p.block()
	}
	property, computed := p.key()
	p.annotation()
	value := p.nothing()
	switch {
	case p.take("="):
		value = p.expression()
	case p.peek() == '(' || p.peek() == '<':
		value = p.method(property.Start, "")
	}
	return p.complete(property, value, computed)
}
