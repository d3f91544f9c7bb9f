package markdown

import (
	"regexp"
	"slices"
	"strings"

	"aponta/internal/wire"
)

// closingParagraphs is how far from its end an answer may ask. A question is
// often followed by its options and a recommendation.
const closingParagraphs = 3

var (
	// Quoted words are the page's or the user's, as in: the link now says "Forgot it?".
	quoted = regexp.MustCompile(`"[^"\n]*"|“[^”\n]*”|«[^»\n]*»`)
	// The marks of a URL's query and of "a?.b" have no space after them, and that of "a ? b" has one before it.
	questionMark = regexp.MustCompile(`[^\s?]\?+[!)]*(\s|$)|\pL \?(\n|$)|[？؟]`)
	// These ask with no question mark. "Let me know if…" is only a courtesy.
	callForAnswer = regexp.MustCompile(`(?i)\b(` +
		`(let me know|tell me) (which|what|where|whether|how)|please (confirm|clarify|specify|choose)|` +
		`(me (diga|diz|informe)|diga-me) (qual|quais|o que|onde|como)|por favor,? (confirme|esclareça|especifique|escolha)` +
		`)(\P{L}|$)`)
)

// Asks reports whether an answer closes with a question for the user.
func Asks(answer string) bool {
	paragraphs := 0
	for _, block := range slices.Backward(Parse(answer)) {
		words := quoted.ReplaceAllString(prose(block), "x")
		if questionMark.MatchString(words) || callForAnswer.MatchString(words) {
			return true
		}
		if block.Kind == wire.NodeKindParagraph {
			paragraphs++
		}
		if paragraphs == closingParagraphs {
			break
		}
	}
	return false
}

// prose returns the words that the agent addresses to the user.
func prose(node wire.Node) string {
	switch node.Kind {
	case wire.NodeKindCode:
		return "x"
	case wire.NodeKindCodeBlock, wire.NodeKindQuote, wire.NodeKindTable:
		return ""
	}
	var words strings.Builder
	words.WriteString(node.Text)
	for _, child := range node.Children {
		words.WriteString(prose(child))
	}
	if node.Kind == wire.NodeKindParagraph {
		words.WriteString("\n")
	}
	return words.String()
}
