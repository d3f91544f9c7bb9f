package direct

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/source/sourcetest"
	"aponta/internal/trace"
)

// files are sources in which "§0" stands before the element's tag, and "§1" before the use of its component.
// "§2" marks a file that uses a library's LibButton, which wrote the tag. "«old→new»" is what the edit must change.
type files map[string]string

var (
	tagMark    = regexp.MustCompile(`§\d`)
	changeMark = regexp.MustCompile(`(?s)«(.*?)→(.*?)»`)
)

func read(t testing.TB, marked files, language, shown string) (Wording, error) {
	folder := sourcetest.New(t)
	var tag trace.Tag
	for name, content := range marked {
		content = changeMark.ReplaceAllString(content, "$1")
		folder.Write(name, tagMark.ReplaceAllString(content, ""))
		if before, _, found := strings.Cut(content, "§0"); found {
			tag.Place = placeAfter(name, before)
		}
		if before, _, found := strings.Cut(content, "§1"); found {
			tag.Chain = []request.Frame{{Site: placeAfter(name, before)}}
		}
		if strings.Contains(content, "§2") {
			tag.Chain = []request.Frame{{Name: "LibButton", Site: &request.Place{File: name}}}
		}
	}
	sources := source.NewFiles(folder.Project, source.Quotable)
	tracer := trace.New(sources, func() []string { return slices.Sorted(maps.Keys(marked)) }, language)
	return Read(sources, tag, tracer.Literal(tag, "", shown), shown)
}

func placeAfter(name, before string) *request.Place {
	lines := strings.Split(strings.TrimPrefix(tagMark.ReplaceAllString(before, ""), "\uFEFF"), "\n")
	return &request.Place{File: name, Line: len(lines), Column: 1 + len(utf16.Encode([]rune(lines[len(lines)-1])))}
}

func retyped(wording Wording, typed string) (string, error) {
	change, err := wording.Retype(typed)
	if err != nil {
		return "", err
	}
	return Apply(wording.raw, change.Splices...)
}

func jsx(body string) files {
	return files{"A.jsx": "export function A({ on, user }) {\n" + body + "\n}\n"}
}

func catalogue(name, content string) files {
	return files{"A.jsx": `export const A = () => §0<p>{t("k")}</p>;`, "locales/" + name: content}
}

func vueCatalogue(content string) files {
	return files{"A.vue": `<template>§0<p>{{ $t("k") }}</p></template>`, "locales/en.json": content}
}

func with(first, more files) files {
	maps.Copy(first, more)
	return first
}

