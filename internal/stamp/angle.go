package stamp

// This file tells apart the things that "<" can open.

var (
	typeListStops  = setOf("<>'\"`/")
	signatureStops = setOf("(){}>'\"`/")
)

// lessThan reads an element, or steps over a "<" that opens none.
func (s *scanner) lessThan() bool {
	if s.hasPrefix("<!--") {
		return s.fail(Ambiguous)
	}
	switch s.expected(s.pos) {
	case operand:
		return s.elementOrSignature()
	case either:
		if !s.rulesOut((*scanner).elementInCode) {
			return false
		}
	}
	return s.comparisonOrTypeArguments()
}

func (s *scanner) comparisonOrTypeArguments() bool {
	if isVerbatimCall(s.wordBefore(s.pos)) {
		if _, ok := s.try((*scanner).noteTypedCall); !ok {
			return false
		}
	}
	s.pos++
	switch {
	case s.peek() == '<':
		s.pos++
	case s.peek() == '/' && !s.startsComment():
		// A closing tag: what was read as code must have been an element's text.
		return s.fail(Malformed)
	}
	return true
}

func (s *scanner) noteTypedCall() bool {
	if !s.signatureStart() {
		return false
	}
	s.typedCall = s.pos - 1
	return true
}

// elementOrSignature reads what opens with "<" where an operand is due: an
// element, or the type parameters of `<T>(x: T) => T`.
func (s *scanner) elementOrSignature() bool {
	start := s.checkpoint()
	if s.elementInCode() {
		return s.isNoSignature(s.elements[start.elements])
	}
	faultAt := s.causeAt
	if !s.rewind(start) {
		return false
	}
	if fits, ok := s.try((*scanner).signatureStart); !ok || !fits {
		return ok && s.failAt(Malformed, faultAt)
	}
	s.pos++
	return true
}

// signatureStart reads `<T>(`.
func (s *scanner) signatureStart() bool { return s.typeList() && s.trivia() && s.expect('(') }

// isNoSignature checks an element that has just been read, because
// `<b>(x: "</b>") => void` starts with one too.
func (s *scanner) isNoSignature(e element) bool {
	if e.textAt == 0 || e.name.start == e.name.end {
		return true
	}
	s.pos = e.textAt
	ok := s.rulesOut(func(s *scanner) bool { return s.trivia() && s.peek() == '(' && s.signatureUpTo(e.end) })
	s.pos = e.end
	return ok
}

// signatureUpTo reads parameters and types from "(" to end. Types have no "/",
// so this fails at any closing tag that no string or comment hides.
func (s *scanner) signatureUpTo(end int) bool {
	for open := 0; open > 0 || s.pos < end; s.pos++ {
		switch stop := s.skipLiteralsTo(&signatureStops); {
		case stop == '(' || stop == '{':
			open++
		case (stop == ')' || stop == '}') && open > 0:
			open--
		case stop == '}' || stop == '>' && s.src[s.pos-1] == '=' && open == 0:
			return true
		case stop != '>':
			return s.failUnlessFailed()
		}
	}
	return true
}

// typeList reads type arguments or type parameters, from "<" to its ">".
func (s *scanner) typeList() bool {
	for open := 0; ; s.pos++ {
		switch stop := s.skipLiteralsTo(&typeListStops); {
		case stop == '<':
			open++
		case stop != '>':
			return s.failUnlessFailed()
		case s.src[s.pos-1] != '=':
			open--
			if open == 0 {
				s.pos++
				return true
			}
		}
	}
}

// skipLiteralsTo is skipTo over strings, templates and comments. It returns 0 if one is broken.
func (s *scanner) skipLiteralsTo(stops *byteSet) byte {
	for ok := true; ok; {
		switch stop := s.skipTo(stops); {
		case stop == '\'' || stop == '"':
			ok = s.quoted()
		case stop == '`':
			ok = s.template()
		case s.startsComment():
			ok = s.comment()
		default:
			return stop
		}
	}
	return 0
}

func (s *scanner) failUnlessFailed() bool { return s.cause == None && s.fail(Malformed) }
