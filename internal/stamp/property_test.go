package stamp

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// The command line is parsed later, so it can still choose another seed.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "1000")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// program writes random TSX, and notes the place of each tag as it goes.
type program struct {
	*rapid.T
	text strings.Builder
	want []string
}

func (p *program) oneOf(choices ...string) string {
	choice := rapid.SampledFrom(choices).Draw(p.T, "choice")
	p.text.WriteString(choice)
	return choice
}

func (p *program) gap() {
	p.oneOf("", " ", "\n", "\r\n\t", "\u00a0", "/* <a> 😀 */", "// it's <a/>\n")
}

func (p *program) expression(depth int) {
	p.gap()
	shapes := [][2]string{
		{"(", ")"}, {"f<a>(", ")"}, {"[...", "]"}, {"`é${", "}<a/>`"}, {"a < b ? ", " : c"}, {"a! / 2 && ", ""},
		{"/[/']<a>/.test(a) || ", ""}, {"<a,>(x: a) => ", ""}, {"({ '<a/>': ", " })"},
		{"(() => { type F = <a>(x: a) => a; if (a) return (", ") })"},
	}
	switch n := rapid.IntRange(0, 2*len(shapes)).Draw(p.T, "shape"); {
	case depth == 0:
		p.oneOf("a", "'</a>'", "1")
	case n < len(shapes):
		p.oneOf(shapes[n][0])
		p.expression(depth - 1)
		p.oneOf(shapes[n][1])
	default:
		p.element(depth - 1)
	}
}

func (p *program) element(depth int) {
	before := p.text.String()
	line := before[strings.LastIndexByte(before, '\n')+1:]
	column := len(utf16.Encode([]rune(strings.TrimPrefix(line, bom)))) + 1
	name := p.oneOf("<div", "<my-tag", "<Ação", "<ui.Button")[1:]
	p.want = append(p.want, fmt.Sprintf("%d:%d %s", strings.Count(before, "\n")+1, column, name))
	p.gap()
	if p.oneOf("", ` a="</div>\"`, " b={") == " b={" {
		p.expression(depth)
		p.oneOf("}")
	}
	if p.oneOf("/>", ">") == "/>" {
		return
	}
	for range rapid.IntRange(0, depth).Draw(p.T, "children") {
		if p.oneOf("", "it's 😀\n", "a // b", "{") == "{" {
			p.expression(depth - 1)
			p.oneOf("}")
		} else {
			p.element(depth - 1)
		}
	}
	p.oneOf("</" + name + ">")
}

var markPattern = regexp.MustCompile(`<([a-z-]+) data-aponta-loc="a\.\w+:(\d+:\d+)"|,"a\.\w+:(\d+:\d+ [^"]+)"\)`)

func TestEveryGeneratedTagGetsItsPlace(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		p := program{T: rt}
		p.oneOf("x =", bom+"x =", "#!/bin/node\nexport default ")
		p.expression(4)
		result := new(Stamper).Stamp(p.text.String(), "a.tsx", react)
		var got []string
		for _, match := range markPattern.FindAllStringSubmatch(apply(p.text.String(), result), -1) {
			got = append(got, strings.TrimSpace(match[3]+match[2]+" "+match[1]))
		}
		slices.Sort(got)
		slices.Sort(p.want)
		if !slices.Equal(got, p.want) {
			rt.Fatalf("%s\ncause %d, got %q, want %q", &p.text, result.Cause, got, p.want)
		}
	})
}

var placePattern = regexp.MustCompile(`"a\.\w+:(\d+):(\d+)`)

// checkSound holds for any input: insertions rise, each place is that of a "<",
// and an earlier file leaves no trace.
func checkSound(t *testing.T, reused *Stamper, src, path string) {
	result := reused.Stamp(src, path, react)
	if !utf8.ValidString(src) {
		// JavaScript hands over valid UTF-8 only, so not to crash is enough.
		return
	}
	if result.Cause != None && len(result.Insertions) > 0 {
		t.Fatal("a refused file has insertions")
	}
	if apply(src, result) != apply(src, new(Stamper).Stamp(src, path, react)) {
		t.Fatal("the result depends on the file before")
	}
	lines := strings.Split(strings.TrimPrefix(src, bom), "\n")
	for _, match := range placePattern.FindAllSubmatch(result.Text, -1) {
		line, _ := strconv.Atoi(string(match[1]))
		column, _ := strconv.Atoi(string(match[2]))
		if utf16.Encode([]rune(lines[line-1]))[column-1] != '<' {
			t.Fatalf("no tag at %d:%d", line, column)
		}
	}
}

func FuzzScript(f *testing.F) {
	var seeds []string
	readJSON(f, "ambiguous-jsx.json", &seeds)
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Add("/** @jsx h */ import { A as B } from 'a/macro'; useState<a>(<B><Trans><line/></Trans></B>), $aponta")
	var reused Stamper
	f.Fuzz(func(t *testing.T, src string) { checkSound(t, &reused, src, "a.tsx") })
}
