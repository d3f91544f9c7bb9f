package trace

import "testing"

func TestTextInJSX(t *testing.T) {
	checkTexts(t, "", true, []textCase{
		{"in the tag", "Ação & reação", files{
			"meu app/ação.tsx": "const é = \"😀\";\nconst a = §0<p>\n  «Ação &amp;\n  reação»\n</p>;",
		}},
		{"a string with escapes", "It's é", files{
			"a.tsx": `const a = §0<p>{'«It\'s \u00e9»'}</p>;`,
		}},
		{"one branch", "Saving", files{
			"a.tsx": `const A = ({ mode }) => §0<b>{mode === "Saving" ? "«Saving»" : "Save"}</b>;`,
		}},
		{"a fallback", "Guest", files{
			"a.tsx": `const A = () => §0<b>{useUser().name ?? "«Guest»"}</b>;`,
		}},
		{"the fixed part of a template", "Hello, Ana!", files{
			"a.tsx": "const A = ({ user }) => §0<b>{`«Hello, »${user.name}!`}</b>;",
		}},
		{"a sum of strings", "3 items left", files{
			"a.tsx": `const A = ({ n }) => §0<b>{n + "« items left»"}</b>;`,
		}},
		{"a text beside an expression", "Welcome", files{
			"a.tsx": `const A = ({ n }) => §0<b>«Welcome» {n}</b>;`,
		}},
		{"a constant that hides another", "Hi", files{
			"a.tsx": "const s = \"Hi\";\nfunction A() {\n  const s = \"«Hi»\";\n  return §0<b>{s}</b>;\n}",
		}},
		{"a variable that is assigned", "Late", files{
			"a.tsx": "function A({ late }) {\n  let s = \"Early\";\n  if (late) s = \"«Late»\";\n  return §0<b>{s}</b>;\n}",
		}},
		{"a table by a fetched key", "Paid", files{
			"a.tsx": "const names: Record<S, string> = { paid: \"«Paid»\", due: \"Due\" };\nconst A = () => §0<b>{names[useOrder().state]}</b>;",
		}},
		{"an enum", "Open", files{
			"a.tsx": "enum State { Open = \"«Open»\" }\nconst A = () => §0<b>{State.Open}</b>;",
		}},
		{"a function of the app", "Done", files{
			"a.tsx": "function name(s) {\n  switch (s) {\n    case \"Done\": return \"«Done»\";\n  }\n}\nconst A = ({ s }) => §0<b>{name(s)}</b>;",
		}},
		{"a helper that draws", "Two", files{
			"a.tsx": "const row = (s: string) => §0<li>{s}</li>;\nconst A = () => <ul>{row(\"One\")}{row(\"«Two»\")}</ul>;",
		}},
		{"a helper that a list is mapped with", "Two", files{
			"a.tsx": "const row = (s: string) => §0<li>{s}</li>;\nconst A = () => [\"One\", \"«Two»\"].map(row);",
		}},
		{"children through a spread", "Save", files{
			"button.tsx": `export const Button = forwardRef<A, B>(({ className, ...props }: P, ref) => §0<button ref={ref} {...props} />);`,
			"a.tsx":      "import { Button } from \"./button\";\nconst A = () => <><Button>Save</Button>§1<Button>«Save»</Button></>;",
		}},
		{"a prop through three call sites", "Email", files{
			"label.tsx": `export default function Label(props) { return §0<label>{props.children}</label>; }`,
			"a.tsx":     "import L from \"./label\";\nconst Wrap = ({ label: text }) => §1<L>{text}</L>;\nconst Field = memo((props) => { const { label } = props; return §2<Wrap label={label} />; });\nconst A = () => §3<Field name=\"Email\" label=\"«Email»\" />;",
		}},
		{"a default", "OK", files{
			"a.tsx": "const B = ({ s = \"«OK»\" }) => §0<b>{s}</b>;\nconst A = () => §1<B />;",
		}},
		{"a prop that equals its default", "OK", files{
			"a.tsx": "const B = ({ s = \"OK\" }) => §0<b>{s}</b>;\nconst A = () => §1<B s=\"«OK»\" />;",
		}},
		{"a class", "Hi", files{
			"a.tsx": "class B extends Component<P> {\n  render() { return §0<b>{this.props.s}</b>; }\n}\nconst A = () => §1<B s=\"«Hi»\" />;",
		}},
		{"past the owner of a render prop", "Hi", files{
			"a.tsx": "import { Form } from \"forms\";\nconst B = ({ s }) => §1<Form s=\"Hi\">{() => §0<b>{s}</b>}</Form>;\nconst A = () => §2<B s=\"«Hi»\" />;",
		}},
		{"through a higher-order component", "Hi", files{
			"a.tsx": "const framed = (Inner) => (props) => §1<Inner {...props} />;\nconst B = ({ s }) => §0<b>{s}</b>;\nconst C = framed(B);\nconst A = () => §2<C s=\"«Hi»\" />;",
		}},
		{"a library's children", "Save", files{
			"a.tsx": "import { Button } from \"kit\";\nconst A = () => §1<Button title=\"Save\">«Save»</Button>;",
		}},
		{"a library's prop", "New", files{
			"a.tsx": "import { Chip } from \"kit\";\nconst A = () => §1<Chip id=\"New\" label=\"«New»\" />;",
		}},
		{"in a tag that takes the place of another", "Home", files{
			"a.tsx": `const A = () => §0<div><Link>«Home»</Link></div>;`,
		}},
	})
}

