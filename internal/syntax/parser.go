package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	bom = "\uFEFF"
	// maxDepth bounds recursion. What lies deeper is not read.
	maxDepth = 500
)

// parser reads src from pos. There is no list of tokens, since what a "/" or a
// "<" means depends on what is being read.
type parser struct {
	src     string
	pos     int
	dialect dialect
	// end is where the latest token ended; pos may be past the space after it.
	end   int
	depth int
	// budget is how many more bytes may be read twice. It keeps the time linear.
	budget int
	// open names the elements that are not closed yet, outermost first.
	open []string
	// scripts are the statements of a component's <script> elements.
	scripts []*Node
}

func newParser(src string, language dialect) *parser {
	p := &parser{src: src, dialect: language, budget: 8*len(src) + 1<<12}
	if strings.HasPrefix(src, bom) {
		p.pos = len(bom)
	}
	return p
}

// within returns a parser for code that is embedded between two offsets.
func (p *parser) within(start, end int) *parser {
	return &parser{src: p.src[:end], pos: start, end: start, dialect: typescript, depth: p.depth, budget: 8*(end-start) + 1<<8}
}

func (p *parser) at(pos int) byte {
	if pos < 0 || pos >= len(p.src) {
		return 0
	}
	return p.src[pos]
}

func (p *parser) rest() string { return p.src[p.pos:] }

func (p *parser) advance(bytes int) {
	p.pos = min(p.pos+bytes, len(p.src))
	p.end = p.pos
}

// skipPast moves past the next closer, or to the end.
func (p *parser) skipPast(closer string) {
	length := strings.Index(p.rest(), closer)
	if length < 0 {
		p.pos = len(p.src)
		return
	}
	p.pos += length + len(closer)
}

// peek skips space and comments, and returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	for p.pos < len(p.src) {
		next := p.src[p.pos]
		switch {
		case next <= ' ':
			p.pos++
		case next == '/' && p.at(p.pos+1) == '/':
			p.skipLine()
		case next == '/' && p.at(p.pos+1) == '*':
			p.pos += len("/*")
			p.skipPast("*/")
		case next >= utf8.RuneSelf && !p.nextIsLetter():
			_, size := utf8.DecodeRuneInString(p.rest())
			p.pos += size
		default:
			return next
		}
	}
	return 0
}

func (p *parser) skipLine() {
	for p.pos < len(p.src) && p.src[p.pos] != '\n' && p.src[p.pos] != '\r' {
		p.pos++
	}
}

func (p *parser) nextIsLetter() bool {
	r, _ := utf8.DecodeRuneInString(p.rest())
	return !unicode.IsSpace(r) && r != 0xFEFF
}

func (p *parser) nextIs(token string) bool {
	p.peek()
	return strings.HasPrefix(p.rest(), token)
}

// take reads a punctuation token if it is next.
func (p *parser) take(token string) bool {
	if !p.nextIs(token) {
		return false
	}
	p.advance(len(token))
	return true
}

// startsLine reports whether a line ends between the latest token and the next.
func (p *parser) startsLine() bool {
	p.peek()
	return strings.ContainsAny(p.src[min(p.end, p.pos):p.pos], "\r\n")
}

func isWordByte(b byte) bool {
	return b|0x20 >= 'a' && b|0x20 <= 'z' || isDigit(b) || b == '_' || b == '$' || b == '#' || b >= utf8.RuneSelf
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// nextWord returns the name or keyword that is next, without reading it.
func (p *parser) nextWord() string {
	p.peek()
	end := p.pos
	for isWordByte(p.at(end)) {
		end++
	}
	return p.src[p.pos:end]
}

func (p *parser) word() string {
	word := p.nextWord()
	if word != "" {
		p.advance(len(word))
	}
	return word
}

func (p *parser) takeWord(word string) bool {
	if p.nextWord() != word {
		return false
	}
	p.advance(len(word))
	return true
}

// try keeps what read has read only if it returns true.
func (p *parser) try(read func() bool) bool {
	pos, end := p.pos, p.end
	if p.budget > 0 && read() {
		return true
	}
	p.budget -= p.pos - pos
	p.pos, p.end = pos, end
	return false
}

// descend must be paired with ascend. Past the limit it gives up the rest of the text.
func (p *parser) descend() bool {
	p.depth++
	if p.depth > maxDepth {
		p.advance(len(p.src))
	}
	return p.depth <= maxDepth
}

func (p *parser) ascend() { p.depth-- }

// start returns the offset of the next token.
func (p *parser) start() int {
	p.peek()
	return p.pos
}

// node returns a node from start to the end of the latest token.
func (p *parser) node(kind Kind, name string, start int, children ...*Node) *Node {
	return &Node{Kind: kind, Name: name, Start: start, End: max(start, p.end), Children: children}
}

// nothing stands for a part that is missing.
func (p *parser) nothing() *Node { return p.node(Other, "", p.pos) }

// list reads items up to and including closer. A closer of another kind ends it
// too, so that one mistake does not swallow the rest of the file.
func (p *parser) list(closer byte, item func() *Node) (items []*Node) {
	for {
		switch p.peek() {
		case closer:
			p.advance(1)
			return items
		case 0, ')', ']', '}':
			return items
		case ',', ';':
			p.advance(1)
			continue
		}
		before := p.pos
		items = append(items, item())
		if p.pos == before {
			p.advance(1)
		}
	}
}
