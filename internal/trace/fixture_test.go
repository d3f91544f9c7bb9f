package trace

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/source/sourcetest"
)

// files are sources with marks, which are taken out before they are saved. "§0"
// stands before the element's tag, "§1" and so on before the call sites of its
// chain, and "«" and "»" round each range that the trace must give. A mark may
// have a list key, as in "§1(pro)", and "§1(?)" gives the chain only the file.
type files map[string]string

var marks = regexp.MustCompile(`§(\d)(?:\(([^)]*)\))?|«|»`)

type fixture struct {
	*Tracer
	tag  Tag
	want []Origin
}

// savings are the ways in which editors save the same text.
var savings = map[string]func(string) string{
	"LF":           func(s string) string { return s },
	"BOM and CRLF": func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") },
}

func eachSaving(t *testing.T, name string, marked files, language string, check func(*testing.T, *fixture)) {
	for saving, save := range savings {
		t.Run(name+"/"+saving, func(t *testing.T) {
			f, folder := &fixture{}, sourcetest.New(t)
			names := slices.Sorted(maps.Keys(marked))
			for _, name := range names {
				folder.Write(name, f.unmark(name, save(marked[name])))
			}
			f.Tracer = New(source.NewFiles(folder.Project, source.Quotable), func() []string { return names }, language)
			check(t, f)
		})
	}
}

func (f *fixture) unmark(name, marked string) (text string) {
	from := 0
	for _, at := range marks.FindAllStringSubmatchIndex(marked, -1) {
		text += marked[from:at[0]]
		from = at[1]
		switch mark := marks.FindStringSubmatch(marked[at[0]:at[1]]); mark[0] {
		case "«":
			f.want = append(f.want, Origin{File: name, Start: len(text)})
		case "»":
			f.want[len(f.want)-1].End = len(text)
		default:
			position, _ := strconv.Atoi(mark[1])
			f.setPlace(position, placeAfter(name, text), mark[2])
		}
	}
	return text + marked[from:]
}

func placeAfter(name, text string) *request.Place {
	lines := strings.Split(strings.TrimPrefix(text, "\uFEFF"), "\n")
	return &request.Place{File: name, Line: len(lines), Column: 1 + len(utf16.Encode([]rune(lines[len(lines)-1])))}
}

func (f *fixture) setPlace(position int, place *request.Place, key string) {
	if key == "?" {
		place, key = &request.Place{File: place.File}, ""
	}
	if position == 0 {
		f.tag.Place, f.tag.Key = place, key
		return
	}
	for len(f.tag.Chain) < position {
		f.tag.Chain = append(f.tag.Chain, request.Frame{})
	}
	f.tag.Chain[position-1] = request.Frame{Site: place, Key: key, Root: position == 1}
}

// check compares the ranges in any order.
func (f *fixture) check(t *testing.T, got []Origin) {
	t.Helper()
	show := func(origins []Origin) (shown []string) {
		for _, o := range origins {
			shown = append(shown, fmt.Sprintf("%s:%d %q", o.File, o.Start, f.files.Get(o.File).Raw[o.Start:o.End]))
		}
		slices.Sort(shown)
		return shown
	}
	if !slices.Equal(show(got), show(f.want)) {
		t.Errorf("got %v, want %v", show(got), show(f.want))
	}
}

type textCase struct {
	name, words string
	files       files
}

// checkTexts expects each trace to give the marked ranges, and to be sure or not.
func checkTexts(t *testing.T, language string, sure bool, cases []textCase) {
	for _, c := range cases {
		eachSaving(t, c.name, c.files, language, func(t *testing.T, f *fixture) {
			result := f.Text(f.tag, c.words)
			f.check(t, result.Origins)
			if result.Sure != sure {
				t.Errorf("sure is %v", result.Sure)
			}
		})
	}
}
