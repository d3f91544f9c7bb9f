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
	// underOtherName is a property's or an attribute's value, but not of the one that the element shows.
	underOtherName = iota
	// unnamed is also for any value where the element shows no property, but what some function returns.
	unnamed
	// underShownName is, say, the value of a `title` where the element shows `item.title`.
	underShownName
	// inKeyedRow is also in an object whose id is one of the element's list keys.
	inKeyedRow
)

// textProbe looks for words that the tag shows. unseen are the paths of the data that it may have them from.
func (r *run) textProbe(tag trace.Tag, words string, unseen [][]string) probe {
	forms := spellings(words)
	keys := []string{tag.Key}
	for _, frame := range tag.Chain {
		keys = append(keys, frame.Key)
	}
	return probe{
		needles: forms,
		wants:   func(name string) bool { return holdsMarkup(name) || holdsData(name) },
		choose:  func(hits []hit) ([]hit, bool) { return r.likeliest(hits, tag, words) },
		find: func(name string, file *source.File) (hits []hit) {
			offsets := offsetsOf(forms, name, file.Text)
			if len(offsets) > 0 && syntax.Reads(name) && !hasBareValues(name) {
				return literalHits(name, file, words, unseen, keys)
			}
			for _, offset := range offsets {
				hits = append(hits, hitAt(name, file, offset, unnamed))
			}
			return hits
		},
	}
}

func literalHits(name string, file *source.File, words string, unseen [][]string, keys []string) (hits []hit) {
	isCatalogue := trace.IsCatalogue(name)
	for node := range syntax.Parse(name, file.Raw).All() {
		isLiteral := node.Is(syntax.String) || node.Is(syntax.Text)
		if !isLiteral || redact.Squeeze(node.Name) != words || isCompared(node) {
			continue
		}
		found := hit{request.Place{File: name, Line: file.LineAt(node.Start)}, unnamed}
		switch holder := holderName(node); {
		case isCatalogue:
		case slices.ContainsFunc(unseen, func(path []string) bool { return isOnPath(node, holder, path) }):
			found.score = underShownName
			if holdsKey(node.Parent.Parent, keys) {
				found.score = inKeyedRow
			}
		case holder == "":
		case trace.IsIDName(holder):
			continue
		case len(unseen) > 0:
			found.score = underOtherName
		}
		hits = append(hits, found)
	}
	return hits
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

func holdsKey(row *syntax.Node, keys []string) bool {
	if !row.Is(syntax.Object) {
		return false
	}
	id := row.Named(syntax.Property, "id").Child(0)
	return id != nil && id.Name != "" && slices.Contains(keys, id.Name)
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
