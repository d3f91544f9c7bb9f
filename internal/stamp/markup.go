package stamp

import "strings"

// This file reads the tags of HTML pages, Vue templates and Astro components.
// It follows HTML's tokenizer, and matches tags up only where it has to.

var (
	markupStops  = setOf("<{")
	lessThanStop = setOf("<")
	greaterThan  = setOf(">")
)

func markTags(s *scanner, out *output) {
	for i := range s.elements {
		if e := &s.elements[i]; !e.verbatim {
			out.attribute(e)
		}
	}
}

// markup reads text and tags to the end of the file.
func (s *scanner) markup() bool {
	for s.pos < len(s.src) {
		if _, _, ok := s.nextTag(); !ok {
			return false
		}
	}
	return true
}

// contentOf reads up to and including the tag that closes the one just read.
func (s *scanner) contentOf(name string) bool {
	start := s.pos
	if !s.descend() {
		return false
	}
	for open := 1; open > 0; {
		if s.pos == len(s.src) {
			return s.failAt(Malformed, start)
		}
		met, change, ok := s.nextTag()
		if !ok {
			return false
		}
		if met == name {
			open += change
		}
	}
	s.depth--
	return true
}

// nextTag reads some text and what ends it. change is 1 if that leaves an
// element of this name open, and -1 if it closes one.
func (s *scanner) nextTag() (name string, change int, ok bool) {
	switch stop, next := s.skipTo(&markupStops), s.at(s.pos+1); {
	case stop == 0:
	case stop == '{':
		return "", 0, s.expressionInText()
	case next == '/':
		s.pos += len("</")
		return s.markupName(), -1, s.skipPast(">")
	case next == '!' || next == '?':
		return "", 0, s.declaration()
	case s.startsTagName(next):
		return s.markupElement()
	case next == '%':
		return "", 0, s.serverSide("%>")
	default:
		s.pos++
	}
	return "", 0, true
}

func (s *scanner) startsTagName(b byte) bool {
	return isLower(b|0x20) || s.syntax == astro && (b == '>' || b == '_' || b == '$' || b >= 0x80)
}

func (s *scanner) skipPast(end string) bool {
	length := strings.Index(s.src[s.pos:], end)
	if length < 0 {
		return s.fail(Malformed)
	}
	s.pos += length + len(end)
	return true
}

// expressionInText reads what starts with "{" between tags.
func (s *scanner) expressionInText() bool {
	switch next := s.at(s.pos + 1); {
	case s.plain:
	case s.syntax == astro:
		return s.braces()
	case s.syntax == vue && next == '{':
		return s.skipPast("}}")
	case s.syntax == html && next == '{':
		return s.serverSide("}}")
	case s.syntax == html && next == '%':
		return s.serverSide("%}")
	}
	s.pos++
	return true
}

// serverSide steps into what may be code for a template engine that runs after
// us. A browser would read on as usual, and so do we, but stamp nothing in it.
func (s *scanner) serverSide(end string) bool {
	s.pos++
	if s.syntax != html || s.pos < s.quietUntil {
		return true
	}
	length := strings.Index(s.src[s.pos:], end)
	if length < 0 {
		return s.chargeRereading(len(s.src) - s.pos)
	}
	s.quietUntil = s.pos + length
	return true
}

// declaration reads a comment, a doctype or the like.
func (s *scanner) declaration() bool {
	switch {
	case s.hasPrefix("<!--"):
		return s.markupComment()
	case s.hasPrefix("<![CDATA["):
		return s.skipPast("]]>")
	}
	return s.skipPast(">")
}

func (s *scanner) markupComment() bool {
	start := s.pos
	for s.skipTo(&greaterThan) != 0 {
		s.pos++
		text := s.src[start+len("<!") : s.pos]
		if strings.HasSuffix(text, "-->") || s.syntax == html && strings.HasSuffix(text[2:], "--!>") {
			return true
		}
	}
	return s.failAt(Malformed, start)
}

// markupElement reads an opening tag, and the content too if that is read in a way of its own.
func (s *scanner) markupElement() (name string, change int, ok bool) {
	var t tag
	switch {
	case !s.openingTag(&t):
		return "", 0, false
	case s.isComplete(&t):
		return t.name, 0, true
	case t.name == "plaintext" && s.syntax == html:
		// Nothing closes it.
		s.pos = len(s.src)
	case t.raw || hasRawText(t.name):
		return t.name, 0, s.rawText(t.name)
	case t.plain && !s.plain:
		return t.name, 0, s.contentWith(&s.plain, t.name)
	case t.name == "svg" && s.syntax == html && !s.inSVG:
		return t.name, 0, s.contentWith(&s.inSVG, t.name)
	}
	return t.name, 1, true
}

// contentWith is contentOf with a mode turned on.
func (s *scanner) contentWith(mode *bool, name string) bool {
	*mode = true
	ok := s.contentOf(name)
	*mode = false
	return ok
}

// isComplete reports whether no content follows the tag.
func (s *scanner) isComplete(t *tag) bool {
	// A browser heeds the slash of <title/> only in an SVG.
	return t.selfClosing && (s.syntax != html || s.inSVG || t.name == "svg") || IsVoid(t.name)
}

// rawText reads up to and including the first closing tag of this name.
func (s *scanner) rawText(name string) bool {
	start, commented := s.pos, false
	for ; s.skipTo(&lessThanStop) != 0; s.pos++ {
		switch {
		case s.at(s.pos+1) == '/' && s.namedAt(s.pos+2, name):
			return s.skipPast(">")
		case s.syntax != html || name != "script":
		case s.hasPrefix("<!--"):
			commented = true
		case commented && s.namedAt(s.pos+1, name):
			// After `<!-- <script>`, a browser may pass over the next </script>.
			return s.fail(Ambiguous)
		}
	}
	return s.failAt(Malformed, start)
}

func (s *scanner) namedAt(pos int, name string) bool {
	for i := range len(name) {
		if lowered(s.at(pos+i)) != lowered(name[i]) {
			return false
		}
	}
	return tagNameEnd.has(s.at(pos + len(name)))
}
