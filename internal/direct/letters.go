package direct

import (
	"html"
	"regexp"
	"strings"

	goyaml "go.yaml.in/yaml/v3"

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
}

// letter is a character, an escape, an entity or a run of space, with what it stands for.
type letter struct {
	start, end int
	value      string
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
	var value strings.Builder
	for _, at := range letterPatterns[l.spelling.form].FindAllStringIndex(raw[l.start:l.end], -1) {
		next := letter{start: l.start + at[0], end: l.start + at[1]}
		next.value = l.spelling.decode(raw[next.start:next.end])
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

// splices returns the ways to make the literal yield value, the gentlest first. Not each of them need be right.
func (l literal) splices(value string) []Splice {
	ways := []Splice{l.smallest(value), l.whole(value)}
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
		return append([]Splice{quoted}, ways...)
	}
	return append(ways, quoted)
}

// smallest leaves alone the letters with which the old value and the new both begin and end.
func (l literal) smallest(value string) Splice {
	splice := Splice{Start: l.start, End: l.end}
	rest := l.letters
	keepEnd := func() bool {
		last := len(rest) - 1
		if last < 0 || !strings.HasSuffix(value, rest[last].value) {
			return false
		}
		value = strings.TrimSuffix(value, rest[last].value)
		splice.End = rest[last].start
		rest = rest[:last]
		return true
	}
	// The space at the end may hold a line end, and must not be taken for one between the new words.
	if strings.HasSuffix(value, " ") {
		keepEnd()
	}
	for len(rest) > 0 && strings.HasPrefix(value, rest[0].value) {
		value = value[len(rest[0].value):]
		splice.Start = rest[0].end
		rest = rest[1:]
	}
	for keepEnd() {
	}
	splice.Text = l.spelling.Escape(value)
	return splice
}

// whole keeps only the space at the two ends, which may hold the file's line ends and indentation.
func (l literal) whole(value string) Splice {
	if l.node.Is(syntax.Text) && l.node.Start < l.node.End {
		return Splice{l.node.Start, l.node.End, l.spelling.Escape(strings.Trim(value, " "))}
	}
	return Splice{l.start, l.end, l.spelling.Escape(value)}
}
