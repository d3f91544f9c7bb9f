package stamp

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

var react = Options{CallSites: true}

// apply splices a result into src as the JavaScript side does, in UTF-16.
func apply(src string, result Result) string {
	source, text := utf16.Encode([]rune(src)), utf16.Encode([]rune(string(result.Text)))
	var out []uint16
	copied := int32(0)
	for _, insertion := range result.Insertions {
		out = append(append(out, source[copied:insertion.Offset]...), text[:insertion.Length]...)
		copied, text = insertion.Offset, text[insertion.Length:]
	}
	return string(utf16.Decode(append(out, source[copied:]...)))
}

func stamped(t testing.TB, src, path string, options Options) string {
	t.Helper()
	result := new(Stamper).Stamp(src, path, options)
	if result.Cause != None {
		t.Fatalf("cause %d at line %d in %s", result.Cause, result.Line, src)
	}
	return apply(src, result)
}

var (
	attributePattern = regexp.MustCompile(` data-aponta-loc="a\.\w+:\d+:\d+"`)
	openerPattern    = regexp.MustCompile(`[ {]\$aponta\d*\(`)
	closerPattern    = regexp.MustCompile(`,"a\.\w+:\d+:\d+ [^"]+"\)`)
	recorderPattern  = regexp.MustCompile(`\n?;function \$aponta\d*` + regexp.QuoteMeta(recorderBody) + `$`)
	shorthand        = strings.NewReplacer("§", "", "«", "", "»}", "", "»", "")
)

// checkMarks takes sources in which "§" stands for a stamp and "«" and "»" for a
// wrapper, "»}" where it is in braces. It stamps each without them and compares.
func checkMarks(t *testing.T, path string, options Options, sources ...string) {
	t.Helper()
	for _, want := range sources {
		got := recorderPattern.ReplaceAllString(stamped(t, shorthand.Replace(want), path, options), "")
		got = attributePattern.ReplaceAllString(got, "§")
		got = closerPattern.ReplaceAllString(openerPattern.ReplaceAllString(got, "«"), "»")
		if got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func checkCause(t *testing.T, path string, want Cause, sources ...string) {
	t.Helper()
	for _, src := range sources {
		if got := new(Stamper).Stamp(src, path, react); got.Cause != want || len(got.Insertions) > 0 {
			t.Errorf("%.80q: cause %d and %d insertions, want cause %d", src, got.Cause, len(got.Insertions), want)
		}
	}
}

func readJSON(t testing.TB, name string, into any) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestCasesAsUsersSaveThem(t *testing.T) {
	var cases map[string]struct{ Stamp []string }
	readJSON(t, "cases/expected.json", &cases)
	for path, want := range cases {
		data, err := os.ReadFile(filepath.Join("testdata/cases", path))
		if err != nil {
			t.Fatal(err)
		}
		pattern := regexp.MustCompile(`<([\w-]+) data-aponta-loc="` + regexp.QuoteMeta(path) + `:(\d+:\d+)"`)
		for _, src := range []string{string(data), bom + strings.ReplaceAll(string(data), "\n", "\r\n")} {
			var got []string
			for _, match := range pattern.FindAllStringSubmatch(stamped(t, src, path, react), -1) {
				got = append(got, match[1]+" "+match[2])
			}
			if !slices.Equal(got, want.Stamp) {
				t.Errorf("%s: got %q, want %q", path, got, want.Stamp)
			}
		}
	}
}

func TestWholeOutput(t *testing.T) {
	recorder := ";function $aponta" + recorderBody
	for _, c := range []struct{ src, path, want string }{
		{"return<A/>", "a.jsx", `return $aponta(<A/>,"a.jsx:1:7 A")` + recorder},
		{"'😀';\n<p>é<É.b/></p>\n", "港.tsx",
			"'😀';\n" + `<p data-aponta-loc="港.tsx:2:1">é{$aponta(<É.b/>,"港.tsx:2:5 É.b")}</p>` + "\n" + recorder},
		{"<A/> // end", "a.js", ` $aponta(<A/>,"a.js:1:1 A") // end` + "\n" + recorder},
		{"<b/>", "x\"&\\\n\u2028.jsx", `<b data-aponta-loc={"x\u0022\u0026\u005c\u000a\u2028.jsx:1:1"}/>`},
		{"a\rb\u2028;<b/>", "a.jsx", "a\rb\u2028;" + `<b data-aponta-loc="a.jsx:1:6"/>`},
		{"<b/>", "a.ts", "<b/>"},
		{"<b/>", "jsx", "<b/>"},
		{"", "a.jsx", ""},
	} {
		if got := stamped(t, c.src, c.path, react); got != c.want {
			t.Errorf("\n got %s\nwant %s", got, c.want)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	fits := "<b/>" + strings.Repeat(" ", MaxBytes-4)
	if result := new(Stamper).Stamp(fits, "a.jsx", react); len(result.Insertions) != 1 {
		t.Errorf("a file at the limit got %d insertions", len(result.Insertions))
	}
	checkCause(t, "a.jsx", TooLarge, fits+" ")
}

func TestCauseNamesItsLine(t *testing.T) {
	for src, want := range map[string]int{
		"x = <a>\n\n</b>":          3,
		"\nf(\n<a/>\n":             2,
		"<a/>;\n/* open\n\n":       2,
		"<a/>;\nlet b\n/c/.test()": 3,
	} {
		if got := new(Stamper).Stamp(src, "a.tsx", react).Line; got != want {
			t.Errorf("%q: line %d, want %d", src, got, want)
		}
	}
}