func TestOnlyTheWordsThatDifferAreRewritten(t *testing.T) {
	cases := []struct {
		name, shown, words, typed string
		files                     files
	}{
		{"wrapped text", "We're here to help you", "We're here to help you", "Hi! We're here to serve you",
			jsx("return §0<p>\n  «→Hi! »We&apos;re here\n  to «help→serve» you\n</p>;")},
		{"an apostrophe as the file spells it", "Hi", "Hi", "It's", jsx("return <i>&apos;§0<p>«Hi→It&apos;s»</p></i>;")},
		{"a branch", "Hide", "Hide", "Don't show", jsx(`return §0<p>{on ? '«Hide→Don\'t show»' : 'Show'}</p>;`)},
		{"the space beside an expression", "Choose", "Choose", "Get", jsx("return §0<p>«Choose→Get» {user}</p>;")},
		{"a template", "Hi Ana, 3 new", "Hi {user.name}, {…} new", "Hello {user.name}: ${x} {…} new",
			jsx("return §0<p>{`H«i→ello» ${user.name}«,→: \\${x}» ${count(user)} new`}</p>;")},
		{"a sum", "Hi there Ana", "Hi there {user}", "Hi dear {user}", jsx(`return §0<p>{"Hi " + "«there→dear» " + user}</p>;`)},
		{"a prop", "Old", "Old", `A "b" \n`, files{
			"A.jsx": `import { B } from "./B"; <i>§1<B label="«Old→A &quot;b&quot; \n»" /><B label="Old" /></i>`,
			"B.jsx": `export const B = ({ label }) => §0<b>{label}</b>;`,
		}},
		{"a row that is only a key", "Two", "Two", "2nd", jsx(`return [{ title: "One" }, { title: "«Two→2nd»" }].map((row) => §0<li key={row.title}>{row.title}</li>);`)},
		{"a label beside an equal value", "Admin", "Admin", "Owner",
			jsx(`return [{ label: "«Admin→Owner»", value: "Admin" }].map((o) => §0<b id={o.value}>{o.label}</b>);`)},
		{"a label that is tested for presence", "Old", "Old", "New", jsx(`const label = "«Old→New»"; return label !== "" && §0<b>{label}</b>;`)},
		{"Vue's text with parts", "3 items left", "{n} items left", "{n}: {{ all }}",
			files{"A.vue": "<template>§0<p>\n  {{ n }}« items left→: &#123;&#123; all &#125;&#125;»\n</p></template>"}},
		{"words round Vue's expressions", "3 of 4", "{a} of {b}", "Page {a} of {b}.",
			files{"A.vue": "<template>§0<p>«→Page »{{ a }} of {{ b }}«→.»</p></template>"}},
		{"a string in Vue's attribute", "Old", "Old", `"a"`, files{
			"A.vue": `<script setup>import B from "./B.vue"</script><template>§1<B :label="x ? '«Old→\u0022a\u0022»' : 'No'" /></template>`,
			"B.vue": `<script setup>defineProps(["label"])</script><template>§0<b>{{ label }}</b></template>`,
		}},
		{"one of a library's uses in Vue", "Old", "Old", "New",
			files{"A.vue": `§2<template><p>Old</p><LibButton>{{ a }}</LibButton><lib-button><template #end>«Old→New»</template></lib-button></template>`}},
		{"Vue's setup option", "Old", "Old", "New",
			files{"A.vue": `<script>export default { setup() { const a = "«Old→New»"; return { a } } }</script><template>§0<b>{{ a }}</b></template>`}},
		{"a string in Svelte's script", "Old", "Old", "</script>", files{"A.svelte": `<script>const a = "«Old→\u003c/script>»";</script>§0<b>{a}</b>`}},
		{"Astro's frontmatter", "Old", "Old", "New", files{"A.astro": "---\nconst a = '«Old→New»';\n---\n§0<b>{a}</b>"}},
		{"one of Astro's props", "Old", "Old", "New", files{
			"a.astro": "---\nimport B from './B.astro';\n---\n<B title='Other' /><B title='«Old→New»' />",
			"B.astro": "---\nconst { title } = Astro.props;\n---\n§0<b>{title}</b>",
		}},
		{"a prop in Astro, which decodes no entity", "Old", "Old", `"a" &amp;`, files{
			"a.astro": "---\nimport B from './B.astro';\n---\n" + `<B title=«"Old"→{"\"a\" &amp;"}» />`,
			"B.astro": "---\nconst { title } = Astro.props;\n---\n§0<b>{title}</b>",
		}},
		{"HTML", "Café", "Café", "Café {x} < R&D", files{"a.html": "§0<b>Caf&eacute;«→ {x} &lt; R&D»</b>"}},
		{"the page's language", "Menu", "Menu", "Itens", with(catalogue("pt.json", `{"k": "«Menu→Itens»"}`), files{"locales/en.json": `{"k": "Menu"}`})},
		{"a page that is wrong about its language", "Hola", "Hola", "Buenas",
			with(catalogue("es.json", `{"k": "«Hola→Buenas»"}`), files{"locales/pt.json": `{"k": "Olá"}`})},
		{"placeholders in another order", "Ana has 3", "{{a}} has {{b}}", "{{b}} for {{a}}", catalogue("pt.json", `{"k": "{{«a}} has {{b→b}} for {{a»}}"}`)},
		{"one of ICU's plurals", "3 items", "# items", "# things",
			catalogue("pt.json", `{"k": "{n, plural, one {# item} other {# «item→thing»s}}"}`)},
		{"a stretch between tags", "the terms", "the terms", "our terms", catalogue("pt.json", `{"k": "Read <a>«the→our» terms</a> first"}`)},
		{"one of vue-i18n's plurals", "3 cars", "{n} cars", "{n} cars @ a|b", vueCatalogue(`{"k": "no car | {n} cars«→ {'@'} a{'|'}b»"}`)},
		{"plain YAML", "Old one", "Old one", "New one", catalogue("pt.yaml", "k: «Old→New» one # why\nj: x\n")},
		{"YAML that needs quotes", "Old", "Old", "No", catalogue("pt.yaml", "k: «Old→\"No\"» # why\n")},
		{"a block of YAML", "One two", "One two", "One: 2", catalogue("pt.yaml", "k: >-\n  One«\n  two→:\n  2»\nj: x\n")},
	}
	savings := map[string]func(string) string{
		"LF":           func(s string) string { return s },
		"BOM and CRLF": func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") },
	}
	for _, c := range cases {
		for saving, save := range savings {
			t.Run(c.name+"/"+saving, func(t *testing.T) {
				saved := files{}
				for name, content := range c.files {
					saved[name] = save(content)
				}
				wording, err := read(t, saved, "pt-BR", c.shown)
				if err != nil || wording.Words != c.words {
					t.Fatalf("the field has %q, with the error %v", wording.Words, err)
				}
				want := changeMark.ReplaceAllString(tagMark.ReplaceAllString(saved[wording.File], ""), "$2")
				got, err := retyped(wording, c.typed)
				if got != want {
					t.Errorf("got %q, %v\nwant %q", got, err, want)
				}
			})
		}
	}
}

