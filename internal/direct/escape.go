package direct

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"aponta/internal/source"
	"aponta/internal/syntax"
)

// Spelling is how text has to be written in one literal so that it stays text.
type Spelling struct {
	form form
	// quote closes the literal. It is 0 where there is none.
	quote byte
	// reserved are the characters that mean something in what surrounds the literal.
	reserved string
}

type form int

const (
	// formScript has backslash escapes: JavaScript, JSON, and YAML in double quotes.
	formScript form = iota
	// formMarkup has entities: the text between tags, and an attribute's.
	formMarkup
	// formYAML has no escapes, but for a doubled single quote.
	formYAML
)

// ScriptString is the spelling of a new string between these quotes in a script or in JSX.
func ScriptString(quote byte) Spelling { return Spelling{form: formScript, quote: quote} }

// AttributeValue is the spelling of a new attribute's value between these quotes, in any kind of file.
func AttributeValue(quote byte) Spelling {
	return Spelling{form: formMarkup, quote: quote, reserved: "{}<>"}
}

// SpellingOf returns the spelling of a String or a Text in the tree of the named file, whose bytes are raw.
func SpellingOf(name, raw string, literal *syntax.Node) Spelling {
	extension := source.Extension(name)
	quote := quoteOf(raw, literal)
	switch {
	case extension == ".yaml" || extension == ".yml":
		return yamlSpelling(quote)
	case literal.Is(syntax.Text):
		return textSpelling(extension, raw)
	case isAttributeText(raw, literal):
		return attributeSpelling(extension, quote)
	}
	return Spelling{form: formScript, quote: quote, reserved: reservedInScript(extension, literal)}
}

// quoteOf gives each fixed part of a template the quote of the whole.
func quoteOf(raw string, literal *syntax.Node) byte {
	start := literal.Start
	if literal.Parent.Is(syntax.Template) && isFixedPart(literal) {
		start = literal.Parent.Child(0).Start
	}
	if start == 0 || !strings.Contains("\"'`", raw[start-1:start]) {
		return 0
	}
	return raw[start-1]
}

// isFixedPart tells the "a" from the "b" in `a${"b"}`. Fixed parts and expressions take turns.
func isFixedPart(part *syntax.Node) bool {
	return slices.Index(part.Parent.Children, part)%2 == 0
}

func yamlSpelling(quote byte) Spelling {
	if quote == '"' {
		return ScriptString(quote)
	}
	return Spelling{form: formYAML, quote: quote}
}

func textSpelling(extension, raw string) Spelling {
	spelling := Spelling{form: formMarkup, reserved: "<>{}"}
	if extension == ".html" || extension == ".htm" {
		spelling.reserved = "<>"
	}
	// A file that spells its apostrophes so has a linter that asks for it.
	if strings.Contains(raw, "&apos;") {
		spelling.reserved += `'"`
	}
	return spelling
}

// isAttributeText is true of the "b" in `a="b"`, and false of that in `a={"b"}` and `:a="'b'"`.
func isAttributeText(raw string, literal *syntax.Node) bool {
	value := literal
	if literal.Parent.Is(syntax.Template) && isFixedPart(literal) {
		value = literal.Parent.Child(0)
		literal = literal.Parent
	}
	if !literal.Parent.Is(syntax.Attribute) {
		return false
	}
	_, opening, _ := strings.Cut(raw[literal.Parent.Start:value.Start], "=")
	return slices.Contains([]string{"", `"`, "'"}, strings.TrimSpace(opening))
}

func attributeSpelling(extension string, quote byte) Spelling {
	spelling := Spelling{form: formMarkup, quote: quote}
	if extension == ".svelte" {
		spelling.reserved = "{}"
	}
	if quote == 0 {
		spelling.reserved = " \"'`=<>{}/"
	}
	return spelling
}

func reservedInScript(extension string, literal *syntax.Node) string {
	switch {
	case extension == ".vue" && isWithin(literal, syntax.Attribute, syntax.Loop, syntax.Spread) && isWithin(literal, syntax.Element, syntax.Loop):
		// The template is read as HTML first.
		return `"'&<}`
	case extension == ".vue" && isWithin(literal, syntax.Element):
		return "&<}"
	case slices.Contains([]string{".vue", ".svelte", ".astro"}, extension):
		// "</script>" would end the script.
		return "<"
	}
	return ""
}

func isWithin(node *syntax.Node, kinds ...syntax.Kind) bool {
	for outer := node.Parent; outer != nil; outer = outer.Parent {
		if slices.Contains(kinds, outer.Kind) {
			return true
		}
	}
	return false
}

// Escape returns what to write, between the quotes if there are any, for the literal to yield value.
func (s Spelling) Escape(value string) string {
	if s.form == formYAML {
		return s.escapeYAML(value)
	}
	var written strings.Builder
	for at, r := range value {
		if s.form == formMarkup {
			written.WriteString(s.inMarkup(r, value[at:]))
		} else {
			written.WriteString(s.inScript(r, value[at:]))
		}
	}
	return written.String()
}

func (s Spelling) escapeYAML(value string) string {
	if s.quote == 0 {
		return value
	}
	return strings.ReplaceAll(value, "'", "''")
}

var (
	namedEntities = map[rune]string{'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&quot;", '\'': "&apos;", '\u00a0': "&nbsp;"}
	entityStart   = regexp.MustCompile(`^&(?:#|\w+;)`)
	entityName    = regexp.MustCompile(`^&\w*`)
)

// inMarkup spells the character with which rest begins.
func (s Spelling) inMarkup(r rune, rest string) string {
	switch {
	case r == '&' && !mayStartEntity(rest):
		return "&"
	case r != '&' && r != rune(s.quote) && !strings.ContainsRune(s.reserved, r) && !isUnseen(r):
		return string(r)
	case namedEntities[r] != "":
		return namedEntities[r]
	}
	return fmt.Sprintf("&#%d;", r)
}

// mayStartEntity allows for the old entities that need no semicolon.
func mayStartEntity(rest string) bool {
	name := entityName.FindString(rest)
	return entityStart.MatchString(rest) || html.UnescapeString(name) != name
}

// inScript spells the character with which rest begins.
func (s Spelling) inScript(r rune, rest string) string {
	switch {
	case r == '\\' || r == rune(s.quote) && r != 0, r == '$' && s.quote == '`' && strings.HasPrefix(rest, "${"):
		return `\` + string(r)
	case r == '\n':
		return `\n`
	case r == '\t':
		return `\t`
	case r == '&' && !mayStartEntity(rest), r == '<' && strings.HasPrefix(rest, "< "):
		return string(r)
	case strings.ContainsRune(s.reserved, r) || isUnseen(r):
		return fmt.Sprintf(`\u%04x`, r)
	}
	return string(r)
}

// isUnseen is true of a character that a reader of the source would miss or misread. Joiners are a part of words and emoji.
func isUnseen(r rune) bool {
	const nonJoiner, joiner, lastOfOneUnit = 0x200c, 0x200d, 0xffff
	return !unicode.IsPrint(r) && r != nonJoiner && r != joiner && r <= lastOfOneUnit
}
