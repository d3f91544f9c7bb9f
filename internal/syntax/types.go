package syntax

import "slices"

// This file skips TypeScript's types.

var typePrefixes = []string{"keyof", "typeof", "readonly", "infer", "unique", "asserts", "new", "abstract"}

// annotation skips what may follow a declared name: `?: T` or `!: T`.
func (p *parser) annotation() {
	p.take("?")
	p.take("!")
	if p.take(":") {
		p.skipType()
	}
}

func (p *parser) skipType() {
	defer p.ascend()
	for more := p.descend(); more; {
		p.take("|")
		p.take("&")
		isParameters := p.skipSimpleType()
		switch {
		case p.nextIs("||") || p.nextIs("&&"):
			more = false
		case p.takeWord("extends"):
			p.skipConditionalType()
			more = false
		default:
			more = p.nextIs("|") || p.nextIs("&") || isParameters && p.take("=>") || !p.startsLine() && p.takeWord("is")
		}
	}
}

func (p *parser) skipConditionalType() {
	p.skipType()
	if p.take("?") {
		p.skipType()
		p.take(":")
		p.skipType()
	}
}

// skipSimpleType reports whether the type was in parentheses, as a function's parameters are.
func (p *parser) skipSimpleType() (parenthesised bool) {
	for slices.Contains(typePrefixes, p.nextWord()) {
		p.word()
	}
	p.typeArguments()
	switch p.peek() {
	case '(', '[', '{':
		parenthesised = p.peek() == '('
		p.skipBrackets()
	case '"', '\'', '`':
		p.primary()
	default:
		p.take("-")
		if p.word() == "import" && p.peek() == '(' {
			p.skipBrackets()
		}
	}
	for !p.startsLine() {
		switch {
		case p.take("."):
			p.word()
		case p.peek() == '[':
			p.skipBrackets()
		case !p.typeArguments():
			return parenthesised
		}
	}
	return parenthesised
}

// skipBrackets skips from an opening bracket to the one that closes it.
func (p *parser) skipBrackets() {
	for open := 0; ; {
		switch p.peek() {
		case 0:
			return
		case '(', '[', '{':
			open++
			p.advance(1)
		case ')', ']', '}':
			open--
			p.advance(1)
		case '"', '\'', '`':
			p.primary()
		default:
			p.advance(1)
		}
		if open <= 0 {
			return
		}
	}
}

// typeArguments skips `<…>` if that is next and can be a list of types.
func (p *parser) typeArguments() bool { return p.peek() == '<' && p.try(p.skipAngles) }

func (p *parser) skipAngles() bool {
	for open := 0; ; {
		switch next := p.peek(); {
		case next == 0, next == ';', next == ')', next == ']', next == '}', p.nextIs("&&"), p.nextIs("||"):
			return false
		case p.take("=>"):
		case p.take("<"):
			open++
		case p.take(">"):
			open--
		default:
			p.skipBrackets()
		}
		if open == 0 {
			return true
		}
	}
}
