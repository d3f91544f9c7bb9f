package wire

import (
	"aponta/internal/request"
	"aponta/internal/text"
)

// Select is a selection that the page reported, to be checked and kept as a request.Pick.
type Select struct {
	Origin    string            `json:"origin"`
	Tab       string            `json:"tab"`
	Selection request.Selection `json:"selection"`
}

// Forget names words that a closed tab left, and that the user has taken or discarded.
type Forget struct {
	Origin string       `json:"origin"`
	Left   request.Left `json:"left"`
}

// Submit is a draft that is to become a request.
type Submit struct {
	request.Draft
	// Key is random for each request; a repeated key returns the request that has it.
	Key  string    `json:"key"`
	Lang text.Lang `json:"lang"`
	// To is a conversation's id. A reply goes where the request it answers went.
	To string `json:"to,omitempty"`
	// At names a place for a request with no pick. Only the CLI may set it.
	At *request.Place `json:"at,omitempty"`
	// Dir is the folder that the CLI runs in. Only the CLI may set it.
	Dir string `json:"dir,omitempty"`
	// Fix says that a reply is about the errors on the card that it answers.
	Fix bool `json:"fix,omitempty"`
	// Flaw is the index of the flaw on that card that a reply is to fix. The daemon words such a reply.
	Flaw *int `json:"flaw,omitempty"`
	// Notes has the ids of the app's notes that are to go as a review, in place of a text.
	Notes []string `json:"notes,omitempty"`
}

// Upload is the body of "upload", which stores an image and returns its
// request.Picture. With ID set, the picture is also added to that request or note.
type Upload struct {
	Kind request.PictureKind `json:"kind"`
	// Data is the image file, in base64.
	Data    []byte           `json:"data"`
	ID      string           `json:"id,omitempty"`
	Caveats []request.Caveat `json:"caveats,omitempty"`
	// Origin and Tab name the tab that drew a picture of its page.
	Origin string `json:"origin,omitempty"`
	Tab    string `json:"tab,omitempty"`
}

// Image is the result of "picture", whose body is a request.Picture.
type Image struct {
	Data []byte `json:"data"`
}

// Open is the body of "open", which shows one of a pick's spots in the editor.
type Open struct {
	PickID  string `json:"pickId"`
	Element int    `json:"element"`
	Spot    int    `json:"spot"`
}
