package search

import (
	"cmp"
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"

	"aponta/internal/request"
	"aponta/internal/source"
)

// findRule returns where a CSS rule is written. With a property, it returns that declaration.
func (s *sheets) findRule(rule request.StyleRule, property string, near []string) (hits []hit) {
	for written, score := range s.fitting(rule, near) {
		if at := written.declarationOf(property); at != nil {
			hits = append(hits, at.hit(score))
		}
	}
	return topBy(best(hits), func(h hit) int { return source.Nearness(h.place.File, near) })
}

// fitting yields the written rules that can have made a rule of the page, each with how well it fits.
func (s *sheets) fitting(rule request.StyleRule, near []string) iter.Seq2[*writtenRule, int] {
	return func(yield func(*writtenRule, int) bool) {
		for _, written := range s.withSelector(rule, near) {
			score, fits := declarationsFit(written, rule)
			if fits && !yield(written, score) {
				return
			}
		}
	}
}

func (s *sheets) withSelector(rule request.StyleRule, near []string) (rules []*writtenRule) {
	if rule.Selector == "" || strings.Contains(rule.Sheet, "node_modules") {
		return nil
	}
	selector, module := authored(rule.Selector)
	wanted := slices.Compact(selectorList(selector))
	for _, root := range s.rootsFor(rule.Sheet, module, selectorNeedle(wanted[0]), near) {
		for _, written := range s.rulesOf(root) {
			if slices.Equal(written.selectors, wanted) && conditionFits(written.condition, rule.Condition) {
				rules = append(rules, written)
			}
		}
	}
	return rules
}

// rootsFor returns the sheet that the page names or, where that is a bundle, each sheet that may be in it.
func (s *sheets) rootsFor(hint, module, needle string, near []string) (roots []*sheet) {
	names := s.hinted(hint, near)
	isNamed := len(names) > 0
	if !isNamed && !isScoped(hint) {
		names = s.names
	}
	for _, name := range names {
		if module != "" && !isModule(name, module) || !isNamed && !s.mentions(name, needle) {
			continue
		}
		if root := s.get(name); root != nil {
			roots = append(roots, root)
		}
	}
	return roots
}

// isScoped is true of a sheet whose rules no other file can have made.
func isScoped(name string) bool {
	return strings.Contains(path.Base(name), ".module.") || slices.Contains([]string{".vue", ".svelte", ".astro"}, source.Extension(name))
}

// declarationOf returns the last declaration of a property, or the rule itself for none.
func (r *writtenRule) declarationOf(property string) *statement {
	if property == "" {
		return r.at
	}
	for _, declaration := range slices.Backward(r.declarations) {
		if nameOf(declaration.head) == property {
			return declaration
		}
	}
	return nil
}

var (
	// The terms of a condition that no compiler respells, as it does `min-width: 6px` into `width >= 6px`.
	conditionTerms = regexp.MustCompile(`[1-9]\d*|print|dark|light|hover|none|coarse|fine|portrait|landscape|reduce`)
	computedTerms  = regexp.MustCompile(`\$|#\{|--|[(: ]@[\w-]+ ?\)|calc|theme\(`)
)

func conditionFits(written, running string) bool {
	if written == "" || running == "" {
		return written == running
	}
	return computedTerms.MatchString(written) ||
		slices.Equal(conditionTerms.FindAllString(written, -1), conditionTerms.FindAllString(running, -1))
}

// declarationsFit tells apart the blocks that have one selector, by what the page says the rule declares.
func declarationsFit(written *writtenRule, rule request.StyleRule) (score int, fits bool) {
	running := slices.Concat(rule.Properties, rule.Overridden)
	for _, declaration := range written.declarations {
		switch {
		case slices.ContainsFunc(running, func(other string) bool { return isSameDeclaration(declaration.head, other) }):
			score += 3
			fits = true
		case slices.ContainsFunc(running, func(other string) bool { return familyOf(declaration.head) == familyOf(other) }):
			score += 2
			fits = true
		case rule.Role == "" && len(running) > 0 && declaration.head[0] != '$':
			// Of an inherited rule the page gives only a part.
			score--
		}
	}
	return score, fits || written.open || len(running) == 0
}

func isSameDeclaration(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, " ", ""), strings.ReplaceAll(b, " ", ""))
}

func nameOf(declaration string) string {
	name, _, _ := strings.Cut(declaration, ":")
	return strings.TrimSpace(name)
}

var otherFamilies = map[string]string{
	"top": "inset", "right": "inset", "bottom": "inset", "left": "inset", "row": "gap", "column": "gap", "align": "place", "justify": "place",
}

// familyOf makes "margin-top" and "margin" equal, since a browser joins and splits shorthands.
func familyOf(declaration string) string {
	name := nameOf(declaration)
	if strings.HasPrefix(name, "--") {
		return name
	}
	family, _, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(name), "-webkit-"), "-")
	return cmp.Or(otherFamilies[family], family)
}
