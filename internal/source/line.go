package source

import (
	"aponta/internal/project"
	"aponta/internal/redact"
	"aponta/internal/request"
)

// CheckLine checks an untrusted place that is a line of code and need not be a tag. It returns the file alone if that
// has no such line, or nil if the file may not be named. hash names the version of the file.
func CheckLine(p *project.Project, place *request.Place) (checked *request.Place, hash string) {
	if place == nil || redact.Visible(place.File) != place.File {
		return nil, ""
	}
	src := NewFiles(p, func(name string) bool { return canChangePage(name) && Quotable(name) }).Get(place.File)
	if src == nil {
		return nil, ""
	}
	checked = &request.Place{File: place.File}
	if place.Line > 0 && place.Line <= len(src.lines) {
		checked.Line = place.Line
	}
	return checked, src.Hash()
}
