package syntax

import (
	"slices"
	"strings"
)

// expression reads one expression, up to a comma.
func (p *parser) expression() *Node {
	defer p.ascend()
	if !p.descend() {
		return p.nothing()
	}
	start := p.start()
	left := p.binary(1)
	if p.nextIsQuestion() {
		p.advance(1)
		yes := p.expression()
		p.take(":")
		no := p.expression()
		return p.node(Conditional, "", start, left, yes, no)
	}
	operator := p.nextOperator()
	if operator == "" {
		return left
	}
	p.advance(len(operator))
	right := p.expression()
	return p.node(Binary, operator, start, left, right)
}

// nextIsQuestion tells a conditional's "?" from that of an optional parameter.
func (p *parser) nextIsQuestion() bool {
	return p.peek() == '?' && !p.nextIs("??") && !strings.ContainsRune(":,)", rune(p.at(p.pos+1)))
}

type operator struct {
	token string
	// precedence is 0 for an assignment.
	precedence int
}

// A longer token comes before those that it starts with.
var operators = []operator{
	{"===", 5}, {"!==", 5}, {"==", 5}, {"!=", 5}, {"??=", 0}, {"||=", 0}, {"&&=", 0}, {"??", 1}, {"||", 1}, {"&&", 2},
	{">>>=", 0}, {">>=", 0}, {"<<=", 0}, {"**=", 0}, {">>>", 7}, {">>", 7}, {"<<", 7}, {"<=", 6}, {">=", 6}, {"**", 10},
	{"+=", 0}, {"-=", 0}, {"*=", 0}, {"/=", 0}, {"%=", 0}, {"|=", 0}, {"&=", 0}, {"^=", 0}, {"=", 0},
	{"<", 6}, {">", 6}, {"+", 8}, {"-", 8}, {"*", 9}, {"/", 9}, {"%", 9}, {"|", 3}, {"^", 3}, {"&", 4},
}

func (p *parser) peekOperator() operator {
	if word := p.nextWord(); word == "in" || word == "instanceof" {
		return operator{word, 6}
	}
	if strings.IndexByte("=!?|&<>*+-/%^", p.peek()) >= 0 {
		for _, known := range operators {
			if strings.HasPrefix(p.rest(), known.token) {
				return known
			}
		}
	}
	return operator{}
}

func (p *parser) nextOperator() string { return p.peekOperator().token }

// binary reads operands joined by operators of at least this precedence.
func (p *parser) binary(lowest int) *Node {
	start := p.start()
	left := p.unary()
	for {
		if p.skipCast() {
			continue
		}
		next := p.peekOperator()
		if next.precedence < lowest {
			return left
		}
		p.advance(len(next.token))
		right := p.binary(next.precedence + 1)
		left = p.node(Binary, next.token, start, left, right)
	}
}

// skipCast skips `as T`. In a Svelte template that may be the `as` of `{#each}`.
func (p *parser) skipCast() bool {
	if p.dialect == svelte || !p.takeWord("as") && !p.takeWord("satisfies") {
		return false
	}
	p.skipType()
	return true
}

var prefixWords = []string{"await", "typeof", "void", "delete", "new", "yield", "throw"}

func (p *parser) unary() *Node {
	start := p.start()
	prefix := p.nextWord()
	if strings.IndexByte("!+-~", p.peek()) >= 0 {
		prefix = p.rest()[:1]
	} else if !slices.Contains(prefixWords, prefix) {
		return p.suffixes(start, p.primary())
	}
	defer p.ascend()
	if !p.descend() {
		return p.nothing()
	}
	p.advance(len(prefix))
	operand := p.unary()
	return p.node(Unary, prefix, start, operand)
}

// suffixes reads the members, indexes and calls that follow a value.
func (p *parser) suffixes(start int, value *Node) *Node {
	for {
		switch next := p.peek(); {
		case p.nextIs("?.") && !isDigit(p.at(p.pos+2)), next == '.' && !p.nextIs("..."):
			p.take("?")
			p.take(".")
			if name := p.word(); name != "" {
				value = p.node(Member, name, start, value)
			}
		case next == '[':
			value = p.index(start, value)
		case next == '(' && (p.dialect != svelte || p.pos == p.end):
			value = p.call(start, value)
		case next == '`':
			argument := p.template()
			value = p.node(Call, "", start, value, argument)
		case next == '!' && !p.nextIs("!=") && p.pos == p.end:
			p.advance(1)
		case next == '<' && p.pos == p.end && p.try(p.skipTypesOfCall):
		case !p.startsLine() && (p.take("++") || p.take("--")):
		default:
			return value
		}
	}
}

