package trace

// A message may name a likely line, but a write needs more. This file holds what more.

import (
	"regexp"
	"slices"
	"strings"

	"aponta/internal/project"
	"aponta/internal/source"
	"aponta/internal/syntax"
)

// Obstacle is why some words cannot be rewritten where they are found.
type Obstacle int

// The obstacles.
const (
	NoObstacle Obstacle = iota
	// Computed is for words that no literal gives.
	Computed
	// Several is for words that more than one literal gives.
	Several
	// Unsure is for a literal in whose place unseen data may stand.
	Unsure
	// Number is for a number, with which the code may reckon.
	Number
	// Identifies is for a literal that the code also compares, or uses as a key or an id.
	Identifies
	// Untranslated is for a message that the page's language lacks, and shows in another.
	Untranslated
)

// Literal is the one place where some words are written.
type Literal struct {
	// Origin has no file if the obstacle is Computed or Several.
	Origin
	Obstacle Obstacle
	// Use is where the code relies on the words, if the obstacle is Identifies.
	Use Origin
	// Root is the file's tree. Parts has the literal alone, or the literals and expressions of a text with parts.
	Root  *syntax.Node
	Parts []*syntax.Node
	// IsMessage says that a translation library reads the literal, and IsHTML that the browser does.
	IsMessage, IsHTML bool
	// Key is that of a catalogue's entry.
	Key       string
	namespace string
}

// Literal finds the words of a text node in a tag or, if one is named, of an attribute.
func (t *Tracer) Literal(tag Tag, attribute, words string) Literal {
	w := t.newWalk(tag)
	result, matches := w.chooseMatches(w.valuesOf(attribute), words)
	switch {
	case len(result.Origins) == 0:
		return Literal{Obstacle: Computed}
	case len(result.Origins) > 1:
		return Literal{Obstacle: Several}
	}
	literal := w.describe(matches[0])
	if !result.Sure {
		literal.Obstacle = Unsure
	}
	for _, m := range matches {
		if literal.Obstacle == NoObstacle {
			literal.Obstacle, literal.Use = w.obstacleTo(m)
		}
	}
	return literal
}

func (w *walk) valuesOf(attribute string) []value {
	if attribute == "" {
		return w.textValues()
	}
	return w.attributeValues(attribute)
}

var showsHTML = regexp.MustCompile(`\bv-html\b|\bset:html\b|\{@html\b`)

func (w *walk) describe(m match) Literal {
	node := m.written.node
	literal := Literal{Origin: m.Origin, Root: m.written.module.root, Parts: []*syntax.Node{node}, namespace: m.namespace}
	if node.Is(syntax.Template) || node.Is(syntax.Binary) {
		literal.Parts = partsOf(node)
	}
	if m.key != otherKey {
		literal.Key = strings.Join(keysOf(node), ".")
	}
	literal.IsMessage = m.key != otherKey || m.fallback && node.Is(syntax.String) && placeholder.MatchString(node.Name)
	literal.IsHTML = !node.Is(syntax.Text) && w.mayShowHTML()
	return literal
}

// mayShowHTML goes by the whole file where the tag itself is not known.
func (w *walk) mayShowHTML() bool {
	start, _ := w.start()
	if start.node == nil {
		return showsHTML.MatchString(start.module.file.Raw)
	}
	return showsHTML.MatchString(start.module.file.Raw[start.node.Start:start.node.End])
}

func (w *walk) obstacleTo(m match) (Obstacle, Origin) {
	switch {
	case m.written.node.Is(syntax.Number):
		return Number, Origin{}
	case m.key != otherKey && w.lacksTranslation(m):
		return Untranslated, Origin{}
	case m.key != otherKey:
		return NoObstacle, Origin{}
	case m.translated:
		return Identifies, m.Origin
	}
	if use, found := w.identifyingUse(m); found {
		return Identifies, use.origin()
	}
	return NoObstacle, Origin{}
}

// lacksTranslation is true if the page's language has catalogues, and none has the entry's key. If one
// has it with other words, the page is merely wrong about its language, as many are.
func (w *walk) lacksTranslation(m match) (lacks bool) {
	if m.language >= noLanguage {
		return false
	}
	keys := keysOf(m.written.node)
	for _, name := range w.catalogues {
		if w.LanguageFit(name) < sameLanguage || w.module(name) == nil {
			continue
		}
		lacks = true
		for node := range w.module(name).root.All() {
			if node.Is(syntax.String) && slices.Equal(keysOf(node), keys) {
				return false
			}
		}
	}
	return lacks
}

// KeyUses counts the places that name a catalogue entry's key, in the source files nearest to a tag.
func (t *Tracer) KeyUses(tag Tag, literal Literal) (count int) {
	const mostFiles = 1000
	if literal.Key == "" {
		return 0
	}
	names := slices.DeleteFunc(slices.Clone(t.list()), func(name string) bool {
		return !project.IsSource(name) || IsCatalogue(name) || source.IsNonAppFile(name)
	})
	own := tag.Files()
	slices.SortStableFunc(names, func(a, b string) int { return source.Nearness(b, own) - source.Nearness(a, own) })
	key := pluralSuffix.ReplaceAllString(literal.Key, "")
	short, isScoped := strings.CutPrefix(key, literal.namespace+".")
	for _, name := range names[:min(len(names), mostFiles)] {
		file := t.files.Get(name)
		if file == nil {
			continue
		}
		count += countQuoted(file.Raw, key)
		if isScoped && countQuoted(file.Raw, literal.namespace) > 0 {
			count += countQuoted(file.Raw, short)
		}
	}
	return count
}

func countQuoted(raw, words string) (count int) {
	for _, quote := range []string{`"`, "'", "`"} {
		count += strings.Count(raw, quote+words+quote)
	}
	return count
}