func TestTextInData(t *testing.T) {
	checkTexts(t, "", true, []textCase{
		{"not the comparison", "Users", files{
			"a.tsx": "function A() {\n  const items = [{ name: \"Home\" }, admin && { name: \"«Users»\" }].filter(Boolean) as Item[];\n  return items.map((item) => §0<a data-on={item.name === \"Users\"}>{item.name}</a>);\n}",
		}},
		{"only the property that is shown", "Pro", files{
			"a.tsx": "const plans = [{ id: \"Pro\", title: \"«Pro»\" }];\nconst A = () => plans.map(({ title }) => §0<b>{title}</b>);",
		}},
		{"a number", "29", files{
			"a.tsx": "const plans = [{ seats: 29, price: «29» }];\nconst A = () => plans.map((p) => §0<b>{p.price}</b>);",
		}},
		{"pushed", "Two", files{
			"a.tsx": "function A() {\n  const all = [\"One\"];\n  all.push(\"«Two»\");\n  return all.map((s) => §0<b>{s}</b>);\n}",
		}},
		{"nested, found and memoised", "Tea", files{
			"a.tsx": "const menu = { hot: { items: [{ s: \"«Tea»\" }] } };\nfunction A() {\n  const one = useMemo(() => Object.values(menu).flatMap((g) => g.items).find(ok), []);\n  return §0<b>{one?.s}</b>;\n}",
		}},
		{"an alias and an index", "Pro", files{
			"web/tsconfig.json":         "{\n  // Paths.\n  \"extends\": \"./base\",\n}",
			"web/base.json":             `{"compilerOptions": {"paths": {"#data/*": ["./lib/data/*"]}}}`,
			"web/lib/data/all/index.ts": "export * from \"./other\";\nexport * from \"./more\";",
			"web/lib/data/all/other.ts": `export const others = [{ s: "Pro" }];`,
			"web/lib/data/all/more.ts":  `export { default as plans } from "./plans.js";`,
			"web/lib/data/all/plans.ts": `export default [{ s: "«Pro»" }] satisfies Plan[];`,
			"web/a.tsx":                 "import { plans as list } from \"#data/all\";\nconst A = () => list.map((p) => §0<b>{p.s}</b>);",
		}},
		{"its own app's copy", "Pro", files{
			"a/package.json": `{}`,
			"a/src/plans.ts": `export const s = "Pro";`,
			"b/package.json": `{}`,
			"b/src/plans.ts": `export const s = "«Pro»";`,
			"b/src/a.tsx":    "import * as plans from \"@/plans\";\nconst A = () => §0<b>{plans.s}</b>;",
		}},
		{"a package of the workspace", "Acme", files{
			"kit/package.json": `{"name": "@acme/kit", "exports": {"./names": "./lib/n.ts"}}`,
			"kit/lib/n.ts":     `export const brand = "«Acme»";`,
			"web/a.tsx":        "import { brand } from \"@acme/kit/names\";\nconst A = () => §0<b>{brand}</b>;",
		}},
		{"JSON", "Pro", files{
			"plans.json": "[\n  {\"s\": \"«Pro»\"}\n]",
			"a.tsx":      "import plans from \"./plans.json\";\nconst A = () => plans.map((p) => §0<b>{p.s}</b>);",
		}},
		{"a tie broken by the key", "Buy", files{
			"a.tsx": "const plans = [{ id: \"free\", s: \"Buy\" }, { id: \"pro\", s: \"«Buy»\" }];\nconst Card = ({ plan }) => §0<b>{plan.s}</b>;\nconst A = () => plans.map((p) => §1(pro)<Card key={p.id} plan={p} />);",
		}},
		{"a tie broken by the position", "Buy", files{
			"a.tsx": `const A = () => [{ n: 1, s: "Buy" }, { n: 2, s: "«Buy»" }].map((p, i) => §0(1)<b key={i}>{p.s}</b>);`,
		}},
	})
}

