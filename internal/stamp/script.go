package stamp

import "strings"

var (
	codeStops         = setOf("(){}<'\"`/$")
	singleQuotedStops = setOf("'\\\n")
	doubleQuotedStops = setOf("\"\\\n")
	templateStops     = setOf("`\\$")
	regexStops        = setOf("/\\[]\n")
	blockCommentStops = setOf("/@")
	lineCommentStops  = setOf("\n\r@\xE2")
)

// bracket is an open "(" or "{".
type bracket struct {
	at int
	// verbatim says that this bracket or an outer one holds the arguments of a
	// verbatim call. It is worked out only around elements, and then verbatimKnown is set.
	verbatim, verbatimKnown bool
}

// script reads a whole JavaScript or TypeScript file.
func (s *scanner) script() bool {
	if s.hasPrefix("#!") || s.hasPrefix(bom+"#!") {
		s.lineComment()
	}
	return s.code() && (s.pos == len(s.src) || s.fail(Malformed))
}

// code reads up to a "}" that it did not open, or to the end of the file.
func (s *scanner) code() bool {
	outer := len(s.brackets)
	for {
		stop := s.skipTo(&codeStops)
		if s.pos == len(s.src) {
			return len(s.brackets) == outer || s.failAt(Malformed, s.brackets[len(s.brackets)-1].at)
		}
		ok := true
		switch stop {
		case '(', '{':
			s.brackets = append(s.brackets, bracket{at: s.pos, verbatim: s.pos == s.typedCall})
			s.pos++
		case ')', '}':
			if len(s.brackets) == outer {
				return stop == '}' || s.fail(Malformed)
			}
			ok = s.closeBracket(stop)
		case '\'', '"':
			ok = s.stringInCode()
		case '`':
			ok = s.template()
		case '/':
			ok = s.slash()
		case '<':
			ok = s.lessThan()
		case '$':
			s.dollarName()
		}
		if !ok {
			return false
		}
	}
}

// braces reads code between "{" and "}".
func (s *scanner) braces() bool {
	s.pos++
	if !s.descend() || !s.code() {
		return false
	}
	s.depth--
	return s.expect('}')
}

func (s *scanner) closeBracket(closer byte) bool {
	top := len(s.brackets) - 1
	open := s.brackets[top].at
	if (s.src[open] == '(') != (closer == ')') {
		return s.fail(Malformed)
	}
	s.brackets, s.lastParen = s.brackets[:top], open
	s.pos++
	return true
}

// dollarName notes an identifier that the recorder's name could collide with.
func (s *scanner) dollarName() {
	start := s.pos
	s.skipTo(&notWord)
	if strings.HasPrefix(s.src[start:s.pos], recorderName) {
		s.nameTaken = true
	}
}

// stringInCode reads a string, and notes it if it names an imported module.
func (s *scanner) stringInCode() bool {
	start := s.pos
	if !s.quoted() {
		return false
	}
	if s.depth == 0 && len(s.brackets) <= 1 && s.namesModule(start) {
		s.modules = append(s.modules, span{start, s.pos})
	}
	return true
}

func (s *scanner) quoted() bool {
	quote, stops := s.peek(), &doubleQuotedStops
	if quote == '\'' {
		stops = &singleQuotedStops
	}
	for s.pos++; s.skipTo(stops) == '\\'; s.step(2) {
		if s.hasPrefix("\\\r\n") {
			s.pos++
		}
	}
	return s.expect(quote)
}

func (s *scanner) template() bool {
	start := s.pos
	for s.pos++; ; {
		switch s.skipTo(&templateStops) {
		case '`':
			s.pos++
			return true
		case '\\':
			s.step(2)
		case '$':
			s.pos++
			if s.peek() == '{' && !s.braces() {
				return false
			}
		default:
			return s.failAt(Malformed, start)
		}
	}
}

// slash reads a comment, a regular expression or a division sign.
func (s *scanner) slash() bool {
	if s.startsComment() {
		return s.comment()
	}
	switch s.expected(s.pos) {
	case operand:
		return s.regex()
	case either:
		if !s.rulesOut((*scanner).regex) {
			return false
		}
	}
	s.pos++
	return true
}

func (s *scanner) regex() bool {
	inClass := false
	for s.pos++; ; s.step(1) {
		switch s.skipTo(&regexStops) {
		case '\\':
			s.pos++
		case '[':
			inClass = true
		case ']':
			inClass = false
		case '/':
			if !inClass {
				s.pos++
				s.literalEnd = s.pos
				return true
			}
		default:
			return s.fail(Malformed)
		}
	}
}

func (s *scanner) startsComment() bool {
	next := s.at(s.pos + 1)
	return s.peek() == '/' && (next == '/' || next == '*')
}

func (s *scanner) comment() bool {
	if s.at(s.pos+1) == '*' {
		return s.blockComment()
	}
	s.lineComment()
	return true
}

func (s *scanner) blockComment() bool {
	start := s.pos
	for s.pos += 2; ; s.pos++ {
		switch s.skipTo(&blockCommentStops) {
		case '@':
			s.noteMention()
		case '/':
			if s.src[s.pos-1] == '*' && s.pos > start+2 {
				s.pos++
				s.comments = append(s.comments, span{start, s.pos})
				return true
			}
		default:
			return s.failAt(Malformed, start)
		}
	}
}

func (s *scanner) lineComment() {
	start := s.pos
	for ; ; s.pos++ {
		stop := s.skipTo(&lineCommentStops)
		if stop == '@' {
			s.noteMention()
		} else if stop != 0xE2 || s.hasPrefix("\u2028") || s.hasPrefix("\u2029") {
			break
		}
	}
	s.comments = append(s.comments, span{start, s.pos})
}

func (s *scanner) noteMention() {
	if s.hasPrefix("@jsx") {
		s.mentions = append(s.mentions, s.pos)
	}
}

// trivia skips white space and comments.
func (s *scanner) trivia() bool {
	for {
		next := s.peek()
		if space.has(next) {
			next = s.skipTo(&notSpace)
		}
		switch {
		case next >= 0x80:
			size, isSpace := wideRune(s.src[s.pos:])
			if !isSpace {
				return true
			}
			s.pos += size
		case !s.startsComment():
			return true
		case !s.comment():
			return false
		}
	}
}
