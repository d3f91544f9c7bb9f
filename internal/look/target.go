// Package look words what a page shows for an agent, and finds what is new and wrong in it after a change. All that it
// is given comes from the page, and is untrusted.
package look

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"aponta/internal/request"
	"aponta/internal/text"
)

const maxSelectorBytes = 500

var linePattern = regexp.MustCompile(`^(.+\.\w+):([1-9]\d{0,8})(?::\d{1,9})?$`)

// PlaceOf returns the line that a target names. No selector ends as FILE:LINE does.
func PlaceOf(target string) (request.Place, bool) {
	parts := linePattern.FindStringSubmatch(target)
	if parts == nil {
		return request.Place{}, false
	}
	line, _ := strconv.Atoi(parts[2])
	return request.Place{File: parts[1], Line: line}, true
}

const attributeValue = `\s*(?:"[^"\n]*"|'[^'\n]*'|[\w-]+)\s*(?:i\s*)?`

var (
	escaped = regexp.MustCompile(`(?s)\\.`)
	// Only the class may be matched by a part. Any other attribute could be spelled out, one letter for each look.
	plainAttribute = regexp.MustCompile(`\[\s*(?:class\s*[~^$*]?=` + attributeValue +
		`|(?:id|role|type|name|for|href|alt|title|placeholder|aria-label|data-(?:testid|test|cy|slot))\s*(?:=` + attributeValue + `)?` +
		`|(?:disabled|hidden|open)\s*)\]`)
	pseudoClass        = regexp.MustCompile(`:+[^\s:.#>+~,()\[]*`)
	plainPseudoClasses = strings.Fields(`:not :is :where :has :root :nth-child :nth-last-child :nth-of-type :nth-last-of-type
		:first-child :last-child :only-child :first-of-type :last-of-type :only-of-type :disabled :enabled :focus :focus-within
		:hover :modal :popover-open`)
)

// CheckSelector refuses a selector whose number of matches could give away what a field holds, such as
// `[value^="a"]` or `:checked`. Whether the rest is valid is for the browser to say.
func CheckSelector(selector string) error {
	if len(selector) > maxSelectorBytes {
		return text.T("look.longSelector", maxSelectorBytes)
	}
	// An escape could spell a refused name. With each replaced by another character, that name is refused as unknown.
	rest := plainAttribute.ReplaceAllString(escaped.ReplaceAllString(selector, "_"), " ")
	if strings.ContainsAny(rest, `["'`) || strings.Contains(rest, "/*") {
		return text.T("look.privateAttribute")
	}
	for _, name := range pseudoClass.FindAllString(rest, -1) {
		if !slices.Contains(plainPseudoClasses, strings.ToLower(name)) {
			return text.T("look.privatePseudoClass", strings.Join(plainPseudoClasses, " "))
		}
	}
	return nil
}
