package stamp

import "strings"

// This file reads one opening tag of markup.

var (
	tagNameEnd   = setOf(spaces + "/>")
	typedNameEnd = setOf(spaces + "/><")
	attributeEnd = setOf(spaces + "/>=")
	unquotedEnd  = setOf(spaces + ">")
)

// tag is an opening tag, with the attributes that change how it is read.
type tag struct {
	name        string
	selfClosing bool
	// raw content is text; plain content has tags but no expressions.
	raw, plain bool
	// foreign says that the framework makes a component of it, whatever its name.
	foreign bool
	stamped bool
	lang    string
}

// openingTag reads a tag, and lists it if it is to be stamped.
func (s *scanner) openingTag(t *tag) bool {
	start, index := s.pos, len(s.elements)
	s.pos++
	t.name = s.markupName()
	// HTML inside an SVG brings back HTML's rules.
	s.inSVG = s.inSVG && kindOf(t.name) != htmlTag && t.name != "foreignobject" && t.name != "desc"
	t.plain = s.syntax == astro && t.name == "math"
	// Its place in the list is taken now, since attributes may hold elements.
	s.elements = append(s.elements, element{span: span{start: start}, attributesAt: s.pos})
	if !s.markupAttributes(t) {
		return false
	}
	s.elements[index].verbatim = t.stamped || t.foreign || start < s.quietUntil || !s.makesDOM(t.name)
	return true
}

func (s *scanner) markupName() string {
	start, stops := s.pos, &tagNameEnd
	if s.syntax == astro {
		stops = &typedNameEnd
	}
	s.skipTo(stops)
	if s.syntax == html {
		return lowerASCII(s.src[start:s.pos])
	}
	return s.src[start:s.pos]
}

func (s *scanner) makesDOM(name string) bool {
	kind := kindOf(name)
	switch {
	case notJSXName.next(name, 0) < len(name):
		return false
	case s.syntax == html:
		return kind != unseenTag
	case s.syntax == vue:
		// Vue looks for a component under any name that is not on its own list.
		return (kind == htmlTag || kind == svgTag) && !isUnknownToVue(name)
	}
	return kind != unseenTag && kind != unknownTag
}

// markupAttributes reads up to and including the ">" of an opening tag.
func (s *scanner) markupAttributes(t *tag) bool {
	start := s.pos
	for ok := true; ok; {
		switch next := s.skipTo(&notSpace); {
		case s.pos == len(s.src):
			return s.failAt(Malformed, start)
		case next == '>':
			s.pos++
			return true
		case s.syntax == astro && next == '{':
			ok = s.braces()
		case s.syntax == astro && next == '<':
			t.foreign, ok = true, s.typeList()
		case s.syntax == astro && s.startsComment():
			ok = s.comment()
		case next == '/':
			s.pos++
			t.selfClosing = s.peek() == '>'
		default:
			ok = s.markupAttribute(t)
		}
	}
	return false
}

func (s *scanner) markupAttribute(t *tag) bool {
	start := s.pos
	s.pos++
	s.skipTo(&attributeEnd)
	name, value := s.src[start:s.pos], ""
	if s.skipTo(&notSpace) == '=' {
		s.pos++
		s.skipTo(&notSpace)
		valueAt := s.pos
		if !s.markupValue() {
			return false
		}
		value = s.src[valueAt:s.pos]
	}
	s.noteAttribute(t, name, value)
	return true
}

func (s *scanner) markupValue() bool {
	switch first := s.peek(); {
	case first == '"' || first == '\'':
		return s.quotedValue()
	case s.syntax == astro && first == '{':
		return s.braces()
	case s.syntax == astro && first == '`':
		return s.template()
	case s.syntax == astro && first == '<':
		return s.fail(Ambiguous)
	}
	s.skipTo(&unquotedEnd)
	return true
}

func (s *scanner) noteAttribute(t *tag, name, value string) {
	switch name {
	case Attribute:
		t.stamped = true
	case "lang":
		t.lang = strings.Trim(value, `"'`)
	case "is":
		t.foreign = s.syntax == vue && strings.Contains(value, "vue:")
	case "v-pre":
		t.plain = t.plain || s.syntax == vue
	case "is:raw":
		t.raw = s.syntax == astro
	}
}
