package attribution

import "testing"

func TestWhatAFormatterChanges(t *testing.T) {
	for _, c := range [][3]string{
		{"a.ts", "const a = {b:'it\\'s',c:[1,2]}", "const a = {\n  b: \"it's\",\n  c: [1, 2],\n};\n"},
		{"a.ts", "list.map(x=>x/2)", "list.map((x) => x / 2);"},
		{"a.ts", "return a&&b", "return (\n  a &&\n  b\n);"},
		{"a.ts", "type A='a'|'b'", "type A =\n  | \"a\"\n  | \"b\";"},
		{"a.tsx", "const A=()=><p id='a'>Don't go <b>now</b></p>", "const A = () => (\n  <p id=\"a\">\n    Don't\n    go{\" \"}\n    <b>now</b>\n  </p>\n);"},
		{"a.jsx", "x=<>{ok&&<br/>}</>", "x = (\n  <>\n    {ok && (\n      <br />\n    )}\n  </>\n);"},
		{"a.js", "if(a<b&&c>d)f(/'/)", "if (a < b && c > d) f(/'/);"},
		{"a.json", `{"a":[1]}`, "{\n  \"a\": [1]\n}\n"},
		{"a.css", "a>b{color:red;content:'x'}", "a > b {\n  color: red;\n  content: \"x\";\n}\n"},
		{"a.vue", "<script>let a='b'</script><p class='x'>{{a}}</p>", "<script>\nlet a = \"b\";\n</script>\n<p class=\"x\">\n  {{ a }}\n</p>\n"},
		{"a.astro", "---\nlet a='b'\n---\n<br>", "---\nlet a = \"b\";\n---\n\n<br />\n"},
		{"a.md", "words", "words\n"},
	} {
		if !sameButFormatting(c[0], c[1], c[2]) {
			t.Errorf("%s: %q and %q differ", c[0], c[1], c[2])
		}
	}
}

func TestWhatAFormatterDoesNotChange(t *testing.T) {
	for _, c := range [][3]string{
		{"a.ts", `f("a b")`, `f("a  b")`},
		{"a.ts", `f("a;")`, `f("a")`},
		{"a.ts", "f(`a\n b`)", "f(`a\nb`)"},
		{"a.ts", "x = /a b/", "x = /ab/"},
		{"a.ts", "x = (a + b) * c", "x = a + b * c"},
		{"a.ts", "x = f()", "x = f"},
		{"a.ts", "f((a, b))", "f(a, b)"},
		{"a.ts", "x = [a,,]", "x = [a]"},
		{"a.ts", "a // one", "a // two"},
		{"a.ts", "// a\nb()", "// a b()"},
		{"a.tsx", "x = <p>Pro (beta)</p>", "x = <p>Pro beta</p>"},
		{"a.tsx", "x = <p>Yes; no</p>", "x = <p>Yes no</p>"},
		{"a.tsx", `x = <p>Say 'hi'</p>`, `x = <p>Say "hi"</p>`},
		{"a.tsx", "x = <p>a, b</p>", "x = <p>a,b</p>"},
		{"a.tsx", "x = <p>a <b>c</b></p>", "x = <p>a<b>c</b></p>"},
		{"a.tsx", `x = <p class="a b" />`, `x = <p class="b a" />`},
		{"a.css", "a .b {}", "a.b {}"},
		{"a.html", "<p>Yes; no</p>", "<p>Yes no</p>"},
		{"a.html", "<pre>a\n b</pre>", "<pre>a\nb</pre>"},
		{"a.yaml", "a:\n  b: 1", "a:\nb: 1"},
	} {
		if sameButFormatting(c[0], c[1], c[2]) {
			t.Errorf("%s: %q and %q count as the same", c[0], c[1], c[2])
		}
	}
}

func FuzzFormatting(f *testing.F) {
	f.Add("x = <a b={`c`}>{/* d */}</a>; /e/")
	f.Add("---\n<script>{'</script><style>a{b:\"</style><pre>\xff")
	f.Fuzz(func(t *testing.T, source string) {
		for extension := range languages {
			if sameButFormatting("a"+extension, source, "@"+source) {
				t.Fatalf("a new sign in a %s file counts as formatting", extension)
			}
		}
	})
}
