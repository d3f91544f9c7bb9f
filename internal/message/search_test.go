package message

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"aponta/internal/request"
	"aponta/internal/search"
	"aponta/internal/source"
)

// places lists what a search finds for one element.
func (f *fixture) places(element request.Element, kind request.FindingKind) string {
	var all []string
	for _, finding := range f.pick(element).Pick.Findings.List {
		for _, match := range finding.Matches {
			if finding.Kind == kind {
				all = append(all, match.Place.String())
			}
		}
	}
	return strings.Join(all, " ")
}

func TestTextIsFoundWhereItIsWritten(t *testing.T) {
	f := newFixture(t, map[string]string{
		"pt.json":     "{\r\n\"a\": \"A\\u00e7\\u00e3o\",\r\n\"Save\": \"Salvar\",\r\n\"b\": \"Say \\\"hi\\\"\"\r\n}",
		"en.yml":      "title: Your plan\nother: Your plan today\n",
		"data.ts":     "// Pro is best\nimport x from \"Pro\";\nconst a = ['Product', 'Pro'];\nconst b = { price: 29, id: 129 };\nc('It\\'s');\nconst d = e ? \"Yes\":\"No\";",
		"page.html":   "<p>\n  Fish &amp; chips\n</p>",
		"a.test.ts":   `"Pro"`,
		"secret.json": `{"a": "Pro"}`,
		".env.json":   `{"a": "Pro"}`,
		"logo.svg":    `<text>Pro</text>`,
	})
	f.Must(os.Symlink("secret.json", f.Abs("linked.json")))
	for words, want := range map[string]string{
		"Ação": "pt.json:2", "Salvar": "pt.json:3", "Save": "", `Say "hi"`: "pt.json:4", "Your plan": "en.yml:1", "Pro": "data.ts:3",
		"29": "", "It's": "data.ts:5", "Yes": "data.ts:6", "Fish & chips": "page.html:2", "chips": "",
	} {
		if got := f.places(request.Element{Tag: "x", Texts: []string{words}}, request.FindingKindText); got != want {
			t.Errorf("%q: got %q, want %q", words, got, want)
		}
	}
}

func TestTextInTheMessage(t *testing.T) {
	f := newFixture(t, pricing, map[string]string{"other.json": `["Choose plan", "Professional"]`})
	in := f.pick(heading(), button())
	f.Lacks(f.report(in), "other.json")
	f.Wants(f.report(in), "\n  text found at src/data/plans.ts:3\n", `Text: "Professional" — src/data/plans.ts:3`)

	f.Edit("src/data/plans.ts", "[\n", "[\n  {},\n")
	f.Wants(f.message(in), "text found at src/data/plans.ts:4\n")

	f.Edit("src/data/plans.ts", "Professional", "Business")
	f.Wants(f.message(in), `src/data/plans.ts (the line has changed since; it read: { id: "pro", name: "Professional" },)`)
	f.Lacks(f.message(in), "plans.ts:")
}

func TestWhatOnlyASearchFindsIsACandidate(t *testing.T) {
	const page = "import days from './days';\nconst A = () => <b>{useDay().name}</b>;"
	for _, c := range []struct {
		name, words string
		files       map[string]string
		want        string
	}{
		{"a word in an unrelated file", "Monday", map[string]string{"web/other.ts": `["Monday"]`}, ""},
		{"a sentence in an unrelated file", "Ships on Monday", map[string]string{"web/other.ts": `["Ships on Monday"]`}, "web/other.ts:1"},
		{"a word in an imported file", "Monday", map[string]string{"web/days.ts": `["Monday"]`}, "web/days.ts:1"},
		{"another property", "Monday", map[string]string{"web/days.ts": `[{ label: "Monday" }]`}, ""},
		{"one word of a seed", "Monday", map[string]string{"web/seed.ts": `[{ name: "Monday" }]`}, ""},
		{"the field's own rule", "Required", map[string]string{"web/days.ts": "f({\n  age: min('Required'),\n  name: min('Required').trim(),\n})"}, "web/days.ts:3"},
		{"the property that is shown", "Next Monday", map[string]string{"web/days.ts": `f("Next Monday")`, "web/other.ts": `[{ name: "Next Monday" }]`}, "web/other.ts:1"},
		{"the row with its key", "Monday", map[string]string{"web/days.json": "[{\"id\": 6, \"name\": \"Monday\"},\n{\"id\": 7, \"name\": \"Monday\"}]"}, "web/days.json:2"},
		{"a sibling app", "On a Monday", map[string]string{"web/z.ts": `["On a Monday"]`, "admin/a.ts": `["On a Monday"]`}, "web/z.ts:1"},
		{"the page's language", "Menu", map[string]string{"web/locales/en.json": `["Menu"]`, "web/locales/pt.json": `["Menu"]`}, "web/locales/pt.json:1"},
		{"what is never shown", "On a Monday", map[string]string{"web/days.tsx": `type Day = "On a Monday";
			if (day === "On a Monday" || ["On a Monday"].includes(day)) f({ id: "On a Monday" }, <b key="On a Monday" />);
			switch (day) { case "On a Monday": }`}, ""},
	} {
		f := newFixture(t, c.files, map[string]string{"web/a.tsx": page, "web/package.json": "{}", "admin/package.json": "{}"})
		element := request.Element{Tag: "b", Key: "7", Texts: []string{c.words}, Place: at("web/a.tsx", 2, 17, "b")}
		message := f.message(f.input(source.Anchor(f.Project, request.Selection{Elements: []request.Element{element}, Page: request.Page{Lang: "pt"}})))
		_, rest, _ := strings.Cut(message, "candidates for its text: ")
		if got, _, _ := strings.Cut(rest, "\n"); got != c.want || strings.Contains(message, "text found") {
			t.Errorf("%s: want %q in:\n%s", c.name, c.want, message)
		}
	}
}

