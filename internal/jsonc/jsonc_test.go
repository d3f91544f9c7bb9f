package jsonc

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
)

var inserted = regexp.MustCompile("«[^»]*»")

// What stands between « and » is what must be added.
var memberCases = []string{
	"«{\n  \"servers\": { \"a\": 1 }\n}\n»",
	"// mine«\n{\n  \"servers\": { \"a\": 1 }\n}\n»",
	`{"x": 1«, "servers": { "a": 1 }»} // end`,
	`{"servers": {«"a": 1»}}`,
	`{"servers": {"a": "mine"}}`,
	"\uFEFF{\r\n\t\"servers\": {\r\n\t\t\"b\": 2«,» // é\r\n\t\t// \"a\": 0«\r\n\t\t\"a\": 1»\r\n\t},\r\n}",
	"{\n  \"x\": 1,«\n  \"servers\": { \"a\": 1 },»\n}\n",
}

func check(t *testing.T, marked string, add func([]byte) ([]byte, error)) {
	t.Helper()
	want := strings.NewReplacer("«", "", "»", "").Replace(marked)
	for _, config := range []string{inserted.ReplaceAllString(marked, ""), want} {
		if got, err := add([]byte(config)); err != nil || string(got) != want {
			t.Errorf("%q gave %q, %v", config, got, err)
		}
	}
}

func addMember(config []byte) ([]byte, error) { return AddMember(config, "servers", "a", "1") }

func addElement(config []byte) ([]byte, error) {
	return AddElement(config, "servers", `"a"`, func(value hujson.Value) bool { return StringOf(value) == "a" })
}

func TestOnlyInserts(t *testing.T) {
	for _, marked := range memberCases {
		check(t, marked, addMember)
	}
	for _, marked := range []string{`{«"servers": ["a"]»}`, `{"servers": [«"a"»]}`, `{"servers": [1«, "a"»]}`} {
		check(t, marked, addElement)
	}
}

func TestRefusesAnotherShape(t *testing.T) {
	for _, config := range []string{"[]", "{", `{"servers": null}`} {
		_, memberErr := addMember([]byte(config))
		if _, elementErr := addElement([]byte(config)); memberErr == nil || elementErr == nil {
			t.Errorf("%q gave %v and %v", config, memberErr, elementErr)
		}
	}
}

func FuzzAddMember(f *testing.F) {
	for _, marked := range memberCases {
		f.Add([]byte(inserted.ReplaceAllString(marked, "")))
	}
	f.Fuzz(func(t *testing.T, config []byte) {
		once, err := addMember(config)
		if err != nil {
			return
		}
		if twice, err := addMember(once); err != nil || string(twice) != string(once) {
			t.Fatalf("%q, then %q, %v", once, twice, err)
		}
	})
}
