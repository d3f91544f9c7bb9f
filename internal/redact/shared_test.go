package redact

import (
	"cmp"
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// e2e/picker/secrets.test.mjs gives the picker's masker the same texts.
func TestTheTextsThatBothMaskersAreGiven(t *testing.T) {
	var fixture struct {
		Secrets  []struct{ Text, Hides string }
		Ordinary []string
	}
	data, err := os.ReadFile("testdata/secrets.json")
	if err == nil {
		err = json.Unmarshal(data, &fixture)
	}
	if err != nil || len(fixture.Secrets) == 0 {
		t.Fatalf("cannot read the fixture: %v", err)
	}
	for _, secret := range fixture.Secrets {
		if got := Scrub(secret.Text, 200); strings.Contains(got, cmp.Or(secret.Hides, "SECRET")) {
			t.Errorf("%q became %q", secret.Text, got)
		}
	}
	for _, words := range fixture.Ordinary {
		if got := Scrub(words, 200); got != words {
			t.Errorf("%q became %q", words, got)
		}
	}
}
