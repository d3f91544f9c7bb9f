package trace

import (
	"slices"
	"strings"
	"testing"

	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/source/sourcetest"
	"aponta/internal/syntax"
)

func TestWordsInAttributes(t *testing.T) {
	for _, c := range []textCase{
		{"through a spread", "Search", files{
			"a.tsx": "const Input = (props) => §0<input title=\"Search\" placeholder=\"Search\" {...props} />;\nconst A = () => §1<Input\n  placeholder=\"«Search»\"\n/>;",
		}},
		{"a catalogue", "Buscar", files{
			"locales/pt.json": `{"s": "«Buscar»"}`,
			"a.vue":           `<template>§0<input :placeholder="$t('s')"></template>`,
		}},
		{"Vue's fall-through", "Search", files{
			"Field.vue": `<template>§0<input></template>`,
			"a.vue":     `<template>§1(?)<Field placeholder="«Search»" /></template>`,
		}},
		{"a library's own prop", "Search", files{
			"a.tsx": `const A = () => §1<Field slotProps={{ input: { hint: "«Search»" } }} />;`,
		}},
	} {
		eachSaving(t, c.name, c.files, "pt", func(t *testing.T, f *fixture) {
			f.check(t, f.Attribute(f.tag, "placeholder", c.words).Origins)
		})
	}
}

func TestWhatDecidesAState(t *testing.T) {
	for _, c := range []textCase{
		{"in the tag", "disabled", files{
			"a.tsx": `const A = () => §0<button «disabled={!canUndo}» />;`,
		}},
		{"with no value", "readonly", files{
			"a.tsx": `const A = () => §0<input «readOnly» />;`,
		}},
		{"passed on", "disabled", files{
			"a.tsx": "const B = ({ off }) => §0<button disabled={off} />;\nconst C = (props) => §1<B {...props} />;\nconst A = () => §2<C «off={!canUndo}» />;",
		}},
		{"with a part that is passed on", "disabled", files{
			"a.tsx": "const B = ({ disabled, busy }) => §0<button «disabled={disabled || busy}» />;\nconst A = () => §1<B «busy={save.isPending}» />;",
		}},
		{"not the data that it reads", "disabled", files{
			"a.tsx": "const B = ({ table }) => §0<button «disabled={!table.hasNext}» />;\nconst A = () => §1<B table={useTable()} />;",
		}},
		{"a library's", "aria-disabled", files{
			"a.tsx": `const A = () => §1<Item «isDisabled={locked}» />;`,
		}},
		{"set by a library", "disabled", files{
			"a.tsx": `const A = () => §0<button {...useButton()} />;`,
		}},
		{"Vue", "disabled", files{
			"a.vue": `<template>§0<button «:disabled="n < 1"» /></template>`,
		}},
	} {
		eachSaving(t, c.name, c.files, "", func(t *testing.T, f *fixture) { f.check(t, f.State(f.tag, c.words)) })
	}
}

func TestClassesFromATable(t *testing.T) {
	const button = `const cn = (...all) => twMerge(clsx(all));
const Button = ({ className, look, size }) => §0<button className={cn("own", looks({ look, size, className }))} />;
`
	for _, c := range []textCase{
		{"the defaults", "own flex round bg ink h9 px4", files{"a.tsx": button + `const looks = cva("«flex round»", {
  variants: { look: { solid: "«bg ink»", line: "edge hover1 hover2", ghost: "hover1 hover2" }, size: { s: "h8 px3", m: "«h9 px4»" } },
  defaultVariants: { look: "solid", size: "m" },
});
const A = () => §1<Button />;`}},
		{"not a row whose classes are among those of the chosen one", "own flex round edge hover1 hover2 h9 px4", files{"a.tsx": button + `const looks = cva("«flex round»", {
  variants: { look: { solid: "bg ink", line: "«edge hover1 hover2»", ghost: "hover1 hover2" }, size: { s: "h8 px3", m: "«h9 px4»" } },
  defaultVariants: { look: "solid", size: "m" },
});
const A = () => §1<Button look={useLook()} />;`}},
		{"not a row that the call site imitates", "own flex round bg ink h8 px3", files{"a.tsx": button + `const looks = cva("«flex round»", {
  variants: { look: { solid: "«bg ink»", line: "edge hover1 hover2", ghost: "hover1 hover2" }, size: { s: "h8 px3", m: "h9 px4" } },
  defaultVariants: { look: "solid", size: "m" },
});
const A = () => §1<Button size={useSize()} className="h8 px3" />;`}},
		{"a row that is partly overridden", "own flex round red ink h9 px4", files{"a.tsx": button + `const looks = cva("«flex round»", {
  variants: { look: { solid: "«bg ink»", line: "edge hover1 hover2", ghost: "hover1 hover2" }, size: { s: "h8 px3", m: "«h9 px4»" } },
  defaultVariants: { look: "solid", size: "m" },
});
const A = () => §1<Button className="red" />;`}},
		{"a plain table", "p2 red", files{
			"a.tsx": "const tones = { bad: \"«red»\", good: \"green\" };\nconst A = ({ tone }) => §0<b className={`p2 ${tones[tone]}`} />;",
		}},
	} {
		eachSaving(t, c.name, c.files, "", func(t *testing.T, f *fixture) { f.check(t, f.Classes(f.tag, strings.Fields(c.words))) })
	}
}

func FuzzTrace(z *testing.F) {
	z.Add("const A = ({ a = `x${b}`, ...c }) => <b {...c} className={cn(a)}>{t(a[0])}{[1].map((n) => n)}</b>; <A a />", ".tsx")
	z.Add(`<script>defineProps({ a: { default: 1 } })</script><b v-for="a in b" :disabled="!a">{{ a }}<slot /></b>`, ".vue")
	z.Add("<script>export let a</script>{#each a as { b }, i (b)}<b {a}>{b}{@const c = i}</b>{/each}", ".svelte")
	folder := sourcetest.New(z)
	z.Fuzz(func(t *testing.T, src, extension string) {
		name := "a" + extension
		tracer := New(source.NewFiles(folder.Project, source.Quotable), func() []string { return nil }, "")
		m := &module{name: name, file: source.NewFile([]byte(src)), root: syntax.Parse(name, src)}
		tracer.modules[name] = m
		var tag Tag
		for at := range source.Occurrences(src, "<") {
			tag.Chain = append(tag.Chain, request.Frame{Site: placeAfter(name, src[:at]), Key: "1", Root: true})
		}
		for _, frame := range tag.Chain[:min(len(tag.Chain), 6)] {
			tag.Place = frame.Site
			for _, o := range slices.Concat(tracer.Text(tag, "1").Origins, tracer.State(tag, "disabled"), tracer.Classes(tag, []string{"x"})) {
				if o.Start < 0 || o.Start > o.End || o.End > len(src) {
					t.Errorf("%+v is outside the file", o)
				}
			}
		}
	})
}