func TestTextThatIsNotSure(t *testing.T) {
	checkTexts(t, "", false, []textCase{
		{"fetched", "Admin", files{
			"a.tsx": "const roles = [{ role: \"Admin\" }];\nconst A = () => useUsers().map((u) => §0<td>{u.role}</td>);",
		}},
		{"fetched, or samples", "Ana", files{
			"a.tsx": "const samples = [{ name: \"«Ana»\" }];\nconst A = () => (useUsers() ?? samples).map((u) => §0<td>{u.name}</td>);",
		}},
		{"state", "Ana", files{
			"a.tsx": "function A() {\n  const [rows] = useState([{ name: \"«Ana»\" }]);\n  return rows.map((u) => §0<td>{u.name}</td>);\n}",
		}},
		{"a default for a fetched prop", "OK", files{
			"a.tsx": "const B = ({ s = \"«OK»\" }) => §0<b>{s}</b>;\nconst A = () => §1<B s={useState().s} />;",
		}},
		{"fetched beside a tag that may be hidden", "Admin", files{
			"a.tsx": `const A = ({ u }) => §0<td>{u.role}{u.on && <b>«Admin»</b>}</td>;`,
		}},
		{"a cell of a library's grid", "Name", files{
			"a.tsx": `const A = () => §1<Grid rows={useRows()} columns={[{ header: "«Name»" }]} />;`,
		}},
		{"a small piece of the words", "Rectangle or 2", files{
			"a.tsx": "const or = \"«or»\";\nconst A = ({ tool }) => §0<b>{`${tool.name} ${or} ${tool.key}`}</b>;",
		}},
		{"a tie", "Buy", files{
			"a.tsx": `const A = () => [{ s: "«Buy»" }, { s: "«Buy»" }].map((p) => §0<b>{p.s}</b>);`,
		}},
		{"positions after a filter", "Buy", files{
			"a.tsx": `const A = () => ["«Buy»", "«Buy»"].filter(ok).map((s, i) => §0(0)<b key={i}>{s}</b>);`,
		}},
		{"another component's prop", "Hi", files{
			"a.tsx": "const B = ({ s }) => §0<b>{s}</b>;\nconst C = () => null;\nconst A = () => §1<C s=\"Hi\" />;",
		}},
		{"a prop that the component takes for itself", "Hi", files{
			"a.tsx": "const B = ({ children, ...rest }) => §0<b {...rest} />;\nconst A = () => §1<B>Hi</B>;",
		}},
		{"a number in a sum", "1", files{
			"a.tsx": `const A = ({ page }) => §0<b>{page + 1}</b>;`,
		}},
		{"a number that a count may equal", "0", files{
			"a.tsx": `const A = () => §0<b>{useCount() ?? «0»}</b>;`,
		}},
		{"fetched words that fit the texts round them", "Bank of Spain", files{
			"a.tsx": `const A = ({ a, b }) => §0<b>{a} of {b}</b>;`,
		}},
		{"an object's key", "My tools", files{
			"a.tsx": `const A = () => Object.entries({ "«My tools»": [] }).map(([name]) => §0<b>{name}</b>);`,
		}},
		{"what Vue's slot is given", "Ana", files{
			"B.vue": `<template><Grid #cell="{ name }">§0<b>{{ name }}</b></Grid></template>`,
			"a.vue": `<template>§1(?)<B name="Ana" /></template>`,
		}},
		{"punctuation alone", "1 - 2", files{
			"a.tsx": "const A = ({ a, b }) => §0<b>{`${a} - ${b}`}</b>;",
		}},
		{"a cycle", "Hi", files{
			"a.tsx": "import { a } from \"./a\";\nexport const a = a.b || f(), f = () => f();\nconst A = () => §0<b>{a}</b>;",
		}},
	})
}

