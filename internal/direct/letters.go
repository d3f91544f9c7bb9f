package direct

import (
	"html"
	"regexp"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	goyaml "go.yaml.in/yaml/v3"

	"aponta/internal/source"
	"aponta/internal/syntax"
)

// literal is a String or a Text, read so that a part of it can be rewritten and the rest keep its spelling.
type literal struct {
	node     *syntax.Node
	spelling Spelling
	// start and end take in the space round a text between tags.
	start, end int
	letters    []letter
	value      string
	// isAstroProp says that it is the quoted value of a component's attribute in Astro, which decodes no entity there.
	isAstroProp bool
}

// letter is a character, an escape, an entity or a run of space, with what it stands for.
type letter struct {
	start int
	value string
}

const spaces = " \t\r\n\f"

var letterPatterns = map[form]*regexp.Regexp{
	formScript: regexp.MustCompile(`(?s)\\u[dD][89abAB]\w\w\\u\w{4}|\\u\{\w+\}|\\u\w{4}|\\x\w\w|\\?\r\n|\\?.`),
	formMarkup: regexp.MustCompile(`(?s)&#?\w+;?|[ \t\r\n\f]+|.`),
	formYAML:   regexp.MustCompile(`(?s)''|[ \t]*[\r\n]\s*|.`),
}

func readLiteral(name, raw string, node *syntax.Node) literal {
	l := literal{node: node, spelling: SpellingOf(name, raw, node), start: node.Start, end: node.End}
	if node.Is(syntax.Text) {
		l.start = len(strings.TrimRight(raw[:l.start], spaces))
		l.end = len(raw) - len(strings.TrimLeft(raw[l.end:], spaces))
	}
	if source.Extension(name) == ".astro" && l.spelling.form == formMarkup && l.spelling.quote != 0 && node.Parent.Is(syntax.Attribute) {
		tag := node.Parent.Parent.Name
		l.isAstroProp = tag != strings.ToLower(tag) || strings.Contains(tag, ".")
	}
	var value strings.Builder
	for _, at := range letterPatterns[l.spelling.form].FindAllStringIndex(raw[l.start:l.end], -1) {
		next := letter{start: l.start + at[0], value: l.spelling.decode(raw[l.start+at[0] : l.start+at[1]])}
		l.letters = append(l.letters, next)
		value.WriteString(next.value)
	}
	l.value = value.String()
	return l
}

func (s Spelling) decode(written string) string {
	switch {
	case s.form == formScript:
		return syntax.Unescape(strings.ReplaceAll(written, "\r\n", "\n"))
	case strings.Trim(written, spaces) == "":
		return " "
	case s.form == formMarkup:
		return html.UnescapeString(written)
	case s.quote != 0 && written == "''":
		return "'"
	}
	return written
}

// ways returns the sets of splices that may make the literal yield value, the gentlest first. Not each need be right.
func (l literal) ways(value string) [][]Splice {
	if l.isAstroProp && (l.spelling.Escape(value) != value || strings.Contains(value, `\`)) {
		return [][]Splice{{{l.start - 1, l.end + 1, `{"` + ScriptString('"').Escape(value) + `"}`}}}
	}
	ways := [][]Splice{l.differences(value), {l.whole(value)}}
	// Vue decodes entities in a template's strings, which reading the file back would not show.
	if strings.Contains(l.spelling.reserved, "&") && html.UnescapeString(value) != value {
		return ways[1:]
	}
	if l.spelling.form != formYAML {
		return ways
	}
	quoted := Splice{l.start, l.end, `"` + ScriptString('"').Escape(value) + `"`}
	if l.spelling.quote != 0 {
		quoted.Start--
		quoted.End++
	}
	// Without quotes, "no" would be false and "1.10" a number.
	plain, _ := goyaml.Marshal(value)
	if l.spelling.quote == 0 && string(plain) != value+"\n" {
		return append([][]Splice{{quoted}}, ways...)
	}
	return append(ways, []Splice{quoted})
}

// differences rewrites only the letters that differ, so that the others keep their escapes and line breaks.
func (l literal) differences(value string) (splices []Splice) {
	old := l.value
	// The space at either end may hold a line end, and must not be taken for one between the new words.
	if strings.HasSuffix(old, " ") && strings.HasSuffix(value, " ") {
		old = old[:len(old)-1]
		value = value[:len(value)-1]
	}
	skipped := 0
	if strings.HasPrefix(old, " ") && strings.HasPrefix(value, " ") {
		skipped = 1
	}
	for _, edit := range udiff.Strings(old[skipped:], value[skipped:]) {
		splices = append(splices, Splice{l.offsetOf(skipped + edit.Start), l.offsetOf(skipped + edit.End), l.spelling.Escape(edit.New)})
	}
	return splices
}

// offsetOf returns where in the file the letter at a position of the value begins.
func (l literal) offsetOf(position int) int {
	for _, next := range l.letters {
		if position <= 0 {
			return next.start
		}
		position -= len(next.value)
	}
	return l.end
}

// whole keeps only the space at the two ends, which may hold the file's line ends and indentation.
func (l literal) whole(value string) Splice {
	if l.node.Is(syntax.Text) && l.node.Start < l.node.End {
		return Splice{l.node.Start, l.node.End, l.spelling.Escape(strings.Trim(value, " "))}
	}
	return Splice{l.start, l.end, l.spelling.Escape(value)}
}
