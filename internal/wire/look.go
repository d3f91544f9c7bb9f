package wire

import (
	"time"

	"aponta/internal/request"
	"aponta/internal/text"
)

// MaxLookMatches caps the elements that one selector or line may name.
const MaxLookMatches = 100

// MaxLookParts caps the lines of an outline, before the daemon shortens it.
const MaxLookParts = 400

// Look is the body of "look".
type Look struct {
	// Target is a CSS selector, FILE:LINE with the file from the project root, or empty.
	Target  string    `json:"target,omitempty"`
	Picture bool      `json:"picture,omitempty"`
	Lang    text.Lang `json:"lang"`
	// Dir is the caller's folder, from which files are named.
	Dir string `json:"dir,omitempty"`
}

// Looked is the result of "look".
type Looked struct {
	Text string `json:"text"`
	// Picture is a PNG.
	Picture []byte `json:"picture,omitempty"`
}

// LookQuestion asks a tab to describe some elements. With none named, it describes the whole page.
type LookQuestion struct {
	Serial   int64  `json:"serial"`
	Selector string `json:"selector,omitempty"`
	// Tags are the tag at a line and then those round it. The first that made any element is meant.
	Tags    []request.Place `json:"tags,omitempty"`
	Picks   []Pin           `json:"picks,omitempty"`
	Picture bool            `json:"picture,omitempty"`
}

// LookAnswer is the body of "lookAnswer". Any script in the page can forge one.
type LookAnswer struct {
	Serial  int64           `json:"serial"`
	Setting request.Setting `json:"setting"`
	// Invalid says that the browser refused the selector.
	Invalid bool `json:"invalid,omitempty"`
	// Matches counts the elements that were named, and Hidden those of them that cannot be seen.
	Matches int `json:"matches"`
	Hidden  int `json:"hidden,omitempty"`
	// Tag is the index of the question's tag that made them.
	Tag int `json:"tag,omitempty"`
	// Previewing says that the page shows a text or style that the user is trying out.
	Previewing bool          `json:"previewing,omitempty"`
	Parts      []OutlinePart `json:"parts,omitempty"`
	// Comparisons has one entry for each of the question's picks, or else one for all the elements.
	Comparisons []*request.Comparison `json:"comparisons,omitempty"`
	Data        []byte                `json:"data,omitempty"`
	Caveats     []request.Caveat      `json:"caveats,omitempty"`
}

// OutlinePart is one line of an outline: an element, or a run of rows that are like the one before.
type OutlinePart struct {
	request.Part
	Depth int    `json:"depth"`
	Role  string `json:"role,omitempty"`
	// Text is the element's accessible name, or else its own words.
	Text    string      `json:"text,omitempty"`
	Box     request.Box `json:"box"`
	Styles  []string    `json:"styles,omitempty"`
	Control bool        `json:"control,omitempty"`
	// States are those of a control that hold no value, such as "disabled".
	States []string `json:"states,omitempty"`
	// Folded counts the rows that this line stands for, and Names has the first words of the first few. If each
	// row is written on a line of its own, the Part is the last.
	Folded int      `json:"folded,omitempty"`
	Names  []string `json:"names,omitempty"`
	// Controls counts the visible controls in it that have no line of their own.
	Controls int `json:"controls,omitempty"`
}

// PastLook is a look as the panel lists it.
type PastLook struct {
	At time.Time `json:"at"`
	// Target is empty for the request's elements, or else the whole page.
	Target  string `json:"target,omitempty"`
	Picture bool   `json:"picture,omitempty"`
}

// MeasureQuestion asks a tab for a comparison of a pick's elements.
type MeasureQuestion struct {
	Serial int64  `json:"serial"`
	PickID string `json:"pickId"`
	// AtRest has the tab wait until the pointer has left the elements.
	AtRest bool `json:"atRest,omitempty"`
}

// Measured is the body of "measured", which answers a MeasureQuestion.
type Measured struct {
	request.Comparison
	Serial int64 `json:"serial"`
}
