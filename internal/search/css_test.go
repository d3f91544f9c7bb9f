package search

import (
	"strings"
	"testing"
)

func FuzzScanRules(f *testing.F) {
	for _, seed := range []string{".a { &-b, c { d: '\\'' } }", "@media a { /* ", "}}} a[b=\"", "#{", "<style>a{}</style>"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, css string) {
		for _, rule := range append(rulesIn("a.scss", css), rulesIn("a.vue", css)...) {
			if rule.offset < 0 || !strings.Contains(css[rule.offset:], "{") {
				t.Errorf("a rule at %d has no block", rule.offset)
			}
		}
	})
}
