package search

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"aponta/internal/redact"
)

var (
	scopeMarks = regexp.MustCompile(`:where\(\.(?:svelte|astro)-\w+\)|\.svelte-\w+|\[data-(?:v|astro-cid)-\w+(?:="")?\]`)
	// Each has three groups: the module's name, the local name, and what follows.
	moduleNames = []*regexp.Regexp{
		regexp.MustCompile(`\.([\w-]+?)-module(?:-s?css-module)?__[\w-]{6}__([\w-]+)()`),     // Turbopack
		regexp.MustCompile(`\.()_([\w-]+)_[a-z0-9]{5}_\d+()\b`),                              // Vite
		regexp.MustCompile(`\.([A-Za-z][A-Za-z0-9-]*)_([A-Za-z][\w-]*)__[\w-]{5}([^\w-]|$)`), // webpack in Next
	}
)

// authored undoes what bundlers do to a selector. It also returns the name of
// the CSS module, if the class names give it.
func authored(selector string) (written, module string) {
	for _, name := range moduleNames {
		// A match may take the dot of the next class with it.
		for match := name.FindStringSubmatch(selector); match != nil; match = name.FindStringSubmatch(selector) {
			module = match[1]
			selector = name.ReplaceAllString(selector, ".$2$3")
		}
	}
	return scopeMarks.ReplaceAllString(selector, ""), module
}

// isModule reports whether file has the module's name; webpack names an index
// file's classes after its folder.
func isModule(file, module string) bool {
	base := path.Base(file)
	return strings.HasPrefix(base, module+".module.") || strings.HasPrefix(base, "index.module.") && path.Base(path.Dir(file)) == module
}

var (
	scopeEscapes    = regexp.MustCompile(`:(?:global|local|deep)\(([^()]*)\)`)
	aroundOperators = regexp.MustCompile(` ?([>+~,=]) ?`)
	spellingNoise   = strings.NewReplacer(`"`, "", `'`, "", "::", ":", "*:", ":", "#{&}", "&")
	lastName        = regexp.MustCompile(`[A-Za-z0-9]+`)
)

// selectorList splits at top-level commas and spells each part in one way.
func selectorList(list string) (parts []string) {
	list = spellingNoise.Replace(aroundOperators.ReplaceAllString(redact.Squeeze(scopeEscapes.ReplaceAllString(list, "$1")), "$1"))
	depth, start := 0, 0
	for i, r := range list {
		switch {
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth--
		case r == ',' && depth == 0:
			parts, start = append(parts, list[start:i]), i+1
		}
	}
	parts = append(parts, list[start:])
	slices.Sort(parts)
	return parts
}

// selectorNeedle returns a piece that survives nesting such as "&__title".
func selectorNeedle(selector string) string {
	needle := "{"
	for _, name := range lastName.FindAllString(selector, -1) {
		if len(name) >= len(needle) {
			needle = name
		}
	}
	return needle
}

// nest resolves a block's selectors against those round it. With atRoot, one that has no "&" leaves them.
func nest(outers []string, prelude string, atRoot bool) (nested []string) {
	const mostSelectors, longest = 64, 1024
	inners := first(selectorList(prelude), mostSelectors)
	if len(outers) == 0 {
		return inners
	}
	for _, outer := range outers {
		for _, inner := range inners {
			if !strings.Contains(inner, "&") && !atRoot {
				inner = "& " + inner
			}
			if len(nested) < mostSelectors && strings.Count(inner, "&")*len(outer)+len(inner) < longest {
				nested = append(nested, selectorList(strings.ReplaceAll(inner, "&", outer))...)
			}
		}
	}
	slices.Sort(nested)
	return slices.Compact(nested)
}
