package text

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEveryPhraseIsInBothLanguagesWithTheSameArguments(t *testing.T) {
	arguments := func(words string) []string {
		return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`\{\d\}`).FindAllString(words, -1))))
	}
	for key, phrase := range catalogue() {
		if phrase.EN == "" || phrase.PT == "" || !slices.Equal(arguments(phrase.EN), arguments(phrase.PT)) {
			t.Errorf("%s: %q and %q do not match", key, phrase.EN, phrase.PT)
		}
	}
}

// TypeScript's keys are checked by its compiler; Go's are checked here.
func TestTheCatalogueAndTheSourceNameTheSameKeys(t *testing.T) {
	source := sourceOf(t, "../../cmd", "../../internal", "../../js")
	for key := range catalogue() {
		if !strings.Contains(source, `"`+key+`"`) {
			t.Errorf("nothing uses %s", key)
		}
	}
	for _, use := range regexp.MustCompile(`text\.T\(\s*"([^"]+)"`).FindAllStringSubmatch(source, -1) {
		if _, found := catalogue()[use[1]]; !found {
			t.Errorf("the catalogue lacks %s", use[1])
		}
	}
}

func sourceOf(t *testing.T, dirs ...string) string {
	var all strings.Builder
	for _, dir := range dirs {
		err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !slices.Contains([]string{".go", ".ts", ".tsx", ".js", ".cjs", ".mjs"}, filepath.Ext(path)) || strings.HasSuffix(path, "_test.go") {
				return err
			}
			content, err := os.ReadFile(path)
			all.Write(content)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return all.String()
}

func TestArgumentsStayTextAndPhrasesFollowTheLanguage(t *testing.T) {
	inner := fmt.Errorf("wrapped: %w", T("cli.noRequests"))
	want := Phrase{EN: "{1}: No requests yet.", PT: "{1}: Nenhum pedido ainda."}
	if got := T("cli.about", "{1}", inner); got != want {
		t.Errorf("got %#v", got)
	}
}