func (p *parser) skipTypesOfCall() bool {
	return p.skipAngles() && (p.peek() == '(' || p.peek() == '`')
}

func (p *parser) index(start int, value *Node) *Node {
	p.advance(1)
	key := p.last(p.list(']', p.expression))
	if key.Is(String) || key.Is(Number) {
		return p.node(Member, key.Name, start, value)
	}
	return p.node(Index, "", start, value, key)
}

func (p *parser) call(start int, callee *Node) *Node {
	p.advance(1)
	arguments := p.list(')', p.item)
	loads := callee.Is(Identifier) && (callee.Name == "require" || callee.Name == "import")
	if loads && len(arguments) == 1 && arguments[0].Is(String) {
		return p.node(Import, arguments[0].Name, start)
	}
	return p.node(Call, "", start, append([]*Node{callee}, arguments...)...)
}

// last returns the value of expressions that commas join.
func (p *parser) last(items []*Node) *Node {
	if len(items) == 0 {
		return p.nothing()
	}
	value := items[0]
	for _, next := range items[1:] {
		value = p.node(Binary, ",", value.Start, value, next)
	}
	return value
}

// item reads an expression that may be spread.
func (p *parser) item() *Node {
	start := p.start()
	if !p.take("...") {
		return p.expression()
	}
	value := p.expression()
	return p.node(Spread, "", start, value)
}

// braced reads from a "{" to its "}".
func (p *parser) braced() *Node {
	p.advance(1)
	return p.last(p.list('}', p.item))
}

func (p *parser) primary() *Node {
	defer p.ascend()
	if !p.descend() {
		return p.nothing()
	}
	start := p.start()
	switch next := p.peek(); {
	case next == '"' || next == '\'':
		return p.quoted()
	case next == '`':
		return p.template()
	case next == '/':
		return p.regex()
	case next == '(':
		return p.parenthesised()
	case next == '[':
		return p.array()
	case next == '{':
		p.advance(1)
		properties := p.list('}', p.property)
		return p.node(Object, "", start, properties...)
	case next == '<':
		return p.angled()
	case isDigit(next) || next == '.' && isDigit(p.at(p.pos+1)):
		return p.number()
	case isWordByte(next):
		return p.named()
	}
	return p.nothing()
}

// array keeps a hole, as in `[, b]`, since the items after it count it.
func (p *parser) array() *Node {
	start := p.start()
	p.advance(1)
	var holes []*Node
	for p.take(",") {
		holes = append(holes, p.nothing())
	}
	items := p.list(']', p.item)
	return p.node(Array, "", start, append(holes, items...)...)
}

// angled reads what starts with "<": a tag, a generic arrow function or a cast.
func (p *parser) angled() *Node {
	hasTags := p.dialect == jsx || p.dialect == astro
	if hasTags && !p.nextIsTypeParameters() {
		return p.element()
	}
	if !p.typeArguments() {
		return p.nothing()
	}
	return p.unary()
}

// nextIsTypeParameters is true of `<T,` and `<T extends`, which no tag starts with.
func (p *parser) nextIsTypeParameters() (found bool) {
	p.try(func() bool {
		p.advance(1)
		p.takeWord("const")
		found = p.word() != "" && (p.peek() == ',' || p.peek() == '=' || p.takeWord("extends") && p.peek() != '=')
		return false
	})
	return found
}

func (p *parser) named() *Node {
	start := p.start()
	name := p.word()
	switch {
	case name == "function":
		return p.function(start)
	case name == "class" && (p.peek() == '{' || p.nextWord() != ""):
		return p.class(start)
	case name == "async" && !p.startsLine() && (p.peek() == '(' || p.peek() == '<' || p.nextWord() != ""):
		return p.primary()
	}
	identifier := p.node(Identifier, name, start)
	if p.take("=>") {
		return p.arrow(start, []*Node{identifier})
	}
	return identifier
}
