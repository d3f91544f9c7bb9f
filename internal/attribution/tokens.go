package attribution

import (
	"regexp"
	"slices"
	"strings"
)

type tokenKind int

const (
	punctuation tokenKind = iota
	word
	// literal is a string, a comment, a pattern or a word of text.
	literal
	tagStart
	tagEnd
)

type token struct {
	kind tokenKind
	text string
}

func (t token) is(marks ...string) bool {
	return t.kind == punctuation && slices.Contains(marks, t.text)
}

// startsExpression reports whether a "<" after this token opens a tag, and a "/" a pattern.
func (t token) startsExpression() bool {
	return t.kind == punctuation && !t.is(")", "]", "}") || t == token{word, "return"}
}

var languages = map[string]func(*lexer){
	".js": (*lexer).jsx, ".jsx": (*lexer).jsx, ".mjs": (*lexer).jsx, ".cjs": (*lexer).jsx, ".tsx": (*lexer).jsx,
	".ts": (*lexer).script, ".mts": (*lexer).script, ".cts": (*lexer).script, ".json": (*lexer).script, ".jsonc": (*lexer).script,
	".css": (*lexer).style, ".scss": (*lexer).style, ".less": (*lexer).style,
	".html": (*lexer).markup, ".vue": (*lexer).markup, ".svelte": (*lexer).markup, ".astro": (*lexer).astro,
}

var (
	space          = regexp.MustCompile(`^\s+`)
	quoted         = regexp.MustCompile(`^(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')`)
	comment        = regexp.MustCompile(`^(?://.*|/\*(?s:.*?)\*/)`)
	pattern        = regexp.MustCompile(`^/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n])+/`)
	template       = regexp.MustCompile("^`(?s:\\\\.|[^`\\\\])*`")
	scriptWord     = regexp.MustCompile(`^[\w$\x{80}-\x{10FFFF}]+`)
	operator       = regexp.MustCompile(`^(?:=>|\+\+|--|[=!]==?|<=|\|\||(?s:.))`)
	styleWord      = regexp.MustCompile(`^[\w$@.#%&\-\x{80}-\x{10FFFF}]+`)
	tagOpening     = regexp.MustCompile(`^</?(?:[A-Za-z][\w.:-]*|\B)`)
	attribute      = regexp.MustCompile(`^(?:"[^"]*"|'[^']*')`)
	tagWord        = regexp.MustCompile(`^(?:[^\s"'{=/>]+|(?s:.))`)
	tagClosing     = regexp.MustCompile(`^/?>`)
	plainText      = regexp.MustCompile(`^(?s:.)[^<{]*`)
	writtenGap     = regexp.MustCompile(`^\{(?:" "|' ')\}`)
	lineBreak      = regexp.MustCompile(`\s*\n\s*`)
	textPiece      = regexp.MustCompile(`\s+|\S+`)
	unescapeQuotes = strings.NewReplacer(`\\`, `\\`, `\"`, `"`, `\'`, `'`)
)

// lexer turns source into tokens, with none for white space that means nothing.
type lexer struct {
	rest   string
	tokens []token
	hasJSX bool
}

func tokenize(source string, read func(*lexer)) []token {
	l := &lexer{rest: source}
	read(l)
	return l.tokens
}

// take consumes what a pattern matches, if anything.
func (l *lexer) take(wanted *regexp.Regexp) string {
	found := wanted.FindString(l.rest)
	l.rest = l.rest[len(found):]
	return found
}

func (l *lexer) emit(kind tokenKind, text string) bool {
	if text != "" {
		l.tokens = append(l.tokens, token{kind, text})
	}
	return text != ""
}

func (l *lexer) last() token { return tokenAt(l.tokens, len(l.tokens)-1) }

// emitString gives a string the same token in either kind of quotes.
func (l *lexer) emitString(text string) bool {
	return text != "" && l.emit(literal, `"`+unescapeQuotes.Replace(text[1:len(text)-1]))
}

func (l *lexer) emitComment() bool {
	return l.emit(literal, strings.Join(strings.Fields(l.take(comment)), " "))
}

func (l *lexer) jsx() {
	l.hasJSX = true
	l.script()
}

