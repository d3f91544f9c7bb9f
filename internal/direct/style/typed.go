package style

import (
	"regexp"
	"strings"

	"aponta/internal/text"
)

// typed is the field's words, checked so that no place where they are written can take them for anything but a value.
type typed struct {
	property, value string
	classes         []string
}

const maxTypedBytes = 400

var (
	declaration = regexp.MustCompile(`^(-?[a-zA-Z][a-zA-Z0-9-]*|--[\w-]+) ?: ?(.*?) ?;?$`)
	// A quoted name, such as a font's, may be put in either kind of quotes.
	quotedName   = regexp.MustCompile(`"[\pL\pN _.-]*"|'[\pL\pN _.-]*'`)
	sassVariable = regexp.MustCompile(`^(?:[a-zA-Z][\w-]*\.)?\$[a-zA-Z][\w-]*$`)
	// A comment, and what a compiler would fetch or run, are no values either.
	outsideValue = regexp.MustCompile(`(?i)[^\pL\pN #%.,()/+*_-]|/[/*]|\*/|(?:url|image-set|v-bind|theme)\(`)
	// "&" and a letter may be read as an entity.
	outsideClass = regexp.MustCompile(`[^\pL\pN#%.,()/+*_:!@=>~^|&'\[\]-]|&[\pL#]|(?i:url)\(`)
)

// parseTyped tells `color:red` from `hover:underline` by isProperty, and by a space after the colon.
func parseTyped(words string, isProperty func(string) bool) (typed, error) {
	words = strings.Join(strings.Fields(words), " ")
	if len(words) > maxTypedBytes {
		return typed{}, text.T("style.tooLong", maxTypedBytes)
	}
	parts := declaration.FindStringSubmatch(words)
	if parts == nil || !isProperty(strings.ToLower(parts[1])) && !strings.Contains(words+" ", ": ") {
		return parseClasses(words)
	}
	t := typed{property: parts[1], value: parts[2]}
	if !strings.HasPrefix(t.property, "--") {
		t.property = strings.ToLower(t.property)
	}
	return t, checkValue(t.value)
}

func parseClasses(words string) (typed, error) {
	classes := strings.Fields(words)
	for _, class := range classes {
		if outside := outsideClass.FindString(class); outside != "" {
			return typed{}, text.T("style.notInClass", outside)
		}
	}
	return typed{classes: classes}, nil
}

func checkValue(value string) error {
	bare := quotedName.ReplaceAllString(value, "name")
	outside := outsideValue.FindString(bare)
	switch {
	case value == "":
		return text.T("style.noValue")
	case sassVariable.MatchString(value):
		return nil
	case outside == ";":
		return text.T("style.onlyOne")
	case outside != "":
		return text.T("style.notInValue", outside)
	case !isBalanced(bare):
		return text.T("style.unbalanced")
	}
	return nil
}

func isBalanced(value string) bool {
	depth := 0
	for _, r := range value {
		depth += nesting(r)
		if depth < 0 {
			return false
		}
	}
	return depth == 0
}

func nesting(r rune) int {
	switch r {
	case '(', '[', '{':
		return 1
	case ')', ']', '}':
		return -1
	}
	return 0
}

// splitOutside splits at the separators that no bracket encloses.
func splitOutside(s string, separator rune) (parts []string) {
	depth, start := 0, 0
	for i, r := range s {
		depth += nesting(r)
		if r == separator && depth == 0 {
			parts, start = append(parts, s[start:i]), i+1
		}
	}
	return append(parts, s[start:])
}

func isOneWord(value string) bool { return len(splitOutside(value, ' ')) == 1 }

// inQuotes respells a value's quoted names for a place that the other kind of quote encloses.
func inQuotes(value string, enclosing byte) string {
	if enclosing == '"' {
		return strings.ReplaceAll(value, `"`, `'`)
	}
	return strings.ReplaceAll(value, `'`, `"`)
}
