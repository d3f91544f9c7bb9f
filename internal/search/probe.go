package search

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"aponta/internal/redact"
	"aponta/internal/request"
	"aponta/internal/source"
)

// maxMatches caps the lines that one finding names.
const maxMatches = 3

// probe looks for one thing about an element.
type probe struct {
	request.Finding
	// A file that has none of the needles is not worth a closer look.
	needles []string
	wants   func(file string) bool
	find    func(file string, src *source.File) []mark
}

// mark is an offset into a source's text. Only the best scores are reported.
type mark struct{ offset, score int }

type hit struct {
	request.Match
	score int
}

func newProbe(e request.Element, finding request.Finding) probe {
	var look probe
	switch finding.Kind {
	case request.FindingKindText:
		look = textProbe(e.Texts[finding.Index])
	case request.FindingKindRule:
		look = ruleProbe(e.Rules[finding.Index])
	default:
		look = tagProbe(e)
	}
	look.Finding = finding
	return look
}

// hitsIn returns at most one hit for each line.
func (p probe) hitsIn(file string, src *source.File) (hits []hit) {
	marks := p.find(file, src)
	slices.SortFunc(marks, func(a, b mark) int { return cmp.Compare(a.offset, b.offset) })
	line, counted := 1, 0
	for _, m := range marks {
		line += strings.Count(src.Text[counted:m.offset], "\n")
		counted = m.offset
		if last := len(hits) - 1; last >= 0 && hits[last].Place.Line == line {
			hits[last].score = max(hits[last].score, m.score)
			continue
		}
		hits = append(hits, hit{request.Match{Place: request.Place{File: file, Line: line}}, m.score})
	}
	return hits
}

func best(hits []hit) []hit {
	top := 0
	for _, h := range hits {
		top = max(top, h.score)
	}
	return slices.DeleteFunc(hits, func(h hit) bool { return h.score < top })
}

// textProbe finds words that make up a whole string, value or text node, so
// that "Pro" is not found in "Product" or in a comment about it.
func textProbe(words string) probe {
	forms := spellings(words)
	return probe{
		needles: forms,
		wants:   func(file string) bool { return holdsMarkup(file) || holdsData(file) },
		find: func(file string, src *source.File) (marks []mark) {
			for _, form := range forms {
				for at := range source.Occurrences(src.Text, form) {
					bare := hasBareValues(file)
					if standsAlone(src.Text, at, at+len(form), bare) && (bare || !isUnseen(src.Text, at)) {
						marks = append(marks, mark{offset: at})
					}
				}
			}
			return marks
		},
	}
}

// isUnseen is true of an icon's title and of a comment, going by how its line starts.
func isUnseen(s string, at int) bool {
	const longestLine = 400
	before := s[max(0, at-longestLine):at]
	line := strings.TrimLeft(before[strings.LastIndexByte(before, '\n')+1:], " \t{")
	return strings.HasSuffix(line, "<title>") || strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "//") ||
		strings.HasPrefix(line, "/*") && !strings.Contains(line, "*/")
}

// spellings returns the ways in which source files write words.
func spellings(words string) []string {
	escaped := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(words)
	var ascii strings.Builder
	for _, unit := range utf16.Encode([]rune(escaped)) {
		if unit < 0x80 {
			ascii.WriteRune(rune(unit))
		} else {
			fmt.Fprintf(&ascii, `\u%04x`, unit)
		}
	}
	forms := []string{
		words, escaped, ascii.String(), html.EscapeString(words), strings.ReplaceAll(words, "'", `\'`),
		strings.NewReplacer("&", "&amp;", "'", "&apos;").Replace(words), strings.ReplaceAll(words, "&", "&amp;"),
	}
	slices.Sort(forms)
	return slices.Compact(forms)
}