func (l *lexer) script() {
	for l.rest != "" {
		l.scriptToken()
	}
}

func (l *lexer) scriptToken() {
	starts := l.last().startsExpression()
	switch {
	case l.take(space) != "":
	case l.emit(word, l.take(scriptWord)):
	case l.emitComment():
	case l.emitString(l.take(quoted)):
	case l.emit(literal, l.take(template)):
	case starts && l.emit(literal, l.take(pattern)):
	case starts && l.hasJSX && !l.last().is("<") && tagOpening.MatchString(l.rest) && !strings.HasPrefix(l.rest, "<<"):
		l.element()
	default:
		l.emit(punctuation, l.take(operator))
	}
}

// braces reads script from a "{" to its "}".
func (l *lexer) braces() {
	for depth := 0; l.rest != ""; {
		switch l.rest[0] {
		case '{':
			depth++
		case '}':
			depth--
		}
		l.scriptToken()
		if depth == 0 {
			return
		}
	}
}

// element reads a JSX element with all that is in it.
func (l *lexer) element() {
	for depth := 0; l.rest != ""; {
		switch {
		case l.take(writtenGap) != "":
			l.emit(literal, " ")
		case l.rest[0] == '{':
			l.braces()
		case tagOpening.MatchString(l.rest):
			name, closesItself := l.tag()
			if strings.HasPrefix(name, "</") {
				depth--
			} else if !closesItself {
				depth++
			}
		default:
			l.jsxText(l.take(plainText))
		}
		if depth <= 0 {
			return
		}
	}
}

// jsxText keeps the spaces that React keeps: all but those around a line break at either end.
func (l *lexer) jsxText(text string) {
	text = strings.Trim(lineBreak.ReplaceAllString(text, "\n"), "\n")
	for _, piece := range textPiece.FindAllString(text, -1) {
		if strings.TrimSpace(piece) == "" {
			piece = " "
		}
		l.emit(literal, piece)
	}
}

func (l *lexer) tag() (name string, closesItself bool) {
	name = l.take(tagOpening)
	l.emit(tagStart, name)
	for l.rest != "" && !tagClosing.MatchString(l.rest) {
		switch {
		case l.rest[0] == '{':
			l.braces()
		case l.take(space) != "":
		case l.emitString(l.take(attribute)):
		default:
			l.emit(literal, l.take(tagWord))
		}
	}
	closesItself = l.take(tagClosing) == "/>"
	l.emit(tagEnd, ">")
	return name, closesItself
}

func (l *lexer) style() {
	for l.rest != "" {
		switch {
		case l.take(space) != "":
		case l.emit(literal, l.take(styleWord)):
		case l.emitComment():
		case l.emitString(l.take(quoted)):
		default:
			// Unlike those of a script, a style's parentheses all count.
			mark := l.take(operator)
			l.emit(styleKind(mark), mark)
		}
	}
}

func styleKind(mark string) tokenKind {
	if mark == ";" {
		return punctuation
	}
	return literal
}

func (l *lexer) astro() {
	rest, hasScript := strings.CutPrefix(l.rest, "---")
	if hasScript {
		l.rest = rest
		l.embedded("\n---", (*lexer).script)
	}
	l.markup()
}

func (l *lexer) markup() {
	for l.rest != "" {
		switch {
		case l.rest[0] == '{':
			l.braces()
		case tagOpening.MatchString(l.rest):
			l.markupTag()
		default:
			l.emit(literal, strings.Join(strings.Fields(l.take(plainText)), " "))
		}
	}
}

func (l *lexer) markupTag() {
	name, _ := l.tag()
	switch name {
	case "<script":
		l.embedded("</script", (*lexer).script)
	case "<style":
		l.embedded("</style", (*lexer).style)
	case "<pre", "<textarea":
		l.embedded("</"+name[1:], func(inner *lexer) { inner.emit(literal, inner.rest) })
	}
}

// embedded reads another language, up to end.
func (l *lexer) embedded(end string, read func(*lexer)) {
	inner, _, _ := strings.Cut(l.rest, end)
	l.rest = l.rest[len(inner):]
	l.tokens = append(l.tokens, tokenize(inner, read)...)
}
