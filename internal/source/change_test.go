package source

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "1000")
	os.Exit(m.Run())
}

func mapLine(before, after string, line int) int {
	return newChange(NewFile([]byte(before)), NewFile([]byte(after))).line(line)
}

func TestRepeatedLinesAreNotConfused(t *testing.T) {
	item := func(words string) string { return "<Item>\n  " + words + "\n</Item>\n" }
	a, b, c := item("A"), item("B"), item("C")
	for _, row := range []struct {
		name, before, after string
		line, want          int
	}{
		{"a twin is put before", a, b + a, 1, 4},
		{"a twin is put after", a, a + b, 1, 1},
		{"it is removed", a + b, b, 1, 0},
		{"the one before is removed", a + b, b, 4, 1},
		{"it swaps places", a + b, b + a, 1, 4},
		{"its content is edited", a + b, a + c, 4, 4},
		{"it is edited while a twin is put before", a, b + c, 1, 0},
		{"it is removed and a twin is put last", a + b, b + c, 1, 0},
		{"it is copied", "<hr />\n", "<hr />\n<hr />\n", 1, 0},
		{"it is wrapped in its like", "<div>\n  x\n</div>\n", "<div>\n  <div>\n    x\n  </div>\n</div>\n", 1, 2},
		{"equal lines shift together", "<hr />\nx\n<hr />\n", "y\n<hr />\nx\n<hr />\n", 3, 4},
		{"it changes and its equal stays", "<hr />\nx\n<hr />\n", "<hr a />\nx\n<hr />\n", 1, 0},
		{"the file is emptied", a, "", 1, 0},
	} {
		if got := mapLine(row.before, row.after, row.line); got != row.want {
			t.Errorf("%s: got line %d, want %d", row.name, got, row.want)
		}
	}
}

// The elements of a generated file have few opening lines between them, and
// each a text of its own, which says whether a mapped line is the right one.
func TestAMappedLineIsNeverAnotherElements(t *testing.T) {
	type element struct{ tag, id int }
	write := func(elements []element) string {
		var file strings.Builder
		for _, e := range elements {
			fmt.Fprintf(&file, "<T%d>\n  text %d\n</T%d>\n", e.tag, e.id, e.tag)
		}
		return file.String()
	}
	rapid.Check(t, func(t *rapid.T) {
		made := 0
		fresh := rapid.Custom(func(t *rapid.T) element {
			made++
			return element{rapid.IntRange(0, 2).Draw(t, "tag"), made}
		})
		before := rapid.SliceOfN(fresh, 1, 12).Draw(t, "before")
		after := slices.Clone(before)
		for range rapid.IntRange(1, 6).Draw(t, "edits") {
			at := rapid.IntRange(0, len(after)).Draw(t, "at")
			switch kind := rapid.IntRange(0, 2).Draw(t, "kind"); {
			case kind == 0 || at == len(after):
				after = slices.Insert(after, at, fresh.Draw(t, "added"))
			case kind == 1:
				after = slices.Delete(after, at, at+1)
			default:
				after[0], after[at] = after[at], after[0]
			}
		}
		for i, e := range before {
			got := mapLine(write(before), write(after), 3*i+1)
			if now := slices.Index(after, e); now >= 0 && got != 3*now+1 {
				t.Fatalf("element %d is at line %d, got %d", e.id, 3*now+1, got)
			} else if now < 0 && got != 0 {
				// A new element in a removed one's place cannot be told from an edit of its text.
				if other := after[got/3]; got%3 != 1 || other.tag != e.tag || slices.Contains(before, other) {
					t.Fatalf("the removed element %d was mapped to line %d", e.id, got)
				}
			}
		}
	})
}

func FuzzMapLine(f *testing.F) {
	f.Add("<a>\n b\n</a>\n", "c\n<a>\n b\n</a>", 1)
	f.Add("\n\n", "\r", 2)
	f.Fuzz(func(t *testing.T, before, after string, line int) {
		old, now := NewFile([]byte(before)), NewFile([]byte(after))
		if line < 1 || line > len(old.lines) {
			return
		}
		if got := newChange(old, now).line(line); got != 0 && strings.TrimSpace(now.lines[got-1]) != strings.TrimSpace(old.Line(line)) {
			t.Errorf("line %d, %q, was mapped to %d, %q", line, old.Line(line), got, now.Line(got))
		}
	})
}