func TestAColumnsHeaderIsACandidateForWhatAFunctionReturns(t *testing.T) {
	f := newFixture(t, map[string]string{"a.tsx": "import './columns';\n<th>{draw(header)}</th>;\n<b>Plan</b>", "columns.ts": "[{\n  id: 'Plan',\n  header: 'Plan',\n}]"})
	f.Wants(f.message(f.pick(request.Element{Tag: "th", Texts: []string{"Plan"}, Place: at("a.tsx", 2, 1, "th")})), "candidates for its text: columns.ts:3\n")
}

func TestAnEntryOfAnotherSectionIsNoCandidate(t *testing.T) {
	f := newFixture(t, map[string]string{
		"a.tsx": "<Resource name=\"orders\">\n<Column source=\"date\" />\n</Resource>",
		"i18n/en.json": `{"orders": {"fields": {"least": "Min amount"}},
			"reviews": {"fields": {"date": "Date", "least": "Min amount"}},
			"common": {"sort": "Sort rows"}}`,
	})
	chain := []request.Frame{{Name: "Column", Root: true, Site: at("a.tsx", 2, 1, "")}, {Name: "Resource", Site: at("a.tsx", 1, 1, "")}}
	for words, want := range map[string]string{"Date": "", "Min amount": "i18n/en.json:1", "Sort rows": "i18n/en.json:3"} {
		if got := f.places(request.Element{Tag: "th", Texts: []string{words}, Chain: chain}, request.FindingKindText); got != want {
			t.Errorf("%q: got %q, want %q", words, got, want)
		}
	}
}

func TestRulesAreFoundUnderTheirWrittenNames(t *testing.T) {
	f := newFixture(t, map[string]string{
		"web/src/Card.module.css": "/* .price { } */\n.card { content: \"}\" }\n.price\n{ a: b }\n.card > .price_tag::before {}",
		"web/src/Row.module.css":  ".price {}",
		"web/src/app.css": "@import './more.css';\n.btn,\na[href='x'] { background: url(//host/a.png) }\n@media (min-width:600px) {\n  .btn, a[href=x] {}\n}\n" +
			"@layer base { h1 {} }\n.sidebar {}\n.s-button-group {}",
		"web/src/more.css":  ".imported { color: red }",
		"web/src/nav.scss":  "// a { \n.nav {\n  &__item {\n    &:hover { a: #{$b} }\n  }\n  a {}\n  @media print { a: b }\n}",
		"web/src/Tag.vue":   "<template><p class=\"tag\">{ a }</p></template>\n<style scoped>\n.tag {}\n</style>",
		"web/src/Hi.svelte": "<p>a</p>\n<style>\n.hi p {}\n</style>",
	})
	for _, c := range []struct{ selector, sheet, condition, want string }{
		{"._price_1g9a9_8", f.Abs("web/src/Card.module.css"), "", "web/src/Card.module.css:3"},
		{".Card-module__7fBG1G__price", "src/Card.module.css", "", "web/src/Card.module.css:3"},
		{".Card_price__OHiIp", "/_next/static/css/app/page.css", "", "web/src/Card.module.css:3"},
		{".Card_price__OHiI-", "", "", "web/src/Card.module.css:3"},
		{"._card_1g9a9_2 > ._price_tag_1g9a9_5::before", "", "", "web/src/Card.module.css:5"},
		{"._price_1g9a9_8", "", "", "web/src/Card.module.css:3 web/src/Row.module.css:1"},
		{".price", "/src/app.css", "", ""},
		{`.btn, a[href="x"]`, "/src/app.css?t=1", "", "web/src/app.css:2"},
		{`.btn, a[href="x"]`, "/src/app.css", "@media (min-width: 600px)", "web/src/app.css:5"},
		{"h1", "/src/app.css", "", "web/src/app.css:7"},
		{"h1", "/node_modules/reset/index.css", "", ""},
		{".s-button-group", "/src/app.css", "", "web/src/app.css:9"},
		{".imported", "/src/app.css", "", "web/src/more.css:1"},
		{".bg-red-500", "/src/app.css", "", ""},
		{".nav__item:hover", `C:\app\src\nav.scss`, "", "web/src/nav.scss:4"},
		{".nav a", "", "", "web/src/nav.scss:6"},
		{".nav", "", "@media print", "web/src/nav.scss:7"},
		{".tag[data-v-7a7a37b1]", "/src/Tag.vue?vue&type=style&lang.css", "", "web/src/Tag.vue:3"},
		{".hi.svelte-1n46o8q p:where(.svelte-1n46o8q)", "", "", "web/src/Hi.svelte:3"},
	} {
		element := request.Element{Tag: "x", Rules: []request.StyleRule{{Selector: c.selector, Sheet: c.sheet, Condition: c.condition}}}
		if got := f.places(element, request.FindingKindRule); got != c.want {
			t.Errorf("%s in %q: got %q, want %q", c.selector, c.sheet, got, c.want)
		}
	}

	in := f.pick(request.Element{Tag: "x", Rules: []request.StyleRule{{Selector: "h1"}, {Selector: ".imported", Properties: []string{"color: red"}}}})
	f.Write("web/src/more.css", "\n\n.imported { color: red }")
	f.Wants(f.report(in), "\n  styled at web/src/more.css:3\n", "CSS rule: .imported { color: red } — web/src/more.css:3")
}

