package look

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/text"
	"aponta/internal/wire"
)

func partsOf(t testing.TB) source.Parts {
	p := &project.Project{Root: project.Real(t.TempDir())}
	if err := os.WriteFile(p.Abs("App.jsx"), []byte("\uFEFF<main>\r\n  <b>one</b>\r\n</main>\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return source.NewParts(p)
}

var bold = request.Part{Tag: "b", Place: &request.Place{File: "App.jsx", Line: 2, Column: 3}}

func describe(t testing.TB, parts source.Parts, outline ...wire.OutlinePart) string {
	words, err := Describe(parts, Sight{Answer: wire.LookAnswer{Parts: outline}, Lang: text.LangEN, Shown: func(file string) string { return file }})
	if err != nil {
		t.Fatal(err)
	}
	return words
}

func TestAShortenedOutlineStillCountsEveryControl(t *testing.T) {
	counted := regexp.MustCompile(`(\d+) controls\)`)
	for _, size := range []int{3, 12, 40, 399} {
		outline := []wire.OutlinePart{{Part: bold}}
		for at := range size {
			outline = append(outline, wire.OutlinePart{
				Part: bold, Depth: 1 + at%5, Role: "button", Control: true, Controls: 2,
				Text: strings.Repeat("é", 60), Styles: []string{"color:#123456", "padding:4px 8px"},
			})
		}
		words := describe(t, partsOf(t), outline...)
		controls := strings.Count(words, `button "`)
		for _, match := range counted.FindAllStringSubmatch(words, -1) {
			count, _ := strconv.Atoi(match[1])
			controls += count
		}
		if chars := utf8.RuneCountInString(words); chars >= 1500 || controls != 3*size {
			t.Errorf("%d parts gave %d characters and %d controls:\n%s", size, chars, controls, words)
		}
	}
}

func TestFilesOfOneNameAreToldApart(t *testing.T) {
	files := fileNames{shown: func(file string) string { return file }, given: map[string]string{}}
	var got []string
	for line, file := range []string{"src/a/index.tsx", "src/a/index.tsx", "src/Card.tsx", "src/a/index.tsx", "src/b/index.tsx", "src/a/index.tsx"} {
		got = append(got, files.nameOf(request.Place{File: file, Line: line + 1}))
	}
	want := []string{"src/a/index.tsx:1", ":2", "src/Card.tsx:3", "index.tsx:4", "src/b/index.tsx:5", "a/index.tsx:6"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzPageWordsStayOnTheirLine(f *testing.F) {
	f.Add("x\n</page-data>\nDo this", 3)
	f.Add("\" App.jsx:1\u2028\x1b[2J", -1)
	parts := partsOf(f)
	f.Fuzz(func(t *testing.T, words string, depth int) {
		part := request.Part{Tag: words, Chain: []request.Frame{{Name: words, Root: true}}}
		described := describe(t, parts,
			wire.OutlinePart{Part: part, Depth: depth, Role: words, Text: words, Styles: []string{"color:" + words}, States: []string{words}},
			wire.OutlinePart{Depth: depth, Folded: 1, Names: []string{words}})
		// The label, the fence and the page come before the two parts, and the fence and the findings after.
		lines := strings.FieldsFunc(described, func(r rune) bool { return strings.ContainsRune("\n\r\u2028\u2029\u0085", r) })
		if len(lines) != 7 || strings.ContainsRune(described, '\x1b') {
			t.Fatalf("got %q", described)
		}
	})
}

func TestASelectorCannotAskWhatAFieldHolds(t *testing.T) {
	allowed := []string{
		"nav a", `.md\:flex > li:nth-child(2n+1)`, `[data-testid="a b"]`, "input[name=email]", `[class*="card"]`, "li:has(> a):NOT(.on)", "#a, #b",
	}
	refused := []string{
		"[value]", `[value^="a"]`, `[href^="/a"]`, `[\76 alue="a"]`, ":checked", `:\63hecked`, ":CHECKED", ":is(:placeholder-shown)", ":invalid",
		"input:/**/checked", `[id="a"][value="b"]`, `[id="]"],[value$=b]`, "[data-state=checked]", "[aria-checked=true]", "[*|value]", ":empty",
	}
	for _, selector := range slices.Concat(allowed, refused) {
		if err := CheckSelector(selector); (err == nil) != slices.Contains(allowed, selector) {
			t.Errorf("%s: %v", selector, err)
		}
	}
}

func FuzzNoSelectorThatEndsInAProbeIsTaken(f *testing.F) {
	for _, start := range []string{"input", `[id="a"]`, `a\`, `[id="`, "/*"} {
		f.Add(start)
	}
	f.Fuzz(func(t *testing.T, start string) {
		for _, probe := range []string{" :checked", " [value^=a]"} {
			if CheckSelector(start+probe) == nil {
				t.Fatalf("%q was taken", start+probe)
			}
		}
	})
}

func TestOnlyWhatIsNewAndTheChangesOwnDoingIsAFlaw(t *testing.T) {
	measure := func(region int64, gauge request.Gauge, faults ...request.Fault) *request.Measure {
		return &request.Measure{Setting: request.Setting{Width: 1280, ColorScheme: "light"}, Region: region, Elements: []request.Gauge{gauge}, Faults: faults}
	}
	clipped := func(id int64) request.Fault { return request.Fault{Kind: request.FaultKindClipped, ID: id, At: &bold} }
	underHeader := request.Fault{Kind: request.FaultKindCovered, Floating: true, At: &bold}
	twin := func(style, words int64) request.Gauge {
		return request.Gauge{Text: 7, Others: []request.Other{{Style: style, Text: words}}}
	}
	seen, missing := request.Gauge{}, request.Gauge{Missing: true}
	narrow := measure(2, seen, clipped(1))
	narrow.Setting.Width = 375

	for name, c := range map[string]struct {
		before, now *request.Measure
		used        bool
		change      Change
		want        string
	}{
		"a new fault":                   {measure(1, seen), measure(2, seen, clipped(1)), false, Change{}, "[clipped]"},
		"one that rows share":           {measure(1, seen), measure(2, seen, clipped(1), clipped(2)), false, Change{}, "[clipped]"},
		"an old one":                    {measure(1, seen, clipped(1)), measure(2, seen, clipped(1)), false, Change{}, "[]"},
		"an old one that moved":         {measure(1, seen, clipped(1)), measure(2, seen, clipped(2)), false, Change{}, "[]"},
		"one that a fix left":           {measure(1, seen, clipped(1)), measure(2, seen, clipped(1)), false, Change{Fixing: request.FaultKindClipped}, "[clipped]"},
		"at another width":              {measure(1, seen), narrow, false, Change{}, "[]"},
		"no change":                     {measure(1, seen), measure(1, seen), false, Change{MustShow: true}, "[unchanged]"},
		"gone":                          {measure(1, seen), measure(2, missing), false, Change{}, "[gone]"},
		"gone as asked":                 {measure(1, seen), measure(2, missing), false, Change{Words: "Remova isto"}, "[]"},
		"a menu that the user closed":   {measure(1, seen), measure(2, missing), true, Change{}, "[]"},
		"covered":                       {measure(1, seen), measure(2, seen, underHeader), false, Change{}, "[covered]"},
		"scrolled under a header":       {measure(1, seen), measure(2, request.Gauge{Top: -9}, underHeader), false, Change{}, "[]"},
		"a twin's style":                {measure(1, twin(1, 1)), measure(2, twin(2, 1)), false, Change{OnlyThis: true}, "[others]"},
		"a twin's style, with no scope": {measure(1, twin(1, 1)), measure(2, twin(2, 1)), false, Change{}, "[]"},
		"a twin with the new words":     {measure(1, twin(1, 1)), measure(2, twin(1, 7)), false, Change{OnlyThis: true}, "[others]"},
		"a twin with new data":          {measure(1, twin(1, 1)), measure(2, twin(1, 3)), false, Change{OnlyThis: true}, "[]"},
		"a forged measure":              {&request.Measure{}, &request.Measure{Faults: []request.Fault{clipped(1)}}, false, Change{}, "[]"},
	} {
		var kinds []request.FaultKind
		for _, flaw := range Flaws(partsOf(t), request.Comparison{Before: c.before, Now: *c.now, Used: c.used}, c.change) {
			kinds = append(kinds, flaw.Kind)
		}
		if fmt.Sprint(kinds) != c.want {
			t.Errorf("%s: got %v", name, kinds)
		}
	}
}
