package request

import (
	"fmt"
	"strings"
)

// MaxNotes caps the notes that an app keeps, and so a review.
const MaxNotes = 50

// Note is one remark of a review. It waits with its app until the review is sent, and is then part of that request.
type Note struct {
	// ID is the key that the note was kept with.
	ID string `json:"id"`
	// Number stays the same when another note is removed, since one note may name another.
	Number int    `json:"number"`
	Text   string `json:"text"`
	// PickID is empty for a note about the whole page.
	PickID    string    `json:"pickId,omitempty"`
	Summaries []Summary `json:"summaries,omitempty"`
	All       *bool     `json:"all,omitempty"`
	Pictures  []Picture `json:"pictures,omitempty"`
	Page      Setting   `json:"page"`
	// OldPicture says that another request changed files between the note's screenshot and its review.
	OldPicture bool `json:"oldPicture,omitempty"`
	// Result is set once the review's turn has ended.
	Result *NoteResult `json:"result,omitempty"`
	// PutBack says that the user has made a new note of this one.
	PutBack bool `json:"putBack,omitempty"`
}

// Setting is a page as the user had it: its route, the viewport in CSS pixels, and "light" or "dark".
type Setting struct {
	Route       string `json:"route"`
	Width       int    `json:"width"`
	Height      int    `json:"height"`
	ColorScheme string `json:"colorScheme,omitempty"`
}

// Setting returns the part of a page's description that a note keeps.
func (p Page) Setting() Setting {
	return Setting{Route: p.Route, Width: p.Width, Height: p.Height, ColorScheme: p.ColorScheme}
}

// LooksLike reports whether an element can be compared between two settings. The height seldom matters to a layout.
func (s Setting) LooksLike(other Setting) bool {
	return s.Width == other.Width && s.ColorScheme == other.ColorScheme
}

// NoteResult is what a review's turn did about one note.
type NoteResult struct {
	// SourceChanged says that the turn changed the lines that the note's elements, texts or styles are written on.
	SourceChanged bool `json:"sourceChanged,omitempty"`
	// Unchanged says that neither that source nor the elements changed.
	Unchanged bool `json:"unchanged,omitempty"`
	// Settled says that there is nothing more to learn from the page.
	Settled bool `json:"settled,omitempty"`
	// SeenAt is set if the picture of After was drawn at another width or in another theme than the note's.
	SeenAt *Setting `json:"seenAt,omitempty"`
	// Gone says that an element was not there, so After shows its parent.
	Gone bool `json:"gone,omitempty"`
	// SavedSince says that files were saved between the turn and After.
	SavedSince bool `json:"savedSince,omitempty"`
}

// Bookmark is how a page finds a note's elements again. The page wrote it, and it goes to nothing but the app's pages.
type Bookmark struct {
	// Address is the page's path, with its query and fragment.
	Address string `json:"address"`
	// Traits are the hashes that the picker knows the elements by.
	Traits string `json:"traits,omitempty"`
	// Appearance is a hash of how the elements looked, or 0 if that is not known.
	Appearance int64 `json:"appearance,omitempty"`
	// Measure is what the note's result is checked against.
	Measure *Measure `json:"measure,omitempty"`
}

// TextOfNotes gives a review's words as one text, which is what its request has.
func TextOfNotes(notes []Note) string {
	lines := make([]string, len(notes))
	for at, note := range notes {
		lines[at] = fmt.Sprintf("%d. %s", note.Number, note.Text)
	}
	return strings.Join(lines, "\n")
}

// PickIDs returns the ids of the request's pick and of its notes' picks.
func (r Request) PickIDs() (ids []string) {
	if r.PickID != "" {
		ids = append(ids, r.PickID)
	}
	for _, note := range r.Notes {
		if note.PickID != "" {
			ids = append(ids, note.PickID)
		}
	}
	return ids
}
