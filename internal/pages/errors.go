package pages

import (
	"regexp"
	"slices"
	"strings"

	"aponta/internal/project"
	"aponta/internal/redact"
	"aponta/internal/request"
	"aponta/internal/source"
)

const (
	maxErrors     = 10
	maxErrorChars = 2000
	keyLength     = 16
)

var (
	colourCode = regexp.MustCompile(`\x1b\[[\d;]*[A-Za-z]`)
	// These parts of a build error change when lines are added above its cause.
	quotedCode = regexp.MustCompile(`(?m)^.*[|│].*$|\d+`)
)

// Check cleans what a page says of itself, and checks each error's place against the source.
func Check(p *project.Project, state request.PageState) request.PageState {
	reported := state.Errors[max(0, len(state.Errors)-maxErrors):]
	state.Errors = nil
	for _, raw := range reported {
		checked := request.PageError{Message: cleanMessage(raw.Message), Build: raw.Build}
		checked.Place, checked.Source = source.CheckLine(p, raw.Place)
		if checked.Message != "" && !slices.Contains(keysOf(state.Errors), KeyOf(checked)) {
			state.Errors = append(state.Errors, checked)
		}
	}
	state.Broken = state.Broken && len(state.Errors) > 0
	return state
}

// cleanMessage keeps the lines and their indentation, which a build error's excerpt needs.
func cleanMessage(message string) string {
	var lines []string
	for line := range strings.Lines(redact.Clip(colourCode.ReplaceAllString(message, ""), maxErrorChars)) {
		line = strings.TrimRight(redact.Visible(line), " ")
		if line != "" {
			lines = append(lines, line)
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// KeyOf names an error by all of its words and by its file. The line is left out, since edits move it.
func KeyOf(e request.PageError) string {
	identity := e.Message
	if e.Build {
		identity = quotedCode.ReplaceAllString(identity, "")
	}
	if e.Place != nil {
		identity += " " + e.Place.File
	}
	return request.Hash([]byte(redact.Squeeze(identity)))[:keyLength]
}

func keysOf(errors []request.PageError) (keys []string) {
	for _, e := range errors {
		keys = append(keys, KeyOf(e))
	}
	return keys
}