func TestWhatWeCannotWriteSafelyIsLeftToAnAgent(t *testing.T) {
	rows := `const rows = [{ name: "Old" }, { name: "Other" }];`
	cases := []struct {
		name, cause, typed string
		files              files
	}{
		{"fetched words that equal a literal", "computed", "", jsx(`const sample = "Old"; return §0<p>{useUser().name}</p>;`)},
		{"a call", "computed", "", jsx(`return §0<p>{format("Old")}</p>;`)},
		{"two literals", "several", "", jsx(`return §0<p>{on ? "Old" : "Old"}</p>;`)},
		{"rows in state", "unsure", "", jsx(rows + `const [all] = useState(rows); return all.map((row) => §0<p>{row.name}</p>);`)},
		{"a compared property", "identifies", "", jsx(rows + `const one = rows.find((r) => r.name === user); return rows.map((row) => §0<p>{row.name}</p>);`)},
		{"an index", "identifies", "", jsx(rows + `return rows.map(({ name }) => §0<p style={colours[name]}>{name}</p>);`)},
		{"a value", "identifies", "", jsx(`return ["Old"].map((tab) => <Tab value={tab}>§0<p>{tab}</p></Tab>);`)},
		{"a link", "identifies", "", jsx(rows + "return rows.map((row) => §0<a href={`#${row.name.toLowerCase()}`}>{row.name}</a>);")},
		{"a handler's argument", "identifies", "", jsx(`return ["Old"].map((tab) => §0<b onClick={() => show(tab)}>{tab}</b>);`)},
		{"a handler in Vue", "identifies", "", files{"A.vue": `<template>§0<b v-for="tab in ['Old']" @click="show(tab)">{{ tab }}</b></template>`}},
		{"a library's plain options", "identifies", "", files{"A.vue": `§2<template><LibButton :options="['Old', 'Other']" /></template>`}},
		{"a switch in an import", "identifies", "", files{
			"A.jsx":   `import { icon } from "./icon";` + rows + `rows.map((row) => §0<p>{icon(row)}{row.name}</p>);`,
			"icon.js": `export function icon(r) { switch (r.name) { case "Old": return draw(); } }`,
		}},
		{"a member of a type", "identifies", "", files{"A.tsx": `type Name = "Old" | "Other";` + rows + `rows.map((row) => §0<p>{row.name}</p>);`}},
		{"compared children", "identifies", "", files{"A.jsx": `const B = ({ children }) => §0<b hidden={children === "x"}>{children}</b>; §1<B>Old</B>;`}},
		{"a key with no entry", "identifies", "", jsx(`return §0<p>{t("Old")}</p>;`)},
		{"a missing translation", "untranslated", "", with(catalogue("en.json", `{"k": "Old"}`), files{"locales/pt.json": `{"j": "x"}`})},
		{"Markdown", "markdown", "", files{"a.mdx": "§0<p>Old</p>"}},
		{"a new placeholder", "syntax", "Hi {{name}}", catalogue("pt.json", `{"k": "Old"}`)},
		{"a new tag", "syntax", "<b>Hi</b>", catalogue("pt.json", `{"k": "Old"}`)},
		{"a nested key", "syntax", "$t(other)", catalogue("pt.json", `{"k": "Old"}`)},
		{"ICU's doubled apostrophe", "syntax", "It''s", catalogue("pt.json", `{"k": "Old"}`)},
		{"words that are shown as HTML", "syntax", "<img>", files{"A.svelte": `<script>const a = "Old";</script>§0<b>{@html a}</b>`}},
		{"words before a sum", "parts", "An {user}ld", jsx(`return §0<b>{user + "ld"}</b>;`)},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			wording, err := read(t, c.files, "pt-BR", "Old")
			if err == nil && c.typed != "" {
				_, err = wording.Retype(c.typed)
			}
			if refusal, _ := errors.AsType[Refusal](err); refusal.Cause != c.cause {
				t.Errorf("the cause is %q: %v", refusal.Cause, err)
			}
		})
	}
}

func TestBadInputIsForTheUserToPutRight(t *testing.T) {
	wording, err := read(t, files{"A.vue": "<template>§0<p>Hi {{ name }}!</p></template>"}, "en", "Hi Ana!")
	if err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string]string{
		" ": "Type the new words", "Hi {name}!": "already", "Hi!": "Keep `{name}`", "Hi\x1b {name}": "control character",
		"Hi\xff {name}": "control character", "Hi\nyou {name}": "line break", strings.Repeat("{name}", 9000): "32",
	} {
		_, err := wording.Retype(typed)
		if _, offered := errors.AsType[Refusal](err); err == nil || offered || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gave %v, want %q", typed, err, want)
		}
	}
}
