package stamp

var (
	jsxTextStops = setOf("<>{}")
	notJSXName   = allBut(wordBytes + "-:.")
	singleQuote  = setOf("'")
	doubleQuote  = setOf(`"`)
)

// element is a JSX element or fragment, or an opening tag in markup, of which
// only start, attributesAt and verbatim are set. Elements are listed as they open.
type element struct {
	span
	name span
	// attributesAt is just after the name and its type arguments.
	attributesAt int
	// textAt is just after the opening tag, or 0 if that closes itself.
	textAt int
	// bare says that it is a child or an attribute value, with no braces round it.
	bare bool
	// verbatim says that it must stay as written, as in the arguments of a verbatim call.
	verbatim bool
	// stamped says that the author gave it the Attribute.
	stamped    bool
	hasI18nKey bool
}

func (s *scanner) elementInCode() bool {
	if s.syntax == astro {
		return s.astroElements()
	}
	verbatim, first := s.inVerbatimCall(), len(s.elements)
	if !s.element(false) {
		return false
	}
	s.elements[first].verbatim = verbatim
	s.literalEnd = s.pos
	return true
}

// inVerbatimCall looks at each open bracket once, however many elements it holds.
func (s *scanner) inVerbatimCall() bool {
	first := len(s.brackets)
	for first > 0 && !s.brackets[first-1].verbatimKnown {
		first--
	}
	verbatim := first > 0 && s.brackets[first-1].verbatim
	for i := first; i < len(s.brackets); i++ {
		open := &s.brackets[i]
		verbatim = verbatim || open.verbatim || s.src[open.at] == '(' && isVerbatimCall(s.wordBefore(open.at))
		open.verbatim, open.verbatimKnown = verbatim, true
	}
	return verbatim
}

func (s *scanner) element(bare bool) bool {
	index := len(s.elements)
	s.elements = append(s.elements, element{span: span{start: s.pos}, bare: bare})
	if !s.descend() || !s.tagName(index) || !s.attributes(index) {
		return false
	}
	var ok bool
	if s.peek() == '/' {
		s.pos++
		ok = s.trivia() && s.expect('>')
	} else {
		s.pos++
		s.elements[index].textAt = s.pos
		ok = s.children() && s.closingTag(s.text(s.elements[index].name))
	}
	s.elements[index].end = s.pos
	s.depth--
	return ok
}

// tagName reads "<", the name and any type arguments. A fragment has no name.
func (s *scanner) tagName(index int) bool {
	s.pos++
	if !s.trivia() {
		return false
	}
	name := s.jsxName()
	attributesAt := s.pos
	if last := s.src[s.pos-1]; last == '.' || last == ':' || name.start == name.end && s.peek() != '>' {
		return s.fail(Malformed)
	}
	if !s.trivia() {
		return false
	}
	if s.peek() == '<' {
		if !s.typeList() {
			return false
		}
		attributesAt = s.pos
	}
	s.elements[index].name, s.elements[index].attributesAt = name, attributesAt
	return true
}

// jsxName reads a name with its dashes, dots and colons. It may be empty.
func (s *scanner) jsxName() span {
	start := s.pos
	if first := s.peek(); '-' <= first && first <= ':' {
		// A digit or a separator, which no name starts with.
		return span{start, start}
	}
	for s.skipTo(&notJSXName) >= 0x80 {
		size, isSpace := wideRune(s.src[s.pos:])
		if isSpace {
			break
		}
		s.pos += size
	}
	return span{start, s.pos}
}

// attributes reads up to the ">" or "/" that ends an opening tag.
func (s *scanner) attributes(index int) bool {
	for s.trivia() {
		switch s.peek() {
		case '>', '/':
			return true
		case '{':
			if !s.braces() {
				return false
			}
		default:
			if !s.attribute(index) {
				return false
			}
		}
	}
	return false
}

func (s *scanner) attribute(index int) bool {
	switch s.text(s.jsxName()) {
	case "":
		return s.fail(Malformed)
	case Attribute:
		s.elements[index].stamped = true
	case "i18nKey":
		s.elements[index].hasI18nKey = true
	}
	if s.peek() != '=' && !s.trivia() {
		return false
	}
	if s.peek() != '=' {
		return true
	}
	s.pos++
	return s.trivia() && s.attributeValue()
}

func (s *scanner) attributeValue() bool {
	switch s.peek() {
	case '"', '\'':
		return s.quotedValue()
	case '{':
		return s.braces()
	case '<':
		return s.element(true)
	}
	return s.fail(Malformed)
}

// quotedValue reads an attribute's string, which has no escapes and may span lines.
func (s *scanner) quotedValue() bool {
	start, quote, stops := s.pos, s.peek(), &doubleQuote
	if quote == '\'' {
		stops = &singleQuote
	}
	s.pos++
	if s.skipTo(stops) != quote {
		return s.failAt(Malformed, start)
	}
	s.pos++
	return true
}

// children reads up to and including the "</" of the closing tag.
func (s *scanner) children() bool {
	for {
		switch s.skipTo(&jsxTextStops) {
		case '{':
			if !s.braces() {
				return false
			}
		case '<':
			if s.closingTagStart() {
				return true
			}
			if !s.element(true) {
				return false
			}
		default:
			return s.fail(Malformed)
		}
	}
}

// closingTagStart reads "</" if that is what follows.
func (s *scanner) closingTagStart() bool {
	start := s.pos
	s.pos++
	if s.skipTo(&notSpace) == '/' && !s.startsComment() {
		s.pos++
		return true
	}
	s.pos = start
	return false
}

func (s *scanner) closingTag(name string) bool {
	if !s.trivia() {
		return false
	}
	if s.text(s.jsxName()) != name {
		return s.fail(Malformed)
	}
	return s.trivia() && s.expect('>')
}
