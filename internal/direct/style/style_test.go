package style

import (
	"errors"
	"strings"
	"testing"

	"aponta/internal/direct"
	"aponta/internal/wire"
)

const card = "export const App = () => §0<div className=\"card\" />;\n"

func inSheet(name, sheet string, rules ...wire.StyleMatch) scene {
	return scene{files: map[string]string{"App.jsx": card, name: sheet}, rules: rules}
}

func inTag(name, source string, rules ...wire.StyleMatch) scene {
	return scene{files: map[string]string{name: source}, rules: rules}
}

func withClasses(name, source, classes string) scene {
	return scene{files: map[string]string{name: source, "a.css": ".wide { width: 9px }"}, classes: classes}
}

var sharedButton = scene{
	files: map[string]string{
		"Button.jsx": "export const Button = (props) => §0<button className=\"button\" {...props} />;\n",
		"App.jsx":    "import { Button } from './Button';\nconst App = () => (\n  §1<Button\n    type=\"submit\"\n  />\n);\n",
		"a.css":      ".button { padding: 4px; }\n",
	},
	rules: []wire.StyleMatch{ofClass("button", rule(".button", "a.css", "*padding: 4px"))},
}

func ofClass(class string, match wire.StyleMatch) wire.StyleMatch {
	match.Class = class
	return match
}

func shared(match wire.StyleMatch) wire.StyleMatch {
	match.Strangers, match.Elsewhere = 5, 5
	return match
}

func TestWritesWhereTheValueIsDecided(t *testing.T) {
	for _, c := range []struct {
		name string
		scene
		typed, removed string
		scope          wire.StyleScope
		fits           string
		from, to       string
	}{
		{name: "a value, not its comment", scene: inSheet("a.css", "/* é */\n.card {\n  padding : 4px /* why */;\n}\n", rule(".card", "a.css", "*padding: 4px")),
			typed: "padding: 24px", from: "4px /*", to: "24px /*"},
		{name: "a suffix in SCSS", scene: inSheet("a.scss", ".c {\n  gap: 1px;\n  &-x {\n    gap: $g;\n  }\n}\n", rule(".c-x", "a.scss", "*gap: 1px")),
			typed: "gap:2px;", from: "$g", to: "2px"},
		{name: "a CSS module", scene: inSheet("a.module.css", ".card { color: red }", rule("._card_ab12c_1", "a.module.css", "*color: red")),
			typed: "color: blue", from: "red", to: "blue"},
		{name: "the importance stays", scene: inSheet("a.css", ".card { color: red !important }", rule(".card", "a.css", "*color: red !important")),
			typed: "color: blue", from: "red", to: "blue"},
		{name: "a word of a shorthand", scene: inSheet("a.css", ".card { padding: 4px 8px }", rule(".card", "a.css", "*padding: 4px 8px")),
			typed: "padding-inline: 2px", from: "8px", to: "2px"},
		{name: "a side after its shorthand", scene: inSheet("a.scss", ".card {\n\tmargin: 0; // none\n\ttop: 0;\n}\n", rule(".card", "a.scss", "*margin: 0")),
			typed: "margin-top: 2px", from: "// none\n", to: "// none\n\tmargin-top: 2px;\n"},
		{name: "a shorthand for its sides", scene: inSheet("a.css", ".card {\n  margin-top: 1px;\n  margin-left: 2px;\n}\n", rule(".card", "a.css", "*margin-top: 1px", "*margin-left: 2px")),
			typed: "margin: 0", from: "margin-top: 1px;\n  margin-left: 2px", to: "margin: 0"},
		{name: "after a mixin, not in it", scene: inSheet("a.scss", "@mixin m { gap: 1px; }\n.card {\n  @include m;\n  b { top: 0 }\n}\n", rule(".card", "a.scss", "*gap: 1px")),
			typed: "gap: 2px", from: "m;\n", to: "m;\n  gap: 2px;\n"},
		{name: "the own rule, not the reset", scene: inSheet("a.css", "* { margin: 0 }\n.card { top: 0 }\n", rule(".card", "a.css", "top: 0"), shared(rule("*", "a.css", "*margin: 0"))),
			typed: "margin: 2px", from: "top: 0", to: "top: 0; margin: 2px"},
		{name: "the tag, not a rule of many tags", scene: inSheet("a.css", ".card { top: 0 }\n", shared(rule(".card", "a.css", "top: 0"))),
			typed: "z-index: 2", from: `"card"`, to: `"card" style={{ zIndex: "2" }}`},
		{name: "the one token that fits", scene: inSheet("a.scss", "$brand: #f00;\na { color: $brand }\n.card { color: blue }", rule(".card", "a.scss", "*color: blue")),
			typed: "color: red", fits: "$brand", from: "blue", to: "$brand"},
		{name: "no token that only the page names", scene: inSheet("a.css", ".card { color: blue }", rule(".card", "a.css", "*color: blue")),
			typed: "color: red", fits: "var(--forged)", from: "blue", to: "red"},
		{name: "this use of a component", scene: sharedButton, typed: "padding: 9px", from: "\"submit\"\n", to: "\"submit\"\n    style={{ padding: '9px' }}\n"},
		{name: "every use of a component", scene: sharedButton, typed: "padding: 9px", scope: wire.StyleScopeShared, from: "4px", to: "9px"},
		{name: "a number in an object", scene: inTag("A.jsx", "const A = () => §0<p style={{ marginTop: 4 }} />", rule("", "", "*margin-top: 4px")),
			typed: "margin-top: 8px", from: "4", to: "8"},
		{name: "no number for a line height", scene: inTag("A.jsx", "const A = () => §0<p style={{ lineHeight: 2 }} />", rule("", "", "*line-height: 2")),
			typed: "line-height: 8px", from: "2", to: `"8px"`},
		{name: "a new member", scene: inTag("A.jsx", "const A = () => §0<p style={{\n  top: 'a',\n  ...rest,\n}} />"),
			typed: "gap: 1px", from: "rest,", to: "rest,\n  gap: \"1px\","},
		{name: "a style attribute's text", scene: inTag("a.html", `§0<p style="top:0; font-family:serif">`, rule("", "", "*font-family: serif")),
			typed: `font-family: "A B"`, from: "serif", to: "'A B'"},
		{name: "a class in the branch that applies", scene: withClasses("A.jsx", `const A = () => §0<p className={cn("x", on ? "a b" : "a c")} />`, "x a c"),
			removed: "a", from: `"a c"`, to: `"c"`},
		{name: "a class in a template", scene: withClasses("A.jsx", "const A = () => §0<p className={`a b-${n}`} />", "a b-1"),
			typed: "wide", from: "`a ", to: "`a wide "},
		{name: "an emptied attribute", scene: withClasses("A.svelte", `§0<p id="i" class="a">x</p>`, "a"), removed: "a", from: ` class="a"`},
		{name: "a class beside a binding", scene: withClasses("A.vue", `<template>§0<p :class="{ on }" /></template>`, "on"),
			typed: "wide", from: `}"`, to: `}" class="wide"`},
		{name: "a class beside a module's", scene: withClasses("A.jsx", `const A = () => §0<p className={styles.a} />`, "_a_1"),
			typed: "wide", from: "styles.a", to: "`${styles.a} wide`"},
	} {
		for saving, save := range map[string]func(string) string{"LF": asIs, "BOM and CRLF": withBOMAndCRLF} {
			t.Run(c.name+"/"+saving, func(t *testing.T) {
				s := c.set(t, save)
				s.ask.Removed, s.ask.Scope = strings.Fields(c.removed), c.scope
				s.ask.Measured.Fits = map[string][]string{c.fits: {"it"}}
				file, got, err := s.edited(c.typed)
				s.Must(err)
				written := strings.NewReplacer("§0", "", "§1", "").Replace(c.files[file])
				if want := save(strings.Replace(written, c.from, c.to, 1)); got != want || !strings.Contains(written, c.from) {
					t.Errorf("%s holds\n%q, want\n%q", file, got, want)
				}
			})
		}
	}
}

