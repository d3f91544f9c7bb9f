package syntax

import (
	"strconv"
	"strings"
	"unicode/utf16"
)

// quoted reads a string. One that is not closed ends with its line.
func (p *parser) quoted() *Node {
	quote := p.peek()
	p.advance(1)
	start := p.pos
	for p.pos < len(p.src) && p.src[p.pos] != quote && p.src[p.pos] != '\n' {
		p.skipCharacter()
	}
	literal := p.stringFrom(start)
	p.advance(1)
	return literal
}

// skipCharacter skips one byte, and with a backslash what it escapes.
func (p *parser) skipCharacter() {
	switch {
	case p.src[p.pos] != '\\':
		p.pos++
	case strings.HasPrefix(p.rest(), "\\\r\n"):
		p.advance(3)
	default:
		p.advance(2)
	}
}

func (p *parser) stringFrom(start int) *Node {
	return &Node{Kind: String, Name: Unescape(p.src[start:p.pos]), Start: start, End: p.pos}
}

// template reads a text in backticks. With no `${…}` it is a String.
func (p *parser) template() *Node {
	start := p.start()
	p.advance(1)
	var parts []*Node
	for {
		from := p.pos
		for p.pos < len(p.src) && p.src[p.pos] != '`' && !strings.HasPrefix(p.rest(), "${") {
			p.skipCharacter()
		}
		parts = append(parts, p.stringFrom(from))
		if p.at(p.pos) != '$' {
			break
		}
		p.advance(1)
		parts = append(parts, p.braced())
	}
	p.advance(1)
	if len(parts) == 1 {
		return parts[0]
	}
	return p.node(Template, "", start, parts...)
}

func (p *parser) regex() *Node {
	start := p.start()
	p.advance(1)
	inClass := false
	for p.pos < len(p.src) && p.src[p.pos] != '\n' && (inClass || p.src[p.pos] != '/') {
		inClass = p.src[p.pos] == '[' || inClass && p.src[p.pos] != ']'
		p.skipCharacter()
	}
	p.advance(1)
	for isWordByte(p.at(p.pos)) {
		p.advance(1)
	}
	return p.node(Other, "", start)
}

func (p *parser) number() *Node {
	start := p.start()
	for isWordByte(p.at(p.pos)) || p.at(p.pos) == '.' {
		p.advance(1)
	}
	return p.node(Number, p.src[start:p.pos], start)
}

var simpleEscapes = map[byte]string{'n': "\n", 't': "\t", 'r': "\r", 'b': "\b", 'f': "\f", 'v': "\v", '0': "\x00", '\n': "", '\r': ""}

// Unescape decodes the backslash escapes of JavaScript and JSON.
func Unescape(written string) string {
	if !strings.Contains(written, `\`) {
		return written
	}
	var value strings.Builder
	for rest := strings.ReplaceAll(written, "\r\n", "\n"); rest != ""; {
		plain, escaped, _ := strings.Cut(rest, `\`)
		value.WriteString(plain)
		decoded, length := decodeEscape(escaped)
		value.WriteString(decoded)
		rest = escaped[length:]
	}
	return value.String()
}

// decodeEscape reads what follows a backslash.
func decodeEscape(s string) (decoded string, length int) {
	if s == "" {
		return "", 0
	}
	if simple, known := simpleEscapes[s[0]]; known {
		return simple, 1
	}
	r, length := codePoint(s)
	if length == 0 {
		return s[:1], 1
	}
	if utf16.IsSurrogate(r) && strings.HasPrefix(s[length:], `\u`) {
		low, more := codePoint(s[length+1:])
		return string(utf16.DecodeRune(r, low)), length + 1 + more
	}
	return string(r), length
}

// codePoint reads `xHH`, `uHHHH` or `u{H…}`. The length is 0 for anything else.
func codePoint(s string) (r rune, length int) {
	const longest = len("u{10FFFF}")
	var digits string
	switch end := strings.IndexByte(s[:min(len(s), longest)], '}'); {
	case strings.HasPrefix(s, "u{") && end > 0:
		digits, length = s[2:end], end+1
	case s[0] == 'u' && len(s) >= 5:
		digits, length = s[1:5], 5
	case s[0] == 'x' && len(s) >= 3:
		digits, length = s[1:3], 3
	}
	number, err := strconv.ParseUint(digits, 16, 21)
	if err != nil {
		return 0, 0
	}
	return rune(number), length
}
