package attribution

import (
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

func TestApplyPatch(t *testing.T) {
	for _, c := range []struct{ text, patch, want string }{
		{"a\nb\na\n", "@@ -3 +3 @@\n-a\n+c\n", "a\nb\nc\n"},
		{"x\na\nb\n", "--- a/f\n+++ b/f\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n", "x\na\nc\n"},
		{"a\n\nb", "@@ function\n a\n\n-b\n\\ No newline at end of file\n+c\n", "a\n\nc\n"},
		{"a\nb\n", "@@ -1,0 +2 @@\n+x\n", "a\nx\nb\n"},
		{"", "@@ -0,0 +1 @@\r\n+x\r\n", "x\n"},
		{"-- a\n", "@@ -1 +1 @@\n--- a\n+++ b\n", "++ b\n"},
		{"a\n", "@@ -1 +1 @@\n-b\n+c\n", ""},
		{"a\n", "not a patch", ""},
	} {
		if got, ok := applyPatch(c.text, c.patch); ok != (c.want != "") || (ok && got != c.want) {
			t.Errorf("%q on %q gave %q, %v", c.patch, c.text, got, ok)
		}
	}
}

func FuzzApplyPatch(f *testing.F) {
	f.Add("a\nb\nc\nd\n}\n}", "c\n}\na\nd\nb", "")
	f.Add("a\nb\n", "a\nc\n", "@@ -99999999999999999999,0 @@\n+x")
	f.Fuzz(func(t *testing.T, before, after, junk string) {
		applyPatch(before, junk)
		before, after = before+"\n", after+"\n"
		if before == after || normalizeText(before) != before || normalizeText(after) != after {
			return
		}
		if got, ok := applyPatch(before, udiff.Unified("a", "b", before, after)); !ok || got != after {
			t.Fatalf("got %q, %v", got, ok)
		}
	})
}