func TestLeavesToTheAgentWhatCodeDecides(t *testing.T) {
	for _, c := range []struct {
		scene
		typed, removed, cause string
	}{
		{scene: inTag("A.jsx", "const A = ({ w }) => §0<p style={{ width: w * 2 }} />", rule("", "", "*width: 4px")), typed: "width: 1px", cause: "computed"},
		{scene: inTag("A.jsx", "const theme = { width: 4 }; const A = () => §0<p style={{ width: theme.width }} />", rule("", "", "*width: 4px")), typed: "width: 1px", cause: "computed"},
		{scene: withClasses("A.jsx", "const A = () => §0<p className={`b-${n}`} />", "b-1"), removed: "b-1", cause: "computed"},
		{scene: withClasses("A.jsx", `const A = () => §0<p className={look("x")} />`, "x"), typed: "wide", cause: "computed"},
		{scene: withClasses("A.jsx", `const A = () => §0<p className={on ? "a" : "a"} />`, "a"), removed: "a", cause: "ambiguous"},
		{scene: inTag("A.jsx", card, rule(".lib", "node_modules/x.css", "*top: 0 !important")), typed: "top: 1px", cause: "outweighed"},
		{scene: inTag("A.jsx", ""), typed: "top: 1px", cause: "unplaced"},
	} {
		s := c.set(t, asIs)
		s.ask.Removed = strings.Fields(c.removed)
		_, got, err := s.edited(c.typed)
		if refusal, _ := errors.AsType[direct.Refusal](err); refusal.Cause != c.cause {
			t.Errorf("%v: got %q and %v, want the cause %s", c.files, got, err, c.cause)
		}
	}
}

func TestSaysWhatIsWrongWithTheInput(t *testing.T) {
	s := inSheet("a.css", ".card { color: red }", rule(".card", "a.css", "*color: red")).set(t, asIs)
	for typed, want := range map[string]string{
		"color:":                 "Type a value",
		"color: red; top: 0":     "One change at a time",
		"color: red } a { top:0": "cannot hold `}`",
		"color: </style>":        "cannot hold `<`",
		"color: #{$a}":           "cannot hold `{`",
		"color: red /* a":        "cannot hold `/*`",
		"color: 'red":            "cannot hold `'`",
		"color: rgb(1":           "brackets",
		"color: $none":           "no one plain value",
		"nothing-like-it":        "has no class",
		`a"b`:                    "cannot hold `\"`",
	} {
		_, _, err := s.edited(typed)
		_, isRefusal := errors.AsType[direct.Refusal](err)
		if err == nil || isRefusal || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", typed, err, want)
		}
	}
	s.Edit("a.css", "red", "tan")
	if _, _, err := s.edited("color: blue"); err == nil || !strings.Contains(err.Error(), "a.css has changed") {
		t.Errorf("after a save: %v", err)
	}
}
