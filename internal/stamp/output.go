package stamp

import (
	"strings"
	"unicode/utf8"
)

// output collects insertions, which must come in the order of their positions.
type output struct {
	cursor
	// path is escaped for the syntax that it is written in.
	path      string
	pathExtra int
	// quotable says that path can stand between an attribute's quotes. Those of JSX have no escapes.
	quotable bool
	project  string

	insertions []Insertion
	text       []byte
}

var unusualInPath = allBut(wordBytes + "/.-@ ()[]")

func (o *output) reset(src, path string, syntax syntax) {
	*o = output{cursor: newCursor(src), path: path, quotable: true, insertions: o.insertions[:0], text: o.text[:0]}
	if unusualInPath.next(path, 0) == len(path) {
		return
	}
	if syntax == html || syntax == vue {
		o.path = escape(path, "&#x", ";")
	} else {
		o.path = escape(path, `\u`, "")
		o.quotable = o.path == path
	}
	o.pathExtra = extraBytes(o.path)
}

// escape writes as four hexadecimal digits, between prefix and suffix, whatever could
// end a string or a line, or start an escape, an entity or a template engine's code.
func escape(text, prefix, suffix string) string {
	const digits = "0123456789abcdef"
	var escaped []byte
	for _, r := range text {
		if r < ' ' || strings.ContainsRune("\"\\&<{\u2028\u2029", r) {
			escaped = append(escaped, prefix...)
			escaped = append(escaped, digits[r>>12], digits[r>>8&15], digits[r>>4&15], digits[r&15])
			escaped = append(escaped, suffix...)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	return string(escaped)
}

// insert adds ASCII text at pos.
func (o *output) insert(pos int, parts ...string) {
	start := len(o.text)
	for _, part := range parts {
		o.text = append(o.text, part...)
	}
	o.commit(pos, len(o.text)-start)
}

func (o *output) commit(pos, units int) {
	o.moveTo(pos)
	o.insertions = append(o.insertions, Insertion{int32(o.offset), int32(units)})
}

// writePlace writes "path:line:column" between two ASCII texts, and returns the units written.
func (o *output) writePlace(before string, at place, after string) int {
	text := append(append(o.text, before...), o.path...)
	text = appendNumber(append(text, ':'), at.line)
	text = appendNumber(append(text, ':'), at.column)
	text = append(text, after...)
	units := len(text) - len(o.text) - o.pathExtra
	o.text = text
	return units
}

// attribute stamps a DOM tag.
func (o *output) attribute(e *element) {
	before, after := " "+Attribute+`="`, `"`
	if !o.quotable {
		before, after = " "+Attribute+`={"`, `"}`
	}
	units := o.writePlace(before, o.placeOf(e.start), after)
	units += o.writeProject(" "+ProjectAttribute+`="`, `"`)
	o.commit(e.attributesAt, units)
}

// writeProject writes the project, if there is one, between two ASCII texts, and returns the units written.
func (o *output) writeProject(before, after string) int {
	if o.project == "" {
		return 0
	}
	o.text = append(append(append(o.text, before...), o.project...), after...)
	return len(before) + len(o.project) + len(after)
}

// openWrapper starts a call round the element at start, and returns the element's place.
func (o *output) openWrapper(start int, recorder string, bare bool) place {
	// The space keeps the name apart from the keyword in `return<A/>`.
	before := " "
	if bare {
		before = "{"
	}
	o.insert(start, before, recorder, "(")
	return o.placeOf(start)
}

func (o *output) closeWrapper(end int, at place, tag string, bare bool) {
	after := `")`
	if bare {
		after = `")}`
	}
	const opening = `,"`
	o.text = append(o.text, opening...)
	// No path holds two slashes together.
	units := len(opening) + o.writeProject("", "//")
	units += o.writePlace("", at, " ")
	o.text = append(append(o.text, tag...), after...)
	o.commit(end, units+len(tag)-extraBytes(tag)+len(after))
}

func appendNumber(text []byte, n int) []byte {
	var digits [20]byte
	first := len(digits)
	for ; n > 0; n /= 10 {
		first--
		digits[first] = byte('0' + n%10)
	}
	return append(text, digits[first:]...)
}