func standsAlone(s string, start, end int, bareValues bool) bool {
	before, after := byte('\n'), byte('\n')
	if left := strings.TrimRight(s[:start], " \t"); left != "" {
		before = left[len(left)-1]
	}
	if right := strings.TrimLeft(s[end:], " \t"); right != "" {
		after = right[0]
	}
	switch before {
	case '"', '\'', '`':
		// A quoted key or an import names a thing, and shows no text.
		lead := strings.TrimRight(s[:start], " \t")
		lead = strings.TrimRight(lead[:len(lead)-1], " ")
		isKey := strings.HasPrefix(s[min(end+1, len(s)):], ":") && !strings.HasSuffix(lead, "?")
		return after == before && !isKey && !strings.HasSuffix(lead, " from")
	case '>', '}':
		return after == '<' || after == '\n' || after == '{'
	case '\n':
		return (after == '<' || after == '\n') && (bareValues || betweenTags(s, start, end))
	case ':', '=', '-', '#':
		isNumber := strings.Trim(s[start:end], "0123456789.") == ""
		return bareValues && after == '\n' || isNumber && before == ':' && strings.IndexByte(",}\n", after) >= 0
	}
	return false
}

func betweenTags(s string, start, end int) bool {
	return strings.HasSuffix(strings.TrimRight(s[:start], " \t\n"), ">") ||
		strings.HasPrefix(strings.TrimLeft(s[end:], " \t\n"), "<")
}

var (
	idAttribute    = regexp.MustCompile(`\sid\s*=\s*["']?([^\s"'>]+)`)
	classAttribute = regexp.MustCompile(`\sclass(?:Name)?\s*=\s*(?:"[^"]*"|'[^']*'|\{[^}]*\}|[^\s>]+)`)
)

// tagProbe scores each tag of the element's name by its id, classes and text.
func tagProbe(e request.Element) probe {
	opening := "<" + e.Tag
	return probe{
		needles: []string{opening},
		wants:   holdsMarkup,
		find: func(_ string, src *source.File) (marks []mark) {
			const window = 800
			for at := range source.Occurrences(src.Text, opening) {
				rest := src.Text[at+len(opening) : min(len(src.Text), at+window)]
				if rest == "" || source.IsNameByte(rest[0]) {
					continue
				}
				rest, _, _ = strings.Cut(rest, "</"+e.Tag)
				if score := likeness(e, rest); score > 0 {
					marks = append(marks, mark{at, score})
				}
			}
			return marks
		},
	}
}

var templateEnds = strings.NewReplacer("%>", "", "?>", "", "=>", "", "->", "")

// likeness scores what follows a tag's name. A fixed id of its own rules it out.
func likeness(e request.Element, markup string) (score int) {
	const forID, forText, forClass = 8, 4, 2
	attributes, content, _ := strings.Cut(templateEnds.Replace(markup), ">")
	if id := idAttribute.FindStringSubmatch(attributes); id != nil {
		if id[1] == e.ID {
			score += forID
		} else if !strings.ContainsAny(id[1], "{<$@") {
			return 0
		}
	}
	classes := classAttribute.FindString(attributes)
	for _, class := range e.Classes {
		if source.HasWord(classes, class) {
			score += forClass
		}
	}
	if len(e.Texts) > 0 && source.HasWord(html.UnescapeString(redact.Squeeze(content)), e.Texts[0]) {
		score += forText
	}
	return score
}

func oneOf(extensions string) func(file string) bool {
	known := strings.Fields(extensions)
	return func(file string) bool { return slices.Contains(known, source.Extension(file)) }
}

var (
	holdsMarkup = oneOf(`.tsx .jsx .js .mjs .ts .mdx .vue .svelte .astro .html .htm .tmpl .tpl .gohtml .gotmpl .templ
		.erb .jinja .jinja2 .j2 .njk .twig .liquid .hbs .handlebars .mustache .ejs .php .heex .eex .cshtml .razor .jsp .go`)
	holdsData = oneOf(`.json .jsonc .json5 .yaml .yml .toml .md .po .properties .ftl .arb .xlf .xliff .resx
		.cjs .mts .cts .py .rb .ex`)
	hasBareValues = oneOf(`.yaml .yml .md .mdx .properties .ftl`)
	isStylesheet  = oneOf(`.css .scss .less .pcss`)
	embedsStyles  = oneOf(`.vue .svelte .astro .html .htm .tmpl .gohtml .erb`)
)
