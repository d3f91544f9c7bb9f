package syntax

import (
	"slices"
	"strings"
	"testing"
)

// shown lists a file's tags and literals in order.
func shown(name, src string) string {
	var all []string
	for node := range Parse(name, src).All() {
		switch {
		case node.Is(Element):
			all = append(all, "<"+node.Name+">")
		case (node.Is(String) || node.Is(Text)) && node.Start < node.End:
			all = append(all, strings.TrimSpace(node.Name))
		}
	}
	return strings.Join(all, " ")
}

func TestCodeIsToldFromWhatLooksLikeIt(t *testing.T) {
	for _, c := range []struct{ name, src, want string }{
		{"a.tsx", "type A = 'no' | { b: `no` }\nconst a: Map<'no', () => void> = 'yes' as 'no'", "yes"},
		{"a.tsx", "interface A extends B<'no'> { a: 'no' }\nf<'no'>('yes')", "yes"},
		{"a.tsx", "const f = <T,>(a: T, b?: 'no'): a is X => <b>it's</b>", "<b> it's"},
		{"a.tsx", "a < b && c > (d); x = e / 2 + 'yes' / f; /'[/]/.test('too')", "yes too"},
		{"a.tsx", "// <a>\n/* 'no' */ x = ok ? (a) : (<b>{/* no */}yes</b>)", "<b> yes"},
		{"a.tsx", "<List<Row> a=\"&lt;\\n\" b={<i />}>//yes</List>", `<List> <\n <i> //yes`},
		{"a.ts", "const a = <string>b, c = 'yes'", "yes"},
		{"a.js", `'\x41\u00e9\u{1F600}\ud83d\ude00\'\q'`, "Aé😀😀'q"},
		{"a.js", "f(]; const a = 'yes'", "yes"},
		{"a.html", "<p>a {b} < c<style>p{}</style><BR>d", "<p> a {b} < c <style> <br> d"},
		{"a.vue", "<script>a = '</b>'</script><template><b :a=\"'x' < y\">{{ a < 'z' }}</b></template>", "</b> <script> <template> <b> x z"},
		{"a.json", "\uFEFF{\r\n// no\r\n\"a\": [\"yes\"],}", "yes"},
		{"a.yml", "a: &x yes # no\nb: *x\nc: [\"t\\u00f3\"]", "yes tó"},
		{"a.yml", "a: [", ""},
	} {
		if got := shown(c.name, c.src); got != c.want {
			t.Errorf("%s: got %q, want %q", c.src, got, c.want)
		}
	}
}

func TestDeepNestingEnds(t *testing.T) {
	for _, piece := range []string{"(", "[", "{", "<a>", "`${", "a?", "!", "a=>", "a<", "(a):", "{#each a}", "for(", "export ", "let a:", "a+", "a.b"} {
		for _, name := range []string{"a.tsx", "a.ts", "a.svelte"} {
			if root := Parse(name, strings.Repeat(piece, 10_000)); !root.Is(Block) {
				t.Errorf("%q in %s gave %+v", piece, name, root)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"import a, { b as c } from 'd'; export default class E { f = <G h='i' {...j}>k {`l${m}`}</G> }",
		"<script>let a: B<c> = 1</script><p v-for=\"(a, b) in c\" :d=\"e\">{{ f }}{#each g as h (i)}{j}{/each}",
		"---\nconst a = /b/\n---\n<c d={e} />", "a:\n  - 'b''c'\n  - |\n    d\n",
	} {
		f.Add(seed)
	}
	leastChildren := map[Kind]int{
		Member: 1, Index: 2, Call: 1, Conditional: 3, Binary: 2, Unary: 1, Property: 1, Spread: 1, Function: 1, Return: 1, Declaration: 2, Export: 1, Loop: 3,
	}
	f.Fuzz(func(t *testing.T, src string) {
		for extension := range dialects {
			for node := range Parse("a"+extension, src).All() {
				if node.Start < 0 || node.Start > node.End || node.End > len(src) {
					t.Fatalf("%s: %+v is outside the file", extension, node)
				}
				if len(node.Children) < leastChildren[node.Kind] || slices.Contains(node.Children, nil) {
					t.Fatalf("%s: %+v lacks a child", extension, node)
				}
			}
		}
	})
}
