package direct

import (
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	goyaml "go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"aponta/internal/source"
	"aponta/internal/source/sourcetest"
	"aponta/internal/syntax"
	"aponta/internal/trace"
)

// place is a file with one literal, whose old words are these. e2e/edits/compilers.full.test.mjs asks the frameworks' own compilers.
type place struct{ File, Before, After string }

const oldWords = "Old words"

func loadPlaces(t testing.TB) (places []place) {
	data, err := os.ReadFile("testdata/places.json")
	if err == nil {
		err = json.Unmarshal(data, &places)
	}
	if err != nil {
		t.Fatal(err)
	}
	return places
}

func (p place) wording(t testing.TB) Wording {
	raw := p.Before + oldWords + p.After
	found := trace.Literal{Origin: trace.Origin{File: p.File, Start: len(p.Before)}, Root: syntax.Parse(p.File, raw)}
	for node := range found.Root.All() {
		if node.Start == len(p.Before) && (node.Is(syntax.String) || node.Is(syntax.Text)) {
			found.Parts = []*syntax.Node{node}
		}
	}
	folder := sourcetest.New(t, map[string]string{p.File: raw})
	wording, err := Read(source.NewFiles(folder.Project, source.Quotable), trace.Tag{}, found, oldWords)
	if err != nil {
		t.Fatal(p.File, err)
	}
	return wording
}

// yields reads an edited file's literal with a library, where Go has one for its language.
func (p place) yields(edited string) (value any, known bool, err error) {
	var data map[string]any
	switch source.Extension(p.File) {
	case ".json":
		err = json.Unmarshal([]byte(strings.TrimPrefix(edited, "\uFEFF")), &data)
	case ".yaml":
		err = goyaml.Unmarshal([]byte(edited), &data)
	case ".html":
		return html.UnescapeString(edited[len(p.Before) : len(edited)-len(p.After)]), true, nil
	default:
		return nil, false, nil
	}
	return data["k"], true, err
}

// check fails unless the typed text is bad input, or is written exactly and with no other byte changed.
func (p place) check(wording Wording, typed string) error {
	typed = strings.TrimSpace(typed)
	edited, err := retyped(wording, typed)
	if err != nil {
		isBad := typed == "" || typed == oldWords || !utf8.ValidString(typed) || strings.ContainsFunc(typed, isControl) || len(typed) > 32<<10
		if isBad || strings.ContainsAny(typed, "\n\t") && wording.fixed[0][0].spelling.form != formScript {
			return nil
		}
		return fmt.Errorf("%s refused %q: %w", p.File, typed, err)
	}
	// YAML's single quotes give way to double ones for what they cannot hold.
	if !strings.HasPrefix(edited, strings.TrimSuffix(p.Before, "'")) || !strings.HasSuffix(edited, strings.TrimPrefix(p.After, "'")) {
		return fmt.Errorf("%q changed other bytes: %q", typed, edited)
	}
	value, known, err := p.yields(edited)
	if err != nil || known && value != typed {
		return fmt.Errorf("%q was written as %q, which yields %#v, %w", typed, edited, value, err)
	}
	return nil
}

var hardPieces = []string{
	"Old", "words", " ", "  ", "\n", "\t", "a", "é", "😀", "\u00a0", "\u202e", "\ufeff", "\u200d", "'", "''", `"`, "`", `\`, `\n`, `\u`, "$", "${", "{", "}", "{{", "}}",
	"<", ">", "</script>", "<!--", "-->", "&", "&amp;", "&copy", "&#", "#", " #", ": ", ":", "-", "---", "*", "!", "|", "%", "@", "[", "]", ",", "=", "/", "/*", ";",
	"yes", "null", "~", "12", "1.10", "2001-12-14",
}

var hardText = rapid.Custom(func(t *rapid.T) string {
	return strings.Join(rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(hardPieces), rapid.StringN(1, 2, -1)), 1, 6).Draw(t, "pieces"), "")
})

func TestAnyTypedTextIsWrittenExactlyAndNothingElseChanges(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		_ = flag.Set("rapid.seed", "16")
	}
	for _, p := range loadPlaces(t) {
		t.Run(p.File, func(t *testing.T) {
			wording := p.wording(t)
			rapid.Check(t, func(t *rapid.T) {
				if err := p.check(wording, hardText.Draw(t, "typed")); err != nil {
					t.Fatal(err)
				}
			})
		})
	}
}

func FuzzRetype(f *testing.F) {
	places := loadPlaces(f)
	var wordings []Wording
	for _, p := range places {
		wordings = append(wordings, p.wording(f))
	}
	for _, piece := range hardPieces {
		f.Add(piece)
		f.Add("Old " + piece + " words")
	}
	f.Fuzz(func(t *testing.T, typed string) {
		for i, p := range places {
			if err := p.check(wordings[i], typed); err != nil {
				t.Fatal(err)
			}
		}
	})
}
