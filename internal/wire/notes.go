package wire

import "aponta/internal/request"

// MaxReviewElements caps the elements of all of a review's notes.
const MaxReviewElements = 200

// MaxReviewPictures caps a review's screenshots and references. Models take no more in one message.
const MaxReviewPictures = 100

// MaxReviewPictureMB caps the size of those together.
const MaxReviewPictureMB = 20

// NoteCalls are the panel's calls about notes. "submit", "copy" and "preview" send them.
type NoteCalls struct {
	KeepNote   Call[KeepNote, request.Note] `json:"keepNote"`
	EditNote   Call[EditNote, None]         `json:"editNote"`
	RemoveNote Call[NoteRef, None]          `json:"removeNote"`
	PutBack    Call[PutBack, None]          `json:"putBack"`
	NoteSeen   Call[NoteSeen, None]         `json:"noteSeen"`
}

// KeepNote is a draft that is to become a note.
type KeepNote struct {
	request.Draft
	// Key is the draft's key. A repeated one returns the note that has it.
	Key string `json:"key"`
	// Setting and Bookmark come from the page. A note with a pick has that pick's setting.
	Setting  request.Setting  `json:"setting"`
	Bookmark request.Bookmark `json:"bookmark"`
}

// NoteRef names a note that has not been sent.
type NoteRef struct {
	Origin string `json:"origin"`
	ID     string `json:"id"`
}

// EditNote replaces a note's words and references.
type EditNote struct {
	NoteRef
	Text       string            `json:"text"`
	References []request.Picture `json:"references,omitempty"`
}

// PutBack makes new notes of some of a review's. A review that still waits is removed, and gives back all of them.
type PutBack struct {
	Origin string   `json:"origin"`
	ID     string   `json:"id"`
	Notes  []string `json:"notes"`
}

// Pin is all that a page is told of a note.
type Pin struct {
	request.Bookmark
	Number int    `json:"number"`
	PickID string `json:"pickId,omitempty"`
}

// Revisit asks a tab how a sent note's elements look, if they are on its page.
type Revisit struct {
	Pin
	Request string          `json:"request"`
	Setting request.Setting `json:"setting"`
	// Edited says that the elements' source has changed, so they may look like others, or be gone.
	Edited bool `json:"edited,omitempty"`
	// OnlyToSettle says that the note has an After already. Another is wanted only if it can be compared with Before.
	OnlyToSettle bool `json:"onlyToSettle,omitempty"`
}

// NoteSeen answers a Revisit.
type NoteSeen struct {
	Origin  string `json:"origin"`
	Tab     string `json:"tab"`
	Request string `json:"request"`
	Number  int    `json:"number"`
	// Updated is that of the page's state while it was looked at.
	Updated    int64           `json:"updated"`
	Setting    request.Setting `json:"setting"`
	Appearance int64           `json:"appearance"`
	// Gone says that a parent stands in for an element.
	Gone bool `json:"gone,omitempty"`
	// Unsure says that the elements may look otherwise in a moment: the page has only just come, or they have the pointer.
	Unsure     bool               `json:"unsure,omitempty"`
	Comparison request.Comparison `json:"comparison"`
	// Data is empty if no true picture could be drawn.
	Data    []byte           `json:"data,omitempty"`
	Caveats []request.Caveat `json:"caveats,omitempty"`
}
