package request

import "aponta/internal/text"

// Coverage is what an undo of the next request would cover.
type Coverage struct {
	// NoUndo says why it could not be undone at all.
	NoUndo text.Phrase `json:"noUndo,omitzero"`
	// Gaps each name some files of which no copy is kept, and say why.
	Gaps []text.Phrase `json:"gaps,omitempty"`
}
