package redact

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"aponta/internal/request"
)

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
	maxClasses    = 60
	maxHolders    = 6
	maxUndrawn    = 6
	maxAttributes = 24
	maxEvents     = 5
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
	attributeName = regexp.MustCompile(`^[a-z][a-z-]{0,39}$`)
	languageTag   = regexp.MustCompile(`^[a-zA-Z]{2,3}(?:-[a-zA-Z0-9]{2,8}){0,2}$`)
	plainKeyStart = regexp.MustCompile(`^[\pL\pN_.:/-]*(?: [\pL\pN_.:/-]+){0,2}`)
	fieldValue    = regexp.MustCompile(`(?i)(\s(?:value|checked|selected))\s*=\s*(?:"[^"]*"?|'[^']*'?|[^\s>]+)`)
	textareaValue = regexp.MustCompile(`(?is)(<textarea\b[^>]*>).*?(</textarea>|$)`)
)

// Page cleans all but the places of the clicks, which the caller must check against the source.
func Page(page request.Page) request.Page {
	clean := request.Page{Route: cleanRoute(page.Route), Width: max(page.Width, 0), Height: max(page.Height, 0), Errors: Errors(page.Errors)}
	if page.ColorScheme == "light" || page.ColorScheme == "dark" {
		clean.ColorScheme = page.ColorScheme
	}
	if lang := strings.ReplaceAll(page.Lang, "_", "-"); languageTag.MatchString(lang) {
		clean.Lang = lang
	}
	for _, fetch := range last(page.FailedFetches, maxEvents) {
		const highestStatus = 999
		if fetch.Status >= 0 && fetch.Status <= highestStatus {
			clean.FailedFetches = append(clean.FailedFetches, request.FailedFetch{Path: cleanPath(fetch.Path), Status: fetch.Status})
		}
	}
	for _, click := range last(page.Clicks, maxEvents) {
		clean.Clicks = append(clean.Clicks, request.Click{Name: Scrub(click.Name, MaxNameChars), Place: click.Place})
	}
	return clean
}

// Setting cleans the part of a page's description that a note or a look has.
func Setting(s request.Setting) request.Setting {
	return Page(request.Page{Route: s.Route, Width: s.Width, Height: s.Height, ColorScheme: s.ColorScheme}).Setting()
}

var userOfHost = regexp.MustCompile(`^[^/]*@`)

// cleanPath drops a URL's user, query and fragment.
func cleanPath(url string) string {
	path, _, _ := strings.Cut(strings.ReplaceAll(url, "#", "?"), "?")
	return Scrub(userOfHost.ReplaceAllString(path, ""), maxValueChars)
}

var plainSegment = regexp.MustCompile(`^(?:[a-z][a-z-]{0,19}|\d{1,4}|)$`)

// cleanRoute keeps the path in a fragment such as "#/orders/7". A fragment is
// where secrets are put to keep them from servers, so only plain words are kept.
func cleanRoute(url string) string {
	path, fragment, _ := strings.Cut(url, "#")
	fragment, _, _ = strings.Cut(fragment, "?")
	mark, route, isRoute := strings.Cut(fragment, "/")
	if !isRoute || mark != "" && mark != "!" {
		return cleanPath(path)
	}
	segments := strings.Split(route, "/")
	for i, segment := range segments {
		if !plainSegment.MatchString(segment) {
			segments[i] = masked
		}
	}
	return Clip(cleanPath(path)+"#"+mark+"/"+strings.Join(segments, "/"), maxValueChars)
}

// Errors keeps the latest of the page's errors.
func Errors(errors []string) []string {
	return scrubAll(last(errors, maxErrors), maxErrors, maxErrorChars)
}