func TestAnElementWithNoPlaceGetsCandidates(t *testing.T) {
	f := newFixture(t, map[string]string{
		"views/home.erb": "<button id=\"buy\" class=\"btn\">Buy</button>\n<button class=\"btn <%= a %> wide\">\n  <%= b %>\n</button>\n" +
			"<buttons class=\"btn wide\">\n<button class=\"btn\">Cancel</button>",
		"views/cart.html": "<button class=\"btn\">Cancel</button>",
	})
	for want, element := range map[string]request.Element{
		"views/home.erb:1":                   {ID: "buy", Classes: []string{"btn"}},
		"views/home.erb:2":                   {Classes: []string{"btn", "wide"}, Texts: []string{"Buy"}},
		"views/cart.html:1 views/home.erb:6": {Classes: []string{"btn"}, Texts: []string{"Cancel"}},
		"":                                   {Classes: []string{"link"}},
	} {
		element.Tag = "button"
		if f.places(element, request.FindingKindTag) != want {
			t.Errorf("%+v: got %q, want %q", element, f.places(element, request.FindingKindTag), want)
		}
	}
	in := f.pick(request.Element{Tag: "button", ID: "buy"})
	f.Wants(f.message(in), "is not known\n  candidates, not confirmed: views/home.erb:1\n")
	if spots := in.Pick.Spots(0); len(spots) != 1 || spots[0].Role != request.SpotRoleCandidate {
		t.Errorf("got %+v", spots)
	}
}

// A traced text needs no scan; one that was fetched is looked for in every file.
func BenchmarkSearch20000Files(b *testing.B) {
	f := newFixture(b, pricing)
	for i := range 20_000 {
		f.Write(fmt.Sprintf("src/m%d/f%d.tsx", i/100, i), strings.Repeat(pricing["src/components/Card.tsx"], 15))
	}
	fetched := heading()
	fetched.Texts = []string{"Enterprise"}
	for name, element := range map[string]request.Element{"traced": heading(), "scanned": fetched} {
		in := f.pick(element, button())
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				search.Run(f.Project, *in.Pick)
			}
		})
	}
}

func TestALabelThatALibraryMakesIsFoundForItsField(t *testing.T) {
	f := newFixture(t, map[string]string{
		"a.tsx":        "<Resource name=\"orders\">\n<TextInput source=\"region\" />\n</Resource>",
		"i18n/en.json": `{"orders": {"fields": {"region": "State"}}}`,
	})
	chain := []request.Frame{{Name: "TextInput", Root: true, Site: at("a.tsx", 2, 1, "")}, {Name: "Resource", Site: at("a.tsx", 1, 1, "")}}
	f.Wants(f.message(f.pick(request.Element{Tag: "input", Name: "State", Chain: chain})), "label found at i18n/en.json:1\n")
}
