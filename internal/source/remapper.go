package source

import (
	"aponta/internal/redact"
	"aponta/internal/request"
)

// Remapper maps a pick's places through the changes to their files since the pick.
type Remapper struct {
	files *Files
	// hashes name each file's text at the pick, which blob returns.
	hashes  map[string]string
	blob    func(hash string) ([]byte, error)
	changes map[string]*change
}

// NewRemapper compares the versions that hashes name with those in files.
func NewRemapper(files *Files, hashes map[string]string, blob func(hash string) ([]byte, error)) *Remapper {
	return &Remapper{files: files, hashes: hashes, blob: blob, changes: map[string]*change{}}
}

// Locate returns where a place is now. If its line is lost, it returns the file
// alone and what the line said.
func (r *Remapper) Locate(place request.Place) (now request.Place, old string) {
	file := request.Place{File: place.File}
	c := r.changeOf(place.File)
	switch {
	case c == nil || place.Line == 0 || place.Line > len(c.before.lines):
		return file, ""
	case c.before == c.after:
		return place, ""
	}
	line := c.line(place.Line)
	if line == 0 {
		return file, redact.Quote(c.before.Line(place.Line))
	}
	if place.Column > 0 {
		place.Column = max(1, place.Column+indent(c.after.Line(line))-indent(c.before.Line(place.Line)))
	}
	place.Line = line
	return place, ""
}

// Nearest is Locate for an editor, which may open near a line that has changed.
// Such a line keeps its old number, though no message may name it.
func (r *Remapper) Nearest(place request.Place) request.Place {
	now, _ := r.Locate(place)
	if now.Line == 0 {
		return place
	}
	return now
}

// changeOf returns nil when either version of the file cannot be read.
func (r *Remapper) changeOf(file string) *change {
	c, known := r.changes[file]
	if !known {
		c = r.compare(file)
		r.changes[file] = c
	}
	return c
}

func (r *Remapper) compare(file string) *change {
	now := r.files.Get(file)
	if now == nil {
		return nil
	}
	if r.hashes[file] == now.Hash() {
		return &change{before: now, after: now}
	}
	raw, err := r.blob(r.hashes[file])
	if err != nil {
		return nil
	}
	return newChange(NewFile(raw), now)
}
