package style

import (
	"regexp"
	"slices"
	"strings"

	"aponta/internal/direct"
	"aponta/internal/source"
	"aponta/internal/syntax"
	"aponta/internal/trace"
)

// This file reads and adds a tag's attributes.

// attributesOf returns "class" under either of its names. Vue may have a plain and a bound one.
func attributesOf(tag *syntax.Node, name string) []*syntax.Node {
	return keeping(tag.Children, func(n *syntax.Node) bool {
		return n.Is(syntax.Attribute) && (n.Name == name || n.Name == name+"Name")
	})
}

func isScript(file string) bool {
	return slices.Contains([]string{".tsx", ".jsx", ".js", ".mjs", ".ts", ".mdx"}, source.Extension(file))
}

var (
	attributeQuote = regexp.MustCompile(`\s[\w:-]+=(["'])`)
	importQuote    = regexp.MustCompile(`(?:from|import) (["'])`)
)

// quoteIn returns the first quote that a pattern finds in a file, or a double one.
func quoteIn(raw string, pattern *regexp.Regexp) byte {
	if match := pattern.FindStringSubmatch(raw); match != nil {
		return match[1][0]
	}
	return '"'
}

// scriptString spells a new string in the code of a site.
func scriptString(file, raw, value string) string {
	quote := quoteIn(raw, importQuote)
	if source.Extension(file) == ".vue" {
		quote = '\''
	}
	return string(quote) + direct.ScriptString(quote).Escape(inQuotes(value, quote)) + string(quote)
}

// textAttribute spells a new attribute whose value is a text.
func textAttribute(raw, name, value string) string {
	quote := quoteIn(raw, attributeQuote)
	return name + "=" + string(quote) + direct.AttributeValue(quote).Escape(inQuotes(value, quote)) + string(quote)
}

// addAttribute puts one after the others but before a spread, so that what a caller passes still counts.
func addAttribute(raw string, site trace.Site, attribute string) direct.Splice {
	at := site.Node.Start + len("<") + len(site.Node.Name)
	gap := " "
	for _, given := range site.Node.Children {
		if given.Is(syntax.Spread) {
			// Its range leaves out the brace.
			gap = gapBefore(raw, max(at, strings.LastIndexAny(raw[:given.Start], "{")))
		}
		if !given.Is(syntax.Attribute) {
			break
		}
		at, gap = given.End, gapBefore(raw, given.Start)
	}
	return insertion(at+typeArgumentsIn(raw[at:]), gap+attribute)
}

// typeArgumentsIn returns the length of the "<Row>" with which the rest of a generic component's tag starts, or 0.
func typeArgumentsIn(rest string) int {
	depth := 0
	for i, r := range rest {
		switch {
		case r == '<':
			depth++
		case depth == 0:
			return i
		case r == '>' && rest[i-1] != '=':
			depth--
		}
	}
	return 0
}
