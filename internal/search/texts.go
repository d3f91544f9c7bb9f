package search

import (
	"slices"
	"strings"

	"aponta/internal/redact"
	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/syntax"
	"aponta/internal/trace"
)

// This file finishes a trace that ended at data which it could not follow. All that it finds is a candidate.

// What a hit's score says of its literal.
const (
	neverShown = iota
	// shownElsewhere is another tag's text, or the value of another property than the element shows.
	shownElsewhere
	// unnamed is also for any value where the element shows no property, but what some function returns.
	unnamed
	// underShownName is, say, the value of a `title` where the element shows `item.title`.
	underShownName
	// inKeyedRow is also in an object whose id is one of the element's list keys.
	inKeyedRow
)

// soughtText is a text that a tag shows.
type soughtText struct {
	words string
	tag   trace.Tag
	// unseen are the paths of the data that the tag may have the words from.
	unseen   [][]string
	sections trace.Sections
}

func (r *run) textProbe(sought soughtText) probe {
	forms := spellings(sought.words)
	return probe{
		needles: forms,
		wants:   func(name string) bool { return holdsMarkup(name) || holdsData(name) },
		choose:  func(hits []hit) ([]hit, bool) { return r.likeliest(hits, sought.tag, sought.words) },
		find: func(name string, file *source.File) (hits []hit) {
			offsets := offsetsOf(forms, name, file.Text)
			if len(offsets) > 0 && syntax.Reads(name) && !hasBareValues(name) {
				return sought.literalsIn(name, file)
			}
			for _, offset := range offsets {
				hits = append(hits, hitAt(name, file, offset, unnamed))
			}
			return hits
		},
	}
}

func (s soughtText) literalsIn(name string, file *source.File) (hits []hit) {
	isCatalogue := trace.IsCatalogue(name)
	for node := range syntax.Parse(name, file.Raw).All() {
		isLiteral := node.Is(syntax.String) || node.Is(syntax.Text)
		if !isLiteral || redact.Squeeze(node.Name) != s.words || isCompared(node) {
			continue
		}
		score := unnamed
		switch {
		case !isCatalogue:
			score = s.scoreOf(node)
		case s.sections.Exclude(node):
			score = neverShown
		}
		if score != neverShown {
			hits = append(hits, hit{request.Place{File: name, Line: file.LineAt(node.Start)}, score})
		}
	}
	return hits
}

func (s soughtText) scoreOf(literal *syntax.Node) int {
	holder := holderName(literal)
	isShown := slices.ContainsFunc(s.unseen, func(path []string) bool { return isOnPath(literal, holder, path) })
	switch {
	case isShown && s.isKeyedRow(literal.Parent.Parent):
		return inKeyedRow
	case isShown:
		return underShownName
	case trace.IsIDName(holder):
		return neverShown
	case holder != "" && len(s.unseen) > 0:
		return shownElsewhere
	case literal.Is(syntax.Text) && literal.Parent.Name != "" && s.tag.Place != nil && s.tag.Place.Line > 0:
		// The trace would have come here if this tag's text were the element's.
		return shownElsewhere
	}
	return unnamed
}

func (s soughtText) isKeyedRow(row *syntax.Node) bool {
	if !row.Is(syntax.Object) {
		return false
	}
	id := row.Named(syntax.Property, "id").Child(0)
	if id == nil || id.Name == "" {
		return false
	}
	return id.Name == s.tag.Key || slices.ContainsFunc(s.tag.Chain, func(frame request.Frame) bool { return frame.Key == id.Name })
}

// isOnPath is true of the `title` for `item.title`, and of a call's argument in the `email` for `errors.email.message`.
func isOnPath(literal *syntax.Node, holder string, path []string) bool {
	if holder != "" {
		return holder == path[len(path)-1]
	}
	outer := literal.Parent
	for outer.Is(syntax.Call) || outer.Is(syntax.Member) || outer.Is(syntax.Array) {
		outer = outer.Parent
	}
	return outer.Is(syntax.Property) && slices.Contains(path, outer.Name)
}

