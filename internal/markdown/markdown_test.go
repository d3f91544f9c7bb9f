package markdown

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"aponta/internal/wire"
)

func outline(nodes []wire.Node) string {
	var out strings.Builder
	for _, node := range nodes {
		if node.Kind == wire.NodeKindText {
			out.WriteString(node.Text)
		} else {
			fmt.Fprintf(&out, "%s{%s%s}", node.Kind, node.Text, outline(node.Children))
		}
	}
	return out.String()
}

func TestParse(t *testing.T) {
	for answer, want := range map[string]string{
		"**a** *b* ~~c~~ `<d> &amp;`":     "paragraph{strong{a} emphasis{b} struck{c} code{<d> &amp;}}",
		"one\ntwo \\* &lt;":               "paragraph{one\ntwo * <}",
		"# Title\n> said\n\n---":          "heading{Title}quote{paragraph{said}}rule{}",
		"- a\n  1. b":                     "bullets{item{paragraph{a}numbers{item{paragraph{b}}}}}",
		"```js\nif (a) {\n  b\n```":       "code-block{if (a) {\n  b}",
		"|a|\n|-|\n|b|":                   "table{row{header-cell{a}}row{cell{b}}}",
		"<script>alert(1)</script> **b**": "paragraph{<script>alert(1)</script> strong{b}}",
		"![logo](http://a.test/x.png)":    "paragraph{logo (code{http://a.test/x.png})}",
		"[go](javascript:alert(1))":       "paragraph{go (code{javascript:alert(1)})}",
		"[src/a.ts](src/a.ts)":            "paragraph{src/a.ts}",
		"[a]: http://a.test":              "paragraph{[a]: http://a.test}",
	} {
		if got := outline(Parse(answer)); got != want {
			t.Errorf("%q gives %q, want %q", answer, got, want)
		}
	}
}

func TestAsks(t *testing.T) {
	for answer, want := range map[string]bool{
		"Which green?":                           true,
		"**Which green?** I see two.":            true,
		"Do you mean `Card.tsx`?":                true,
		`Should it say "Buy"?`:                   true,
		"Qual verde você prefere?":               true,
		"Quel vert ?":                            true,
		"哪种绿色？":                                  true,
		"Let me know which you want.":            true,
		"Por favor, confirme a cor.":             true,
		"Two things:\n1. Dark?\n2. On":           true,
		"Which one?\n\n- a\n- b\n\nI suggest a.": true,

		"It is already green.":                       false,
		"Done. Let me know if you want more.":        false,
		`The link now says "Forgot it?" in bold.`:    false,
		"It reads `a ? b : c` and `user?.name`.":     false,
		"It reads a ? b : c from http://a.test/?q=1": false,
		"```\nwhy?\n```":                             false,
		"> Is it green?\n\nYes.":                     false,
		"Why red?\n\nA rule.\n\nIt wins.\n\nFixed.":  false,
	} {
		if Asks(answer) != want {
			t.Errorf("Asks(%q) is not %v", answer, want)
		}
	}
}

func TestShortenKeepsBothEndsAndTheirForm(t *testing.T) {
	code := "```js\n" + strings.Repeat("a();\n", 100) + "```\n"
	words := strings.Repeat("Ação. ", 100) + "\n"
	for _, middle := range []string{code, words, code + words, words + code} {
		short := Shorten("First.\n\n"+middle+"\nWhich green?", 200)
		got := outline(Parse(short))
		whole := strings.HasPrefix(got, "paragraph{First.}") && strings.HasSuffix(got, "paragraph{Which green?}")
		if !whole || !strings.Contains(got, "paragraph{…}") || len(short) > 220 {
			t.Errorf("got %q", short)
		}
	}
}

func depthOf(nodes []wire.Node) (depth int) {
	for _, node := range nodes {
		depth = max(depth, 1+depthOf(node.Children))
	}
	return depth
}

func FuzzAnswers(f *testing.F) {
	for _, seed := range []string{"a?", strings.Repeat("> - ", 99) + "deep", "```\n" + strings.Repeat("é\n", 99), "|a|\n|-|\n|`\\|`|"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, answer string) {
		if depth := depthOf(Parse(answer)); depth > maxDepth {
			t.Fatalf("the tree is %d deep", depth)
		}
		short := Shorten(answer, 100)
		if len(short) > 150 || utf8.ValidString(answer) && !utf8.ValidString(short) {
			t.Fatalf("shortened to %q", short)
		}
		Asks(answer)
	})
}
