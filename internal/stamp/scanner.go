package stamp

import "strings"

// maxDepth bounds recursion, which in WebAssembly uses the host's small stack.
const maxDepth = 400

type span struct{ start, end int }

// scanner walks one file. Its methods start at a construct's first byte, stop
// after its last, and return false once they have recorded a cause.
type scanner struct {
	src    string
	syntax syntax
	pos    int

	cause   Cause
	causeAt int
	depth   int
	// budget is how many more bytes may be read twice. It keeps the time linear.
	budget int

	brackets []bracket
	// lastParen is the "(" that the latest ")" closed.
	lastParen int
	// literalEnd is the end of the latest element or regular expression.
	literalEnd int
	// typedCall is the "(" that follows the latest `useState<T>` or its like.
	typedCall int

	// plain says that braces in markup are text.
	plain bool
	inSVG bool
	// quietUntil is the end of the latest code for a template engine in an HTML page.
	quietUntil int

	elements []element
	comments []span
	// mentions are the positions of "@jsx" in comments.
	mentions []int
	// modules are the quoted names of the modules that the file imports.
	modules []span
	// nameTaken says that an identifier starts like recorderName.
	nameTaken bool
}

func (s *scanner) reset(src string, syntax syntax) {
	*s = scanner{
		src: src, syntax: syntax, budget: 4*len(src) + 1<<16, typedCall: -1,
		brackets: s.brackets[:0], elements: s.elements[:0], comments: s.comments[:0],
		mentions: s.mentions[:0], modules: s.modules[:0],
	}
}

// at returns the byte at pos, or 0 outside the file.
func (s *scanner) at(pos int) byte {
	if uint(pos) < uint(len(s.src)) {
		return s.src[pos]
	}
	return 0
}

func (s *scanner) peek() byte { return s.at(s.pos) }

func (s *scanner) hasPrefix(text string) bool { return strings.HasPrefix(s.src[s.pos:], text) }

func (s *scanner) text(of span) string { return s.src[of.start:of.end] }

// skipTo moves to the next member of stops and returns it, or 0 at the end of the file.
func (s *scanner) skipTo(stops *byteSet) (stop byte) {
	s.pos, stop = stops.find(s.src, s.pos)
	return stop
}

// step moves n bytes on, but never past the end.
func (s *scanner) step(n int) { s.pos = min(s.pos+n, len(s.src)) }

func (s *scanner) expect(b byte) bool {
	if s.peek() != b {
		return s.fail(Malformed)
	}
	s.pos++
	return true
}

func (s *scanner) fail(cause Cause) bool { return s.failAt(cause, s.pos) }

func (s *scanner) failAt(cause Cause, pos int) bool {
	s.cause, s.causeAt = cause, pos
	return false
}

// descend must be paired with s.depth-- on the way out, unless the scan fails.
func (s *scanner) descend() bool {
	s.depth++
	return s.depth <= maxDepth || s.fail(TooIntricate)
}

// chargeRereading charges the budget for bytes that will be read again.
func (s *scanner) chargeRereading(bytes int) bool {
	s.budget -= bytes
	return s.budget >= 0 || s.fail(TooIntricate)
}

// checkpoint is what rewind needs to take back a trial reading.
type checkpoint struct {
	pos, depth, literalEnd, lastParen               int
	brackets, elements, comments, mentions, modules int
}

func (s *scanner) checkpoint() checkpoint {
	return checkpoint{
		s.pos, s.depth, s.literalEnd, s.lastParen,
		len(s.brackets), len(s.elements), len(s.comments), len(s.mentions), len(s.modules),
	}
}

// rewind takes back a trial. Malformed text only disproves the reading that was
// tried; any other cause stands.
func (s *scanner) rewind(to checkpoint) bool {
	if s.cause != None && s.cause != Malformed {
		return false
	}
	read := s.pos - to.pos
	s.cause = None
	s.pos, s.depth, s.literalEnd, s.lastParen = to.pos, to.depth, to.literalEnd, to.lastParen
	s.brackets, s.elements, s.comments = s.brackets[:to.brackets], s.elements[:to.elements], s.comments[:to.comments]
	s.mentions, s.modules = s.mentions[:to.mentions], s.modules[:to.modules]
	return s.chargeRereading(read)
}

// try reports whether read succeeds from here, and takes the reading back.
// ok is false if the whole scan must stop.
func (s *scanner) try(read func(*scanner) bool) (fits, ok bool) {
	start := s.checkpoint()
	fits = read(s)
	return fits, s.rewind(start)
}

// rulesOut refuses the file if a rival reading fits from here.
func (s *scanner) rulesOut(rival func(*scanner) bool) bool {
	fits, ok := s.try(rival)
	return ok && (!fits || s.fail(Ambiguous))
}