// holderName returns the property or attribute whose value a literal is, perhaps in one branch, or "".
func holderName(literal *syntax.Node) string {
	holder := literal.Parent
	for holder.Is(syntax.Conditional) || holder.Is(syntax.Binary) {
		holder = holder.Parent
	}
	if holder.Is(syntax.Property) || holder.Is(syntax.Attribute) {
		return holder.Name
	}
	return ""
}

var (
	comparisons = []string{"===", "!==", "==", "!=", "in"}
	// These methods take a string to look for, or to log.
	unshownCalls = []string{
		"includes", "indexOf", "startsWith", "endsWith", "has", "get", "getItem", "querySelector", "addEventListener", "log", "warn", "debug",
	}
)

// isCompared is true of a literal that the code only tests against, or never shows.
func isCompared(literal *syntax.Node) bool {
	user := literal.Parent
	switch user.Kind {
	case syntax.Case:
		return true
	case syntax.Binary:
		return slices.Contains(comparisons, user.Name) || user.Child(0).Is(syntax.Member) && user.Child(0).Name == "displayName"
	case syntax.Call:
		return user.Child(0).Is(syntax.Member) && slices.Contains(unshownCalls, user.Child(0).Name)
	case syntax.Array:
		return user.Parent.Is(syntax.Member) && slices.Contains(unshownCalls, user.Parent.Name)
	case syntax.Element:
		return user.Name == "title"
	}
	return false
}

// How a file is tied to an element, weakest first.
const (
	inOtherPackage = iota
	inSamePackage
	imported
	inChain
)

// likeliest keeps the hits that have the best claim to be what the tag shows.
func (r *run) likeliest(hits []hit, tag trace.Tag, words string) (kept []hit, remote bool) {
	tie := r.tiesTo(tag)
	hits = topBy(hits, func(h hit) int { return min(tie(h.place.File), inSamePackage) })
	hits = r.inPageLanguage(hits)
	likely := slices.DeleteFunc(slices.Clone(hits), func(h hit) bool { return !isLikely(h, tie(h.place.File), words) })
	if len(likely) > 0 {
		hits = topBy(likely, func(h hit) int { return max(h.score, unnamed) })
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return tie(b.place.File) - tie(a.place.File) })
	return slices.CompactFunc(hits, func(a, b hit) bool { return a.place == b.place }), len(likely) == 0
}

// isLikely asks for more than equal words: a lone "Monday" in the source proves nothing, as the page's may come from a date.
func isLikely(h hit, tie int, words string) bool {
	if len(strings.Fields(words)) >= 3 {
		return true
	}
	if tie >= imported {
		return h.score >= unnamed
	}
	return tie == inSamePackage && (trace.IsCatalogue(h.place.File) || h.score >= underShownName && strings.Contains(words, " "))
}

// inPageLanguage drops each catalogue that another beats.
func (r *run) inPageLanguage(hits []hit) []hit {
	top := 0
	for _, h := range hits {
		if trace.IsCatalogue(h.place.File) {
			top = max(top, r.tracer.LanguageFit(h.place.File))
		}
	}
	return slices.DeleteFunc(hits, func(h hit) bool { return r.tracer.LanguageFit(h.place.File) < top })
}

func (r *run) tiesTo(tag trace.Tag) func(name string) int {
	own := tag.Files()
	var imports, packages []string
	for _, name := range own {
		imports = append(imports, r.tracer.Imports(name)...)
	}
	for _, name := range slices.Concat(own, imports) {
		packages = append(packages, r.files.PackageOf(name))
	}
	return func(name string) int {
		switch {
		case slices.Contains(own, name):
			return inChain
		case slices.Contains(imports, name):
			return imported
		case len(own) == 0 || slices.Contains(packages, r.files.PackageOf(name)):
			return inSamePackage
		}
		return inOtherPackage
	}
}