func TestTextInTemplates(t *testing.T) {
	checkTexts(t, "", true, []textCase{
		{"HTML", "Two", files{
			"a.html": "<!-- <b>Two</b> -->\n<UL><li>One\n§0<LI>«Two»<br>\n<li>Two</ul><script>\"<b>\"</script>",
		}},
		{"Vue, with parts", "3 items left", files{
			"a.vue": "<template>\n  §0<p v-if=\"a > b\">{{ n }} «items left»</p>\n</template>",
		}},
		{"Vue's slot", "Save", files{
			"my-button.vue": `<template>§0<button><slot>Save</slot></button></template>`,
			"a.vue":         "<template>\n  <p>Save</p>§1(?)<MyButton>No</MyButton><my-button>«Save»<template #icon>Save</template></my-button>\n</template>",
		}},
		{"Vue's named slot", "Plans", files{
			"Card.vue": `<template>§0<h2><slot name="title" /></h2></template>`,
			"a.vue":    "<script setup>\nimport Box from \"./Card.vue\";\n</script>\n<template>§1(?)<Box><template #title>«Plans»</template>Plans</Box></template>",
		}},
		{"Vue's prop and list", "Buy", files{
			"Card.vue": "<script setup lang=\"ts\">\ndefineProps<{ myPlan: Plan }>();\n</script>\n<template>§0<b>{{ myPlan.s }}</b></template>",
			"a.vue":    "<script setup>\nconst plans = ref([{ s: \"«Buy»\" }]);\nconst shown = computed(() => plans.value.filter(ok));\n</script>\n<template>§1(?)<Card v-for=\"(p, i) in shown\" :my-plan=\"p\" /></template>",
		}},
		{"Vue's default", "OK", files{
			"B.vue": "<script>\nexport default { props: { s: { default: \"«OK»\" } } };\n</script>\n<template>§0<b v-text=\"s\" /></template>",
			"a.vue": `<template>§1(?)<B /></template>`,
		}},
		{"Vue's data", "Hi", files{
			"a.vue": "<script>\nexport default { data() { return { s: \"«Hi»\" }; } };\n</script>\n<template>§0<b>{{ s }}</b></template>",
		}},
		{"Svelte's props and keys", "Buy", files{
			"Card.svelte": "<script lang=\"ts\">\n  let { plan }: Props = $props();\n</script>\n§0<b>{#if plan}{plan.s}{:else}None{/if}</b>",
			"a.svelte":    "<script>\n  import Card from \"./Card.svelte\";\n  const plans = [{ id: 1, s: \"Buy\" }, { id: 2, s: \"«Buy»\" }];\n</script>\n{#each plans as plan (plan.id)}\n  §1(2)<Card {plan} />\n{/each}",
		}},
		{"Svelte's children", "Save", files{
			"B.svelte": `<script>let { children } = $props();</script>§0<b>{@render children?.()}</b>`,
			"a.svelte": `§1<B>«Save»</B>`,
		}},
		{"Svelte's exported prop", "Hi Ana", files{
			"B.svelte": `<script>export let s = "";</script>§0<b>{s}</b>`,
			"a.svelte": `§1<B s="«Hi »{name}" />`,
		}},
		{"Astro", "Docs", files{
			"Card.astro": "---\nconst { title } = Astro.props;\n---\n§0<h2>{title}</h2>",
			"a.astro":    "---\nimport Card from \"./Card.astro\";\nconst all = [\"«Docs»\"];\n---\n<img src=\"a\">{all.map((s) => §1(?)<Card title={s} />)}",
		}},
	})
}

