package trace

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"aponta/internal/source"
	"aponta/internal/syntax"
)

var (
	catalogueName = regexp.MustCompile(`(?i)(?:^|[/-])(?:locales?|i18n|intl|lang(?:uage)?s?|messages|translations?|dictionar(?:y|ies))[/.-]|` +
		`\.(?:po|ftl|arb|xlf|xliff|resx)$|(?:^|[/.])[a-z]{2}(?:[-_][a-z]{2,4})?\.(?:json|ya?ml)$`)
	languageTag  = regexp.MustCompile(`^[a-z]{2}(?:[-_][A-Za-z]{2,4})?$`)
	pluralSuffix = regexp.MustCompile(`[_.](?:zero|one|two|few|many|other|plural)$`)
)

// IsCatalogue reports whether a file's name says that it holds translations.
func IsCatalogue(name string) bool {
	return catalogueName.MatchString(name) && !slices.Contains([]string{".tsx", ".jsx", ".vue", ".svelte", ".astro"}, source.Extension(name))
}

// The ways in which a catalogue's language can fit the page's, worst first.
const (
	otherLanguage = iota
	// english is what most apps fall back on.
	english
	noLanguage
	sameLanguage
	sameRegion
)

// LanguageFit ranks a file by the language in its name. A file that is no catalogue ranks as one in the page's language.
func (t *Tracer) LanguageFit(name string) int {
	if !IsCatalogue(name) {
		return sameRegion
	}
	return t.fitOf(strings.FieldsFunc(strings.TrimSuffix(name, path.Ext(name)), func(r rune) bool { return r == '/' || r == '.' }))
}

// fitOf goes by the part that fits best, since a namespace such as "ui" looks like a language's tag.
func (t *Tracer) fitOf(parts []string) int {
	var fits []int
	for _, part := range parts {
		if languageTag.MatchString(part) {
			fits = append(fits, t.fitOfTag(strings.ToLower(strings.ReplaceAll(part, "_", "-"))))
		}
	}
	if len(fits) == 0 {
		return noLanguage
	}
	return slices.Max(fits)
}

// Some apps name a catalogue after its flag.
var languageOfCountry = map[string]string{"gb": "en", "us": "en", "br": "pt", "cn": "zh", "jp": "ja"}

func (t *Tracer) fitOfTag(tag string) int {
	switch page := strings.ToLower(t.language); {
	case tag == page:
		return sameRegion
	case strings.HasPrefix(page, tag[:2]), strings.HasPrefix(page, cmp.Or(languageOfCountry[tag], tag)):
		return sameLanguage
	case tag == "en" || tag == "en-us":
		return english
	}
	return otherLanguage
}

// entry is a catalogue's string that fits the page's words.
type entry struct {
	match
	// key is its path in the file, without a plural's suffix.
	key     string
	literal *syntax.Node
}

// entries returns the strings that fit the words, from the catalogues whose language fits the page's that well.
func (t *Tracer) entries(words string, fit int) (found []entry) {
	if t.catalogues == nil {
		t.catalogues = slices.DeleteFunc(append([]string{}, t.list()...), func(name string) bool {
			return !syntax.Reads(name) || !IsCatalogue(name) || source.IsNonAppFile(name)
		})
	}
	for _, name := range t.catalogues {
		if t.LanguageFit(name) == fit && t.module(name) != nil {
			found = append(found, t.entriesIn(t.module(name), words)...)
		}
	}
	return found
}

func (t *Tracer) entriesIn(m *module, words string) (found []entry) {
	for node := range m.root.All() {
		if !node.Is(syntax.String) || !node.Parent.Is(syntax.Property) && !node.Parent.Is(syntax.Array) {
			continue
		}
		quality := fitOfMessage(node.Name, words)
		if quality == noFit {
			continue
		}
		keys := keysOf(node)
		e := entry{key: pluralSuffix.ReplaceAllString(strings.Join(keys, "."), ""), literal: node}
		written := code{node: node, module: m}
		e.match = match{Origin: written.origin(), written: written, quality: quality, language: t.LanguageFit(m.name)}
		if e.language == noLanguage && len(keys) > 0 {
			// One file may hold every language, each under its tag.
			e.language = t.fitOf(keys[:min(2, len(keys)-1)])
		}
		found = append(found, e)
	}
	return found
}

