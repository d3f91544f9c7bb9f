package style

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"aponta/internal/search"
	"aponta/internal/wire"
)

// tokens knows the values that a project's stylesheets use, and for what.
type tokens struct {
	// uses counts each value, by the base of its property.
	uses map[string]map[string]int
	// sass holds the value of each Sass variable, or "" if it has several.
	sass map[string]string
	// variables are the custom properties that are declared, as `var(--name)`.
	variables []string
	// properties has each one that is declared, as the start of a declaration.
	properties map[string]bool
	// classes are those that a selector names.
	classes []string
}

var cssVariable = regexp.MustCompile(`^var\(--[\w-]+\)$`)

func isToken(value string) bool {
	return cssVariable.MatchString(value) || sassVariable.MatchString(value)
}

func newTokens(sheets search.Sheets) *tokens {
	t := &tokens{uses: map[string]map[string]int{}, sass: map[string]string{}, properties: map[string]bool{}, classes: sheets.Classes()}
	for _, d := range sheets.Declarations() {
		value := strings.TrimSuffix(strings.TrimSuffix(d.Value, " !default"), " !important")
		switch {
		case strings.HasPrefix(d.Name, "$"):
			t.define(d.Name, value)
		case strings.HasPrefix(d.Name, "--"):
			t.variables = append(t.variables, "var("+d.Name+")")
		default:
			t.properties[d.Name+": "] = true
			t.count(d.Name, value)
		}
	}
	t.variables = slices.Compact(slices.Sorted(slices.Values(t.variables)))
	return t
}

func (t *tokens) define(name, value string) {
	earlier, isDefined := t.sass[name]
	if isDefined && earlier != value {
		value = ""
	}
	t.sass[name] = value
}

func (t *tokens) count(name, value string) {
	kind := kindOf(name)
	if t.uses[kind] == nil {
		t.uses[kind] = map[string]int{}
	}
	for _, word := range splitOutside(value, ' ') {
		if checkValue(word) == nil {
			t.uses[kind][word]++
		}
	}
}

// kindOf joins the properties that share one scale.
func kindOf(name string) string {
	switch base := propertyOf(name).base; base {
	case "padding", "margin", "gap":
		return "space"
	case "background":
		return "background-color"
	default:
		return base
	}
}

// resolve returns a value as a browser can read it, or "" for a Sass variable whose value is not plain.
func (t *tokens) resolve(value string) string {
	const longestChain = 8
	for range longestChain {
		if !sassVariable.MatchString(value) {
			break
		}
		value = t.sass[value[strings.Index(value, "$"):]]
	}
	if sassVariable.MatchString(value) || checkValue(value) != nil {
		return ""
	}
	return value
}

// scale lists the values that the project gives a property: its tokens, and then the rest, each most used first.
func (t *tokens) scale(name string) (options []wire.StyleOption) {
	uses := t.uses[kindOf(name)]
	values := slices.SortedFunc(maps.Keys(uses), func(a, b string) int {
		return cmp.Or(firstIf(isToken(a), isToken(b)), uses[b]-uses[a], strings.Compare(a, b))
	})
	for _, value := range values {
		if resolved := t.resolve(value); resolved != "" {
			options = append(options, wire.StyleOption{Name: value, CSS: name + ":" + resolved, Properties: []string{name}})
		}
	}
	return options
}

// firstIf orders two items so that the one of which something holds comes first.
func firstIf(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
