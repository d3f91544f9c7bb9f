package style

import (
	"strings"
	"testing"

	"aponta/internal/direct"
	"aponta/internal/request"
	"aponta/internal/source/sourcetest"
	"aponta/internal/wire"
)

// scene is a project, an element in it, and what a page would measure. In the files, "§0" stands before
// the element's tag and "§1" before its component's call site. Tailwind is tested in e2e/styles, as it needs Node.
type scene struct {
	files map[string]string
	// rules match the element, strongest first.
	rules   []wire.StyleMatch
	classes string
}

// rule describes a rule of the page that wins each of its declarations which starts with "*".
func rule(selector, sheet string, declarations ...string) wire.StyleMatch {
	match := wire.StyleMatch{StyleRule: request.StyleRule{Selector: selector, Sheet: sheet}, Heavy: true}
	for _, declaration := range declarations {
		declaration, wins := strings.CutPrefix(declaration, "*")
		match.Properties = append(match.Properties, declaration)
		name, value, _ := strings.Cut(declaration, ": ")
		if wins {
			match.Wins = append(match.Wins, wire.StyleWin{Name: name, Value: value, Longhands: []string{"it"}, Important: strings.Contains(value, "!")})
		}
	}
	return match
}

type stage struct {
	*sourcetest.Folder
	editor *Editor
	pick   *request.Pick
	ask    wire.StyleAsk
}

func (s scene) set(t testing.TB, save func(string) string) *stage {
	folder := sourcetest.New(t)
	element := request.Element{Framework: "react"}
	sources := map[string]string{}
	for name, marked := range s.files {
		content := save(strings.NewReplacer("§0", "", "§1", "").Replace(marked))
		folder.Write(name, content)
		sources[name] = request.Hash([]byte(content))
		if place := placeOf(name, marked, "§0"); place != nil {
			element.Place = place
		}
		if place := placeOf(name, marked, "§1"); place != nil {
			element.Chain = []request.Frame{{Site: place, Root: true}}
		}
	}
	measured := wire.StyleMeasured{Classes: strings.Fields(s.classes), Rules: s.rules, Changed: []string{"it"}, Values: map[string]string{"it": "new"}}
	pick := &request.Pick{ID: "pick", Selection: request.Selection{Elements: []request.Element{element}}, Sources: sources}
	return &stage{Folder: folder, editor: NewEditor(folder.Project), pick: pick, ask: wire.StyleAsk{Measured: measured}}
}

func placeOf(name, marked, mark string) *request.Place {
	before, _, found := strings.Cut(marked, mark)
	if !found {
		return nil
	}
	lines := strings.Split(strings.NewReplacer("§0", "", "§1", "").Replace(before), "\n")
	return &request.Place{File: name, Line: len(lines), Column: 1 + len([]rune(lines[len(lines)-1]))}
}

// edited returns the file that a plan for the words changes, and what it would then hold.
func (s *stage) edited(words string) (file, content string, err error) {
	s.ask.Typed = words
	change, _, err := s.editor.Plan(s.pick, s.ask)
	if err != nil {
		return "", "", err
	}
	content, err = direct.Apply(s.Read(change.File), change.Splices...)
	return change.File, content, err
}

func asIs(s string) string { return s }

func withBOMAndCRLF(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") }