func keysOf(literal *syntax.Node) (keys []string) {
	for node := literal.Parent; node.Is(syntax.Property) || node.Is(syntax.Object) || node.Is(syntax.Array); node = node.Parent {
		if node.Is(syntax.Property) {
			keys = append(keys, node.Name)
		}
	}
	slices.Reverse(keys)
	return keys
}

// The ways in which the code's key can fit an entry's, worst first.
const (
	otherKey = iota
	// anyKey is for a key that the code computes.
	anyKey
	lastOfKey
	endOfKey
	wholeKey
	namespacedKey
)

// keyFit compares an entry's key with a value that may be a key. A namespace is
// the first part of the entry's key, or its file's name.
func keyFit(e entry, v value) int {
	if v.unknown || !v.node.Is(syntax.String) {
		return computedKeyFit(e, v)
	}
	key, namespace := v.node.Name, v.namespace
	if before, after, named := strings.Cut(key, ":"); named && !strings.Contains(key, " ") {
		namespace, key = before, after
	}
	file := path.Base(e.File)
	inFile := "." + strings.TrimSuffix(file, path.Ext(file)) + "." + e.key
	// A library may translate what it is given, but a plain word is no proof that it does.
	isKey := v.translated || strings.Contains(key, ".")
	switch {
	case namespace != "" && strings.HasSuffix(inFile, "."+namespace+"."+key):
		return namespacedKey
	case isKey && e.key == key:
		return wholeKey
	case isKey && strings.HasSuffix(inFile, "."+key):
		return endOfKey
	case v.step() == anyWords && strings.HasSuffix(inFile, "."+key):
		return lastOfKey
	}
	return otherKey
}

func computedKeyFit(e entry, v value) int {
	switch {
	case !v.translated:
		return otherKey
	case v.unknown:
		return anyKey
	}
	parts := append([]string{""}, fixedWords(partsOf(v.node))...)
	if fitOfParts(parts, e.key) != noFit {
		return endOfKey
	}
	return otherKey
}

// translations returns the entries that fit both the words and one of the keys
// among values. Other languages are read only if the page's has none.
func (w *walk) translations(values []value, words string) (matches []match) {
	values = slices.DeleteFunc(slices.Clone(values), func(v value) bool { return !mayBeKey(v) })
	for fit := sameRegion; fit >= otherLanguage && len(values) > 0 && len(matches) == 0; fit-- {
		for _, e := range w.entries(words, fit) {
			for _, v := range values {
				if m, fits := w.translated(e, v); fits {
					matches = append(matches, m)
				}
			}
		}
	}
	return matches
}

var keyLike = regexp.MustCompile(`^[\w-]+(?:[.:][\w-]+)*$`)

func mayBeKey(v value) bool {
	isGiven := !v.unknown && v.node.Is(syntax.String) && keyLike.MatchString(v.node.Name)
	return v.translated || isGiven && (v.step() == anyWords || strings.Contains(v.node.Name, "."))
}

func (w *walk) translated(e entry, v value) (m match, fits bool) {
	m = e.match
	m.query, m.key = v.query, keyFit(e, v)
	// An entry that is all placeholders, or holds only a piece of the words, needs its very key.
	if m.key == otherKey || m.quality < byPattern && m.key < endOfKey {
		return m, false
	}
	if m.key == anyKey && w.mentions(e.key) || m.key == lastOfKey && w.Sections(w.tag).hold(e.key) {
		m.key = endOfKey
	}
	if m.key < endOfKey && w.Sections(w.tag).Exclude(e.literal) {
		return m, false
	}
	m.doubtful = m.doubtful || m.key < endOfKey
	m.fallback = false
	return m, true
}

// mentions reports whether a key is written in the chain's props, in its files or in those that they import.
func (w *walk) mentions(key string) bool {
	isIn := func(s string) bool {
		return strings.Contains(s, `"`+key+`"`) || strings.Contains(s, `'`+key+`'`)
	}
	for _, frame := range w.tag.Chain {
		if slices.ContainsFunc(slices.Collect(maps.Values(frame.Props)), isIn) {
			return true
		}
	}
	for _, own := range w.tag.Files() {
		for _, name := range append(w.Imports(own), own) {
			if m := w.module(name); m != nil && !IsCatalogue(name) && isIn(m.file.Raw) {
				return true
			}
		}
	}
	return false
}
