package stamp

import "strings"

// This file holds what surrounds the markup in Vue and Astro files.

// vueFile reads the blocks of a single-file component. Only an HTML template holds tags.
func (s *scanner) vueFile() bool {
	for ok := true; ok; {
		switch stop, next := s.skipTo(&lessThanStop), s.at(s.pos+1); {
		case stop == 0:
			return true
		case next == '!':
			ok = s.declaration()
		case s.startsTagName(next):
			ok = s.vueBlock()
		default:
			s.pos++
		}
	}
	return false
}

func (s *scanner) vueBlock() bool {
	var block tag
	if !s.openingTag(&block) {
		return false
	}
	// A custom block may be named like an element.
	s.elements = s.elements[:len(s.elements)-1]
	switch {
	case block.selfClosing:
		return true
	case block.name == "template" && (block.lang == "" || block.lang == "html"):
		return s.contentOf(block.name)
	}
	return s.rawText(block.name)
}

const fence = "---"

// astroFile reads a component. A fence opens its frontmatter if only text and comments precede it.
func (s *scanner) astroFile() bool {
	for {
		start := s.pos
		s.skipTo(&markupStops)
		if at := strings.Index(s.src[start:s.pos], fence); at >= 0 {
			s.pos = start + at + len(fence)
			return s.frontmatter() && s.markup()
		}
		if !s.hasPrefix("<!--") {
			return s.markup()
		}
		if !s.markupComment() {
			return false
		}
	}
}

// frontmatter reads up to the first fence at the start of a line that is not
// inside a comment, a template or brackets.
func (s *scanner) frontmatter() bool {
	file, start := s.src, s.pos
	for end := start; ; end += len(fence) {
		length := strings.Index(file[end:], fence)
		if length < 0 {
			return s.failAt(Malformed, start)
		}
		end += length
		if !s.breaksLine(s.spaceStart(start, end), end) {
			continue
		}
		s.src, s.syntax = file[:end], script
		fits, ok := s.try((*scanner).script)
		s.src, s.syntax = file, astro
		if !ok || fits {
			s.pos = end + len(fence)
			return ok
		}
	}
}

// astroElements reads an element in an expression. Astro lets others follow it with no fragment round them.
func (s *scanner) astroElements() bool {
	if !s.startsTagName(s.at(s.pos + 1)) {
		return s.fail(Malformed)
	}
	for {
		name, change, ok := s.nextTag()
		if !ok || change > 0 && !s.contentOf(name) {
			return false
		}
		s.literalEnd = s.pos
		if !s.trivia() {
			return false
		}
		if s.peek() != '<' || !s.startsTagName(s.at(s.pos+1)) && !s.hasPrefix("<!--") {
			return true
		}
	}
}
