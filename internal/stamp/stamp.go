// Package stamp finds the tags in a source file and says what to insert so that
// each one can be traced from the page back to its line and column.
//
// It builds no syntax tree. It jumps between the few bytes that can open or
// close something, and looks back when a "/" or a "<" could mean two things.
// Where only a full parser could tell, it refuses the file instead of guessing.
//
// The package runs as WebAssembly in every dev server, so it imports little and
// reuses its buffers.
package stamp

import "strings"

// MaxBytes is the size of the largest file that is stamped.
const MaxBytes = 8 << 20

// Attribute holds the place of a DOM tag.
const Attribute = "data-aponta-loc"

// ProjectAttribute holds the Project of a stamped DOM tag.
const ProjectAttribute = "data-aponta-in"

// Options says how the project compiles its JSX.
type Options struct {
	// CallSites says that JSX makes React elements, unless a file's pragma says otherwise.
	CallSites bool
	// Project, if set, is ASCII letters and digits that tell these stamps from another project's in the same page.
	Project string
}

// Insertion puts the next Length units of Result.Text at Offset in the source.
// Both count UTF-16 units, as JavaScript strings do.
type Insertion struct{ Offset, Length int32 }

// Cause is the reason why a file is left unchanged.
type Cause int32

// The causes. js/plugin/stamp.ts has a sentence for each, in this order.
const (
	None Cause = iota
	TooLarge
	Malformed
	Ambiguous
	TooIntricate
)

// Result holds either a file's insertions, in order, or a Cause.
type Result struct {
	Insertions []Insertion
	Text       []byte
	Cause      Cause
	// Line is where the Cause was met.
	Line int
}

// Stamper stamps one file at a time. The zero value is ready to use.
type Stamper struct {
	scanner scanner
	output  output
}

// Stamp returns the insertions for src, the text of the file at path. The path
// goes into the stamps, and its extension chooses the syntax. The result is
// valid until the next call.
func (st *Stamper) Stamp(src, path string, options Options) Result {
	if len(src) > MaxBytes {
		return Result{Cause: TooLarge}
	}
	s, out := &st.scanner, &st.output
	s.reset(src, syntaxOf(path))
	out.reset(src, path, s.syntax)
	out.project = options.Project
	switch {
	case s.syntax == script && s.script():
		markElements(s, out, options)
	case s.syntax == html && s.markup(), s.syntax == vue && s.vueFile(), s.syntax == astro && s.astroFile():
		markTags(s, out)
	case s.cause != None && (s.syntax != script || mayHoldElements(src)):
		return Result{Cause: s.cause, Line: 1 + strings.Count(src[:s.causeAt], "\n")}
	}
	return Result{Insertions: out.insertions, Text: out.text}
}

type syntax int

const (
	// unstamped includes Svelte, whose development mode records exact places itself.
	unstamped syntax = iota
	script
	html
	vue
	astro
)

func syntaxOf(path string) syntax {
	switch path[max(strings.LastIndexByte(path, '.'), 0):] {
	case ".tsx", ".jsx", ".js", ".mjs":
		return script
	case ".html", ".htm":
		return html
	case ".vue":
		return vue
	case ".astro":
		return astro
	}
	return unstamped
}

// mayHoldElements looks for a "</" or a "/>". To refuse a script with neither
// loses nothing, so it is not worth a warning.
func mayHoldElements(src string) bool {
	previous := byte(0)
	for pos := notSpace.next(src, 0); pos < len(src); pos = notSpace.next(src, pos+1) {
		if previous == '<' && src[pos] == '/' || previous == '/' && src[pos] == '>' {
			return true
		}
		previous = src[pos]
	}
	return false
}
