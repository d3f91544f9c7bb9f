package stamp

import (
	"strings"
	"testing"
)

var hardPages = []string{
	`<!doctype html><html§><head><title><b></title><meta></head><BODY§><p§>a < b<my-tag§/><br§>`,
	`<a§ title="<b>" alt='>' href=/a/b c = "d"/e><b§>`,
	`<!-- <a> --><!--><b§><!-- --!><i§><?xml <a> ?><![CDATA[ > <a> ]]>`,
	`<script>"<a></scripts>"</SCRIPT ><b§><script src="a"/><a></script><textarea§><a></textarea>`,
	`<svg§><title/><linearGradient§/></svg><template><li§></template><noscript><img></noscript>`,
	`<% if (a <b ) { %><p§><% } %>{{ "<b>" }}{% "<b>" %}<i§>{{ <u§>`,
	`<a data-aponta-loc="mine"><b§><plaintext§><b></plaintext><b>`,
}

var hardVueFiles = []string{
	`<script>"<template><a>"</script><template><a§/></template><style>/* <b> */</style>`,
	`<!-- <template><a/></template> --><docs><a></docs><table><b></table><i18n src="a"/><template lang='html'><a§/></template>`,
	`<template><template #a><a§/></template><template/><b§/></template><custom><i/></custom>`,
	`<template><p§ :a="b<c" @d='e>f'>{{ a <b || "</template>" }}<b§/></p></template>`,
	`<template><p§ v-pre><p§>{{</p><b§/></p>{{ a <b }}<textarea§/><i§/></template>`,
	`<template><A/><my-tag/><Button/><slot/><component/><center/><tr is="vue:row"/><tr§ is="a-b"/></template>`,
	"<template lang=\"pug\">\np <b>a</b>\n</template>",
}

var hardAstroFiles = []string{
	"---\nconst a = `\n---\n<b>` // --- <b>\nconst f = <T>(x: T) => x\n---\n<p§>---</p>",
	"<!-- a -->\n---\n'<b>'\n---\n<hr§>\n---\n<b§/>",
	"<ul§>{items.map(<T,>(a) => a < 1 ? <li§>it's <li§/>{'<b>'}</li> : <><br§></>)}</ul>",
	"{a && <b§/> <!-- <u> --> <br§> <i§>'</i>}{a && <style>a { b: '<b>' }</style>}",
	"<a§ b=`>${c}` {d} {...e} f={<b§/>} /* > <b> */ g=\"{\"><List<T> a='<b>'><my-tag§/></List></a>",
	"<p§ is:raw>{<b></p><math§><mi§>{</mi></math><script src='a' /><slot/><Fragment><i§/></Fragment>",
}

func TestHTML(t *testing.T)  { checkMarks(t, "a.html", react, hardPages...) }
func TestVue(t *testing.T)   { checkMarks(t, "a.vue", react, hardVueFiles...) }
func TestAstro(t *testing.T) { checkMarks(t, "a.astro", react, hardAstroFiles...) }

func TestSvelteIsLeftToItsCompiler(t *testing.T) { checkMarks(t, "a.svelte", react, "<p>a</p>") }

func TestUnsureMarkupIsRefused(t *testing.T) {
	checkCause(t, "a.html", Malformed, "<p><a", "<p><a b='>", "<p><!-- a", "<p><script>", "<p></a")
	checkCause(t, "a.html", Ambiguous, "<script><!-- <script></script> '<b>' --></script>")
	checkCause(t, "a.vue", Malformed, "<template><p>", "<template><p>{{ a </template>", "<script>")
	checkCause(t, "a.astro", Malformed, "---\n<p/>", "<p>{a</p>", "{a && <p>}", "{a && </p>}")
}

func TestHostileMarkupTakesLinearTime(t *testing.T) {
	const n = 200_000
	repeat := strings.Repeat
	checkCause(t, "a.html", TooIntricate, repeat("{{", n), repeat("<%", n))
	checkCause(t, "a.astro", TooIntricate, repeat("{<a>", n), "---\n`"+repeat("\n---", n), repeat("{<T,>(a) => 1}", n))
	checkCause(t, "a.vue", Malformed, "<"+repeat("a", n)+">"+repeat("</", 4*n), repeat("<template v-pre>", n))
}

func FuzzMarkup(f *testing.F) {
	for kind, seeds := range [][]string{hardPages, hardVueFiles, hardAstroFiles} {
		for _, seed := range seeds {
			f.Add(shorthand.Replace(seed), uint8(kind))
		}
	}
	var reused Stamper
	f.Fuzz(func(t *testing.T, src string, kind uint8) {
		checkSound(t, &reused, src, []string{"a.html", "a.vue", "a.astro"}[kind%3])
	})
}
