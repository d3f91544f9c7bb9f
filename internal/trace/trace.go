// Package trace follows what an element shows back to where it is written.
//
// It starts at the element's tag and reads the source as a person would: from a
// prop to the call site that the page named, from a name to its declaration,
// from an import to its file, from a key to a catalogue. That gives every
// literal which can reach the tag, and the page's words choose among them. It
// runs no code and never searches, so words that merely equal a literal
// somewhere are not traced to it.
package trace

import (
	"slices"

	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/syntax"
)

// Tag is a DOM element as the page described it, with its places checked.
type Tag struct {
	// Place is nil for a tag that a library wrote.
	Place *request.Place
	Key   string
	Chain []request.Frame
}

// Files lists the files of the tag's places, innermost first.
func (tag Tag) Files() (names []string) {
	if tag.Place != nil {
		names = append(names, tag.Place.File)
	}
	for _, frame := range tag.Chain {
		if frame.Site != nil && !slices.Contains(names, frame.Site.File) {
			names = append(names, frame.Site.File)
		}
	}
	return names
}

// Origin is a range of bytes in a file as it is on disk. That of a literal
// leaves out its quotes, and the space round a text between tags.
type Origin struct {
	File       string
	Start, End int
}

// Tracer follows values through one version of the project's files.
type Tracer struct {
	files *source.Files
	// list returns the project's file names. Only catalogues and workspace packages need it.
	list func() []string
	// language is the page's, such as "pt-BR", or empty.
	language string

	// steps counts down over all walks, which bounds the time that one pick can take.
	steps int

	modules    map[string]*module
	imports    map[[2]string]*module
	packages   map[string]string
	catalogues []string
}

// New returns a tracer for a page in the given language.
func New(files *source.Files, list func() []string, language string) *Tracer {
	const mostSteps = 200_000
	return &Tracer{
		files: files, list: list, language: language, steps: mostSteps,
		modules: map[string]*module{}, imports: map[[2]string]*module{},
	}
}

// Text finds where the words of a text node in a tag are written.
func (t *Tracer) Text(tag Tag, words string) Result {
	w := t.newWalk(tag)
	return w.choose(w.textValues(), words)
}

func (w *walk) textValues() []value {
	start, isLibrary := w.start()
	switch {
	case start.node == nil:
		return w.inEachUse(func(use code) []value { return w.givenToLibrary(use, query{}) })
	case isLibrary:
		return w.givenToLibrary(start, query{})
	}
	return w.prop(start, query{path: []string{children}})
}

// Attribute finds where the words of an attribute such as placeholder are written.
func (t *Tracer) Attribute(tag Tag, name, words string) Result {
	w := t.newWalk(tag)
	return w.choose(w.attributeValues(name), words)
}

func (w *walk) attributeValues(name string) []value {
	start, isLibrary := w.start()
	inLibrary := func(use code) []value {
		return append(w.attribute(use, name, query{}), w.givenToLibrary(use, query{nested: true})...)
	}
	switch {
	case start.node == nil:
		return w.inEachUse(inLibrary)
	case isLibrary:
		return inLibrary(start)
	}
	return w.attribute(start, name, query{})
}

// inEachUse is for a tag that a library wrote, where the page names only the file that uses the library's
// component, as Vue does. The words then have to choose among the uses in that file.
func (w *walk) inEachUse(follow func(use code) []value) (values []value) {
	at := slices.IndexFunc(w.tag.Chain, func(frame request.Frame) bool { return frame.Site != nil })
	if w.tag.Place != nil || at < 0 {
		return nil
	}
	frame := w.tag.Chain[at]
	for _, tag := range w.tagsOf(frame, at+1) {
		if source.Fold(tag.node.Name) == source.Fold(frame.Name) {
			values = append(values, follow(tag)...)
		}
	}
	return values
}

// Label finds the words of a field's label, which is another element, among what the field's nearest owners are given.
func (t *Tracer) Label(tag Tag, words string) Result {
	const nearest = 3
	w := t.newWalk(tag)
	for i, frame := range tag.Chain[:min(len(tag.Chain), nearest)] {
		var labels []value
		for _, use := range w.tagsOf(frame, i+1) {
			labels = append(labels, w.prop(use, query{path: []string{"label"}})...)
		}
		if result := w.choose(labels, words); len(result.Origins) > 0 {
			return result
		}
	}
	// A library's field may make its label from any prop, as from `source="city"`.
	if _, isLibrary := w.start(); isLibrary {
		return t.Text(tag, words)
	}
	return Result{}
}

// code is a node, with what is needed to tell what the names in it stand for.
type code struct {
	node   *syntax.Node
	module *module
	// frame is the first frame of the chain that can be the component which ran the code.
	frame int
	// call is the innermost call that the walk has entered.
	call *invocation
}

// at returns another node of the same module, run by the same component.
func (c code) at(node *syntax.Node) code {
	c.node = node
	return c
}

func (c code) child(position int) code { return c.at(c.node.Child(position)) }

func (c code) origin() Origin { return Origin{c.module.name, c.node.Start, c.node.End} }

// walk is one trace from one tag.
type walk struct {
	*Tracer
	tag Tag
	// stopAt is the tracer's count of steps at which this walk has had its share.
	stopAt int
	// active holds what is being followed now, so that a cycle ends.
	active map[visit]bool
}

type visit struct {
	node  *syntax.Node
	frame int
	call  *invocation
	path  string
}

func (t *Tracer) newWalk(tag Tag) *walk {
	const mostSteps = 20_000
	return &walk{Tracer: t, tag: tag, stopAt: max(0, t.steps-mostSteps), active: map[visit]bool{}}
}

// isCutShort is true of a walk that ran out of steps, and so is sure of nothing.
func (w *walk) isCutShort() bool { return w.steps < w.stopAt }

// start returns the tag as it is written or, if a library wrote it, the use of that library's component.
func (w *walk) start() (start code, isLibrary bool) {
	if w.tag.Place != nil {
		start = w.tagAt(w.tag.Place, 0)
		return start, start.node != nil && isComponent(start)
	}
	for i, frame := range w.tag.Chain {
		if frame.Site != nil {
			return w.tagAt(frame.Site, i+1), true
		}
	}
	return code{}, false
}

// tagAt has no node if no tag stands at the place.
func (w *walk) tagAt(place *request.Place, frame int) code {
	m := w.module(place.File)
	if m == nil {
		return code{}
	}
	return code{node: m.tagAt(place.Line, place.Column), module: m, frame: frame}
}
