package search

import (
	"regexp"
	"slices"
	"strings"
)

// This file does enough of a preprocessor's work to know which rules a sheet makes.

// writtenRule is a rule that a sheet makes, with its nesting and mixins resolved.
type writtenRule struct {
	at        *statement
	selectors []string
	// condition joins the enclosing @media and @container preludes.
	condition    string
	declarations []*statement
	// open says that it has more declarations than we can see, as from @apply.
	open bool
}

// unknownCondition stands for whatever a mixin that we cannot read puts round a block.
const unknownCondition = "$"

// expansion makes the rules of one sheet and of those that it imports.
type expansion struct {
	sheets *sheets
	rules  []*writtenRule
	mixins map[string]*statement
	// imported names the sheets that have been read.
	imported []string
	// steps counts down, since mixins may include each other without end.
	steps int
}

// inclusion is an @include that is being expanded.
type inclusion struct {
	at    *statement
	outer *inclusion
}

func (s *sheets) rulesOf(root *sheet) []*writtenRule {
	const mostSteps = 200_000
	rules, known := s.rules[root]
	if !known {
		e := &expansion{sheets: s, mixins: map[string]*statement{}, imported: []string{root.name}, steps: mostSteps}
		e.block(root.statements, &writtenRule{}, nil)
		rules = e.rules
		s.rules[root] = rules
	}
	return rules
}

func (e *expansion) block(statements []*statement, rule *writtenRule, including *inclusion) {
	for _, s := range statements {
		e.steps--
		switch {
		case e.steps < 0:
			return
		case s.head[0] == '@':
			e.atRule(s, rule, including)
		case s.hasBlock && !strings.HasSuffix(s.head, ":"):
			e.block(s.block, e.add(s, nest(rule.selectors, s.head, false), rule.condition), including)
		default:
			rule.declarations = append(rule.declarations, s)
		}
	}
}

func (e *expansion) add(at *statement, selectors []string, condition string) *writtenRule {
	rule := &writtenRule{at: at, selectors: selectors, condition: condition}
	if len(selectors) > 0 {
		e.rules = append(e.rules, rule)
	}
	return rule
}

var (
	atKeyword = regexp.MustCompile(`^@([\w-]*) ?(.*)`)
	// The name of a mixin may have its module's before it.
	mixinName = regexp.MustCompile(`^(?:[\w-]+\.)?([\w-]*)`)
)

func (e *expansion) atRule(s *statement, rule *writtenRule, including *inclusion) {
	parts := atKeyword.FindStringSubmatch(s.head)
	switch keyword, rest := parts[1], parts[2]; keyword {
	case "media", "container":
		e.block(s.block, e.add(s, rule.selectors, rule.condition+" "+s.head), including)
	case "supports":
		e.block(s.block, e.add(s, rule.selectors, rule.condition), including)
	case "layer", "if", "else", "each", "for", "while":
		e.block(s.block, rule, including)
	case "at-root":
		e.atRoot(s, rest, rule, including)
	case "import", "use", "forward":
		e.load(s, rule)
	case "mixin":
		e.mixins[mixinName.FindStringSubmatch(rest)[1]] = s
	case "include":
		e.include(s, e.mixins[mixinName.FindStringSubmatch(rest)[1]], rule, including)
	case "content":
		e.content(rule, including)
	case "apply", "extend":
		rule.open = true
	}
}

func (e *expansion) atRoot(s *statement, selector string, rule *writtenRule, including *inclusion) {
	var selectors []string
	if selector != "" {
		selectors = nest(rule.selectors, selector, true)
	}
	e.block(s.block, e.add(s, selectors, rule.condition), including)
}

var importedName = regexp.MustCompile(`["']([^"']+)["']|url\(([^"')]+)\)`)

func (e *expansion) load(s *statement, rule *writtenRule) {
	for _, match := range importedName.FindAllStringSubmatch(s.head, -1) {
		other := e.sheets.imported(s.sheet.name, match[1]+match[2])
		if other != nil && !slices.Contains(e.imported, other.name) {
			e.imported = append(e.imported, other.name)
			e.block(other.statements, rule, nil)
		}
	}
}

func (e *expansion) include(s, mixin *statement, rule *writtenRule, including *inclusion) {
	for outer := including; outer != nil; outer = outer.outer {
		if outer.at == s {
			return
		}
	}
	switch {
	case mixin != nil:
		e.block(mixin.block, rule, &inclusion{at: s, outer: including})
	case s.hasBlock:
		e.block(s.block, e.add(s, rule.selectors, rule.condition+unknownCondition), including)
	default:
		rule.open = true
	}
}

// content puts an @include's block in its mixin. A rule that the mixin opened
// only to hold that block is written, for whoever edits it, at the @include.
func (e *expansion) content(rule *writtenRule, including *inclusion) {
	if including == nil {
		return
	}
	if rule.at != nil && len(rule.at.block) == 1 && strings.HasPrefix(rule.at.block[0].head, "@content") {
		rule.at = including.at
	}
	e.block(including.at.block, rule, including.outer)
}
