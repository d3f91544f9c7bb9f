package search

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"aponta/internal/redact"
	"aponta/internal/request"
	"aponta/internal/source"
)

// cssRule is a rule as written, with its nesting resolved.
type cssRule struct {
	offset    int
	selectors []string
	// condition joins the enclosing @media, @container and @supports preludes.
	condition string
}

// ruleProbe finds a rule by its selector, with the names that CSS modules and
// scoped styles gave it turned back. The page's hint at the file ranks matches.
func ruleProbe(rule request.StyleRule) probe {
	selector, module := authored(rule.Selector)
	wanted := selectorList(selector)
	condition := bareCondition(rule.Condition)
	return probe{
		needles: []string{selectorNeedle(wanted[0])},
		wants: func(file string) bool {
			return (isStylesheet(file) || embedsStyles(file)) && !namesOtherFile(rule.Sheet, file) &&
				(module == "" || isModule(file, module))
		},
		find: func(file string, src *source.File) (marks []mark) {
			for _, written := range rulesIn(file, src.Text) {
				if !slices.Equal(written.selectors, wanted) || (written.condition == "") != (condition == "") {
					continue
				}
				score := 2 * sheetLikeness(rule.Sheet, file)
				if condition != "" && strings.Contains(written.condition, condition) {
					score++
				}
				marks = append(marks, mark{written.offset, score})
			}
			return marks
		},
	}
}

// sheetLikeness counts the trailing path segments that a hint and a file share.
func sheetLikeness(sheet, file string) (shared int) {
	hint := strings.Split(strings.ReplaceAll(sheet, `\`, "/"), "/")
	name := strings.Split(file, "/")
	for shared < min(len(hint), len(name)) && hint[len(hint)-1-shared] == name[len(name)-1-shared] {
		shared++
	}
	return shared
}

// namesOtherFile is true where a rule cannot have come from file. A plain sheet
// may have imported it; a module, a component or a library cannot.
func namesOtherFile(sheet, file string) bool {
	isScoped := func(name string) bool {
		return strings.Contains(path.Base(name), ".module.") || slices.Contains([]string{".vue", ".svelte", ".astro"}, source.Extension(name))
	}
	return strings.Contains(sheet, "node_modules") || isScoped(sheet) && sheetLikeness(sheet, file) == 0 ||
		isScoped(file) && isStylesheet(sheet) && sheetLikeness(sheet, file) == 0 && !strings.Contains(sheet, "/_next/")
}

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
			module, selector = match[1], name.ReplaceAllString(selector, ".$2$3")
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
	spellingNoise   = strings.NewReplacer(`"`, "", `'`, "", "::", ":", "*:", ":")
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

func bareCondition(condition string) string {
	return strings.NewReplacer(" ", "", "@media", "", "@container", "", "@supports", "").Replace(redact.Squeeze(condition))
}

var styleElement = regexp.MustCompile(`(?is)<style\b[^>]*>(.*?)</style>`)

func rulesIn(file, text string) (rules []cssRule) {
	if isStylesheet(file) {
		return scanRules(text, 0, len(text))
	}
	for _, span := range styleElement.FindAllStringSubmatchIndex(text, -1) {
		rules = append(rules, scanRules(text, span[2], span[3])...)
	}
	return rules
}

// scanRules lists the rules in text[from:to], which is CSS, SCSS or Less.
func scanRules(text string, from, to int) (rules []cssRule) {
	const deepest = 32
	open := []cssRule{{}}
	var prelude strings.Builder
	start := from
	for at := from; at < to && len(open) < deepest; {
		piece, isComment := nextPiece(text[at:to], prelude.Len() == 0 || text[at-1] == ' ')
		switch {
		case piece == "{":
			rule, isRule := nest(open[len(open)-1], prelude.String())
			rule.offset = start
			if isRule {
				rules = append(rules, rule)
			}
			open = append(open, rule)
			prelude.Reset()
		case piece == "}":
			open = open[:max(1, len(open)-1)]
			prelude.Reset()
		case piece == ";":
			prelude.Reset()
		case isComment:
		case prelude.Len() > 0:
			prelude.WriteString(piece)
		case strings.TrimSpace(piece) != "":
			start = at
			prelude.WriteString(piece)
		}
		at += len(piece)
	}
	return rules
}

// nextPiece returns the comment, string, escape, interpolation or byte that s starts with.
func nextPiece(s string, lineCommentFits bool) (piece string, isComment bool) {
	upTo := func(skip int, closer string) string {
		if end := strings.Index(s[skip:], closer); end >= 0 {
			return s[:skip+end+len(closer)]
		}
		return s
	}
	switch {
	case strings.HasPrefix(s, "/*"):
		return upTo(2, "*/"), true
	case strings.HasPrefix(s, "//") && lineCommentFits:
		return upTo(2, "\n"), true
	case strings.HasPrefix(s, "#{"), strings.HasPrefix(s, "@{"):
		return upTo(2, "}"), false
	case s[0] == '\\':
		return s[:min(2, len(s))], false
	case s[0] == '"' || s[0] == '\'':
		end := 1
		for ; end < len(s) && s[end] != s[0] && s[end] != '\n'; end++ {
			if s[end] == '\\' {
				end++
			}
		}
		return s[:min(end+1, len(s))], false
	}
	return s[:1], false
}

// nest returns what a block inside parent applies to, and whether that is a style rule.
func nest(parent cssRule, prelude string) (rule cssRule, isRule bool) {
	const mostSelectors, longest = 64, 1024
	rule = parent
	if strings.HasPrefix(prelude, "@") {
		conditional := strings.HasPrefix(prelude, "@media") || strings.HasPrefix(prelude, "@container") || strings.HasPrefix(prelude, "@supports")
		if conditional {
			rule.condition += bareCondition(prelude)
		}
		return rule, conditional && len(parent.selectors) > 0
	}
	own := first(selectorList(prelude), mostSelectors)
	rule.selectors = own
	if len(parent.selectors) == 0 {
		return rule, true
	}
	rule.selectors = nil
	for _, outer := range parent.selectors {
		for _, inner := range own {
			if !strings.Contains(inner, "&") {
				inner = "& " + inner
			}
			if len(rule.selectors) < mostSelectors && strings.Count(inner, "&")*len(outer)+len(inner) < longest {
				rule.selectors = append(rule.selectors, selectorList(strings.ReplaceAll(inner, "&", outer))...)
			}
		}
	}
	slices.Sort(rule.selectors)
	return rule, true
}
