package snapshot

import (
	"fmt"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"pgregory.net/rapid"
)

func TestAPatchWithADamagedCopyIsNotBegun(t *testing.T) {
	w := newWorld(t, files{"z.ts": poem})
	w.shell("a1", func() {
		w.write("a.ts", "new\n")
		w.write("z.ts", "changed\n")
	})
	w.spoil(poem)
	var patch strings.Builder
	w.wantError(w.WritePatch(&patch, "a1"), "missing or damaged")
	if patch.Len() > 0 {
		t.Fatalf("wrote %q", patch.String())
	}
}

func TestTheDiffToShowIsCutAndHasNoBinary(t *testing.T) {
	w := newWorld(t, nil)
	w.shell("a1", func() {
		w.write("a.png", "\x00")
		w.write("a.ts", strings.Repeat("é", 5000)+"\n"+strings.Repeat("line\n", 2000))
	})
	diff, err := w.Diff("a1", "a.png")
	w.must(err)
	w.wantNames("the binary's patch", []string{diff.Patch}, "")
	diff, err = w.Diff("a1", "a.ts")
	w.must(err)
	if !strings.Contains(diff.Patch, "\n+"+strings.Repeat("é", 999)+"…\n") || strings.Count(diff.Patch, "\n+line")+diff.MoreLines != 2000 {
		t.Fatalf("%d lines more after\n%s", diff.MoreLines, diff.Patch)
	}
	_, err = w.Diff("a1", "../format")
	w.wantError(err, "did not change")
}

func TestUnifiedDiffsAreThoseOfUdiff(t *testing.T) {
	lines := rapid.SliceOfN(rapid.SampledFrom(strings.Fields("a b c d e f g h i j k l")), 0, 40)
	rapid.Check(t, func(t *rapid.T) {
		old := lines.Draw(t, "lines")
		now := append([]string{}, old...)
		for i := range now {
			if rapid.IntRange(0, 9).Draw(t, "change") == 9 {
				now[i] = rapid.SampledFrom([]string{"", "x", "x\ny"}).Draw(t, "line")
			}
		}
		before := strings.Join(old, "\n") + rapid.SampledFrom([]string{"", "\n"}).Draw(t, "end")
		after := strings.Join(now, "\n") + rapid.SampledFrom([]string{"", "\n"}).Draw(t, "end")
		want, _ := udiff.ToUnified("a", "b", before, lineEdits(before, after), contextLines)
		if got := unified("a", "b", before, after); got != want {
			t.Fatalf("got\n%s\nwant\n%s", got, want)
		}
	})
}

func TestFilesOfVeryManyLinesKeepSmallEdits(t *testing.T) {
	var numbered strings.Builder
	for n := range 3 * maxLines {
		fmt.Fprintln(&numbered, n)
	}
	repeated := strings.Repeat("same\n", 2*maxLines)
	for _, c := range []struct {
		before, after string
		lines         int
	}{
		{numbered.String(), strings.NewReplacer("\n7\n", "\nx\n", "\n290000\n", "\ny\n").Replace(numbered.String()), 2},
		{repeated + "same\n" + repeated, repeated + "not same\n" + repeated, 1},
	} {
		added, removed := countLines(c.before, c.after)
		applied, err := udiff.Apply(c.before, lineEdits(c.before, c.after))
		if added != c.lines || removed != c.lines || applied != c.after {
			t.Errorf("+%d -%d, want %d of each: %v", added, removed, c.lines, err)
		}
	}
}
