package redact

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"aponta/internal/request"
)

// MaxElements caps a selection.
const MaxElements = 20

// UnknownTag stands for a tag name that cannot be repeated.
const UnknownTag = "unknown"

// MaxNameChars caps the name of a component, a class or a prop.
const MaxNameChars = 80

// What is past these limits is cut off; docs/message.md lists them.
const (
	maxFrames     = 12
	maxProps      = 24
	maxStates     = 12
	maxTexts      = 12
	maxClasses    = 40
	maxStyles     = 60
	maxRules      = 20
	maxErrors     = 10
	maxValueChars = 240
	maxHTMLChars  = 3000
	maxErrorChars = 1200
	maxKeyChars   = 40
)

var (
	tagName       = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9-]{0,39}$`)
	plainKeyStart = regexp.MustCompile(`^[\pL\pN_.:/-]*(?: [\pL\pN_.:/-]+){0,2}`)
	fieldValue    = regexp.MustCompile(`(?i)(\s(?:value|checked|selected))\s*=\s*(?:"[^"]*"?|'[^']*'?|[^\s>]+)`)
	textareaValue = regexp.MustCompile(`(?is)(<textarea\b[^>]*>).*?(</textarea>|$)`)
)

// Page cleans what describes the page.
func Page(page request.Page) request.Page {
	route, _, _ := strings.Cut(strings.ReplaceAll(page.Route, "#", "?"), "?")
	return request.Page{
		Route:       Scrub(route, maxValueChars),
		Width:       max(page.Width, 0),
		Height:      max(page.Height, 0),
		ColorScheme: Scrub(page.ColorScheme, 10),
		Errors:      Errors(page.Errors),
	}
}

// Errors keeps the latest of the page's errors.
func Errors(errors []string) []string {
	return scrubAll(errors[max(0, len(errors)-maxErrors):], maxErrors, maxErrorChars)
}

// Element copies all but the places, which only anchoring may bring over.
func Element(e request.Element) request.Element {
	clean := request.Element{
		Tag:       UnknownTag,
		ID:        Scrub(e.ID, MaxNameChars),
		Classes:   scrubAll(e.Classes, maxClasses, MaxNameChars),
		Role:      Scrub(e.Role, MaxNameChars),
		Name:      Scrub(e.Name, maxValueChars),
		Texts:     scrubAll(e.Texts, maxTexts, maxValueChars),
		Framework: Scrub(e.Framework, 20),
		Key:       cleanKey(e.Key),
		HTML:      cleanHTML(e.HTML),
		Box:       request.Box{X: pixels(e.Box.X), Y: pixels(e.Box.Y), Width: pixels(e.Box.Width), Height: pixels(e.Box.Height)},
		Styles:    cleanValues(e.Styles, maxStyles),
	}
	if tagName.MatchString(e.Tag) {
		clean.Tag = e.Tag
	}
	if i := e.Instance; i != nil && i.Count > 1 && i.Index >= 1 && i.Index <= i.Count {
		clean.Instance = &request.Instance{Index: i.Index, Count: i.Count}
	}
	for _, frame := range first(e.Chain, maxFrames) {
		clean.Chain = append(clean.Chain, cleanFrame(frame))
	}
	for _, rule := range first(e.Rules, maxRules) {
		clean.Rules = append(clean.Rules, cleanRule(rule))
	}
	return clean
}

func cleanFrame(frame request.Frame) request.Frame {
	return request.Frame{
		Name:   Scrub(frame.Name, MaxNameChars),
		Key:    cleanKey(frame.Key),
		Root:   frame.Root,
		Server: frame.Server,
		Props:  cleanValues(frame.Props, maxProps),
		State:  scrubAll(frame.State, maxStates, maxValueChars),
	}
}

// cleanRule masks only tokens: ".token:hover" is no secret, and is searched for.
func cleanRule(rule request.StyleRule) request.StyleRule {
	sheet, _, _ := strings.Cut(rule.Sheet, "?")
	return request.StyleRule{
		Selector:   Clip(maskTokens(Squeeze(Visible(rule.Selector))), maxValueChars),
		Sheet:      Clip(Visible(sheet), 1024),
		Condition:  Scrub(rule.Condition, MaxNameChars),
		Properties: scrubAll(rule.Properties, maxProps, MaxNameChars),
	}
}

// cleanKey is strict because a key is the only page text in the message itself:
// it keeps at most three plain words.
func cleanKey(key string) string {
	key = Scrub(key, maxKeyChars)
	if strings.Contains(key, masked) {
		return masked
	}
	if plain := plainKeyStart.FindString(key); plain != key {
		return plain + "…"
	}
	return key
}

func cleanHTML(html string) string {
	html = textareaValue.ReplaceAllString(Visible(Clip(html, 2*maxHTMLChars)), "$1$2")
	return Scrub(fieldValue.ReplaceAllString(html, "$1"), maxHTMLChars)
}

func cleanValues(values map[string]string, limit int) map[string]string {
	if len(values) == 0 {
		return nil
	}
	clean := map[string]string{}
	for _, name := range first(slices.Sorted(maps.Keys(values)), limit) {
		value := Scrub(values[name], maxValueChars)
		if secretName.MatchString(Visible(name)) {
			value = masked
		}
		clean[Scrub(name, MaxNameChars)] = value
	}
	return clean
}

func scrubAll(list []string, limit, chars int) (clean []string) {
	for _, s := range first(list, limit) {
		s = Scrub(s, chars)
		if s != "" {
			clean = append(clean, s)
		}
	}
	return clean
}

func pixels(n float64) float64 {
	if math.IsNaN(n) {
		return 0
	}
	return math.Round(max(-1e7, min(n, 1e7)))
}

func first[T any](list []T, limit int) []T { return list[:min(len(list), limit)] }