func TestTextInCatalogues(t *testing.T) {
	checkTexts(t, "pt-BR", true, []textCase{
		{"the key, in the page's language", "OK", files{
			"locales/en.json":    `{"a": {"ok": "OK"}}`,
			"locales/pt-PT.json": `{"a": {"ok": "OK"}}`,
			"locales/pt-BR.json": "{\n  \"b\": {\"ok\": \"OK\"},\n  \"a\": {\"ok\": \"«OK»\"}\n}",
			"a.tsx":              `const A = () => §0<b>{t("a.ok")}</b>;`,
		}},
		{"the language fallen back on", "Save", files{
			"locales/de.json": `{"Save": "Save"}`,
			"locales/en.json": `{"Save": "«Save»"}`,
			"locales/pt.json": `{}`,
			"a.tsx":           `const A = () => §0<b>{t("Save")}</b>;`,
		}},
		{"a key that no catalogue has", "Save", files{
			"locales/pt.json": `{"other": "Save"}`,
			"a.tsx":           `const A = () => §0<b>{t("«Save»")}</b>;`,
		}},
		{"a namespace that is a file", "Salvar", files{
			"locales/pt/shop.json":   `{"save": "«Salvar»"}`,
			"locales/pt/common.json": `{"save": "Salvar"}`,
			"a.tsx":                  "function A() {\n  const { t: say } = useTranslation([\"shop\", \"common\"]);\n  return §0<b>{say(\"save\")}</b>;\n}",
		}},
		{"a namespace in the key", "Salvar", files{
			"locales/pt/shop.json":   `{"save": "«Salvar»"}`,
			"locales/pt/common.json": `{"save": "Salvar"}`,
			"a.tsx":                  `const A = () => §0<b>{i18n.t("shop:save")}</b>;`,
		}},
		{"a namespace that is a prefix", "Início", files{
			"messages/pt.json": `{"title": "Início", "Home": {"title": "«In\u00edcio»"}}`,
			"a.tsx":            "async function A() {\n  const t = await getTranslations(\"Home\");\n  return §0<b>{t(\"title\")}</b>;\n}",
		}},
		{"a plural with a placeholder", "3 itens", files{
			"locales/pt.json": `{"n_one": "{{count}} item", "n_other": "«{{count}} itens»"}`,
			"a.tsx":           `const A = () => §0<b>{t("n", { count })}</b>;`,
		}},
		{"an ICU plural", "Há 3 itens", files{
			"lang/pt.json": `{"n": "«Há {n, plural, one {# item} other {# itens}}»"}`,
			"a.tsx":        `const A = () => §0<b><FormattedMessage id="n" /></b>;`,
		}},
		{"a piece between tags", "os termos", files{
			"locales/pt.json": `{"terms": "«Leia <a>os termos</a>.»"}`,
			"a.tsx":           `const A = () => §0<p><Trans i18nKey="terms" /></p>;`,
		}},
		{"YAML", "D'água", files{
			"i18n/pt.yml": "# Ação\né:\n  a: D'água\n  ç: '«D''água»'",
			"a.vue":       `<template>§0<b>{{ $t('é.ç') }}</b></template>`,
		}},
		{"folded YAML", "Uma frase longa", files{
			"i18n/pt.yaml": "a: >\n  «Uma frase\n  longa»\nb: c",
			"a.tsx":        `const A = () => §0<b>{t("a")}</b>;`,
		}},
		{"TypeScript, with a key in data", "Copiar", files{
			"src/i18n/pt.ts": "const messages: M = { ...base, edit: { copy: \"«Copiar»\", clone: \"Copiar\" } };\nexport default messages;",
			"a.tsx":          `const A = () => [{ k: "edit.copy" }].map((a) => §0<b>{t(a.k)}</b>);`,
		}},
		{"a key with parts", "Pago", files{
			"locales/pt.json": `{"paid": "Pago", "state": {"paid": "«Pago»"}}`,
			"a.tsx":           "const A = ({ s }) => §0<b>{t(`state.${s}`)}</b>;",
		}},
		{"an unseen key that an import mentions", "Copiar", files{
			"locales/pt.json": `{"a": "«Copiar»", "b": "Copiar"}`,
			"actions.ts":      `register({ label: "a" });`,
			"a.tsx":           "import \"./actions\";\nconst A = () => §0<b>{t(useAction().label)}</b>;",
		}},
		{"a key that a library translates", "Nome", files{
			"i18n/pt.json": `{"user": {"name": "«Nome»"}, "name": "Nome"}`,
			"a.tsx":        `const A = () => §1<TextInput label="user.name" />;`,
		}},
		{"a key that a library puts together", "Data", files{
			"i18n/pt.json": `{"orders": {"date": "«Data»"}, "reviews": {"date": "Data"}}`,
			"a.tsx":        `const A = () => §2<Resource name="orders">§1<Column source="date" /></Resource>;`,
		}},
		{"a namespace that looks like a language", "OK", files{
			"locales/en/ui.json": `{"ok": "OK"}`,
			"locales/pt/ui.json": `{"ok": "«OK»"}`,
			"a.tsx":              `const A = () => §0<b>{t("ui:ok")}</b>;`,
		}},
		{"its own app's catalogue", "Oi", files{
			"a/locales/pt.json": `{"hi": "Oi"}`,
			"b/locales/pt.json": `{"hi": "«Oi»"}`,
			"b/a.tsx":           `const A = () => §0<b>{t("hi")}</b>;`,
		}},
		{"a dictionary", "OK", files{
			"dictionaries/en.json": `{"ok": "OK"}`,
			"dictionaries/pt.json": `{"ok": "«OK»"}`,
			"a.tsx":                "const all = { en: () => import(\"./dictionaries/en.json\").then((m) => m.default), pt: () => import(\"./dictionaries/pt.json\").then((m) => m.default) };\nasync function A({ lang }) {\n  const words = await all[lang]();\n  return §0<b>{words.ok}</b>;\n}",
		}},
	})
}

func TestCatalogueEntriesThatAreNotSure(t *testing.T) {
	checkTexts(t, "pt", false, []textCase{
		{"another key", "Oi", files{
			"locales/pt.json": `{"a": "Oi"}`,
			"a.tsx":           `const A = () => §0<b>{t("b")}</b>;`,
		}},
		{"an unseen key", "Oi", files{
			"locales/pt.json": `{"a": "«Oi»"}`,
			"a.tsx":           `const A = () => §0<b>{t(useKey())}</b>;`,
		}},
		{"fetched", "Oi", files{
			"locales/pt.json": `{"a": "Oi"}`,
			"a.tsx":           `const A = () => §0<b>{useWords().a}</b>;`,
		}},
	})
}
