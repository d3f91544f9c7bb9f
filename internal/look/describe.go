package look

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"aponta/internal/redact"
	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// An answer has at most this many characters for each element that it is about, and in all.
const (
	elementChars = 1450
	pageChars    = 6000
	// leastOutlineChars is kept for the outline, however many errors and flaws there are.
	leastOutlineChars = 400
	maxErrors         = 2
	maxErrorChars     = 140
	maxListedFlaws    = 3
)

// Sight is all that an answer to a look is made from.
type Sight struct {
	Question wire.LookQuestion
	Answer   wire.LookAnswer
	Errors   []request.PageError
	Flaws    []request.Flaw
	// Remarks say why the page may not show the present code.
	Remarks []text.Phrase
	Lang    text.Lang
	// Shown gives a path from the project root as the agent sees it.
	Shown func(file string) string
}

type writer struct {
	Sight
	parts source.Parts
}

func (w *writer) say(phrase text.Phrase) string { return phrase.In(w.Lang) }

// Describe words a tab's answer. The error says that the target names nothing that can be described.
func Describe(parts source.Parts, sight Sight) (string, error) {
	w := &writer{Sight: sight, parts: parts}
	if err := w.checkMatches(); err != nil {
		return "", err
	}
	// The page cannot know the fence, and each of its values is within one line.
	fence := "page-data-" + rand.Text()[:12]
	head := slices.Concat(w.remarks(), []string{w.say(text.T("look.data")), "<" + fence + ">", w.setting()})
	tail := slices.Concat(w.errors(), []string{"</" + fence + ">"}, w.flaws(), w.picture())
	nodes := w.clean(w.Answer.Parts)
	room := w.budget(nodes) - utf8.RuneCountInString(strings.Join(slices.Concat(head, tail), "\n"))
	return strings.Join(slices.Concat(head, []string{w.fit(nodes, max(room, leastOutlineChars))}, tail), "\n"), nil
}

func (w *writer) checkMatches() error {
	answer, isNamed := w.Answer, w.Question.Selector != "" || len(w.Question.Tags) > 0
	switch {
	case !isNamed:
		return nil
	case answer.Invalid:
		return text.T("look.invalid")
	case answer.Matches <= 0 && w.Question.Selector == "":
		return text.T("look.nothingFromLine")
	case answer.Matches <= 0:
		return text.T("look.noMatch")
	case answer.Matches > wire.MaxLookMatches:
		return text.T("look.manyMatches", answer.Matches, wire.MaxLookMatches)
	case answer.Hidden >= answer.Matches:
		return text.T("look.allHidden", answer.Matches)
	}
	return nil
}

func (w *writer) budget(nodes []node) int {
	roots := 0
	for _, n := range nodes {
		if n.Depth == 0 && n.Tag == "body" {
			return pageChars
		}
		if n.Depth == 0 && n.Folded == 0 {
			roots++
		}
	}
	return min(pageChars, max(roots, 1)*elementChars)
}

func (w *writer) remarks() (lines []string) {
	remarks := slices.Clone(w.Remarks)
	answer := w.Answer
	if answer.Previewing {
		remarks = append(remarks, text.T("look.previewing"))
	}
	if answer.Tag > 0 && answer.Tag < len(w.Question.Tags) {
		remarks = append(remarks, text.T("look.enclosing", w.Question.Tags[answer.Tag].Line))
	}
	switch {
	case len(answer.Parts) == 0:
		remarks = append(remarks, text.T("look.notOnPage"))
	case answer.Hidden > 0 && len(w.Question.Picks) > 0:
		remarks = append(remarks, text.T("look.picksMissing", answer.Hidden, answer.Matches))
	case answer.Hidden > 0:
		remarks = append(remarks, text.T("look.someHidden", answer.Hidden, answer.Matches))
	}
	for _, remark := range remarks {
		lines = append(lines, w.say(remark))
	}
	return lines
}

func (w *writer) setting() string {
	setting := redact.Setting(w.Answer.Setting)
	return w.say(text.T("look.page", strings.TrimSpace(quoted(setting.Route)), setting.Width, setting.Height, setting.ColorScheme))
}

func (w *writer) errors() (lines []string) {
	for _, pageError := range w.Errors[max(0, len(w.Errors)-maxErrors):] {
		lines = append(lines, w.say(text.T("look.error"))+quoted(redact.Scrub(pageError.Message, maxErrorChars))+w.at(pageError.Place))
	}
	if earlier := len(w.Errors) - maxErrors; earlier > 0 {
		lines = append(lines, w.say(text.T("look.moreErrors", earlier)))
	}
	return lines
}

// flaws are our own words, and so stand outside the fence.
func (w *writer) flaws() (lines []string) {
	for _, flaw := range first(w.Flaws, maxListedFlaws) {
		lines = append(lines, w.say(text.T("look.flaw", flaw.Says))+w.at(flaw.Place))
	}
	if more := len(w.Flaws) - maxListedFlaws; more > 0 {
		lines = append(lines, w.say(text.T("look.moreFlaws", more)))
	}
	if len(w.Errors) == 0 && len(w.Flaws) == 0 && len(w.Answer.Parts) > 0 {
		lines = append(lines, w.say(text.T("look.nothingWrong")))
	}
	return lines
}

func (w *writer) at(place *request.Place) string {
	switch {
	case place == nil:
		return ""
	case place.Line == 0:
		return " " + w.Shown(place.File)
	}
	return fmt.Sprintf(" %s:%d", w.Shown(place.File), place.Line)
}

func (w *writer) picture() (lines []string) {
	if !w.Question.Picture {
		return nil
	}
	if len(w.Answer.Data) == 0 {
		return []string{w.say(text.T("look.noPicture"))}
	}
	lines = []string{w.say(text.T("look.picture"))}
	for _, caveat := range (request.Picture{Caveats: w.Answer.Caveats}).Checked().Caveats {
		lines = append(lines, w.say(caveat.Sentence()))
	}
	return lines
}
