package style

import (
	"math/rand/v2"
	"strings"
	"testing"

	"aponta/internal/search"
	"aponta/internal/syntax"
)

// places each hold the value "OLD" once, with more after it that a runaway value would swallow.
var places = []scene{
	inSheet("a.css", ".card {\n  content: OLD;\n  top: 0;\n}\n", rule(".card", "a.css", "*content: OLD")),
	inSheet("a.scss", ".card { content: OLD }\nb { top: 0 }\n", rule(".card", "a.scss", "*content: OLD")),
	inSheet("a.vue", "<style>.card { content: OLD; top: 0 }</style>\n<p>after</p>", rule(".card", "a.vue", "*content: OLD")),
	inTag("a.html", `§0<p style="content: OLD; top: 0" id="a">after</p>`, rule("", "", "*content: OLD")),
	inTag("a.svelte", `§0<p style='content: OLD; top: 0' id="a">after</p>`, rule("", "", "*content: OLD")),
	inTag("a.jsx", "const A = () => §0<p style={{ content: 'OLD', top: 0 }}>after</p>;\n", rule("", "", "*content: OLD")),
	inTag("a.tsx", "const A = () => §0<p style={{ content: `OLD`, top: 0 }}>after</p>;\n", rule("", "", "*content: OLD")),
}

func setPlaces(t testing.TB) (stages []*stage) {
	for _, place := range places {
		stages = append(stages, place.set(t, asIs), place.set(t, withBOMAndCRLF))
	}
	return stages
}

var oneKindOfQuote = strings.NewReplacer(`"`, `'`)

// checkStaysAValue reports whether the value was written. If so, only "OLD" has changed, and the file reads as before but for it.
func checkStaysAValue(t *testing.T, s *stage, value string) bool {
	file, after, err := s.edited("content: " + value)
	if err != nil {
		return false
	}
	before := s.Read(file)
	head, tail, _ := strings.Cut(before, "OLD")
	if !strings.HasPrefix(after, head) || !strings.HasSuffix(after, tail) {
		t.Fatalf("%q changed other bytes of %s: %q", value, file, after)
	}
	meant := strings.TrimSpace(strings.TrimSuffix(strings.Join(strings.Fields(value), " "), ";"))
	got, want := readingOf(file, after), strings.ReplaceAll(readingOf(file, before), "OLD", meant)
	if oneKindOfQuote.Replace(got) != oneKindOfQuote.Replace(want) {
		t.Fatalf("%q in %s reads as %q, want %q", value, file, got, want)
	}
	return true
}

// readingOf lists all the declarations, names and strings that a file is parsed into.
func readingOf(file, content string) string {
	var parts []string
	css := content
	if syntax.Reads(file) {
		for node := range syntax.Parse(file, content).All() {
			parts = append(parts, node.Name)
		}
		_, css, _ = strings.Cut(content, "<style>")
		css, _, _ = strings.Cut(css, "</style>")
	}
	for _, d := range search.DeclarationsIn(css) {
		parts = append(parts, d.Name, d.Value)
	}
	return strings.Join(parts, "\x00")
}

var pieces = []string{
	"1px", "red", "é", " ", "var(--a)", "#fff", ",", "/", "*", "(", ")", `"A b"`, "'c'", "-", "%",
	";", "}", "{", "#{$a}", "${a}", "</style>", `"`, "'", "`", `\`, "\n", "&quot;", "!", "@", "//", "/*", "url(",
}

func TestATypedValueStaysAValue(t *testing.T) {
	random := rand.New(rand.NewPCG(16, 0))
	stages, written := setPlaces(t), 0
	for range 3000 {
		var value strings.Builder
		for range 1 + random.IntN(3) {
			value.WriteString(pieces[random.IntN(len(pieces))])
		}
		if checkStaysAValue(t, stages[random.IntN(len(stages))], value.String()) {
			written++
		}
	}
	if written < 300 {
		t.Errorf("only %d values were written", written)
	}
}

func FuzzTypedValue(f *testing.F) {
	for _, piece := range pieces {
		f.Add("a " + piece)
	}
	stages := setPlaces(f)
	f.Fuzz(func(t *testing.T, value string) {
		for _, s := range stages {
			s.TB = t
			checkStaysAValue(t, s, value)
		}
	})
}
