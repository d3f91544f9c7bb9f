package redact

import "testing"

func TestOrdinaryTextIsNotMasked(t *testing.T) {
	for _, s := range []string{
		"Forgot your password?", "Is 1/2 enough? Yes.", "useInfiniteScrollPositionRestoration2", "Card-module__7fBG1G__price",
		"rgb(21, 128, 61)", "#15803d", "Issue #12", "ação 緑 😀", "550e8400-e29b-41d4-a716-446655440000", "w-1/2 bg-[#fff]",
	} {
		if got := Scrub(s, 100); got != s {
			t.Errorf("%q became %q", s, got)
		}
	}
}
