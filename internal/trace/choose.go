package trace

import (
	"slices"
	"strings"

	"aponta/internal/source"
	"aponta/internal/syntax"
)

// Result is where some words are written.
type Result struct {
	// Origins are the literals that can reach the tag and fit the words equally well.
	Origins []Origin
	// Sure says that there is one, and that no unseen data is likely to stand in its place.
	Sure bool
	// Unseen holds the paths that the tag shows of data which could not be followed, such as "errors", "email", "message".
	// A step that the code computes equals no name.
	Unseen [][]string
}

// match is a literal that fits the words.
type match struct {
	Origin
	query
	// written is the literal, or the whole of a text with parts.
	written code
	quality int
	// key and language say how well a catalogue's entry fits.
	key, language int
}

// choose finds, among all that can reach the tag, what the page shows.
func (w *walk) choose(values []value, words string) Result {
	result, _ := w.chooseMatches(values, words)
	return result
}

func (w *walk) chooseMatches(values []value, words string) (Result, []match) {
	var matches []match
	hasUnknown := slices.ContainsFunc(values, isUnknownChild)
	for _, v := range values {
		m := w.literal(v, words)
		// In `count ?? 0`, the count may well be 0.
		m.doubtful = m.doubtful || v.node.Is(syntax.Number) && hasUnknown
		if m.quality != noFit {
			matches = append(matches, m)
		}
	}
	isSettled := slices.ContainsFunc(matches, func(m match) bool { return m.quality == whole && !m.fallback && !m.nested })
	if !isSettled {
		matches = append(matches, w.translations(values, words)...)
	}
	matches = w.byListKey(w.best(matches))
	result := Result{Unseen: unseen(values)}
	doubtful := w.isCutShort()
	for _, m := range matches {
		if !slices.Contains(result.Origins, m.Origin) {
			result.Origins = append(result.Origins, m.Origin)
		}
		doubtful = doubtful || m.doubtful || m.nested && hasUnknown || w.isSmallPiece(m, words)
	}
	result.Sure = len(result.Origins) == 1 && !doubtful
	return result, matches
}

// isSmallPiece is true of the "or" in "Rectangle: R or 2", which is not where those words come from.
func (w *walk) isSmallPiece(m match, words string) bool {
	if m.quality != asPiece {
		return false
	}
	written := w.files.Get(m.File).Raw[m.Start:m.End]
	return 2*countLetters(written) < countLetters(words)
}

// isUnknownChild is true of unseen data that the tag itself shows, as against a tag inside it.
func isUnknownChild(v value) bool {
	return v.unknown && !v.nested && !slices.Contains(v.path, anyWords)
}

func (w *walk) literal(v value, words string) match {
	m := match{Origin: v.origin(), written: v.code, query: v.query, language: w.LanguageFit(v.module.name)}
	// A key is shown only where no catalogue has it.
	m.fallback = m.fallback || v.translated
	switch {
	case v.unknown || v.node.Start == v.node.End && !v.node.Is(syntax.Template):
	case v.node.Is(syntax.Template) || v.node.Is(syntax.Binary):
		parts := partsOf(v.node)
		m.quality = min(byPattern, fitOfParts(fixedWords(parts), words))
		if m.quality != noFit {
			m.Origin = v.at(longestFixed(parts)).origin()
		}
	case isFixed(v.node) || v.node.Is(syntax.Number):
		m.quality = fitOfLiteral(v.node.Name, words, v.fragment)
		if m.fallback && v.node.Is(syntax.String) && strings.Contains(v.node.Name, "{") {
			m.quality = fitOfMessage(v.node.Name, words)
		}
	}
	return m
}

func longestFixed(parts []*syntax.Node) (longest *syntax.Node) {
	for _, part := range parts {
		if isFixed(part) && (longest == nil || countLetters(part.Name) > countLetters(longest.Name)) {
			longest = part
		}
	}
	return longest
}

// best keeps the matches that no other beats.
func (w *walk) best(matches []match) []match {
	if len(matches) < 2 {
		return matches
	}
	files := w.tag.Files()
	rank := func(m match) []int {
		// Only catalogues have copies that are as likely as each other; all else was reached by name.
		nearness := 0
		if m.key != otherKey {
			nearness = source.Nearness(m.File, files)
		}
		return []int{one(m.quality > asPiece), one(!m.nested), one(!m.fallback), m.quality, m.key, m.language, nearness}
	}
	top := rank(slices.MaxFunc(matches, func(a, b match) int { return slices.Compare(rank(a), rank(b)) }))
	return slices.DeleteFunc(matches, func(m match) bool { return slices.Compare(rank(m), top) < 0 })
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// byListKey keeps the matches in the rows that the page's list keys name.
func (w *walk) byListKey(matches []match) []match {
	if len(matches) < 2 {
		return matches
	}
	if w.tag.Place != nil {
		matches = inRows(matches, w.rowsKeyed(w.tagAt(w.tag.Place, 0), w.tag.Key))
	}
	for i, frame := range w.tag.Chain {
		for _, tag := range w.tagsOf(frame, i+1) {
			if frame.Site.Line > 0 || source.Fold(tag.node.Name) == source.Fold(frame.Name) {
				matches = inRows(matches, w.rowsKeyed(tag, frame.Key))
			}
		}
	}
	return matches
}

func inRows(matches []match, rows []*syntax.Node) []match {
	kept := slices.DeleteFunc(slices.Clone(matches), func(m match) bool {
		return !slices.ContainsFunc(m.rows, func(row *syntax.Node) bool { return slices.Contains(rows, row) })
	})
	if len(kept) == 0 {
		return matches
	}
	return kept
}

// rowsKeyed returns the items of arrays for which a tag's key is the one that the page gave.
func (w *walk) rowsKeyed(tag code, key string) (rows []*syntax.Node) {
	if tag.node == nil || key == "" {
		return nil
	}
	attribute := tag.node.Named(syntax.Attribute, "key")
	if attribute == nil && tag.node.Parent.Is(syntax.Loop) {
		attribute = tag.node.Parent.Named(syntax.Attribute, "key")
	}
	start, isCut := strings.CutSuffix(key, "…")
	for _, v := range w.follow(tag.at(attribute.Child(0)), query{}) {
		isLiteral := v.node.Is(syntax.String) || v.node.Is(syntax.Number)
		if isLiteral && len(v.rows) > 0 && (v.node.Name == key || isCut && strings.HasPrefix(v.node.Name, start)) {
			rows = append(rows, v.rows[len(v.rows)-1])
		}
	}
	return rows
}

func unseen(values []value) (paths [][]string) {
	for _, v := range values {
		if v.unknown && len(v.path) > 0 && !slices.Contains(v.path, anyWords) {
			paths = append(paths, v.path)
		}
	}
	return paths
}
