package stamp

import "strings"

// recorderName starts the name of the function that wraps elements. The "$" lets
// the scanner notice a collision without reading every identifier.
const recorderName = "$aponta"

const sitesKey = `Symbol.for("aponta.sites")`

// recorderBody reaches globals through globalThis, since a file may well have a
// Symbol of its own. The directive keeps React Compiler from adding a hook call.
const recorderBody = `(e,s){"use no memo";if(e?.$$typeof&&e.props&&typeof e.props=="object")` +
	`(globalThis[globalThis.` + sitesKey + `]??=new globalThis.WeakMap).set(e.props,s);return e}`

// isVerbatimCall reports whether JSX in the arguments of this function must stay
// as written. Fast Refresh resets a component's state when the text of a hook's
// initial value changes, and the others turn their argument into a string.
func isVerbatimCall(name string) bool {
	switch name {
	case "useState", "useReducer", "renderToString", "renderToStaticMarkup":
		return true
	}
	return false
}

// mark is how an element is made traceable.
type mark int

const (
	noMark mark = iota
	attributeMark
	// wrapperMark passes the element through the recorder, which adds no prop.
	wrapperMark
)

// scope is what the enclosing elements mean for those inside them.
type scope struct {
	// verbatim JSX is read as data by a compiler.
	verbatim bool
	// translated JSX makes up a message's key, which any added prop would change.
	translated bool
	// svg and scene say which renderer the nearest tags belong to.
	svg, scene bool
}

// enclosing is an element whose end is still ahead.
type enclosing struct {
	*element
	inner   scope
	wrapped bool
	place   place
}

// marker turns the scanned elements into insertions.
type marker struct {
	imports
	src      string
	out      *output
	recorder string
	recorded bool
}

func markElements(s *scanner, out *output, options Options) {
	if len(s.elements) == 0 || s.nameTaken && strings.Contains(s.src, recorderBody) {
		return
	}
	m := marker{imports: readImports(s, options), src: s.src, out: out, recorder: recorderName}
	if s.nameTaken {
		m.recorder = unusedName(s.src)
	}
	m.markAll(s.elements)
	if m.recorded {
		m.appendRecorder(s.comments)
	}
}

func (m *marker) markAll(elements []element) {
	open := make([]enclosing, 0, 32)
	for i := range elements {
		e := &elements[i]
		open = m.closeUpTo(open, e.start)
		var outer scope
		if len(open) > 0 {
			outer = open[len(open)-1].inner
		}
		outer.verbatim = outer.verbatim || e.verbatim
		open = append(open, m.open(e, outer))
	}
	m.closeUpTo(open, len(m.src))
}

func (m *marker) open(e *element, outer scope) enclosing {
	name := m.src[e.name.start:e.name.end]
	opened := enclosing{element: e, inner: outer}
	var chosen mark
	if isComponent(name) {
		chosen = m.component(name, e, &opened.inner)
	} else {
		chosen = m.intrinsic(name, e, &opened.inner)
	}
	switch {
	case outer.verbatim:
	case chosen == attributeMark:
		m.out.attribute(e)
	case chosen == wrapperMark && m.react:
		opened.wrapped, m.recorded = true, true
		opened.place = m.out.openWrapper(e.start, m.recorder, e.bare)
	}
	return opened
}

func (m *marker) closeUpTo(open []enclosing, pos int) []enclosing {
	for ; len(open) > 0 && open[len(open)-1].end <= pos; open = open[:len(open)-1] {
		if e := &open[len(open)-1]; e.wrapped {
			m.out.closeWrapper(e.end, e.place, m.src[e.name.start:e.name.end], e.bare)
		}
	}
	return open
}

// isComponent reports whether JSX compiles this name to a variable, not to a string.
func isComponent(name string) bool {
	member := false
	for i := range len(name) {
		switch name[i] {
		case '-', ':':
			return false
		case '.':
			member = true
		}
	}
	return member || name != "" && !isLower(name[0])
}

// component chooses a component's mark, and narrows the scope for what it holds.
func (m *marker) component(name string, e *element, inner *scope) mark {
	if m.macros != nil {
		root, _, _ := strings.Cut(name, ".")
		inner.verbatim = inner.verbatim || m.macros[root]
	}
	if e.hasI18nKey || name == "Trans" || strings.HasSuffix(name, ".Trans") || m.translators != nil && m.translators[name] {
		inner.translated = true
	}
	switch name {
	case "When", "Otherwise", "Else":
		// jsx-control-statements looks for these among the children of Choose and If.
		return noMark
	}
	return wrapperMark
}

// intrinsic is component for the tags that compile to a string, and for fragments.
func (m *marker) intrinsic(name string, e *element, inner *scope) mark {
	kind, inSVG := kindOf(name), inner.svg
	if kind == unknownTag || kind == unseenTag {
		inner.verbatim = inner.verbatim || name == "fbt" || name == "fbs"
		inner.scene = inner.scene || kind == unknownTag && name != ""
		return noMark
	}
	// An unknown prop can crash a three.js scene, and only an SVG parent rules one out.
	maybeScene := !inSVG && isSceneName(name) && (name == "line" || m.scene || inner.scene)
	inner.svg = kind == svgTag && name != "foreignObject" && !maybeScene
	switch {
	case e.stamped:
		return noMark
	case inner.translated || maybeScene:
		return wrapperMark
	}
	return attributeMark
}

// appendRecorder adds the function after the last line. It is hoisted, so
// directives, imports and line numbers all stay as they are.
func (m *marker) appendRecorder(comments []span) {
	separator := ";"
	if n := len(comments); n > 0 && comments[n-1].end == len(m.src) && m.src[comments[n-1].start+1] != '*' {
		separator = "\n;"
	}
	m.out.insert(len(m.src), separator, "function ", m.recorder, recorderBody)
}

// unusedName returns recorderName with a number that follows it nowhere in src.
func unusedName(src string) string {
	taken := map[string]bool{}
	for _, rest := range strings.Split(src, recorderName)[1:] {
		taken[rest[:notWord.next(rest, 0)]] = true
	}
	for n := 1; ; n++ {
		if suffix := string(appendNumber(nil, n)); !taken[suffix] {
			return recorderName + suffix
		}
	}
}
