package stamp

import (
	"strings"
	"testing"
)

func TestTagsAreStampedAndComponentsWrapped(t *testing.T) {
	checkMarks(t, "a.tsx", react,
		"<><my-tag§/><svg§><linearGradient§/></svg><math§/></>",
		"«<A b=«<B/>»} c={«<C/>» }>«<motion.div/>»}«<_d/>»}</A>»",
		"export default«<A/>»",
		"<><svg:path/><Odd-name/><meta/><title>a</title><script/></>",
		`<a data-aponta-loc="mine"><b§/></a>`,
	)
}

func TestOtherRenderersGetNoAttribute(t *testing.T) {
	checkMarks(t, "a.tsx", react,
		"<mesh>«<text/>»}«<Html><div§/></Html>»}</mesh>",
		"«<line/>», <path§/>, <audio§><source§/></audio>",
		"<g§>«<Group><line§/></Group>»}<foreignObject§>«<line/>»}</foreignObject></g>",
		"import { Vector3 } from 'three'; «<path/>», «<audio/>», <svg§><path§/></svg>",
	)
}

func TestTranslatedTagsAreWrappedInstead(t *testing.T) {
	checkMarks(t, "a.tsx", react,
		"<p§>«<Trans>a «<strong>«<br/>»}</strong>»}{a && «<i/>» }</Trans>»}<b§/></p>",
		"import { Trans as T, Other } from 'react-i18next'; «<T>«<b/>»}</T>», «<Other><b§/></Other>»",
		"«<I18n.Trans>«<b/>»}</I18n.Trans>», «<Text i18nKey='a'>«<b/>»}</Text>»",
	)
	checkMarks(t, "a.tsx", Options{}, "<Trans><b/></Trans>")
}

func TestMacroElementsAreLeftAloneInside(t *testing.T) {
	checkMarks(t, "a.tsx", react,
		"import { Trans, /* A, */ Plural as P } from '@lingui/react/macro'\n;"+
			"«<Trans><A/><b/></Trans>», «<P one={<b/>}/>», «<Plural><b§/></Plural>», «<A><b§/></A>»",
		"import A from 'a'\nimport M, * as N from 'x.macro';«<M><b/></M>», «<N.T><b/></N.T>», «<A><b§/></A>»",
		"const { Trans: T } = require('x/macro.js'); «<T><b/></T>»",
		"«<T><b/></T>»; import { T } from 'x/macro'",
		"import { T } from 'macrobiotic'; «<T><b§/></T>»",
		"<fbt desc='a'><fbt:param><A/></fbt:param><b/></fbt>",
		"«<Choose><When><b§/></When><Otherwise/></Choose>»",
	)
}

func TestVerbatimCallsAreLeftAlone(t *testing.T) {
	checkMarks(t, "a.tsx", react,
		"useState(<A b={<i/>}><b/></A>), f(<b§/>)",
		"React.useState /* a */ (() => { return [f(<b/>), <i/>] }); <b§/>",
		"useState<Array<() => Node>>([<b/>]), useReducer(f, <A/>), myuseState(<b§/>)",
		"<p§>{renderToStaticMarkup(<A/>)}{renderToString(<b/>)}<b§/></p>",
		"useState < a, <b§/>",
	)
}

func TestStyleIsNeverWrapped(t *testing.T) {
	checkMarks(t, "a.tsx", react, "«<Trans><style jsx>{`p {}`}</style></Trans>»")
}

func TestPragmaOverrulesTheProject(t *testing.T) {
	checkMarks(t, "a.tsx", react,
		"/** @jsxImportSource solid-js */ <A><b§/></A>",
		"// @jsx h\n<A/>",
		"/** @jsx jsx */ import { jsx } from 'other'; <A/>",
		"/** @jsxImportSource preact\n@jsxImportSource react */ <A/>",
		"/** @jsxRuntime automatic @jsxFrag F */ '@jsx h', «<A/>»",
	)
	checkMarks(t, "a.tsx", Options{},
		"<A><b§/></A>",
		"/**@jsxImportSource react*/ «<A/>»",
		"/** @jsxImportSource @emotion/react */ «<A/>»",
		"/** @jsx jsx */ import { jsx } from '@emotion/react'; «<A/>»",
		"/** @jsx React.createElement */ «<A/>»",
	)
}

func TestRecorderTakesAnUnusedName(t *testing.T) {
	got := stamped(t, "let $aponta, $aponta1; <A/>", "a.jsx", react)
	if !strings.Contains(got, "$aponta2(<A/>") || !strings.Contains(got, "function $aponta2(") {
		t.Error(got)
	}
}

func TestStampingTwiceChangesNothing(t *testing.T) {
	for _, src := range []string{"<p><A/></p>", "<p><b/></p>"} {
		once := stamped(t, src, "a.jsx", react)
		if twice := stamped(t, once, "a.jsx", react); twice != once {
			t.Error(twice)
		}
	}
}
