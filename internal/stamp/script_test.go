package stamp

import (
	"strings"
	"testing"
)

func TestLiteralsAndCommentsHideTags(t *testing.T) {
	checkMarks(t, "a.tsx", react,
		`'<a/>\'', "<a/>\"", <b§/>`,
		"'<a/>\\\r\n<a/>', <b§/>",
		"`<a/>\\`\\${<a/>}$${<b§/>}${`${<i§/>}`}`",
		"/* <a/> */ /*/ <a/> */ // <a/>\n<b§/>",
		"// —\u2028<b§/>",
		"#!/usr/bin/env node <a/>\n<b§/>",
		`x = /<a\/>[/'"]/, <b§/>`,
		`x = <a§ title="<b/>\" alt='"'>// it's <b§/> /* "</a>`,
	)
}

func TestSlashAndAngleFollowTheTokenBefore(t *testing.T) {
	checkMarks(t, "a.tsx", react,
		"if (a) /'/.test(b); else <b§/>",
		"for await (a of b) <b§/>",
		"a.if(b) / 2, a. /* c */ in / 2, this.#do / 2, <b§/>",
		"a! / 2, a!! / 2, a++ / 2, a[0]-- / 2, !/'/.test(a), a+++/'/.source, <b§/>",
		"a\n!/'/.test(b), <b§/>",
		"1. / 2, /a/ / 2, <a§/> / 2, [.../'/.exec(a)], <b§/>",
		"a < b, a << b, a<b>(c), é < b, <b§/>",
		"return /* a */ // b\n\u00a0<b§/>",
		"\u00a0return<b§\u00a0/>",
		"yield <b§/>, await <b§/>, () => <b§/>",
		"a\n  / b\n<c, <b§/>",
		"f(a\n  / b / c), <b§/>",
		"@dec() class A<T> { @dec<T>() m() { return <b§/> } }",
	)
}

func TestTypeParametersAreNoElements(t *testing.T) {
	checkMarks(t, "a.tsx", react,
		"f = <a,>(x: a) => <b§/>",
		"f = <a extends { b: () => '>' }>({ b }: a) => <b§/>",
		"type F = <a>(x: <b>() => b) => void; <b§/>",
		"interface I { <a>(x: a): a }; <b§/>",
		"x = «<List<{ a: () => void }> /* > */ b={<i§/>} />»",
	)
}

func TestTextThatOpensLikeParameters(t *testing.T) {
	checkMarks(t, "a.tsx", react,
		"x = <b§>({done}/{total})</b>",
		"x = <b§>(it's optional)</b>",
		"x = <b§>({items.map((item) => item.name)})</b>",
		"x = <b§>/ month</b>",
		"x = <b§>// note</b>",
		"x = <p§>\n<b§>(see https://example.com)</b>\n</p>",
		"x = (<b§>(see https://example.com)</b>)",
	)
}

func TestAmbiguousCodeIsRefused(t *testing.T) {
	checkCause(t, "a.tsx", Ambiguous,
		`type F = <b>(x: "</b>") => void`,
		`type F = <b>(x: "{") => "}"; y = a / 2; z = "</b>"`,
		"type F = { <b> /* c */ (x): b // </b>\n}",
		"function f() {} /'/.test(a), <b/>",
		"let a: T\n<div/>",
		"<!-- <a/>\n",
	)
}

func TestMalformedCodeIsRefused(t *testing.T) {
	checkCause(t, "a.tsx", Malformed,
		"<a></b>", "<a><b/>", "<a>></a>", "<a>}</a>", "<b>(a) -> b</b>", "<a b= />", "<a b='/>", "<a/>; (", "<a/>; )",
		"<a/>; }", "<a/>; (}", "<a/>; '\n'", "<a/>; `", "<a/>; `${", "<a/>; /*", "<a/>; /a\n/", "<a/>; '\\", "<a/>; /\\",
	)
}

func TestFileWithoutElementsGetsNoWarning(t *testing.T) {
	checkCause(t, "a.js", None, "function f() {} /a/.test(b < c)", "f(a < b")
}

// Each of these would take minutes if a part of it were read once for each other part.
func TestHostileInputTakesLinearTime(t *testing.T) {
	const n = 200_000
	repeat := strings.Repeat
	checkCause(t, "a.tsx", TooIntricate,
		repeat("<a>", n)+"</a>",
		repeat("`${", n)+"</a>",
		"<a/>;"+repeat("{}/[", n),
		"<a/>;"+repeat("useState<", n),
		repeat("x = <b>//</b>;", n),
		repeat("x = <a>({", 150)+"</b>"+repeat("})", 150),
	)
	for _, src := range []string{
		repeat("(", n) + repeat("<a/>,", n) + repeat(")", n),
		repeat("/**/", n) + repeat("if(a)<a/>;", n),
		"a" + repeat("!", n) + "<b;" + repeat("+", n) + "<a/>",
		repeat("A from 'a.macro'\n;", n) + "<a/>",
		"/*" + repeat("@jsx ", n) + repeat("@jsxFrag\u00a0", n) + "*/<a/>",
		repeat("$aponta1,", n) + "<A/>",
	} {
		if result := new(Stamper).Stamp(src, "a.tsx", react); len(result.Insertions) == 0 {
			t.Errorf("%.30q: cause %d", src, result.Cause)
		}
	}
}
