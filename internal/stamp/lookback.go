package stamp

import "strings"

// expectation is what the grammar allows at a position. Where it is an operand,
// "/" opens a regular expression and "<" an element.
type expectation int

const (
	operand expectation = iota
	operator
	// either is for the places where only a parser could tell.
	either
)

// expected judges a position by the token before it.
func (s *scanner) expected(pos int) expectation {
	end := s.tokenEnd(pos)
	// "!", "++" and "--" change nothing: after a value they are postfix, elsewhere prefix.
	for start := s.unaryStart(end); start < end; start = s.unaryStart(end) {
		end = s.tokenEnd(start)
		if s.breaksLine(end, start) {
			return operand
		}
	}
	after := s.expectedAfter(end)
	if after == operator && !s.inParentheses() && s.breaksLine(end, pos) {
		// The value may have been a type or a declared name, which ends its statement.
		return either
	}
	return after
}

// inParentheses reports a position where no statement can start.
func (s *scanner) inParentheses() bool {
	return len(s.brackets) > 0 && s.src[s.brackets[len(s.brackets)-1].at] == '('
}

// unaryStart returns the start of the "!", "++" or "--" that ends at end, or else end.
func (s *scanner) unaryStart(end int) int {
	last := s.at(end - 1)
	if last == '!' {
		return end - 1
	}
	start := end
	for (last == '+' || last == '-') && s.at(start-1) == last {
		start--
	}
	if (end-start)%2 == 1 {
		return end
	}
	return start
}

func (s *scanner) expectedAfter(end int) expectation {
	if end == 0 {
		return operand
	}
	if end == s.literalEnd {
		return operator
	}
	switch last := s.src[end-1]; last {
	case '\'', '"', '`', ']':
		return operator
	case ')':
		if s.opensCondition(s.lastParen) {
			return operand
		}
		return operator
	case '}':
		// A block or an object.
		return either
	case '>':
		if s.at(end-2) == '=' {
			return operand
		}
		// A comparison or the end of type arguments.
		return either
	case '.':
		if s.endsSpread(end) {
			return operand
		}
		return operator
	default:
		if word.has(last) || last >= 0x80 {
			return expectedAfterWord(s.keyword(end))
		}
		return operand
	}
}

func expectedAfterWord(keyword string) expectation {
	switch keyword {
	case "return", "default", "case", "else", "do", "throw", "new", "delete", "typeof", "in", "instanceof",
		"extends", "await", "yield":
		return operand
	case "of", "void":
		return either
	}
	return operator
}

// opensCondition reports whether a statement follows the parentheses that open at paren.
func (s *scanner) opensCondition(paren int) bool {
	end := s.tokenEnd(paren)
	keyword := s.keyword(end)
	if keyword == "await" {
		return s.keyword(s.tokenEnd(end-len(keyword))) == "for"
	}
	return keyword == "if" || keyword == "for" || keyword == "while" || keyword == "with"
}

// keyword returns the word that ends at end, or "" if it names a member.
func (s *scanner) keyword(end int) string {
	name := s.wordEndingAt(end)
	before := s.tokenEnd(end - len(name))
	if last := s.at(before - 1); last == '#' || last == '.' && !s.endsSpread(before) {
		return ""
	}
	return name
}

func (s *scanner) endsSpread(end int) bool { return strings.HasSuffix(s.src[:end], "...") }

func (s *scanner) wordBefore(pos int) string { return s.wordEndingAt(s.tokenEnd(pos)) }

func (s *scanner) wordEndingAt(end int) string {
	start := end
	for {
		for word.has(s.at(start - 1)) {
			start--
		}
		if s.at(start-1) < 0x80 {
			return s.src[start:end]
		}
		size, isSpace := lastWideRune(s.src[:start])
		if isSpace {
			return s.src[start:end]
		}
		start -= size
	}
}

// tokenEnd goes back from pos over white space and comments.
func (s *scanner) tokenEnd(pos int) int {
	earlier := s.commentsBefore(pos)
	for {
		floor := 0
		if len(earlier) > 0 {
			floor = earlier[len(earlier)-1].end
		}
		pos = s.spaceStart(floor, pos)
		if pos > floor || len(earlier) == 0 {
			return pos
		}
		pos, earlier = earlier[len(earlier)-1].start, earlier[:len(earlier)-1]
	}
}

// spaceStart goes back from pos over white space, down to floor at most.
func (s *scanner) spaceStart(floor, pos int) int {
	for pos > floor {
		last := s.src[pos-1]
		size, isSpace := 1, space.has(last)
		if last >= 0x80 {
			size, isSpace = lastWideRune(s.src[:pos])
		}
		if !isSpace {
			break
		}
		pos -= size
	}
	return pos
}

func (s *scanner) commentsBefore(pos int) []span {
	low, high := 0, len(s.comments)
	if high == 0 || s.comments[high-1].end <= pos {
		return s.comments
	}
	for low < high {
		if middle := (low + high) / 2; s.comments[middle].end <= pos {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return s.comments[:low]
}

func (s *scanner) breaksLine(from, to int) bool {
	for _, r := range s.src[from:to] {
		if r == '\n' || r == '\r' || r == 0x2028 || r == 0x2029 {
			return true
		}
	}
	return false
}
