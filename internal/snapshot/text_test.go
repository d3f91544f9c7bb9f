package snapshot

import (
	"fmt"
	"strings"
	"testing"
)

func TestMergeLines(t *testing.T) {
	for _, c := range []struct{ name, base, goal, current, want string }{
		{"the same edit and another", "a\nb\nc\n", "A\nb\nc\n", "A\nb\nC\n", "A\nb\nC\n"},
		{"an insertion after a removed block", "a\nb\nc\n", "a\nc\n", "a\nb\nmine\nc\n", "a\nmine\nc\n"},
		{"another encoding", "\xe9\nb\nc\n", "\xe8\nb\nc\n", "\xe9\nb\nC\n", "\xe8\nb\nC\n"},
		{"an insertion inside a removed block", "a\nb\nc\nd\n", "a\nd\n", "a\nb\nmine\nc\nd\n", ""},
		{"two insertions at one point", "a\nb\n", "a\nx\nb\n", "a\nmine\nb\n", ""},
		{"lines that would be joined", "a\nb\n", "a\nB", "a\nb\nmine\n", ""},
	} {
		if got, ok := mergeLines([]byte(c.base), []byte(c.goal), []byte(c.current)); ok != (c.want != "") || string(got) != c.want {
			t.Errorf("%s: got %q, %v", c.name, got, ok)
		}
	}
}

func TestLargeEditsStayApart(t *testing.T) {
	block := func(name string) (lines string) {
		for i := range 200 {
			lines += fmt.Sprintln(name, i, "{\n}")
		}
		return lines
	}
	middle := block("middle")
	turn := block("top") + middle + block("bottom")
	if added, removed := countLines(middle, turn); added != 800 || removed != 0 {
		t.Errorf("counted +%d -%d", added, removed)
	}
	mine := strings.NewReplacer("middle 100", "mine")
	if got, ok := mergeLines([]byte(turn), []byte(middle), []byte(mine.Replace(turn))); !ok || string(got) != mine.Replace(middle) {
		t.Errorf("the merge gave %d bytes, %v", len(got), ok)
	}
}

func FuzzTree(f *testing.F) {
	f.Add(appendTreeRow(nil, "a.ts", state{Kind: kindFile, Perm: 0o644}))
	f.Fuzz(func(t *testing.T, tree []byte) {
		children, _ := parseTree(tree)
		for name, want := range children {
			if again, ok := parseTree(appendTreeRow(nil, name, want)); !ok || again[name] != want {
				t.Fatalf("%q does not survive a round trip", name)
			}
		}
	})
}

func unified(oldName, newName, before, after string) string {
	var patch strings.Builder
	writeUnified(&patch, oldName, newName, before, after)
	return patch.String()
}