// Element cleans all but the places, which the caller must check against the source.
func Element(e request.Element) request.Element {
	clean := request.Element{
		Tag:        cleanTag(e.Tag),
		Attributes: cleanAttributes(e),
		Holders:    cleanHolders(e),
		Part:       cleanPart(e.Part),
		Chain:      cleanFrames(e.Chain, maxFrames),
		Undrawn:    cleanFrames(e.Undrawn, maxUndrawn),
		Place:      e.Place,
		Near:       e.Near,
		ID:         Scrub(e.ID, MaxNameChars),
		Classes:    scrubAll(e.Classes, maxClasses, MaxNameChars),
		Role:       Scrub(e.Role, MaxNameChars),
		Name:       Scrub(e.Name, maxValueChars),
		Texts:      scrubAll(e.Texts, maxTexts, maxValueChars),
		Framework:  Scrub(e.Framework, 20),
		Key:        cleanKey(e.Key),
		HTML:       cleanHTML(e.HTML),
		Box:        request.Box{X: pixels(e.Box.X), Y: pixels(e.Box.Y), Width: pixels(e.Box.Width), Height: pixels(e.Box.Height)},
		Styles:     cleanValues(e.Styles, maxStyles),
	}
	if i := e.Instance; i != nil && i.Count > 1 && i.Index >= 1 && i.Index <= i.Count {
		clean.Instance = &request.Instance{Index: i.Index, Count: i.Count}
	}
	for _, rule := range first(e.Rules, maxRules) {
		clean.Rules = append(clean.Rules, cleanRule(rule))
	}
	return clean
}

func cleanTag(tag string) string {
	if !tagName.MatchString(tag) {
		return UnknownTag
	}
	return tag
}

// cleanAttributes keeps a value only where it is a button's caption.
func cleanAttributes(e request.Element) map[string]string {
	attributes := maps.Clone(e.Attributes)
	maps.DeleteFunc(attributes, func(name, _ string) bool {
		holdsValue := name == "value" && e.Role != "button" || strings.HasPrefix(name, "aria-value")
		return holdsValue || !attributeName.MatchString(name)
	})
	return cleanValues(attributes, maxAttributes)
}

// cleanHolders numbers the texts anew, since one that is empty after cleaning is dropped.
func cleanHolders(e request.Element) (clean []request.TextHolder) {
	texts := first(e.Texts, maxTexts)
	for _, holder := range first(e.Holders, maxHolders) {
		if holder.Text < 0 || holder.Text >= len(texts) || Scrub(texts[holder.Text], maxValueChars) == "" {
			continue
		}
		chain := cleanInnerChain(holder.Chain)
		index := len(scrubAll(texts[:holder.Text], maxTexts, maxValueChars))
		clean = append(clean, request.TextHolder{Text: index, Tag: cleanTag(holder.Tag), Place: holder.Place, Key: cleanKey(holder.Key), Chain: chain})
	}
	return clean
}

func cleanPart(part *request.Part) *request.Part {
	if part == nil {
		return nil
	}
	return &request.Part{Tag: cleanTag(part.Tag), Place: part.Place, Chain: cleanInnerChain(part.Chain)}
}

// cleanInnerChain drops the values, which only the selected element's own chain gives.
func cleanInnerChain(frames []request.Frame) []request.Frame {
	chain := cleanFrames(frames, maxFrames)
	for i := range chain {
		chain[i].Props, chain[i].State = nil, nil
	}
	return chain
}

func cleanFrames(frames []request.Frame, limit int) (clean []request.Frame) {
	for _, frame := range first(frames, limit) {
		clean = append(clean, cleanFrame(frame))
	}
	return clean
}

func cleanFrame(frame request.Frame) request.Frame {
	return request.Frame{
		Name:   Scrub(frame.Name, MaxNameChars),
		Site:   frame.Site,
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
	if rule.Role != request.RuleRoleInherited && rule.Role != request.RuleRoleVariable {
		rule.Role = ""
	}
	return request.StyleRule{
		Selector:   Clip(maskTokens(Squeeze(Visible(rule.Selector))), maxValueChars),
		Sheet:      Clip(Visible(sheet), 1024),
		Condition:  Scrub(rule.Condition, maxValueChars),
		Properties: scrubAll(rule.Properties, maxProps, maxValueChars),
		Overridden: scrubAll(rule.Overridden, maxProps, maxValueChars),
		Inactive:   rule.Inactive,
		Role:       rule.Role,
		Ancestor:   rule.Ancestor,
	}
}

// cleanKey is strict because a key is the only page text in the message itself:
// it keeps at most three plain words.
func cleanKey(key string) string {
	key = Scrub(key, maxKeyChars)
	if strings.Contains(key, masked) {
		return masked
	}
	plain := plainKeyStart.FindString(key)
	if plain == key || plain == "" {
		return plain
	}
	return plain + "…"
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

func last[T any](list []T, limit int) []T { return list[max(0, len(list)-limit):] }
