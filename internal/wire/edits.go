package wire

import (
	"aponta/internal/request"
	"aponta/internal/text"
)

// DirectWrite is what every call that writes a direct edit is given.
type DirectWrite struct {
	Origin string    `json:"origin"`
	Tab    string    `json:"tab"`
	PickID string    `json:"pickId"`
	Lang   text.Lang `json:"lang"`
	// Key is random for each edit; a repeated key returns the request that has it.
	Key string `json:"key"`
}

// Page returns the origin of the page that the edit was typed in.
func (w DirectWrite) Page() string { return w.Origin }

// Written is the result of such a call. It has one of its two fields.
type Written struct {
	Request  *request.Request `json:"request,omitempty"`
	Declined *Declined        `json:"declined,omitempty"`
}

// Declined says why we leave a change to an agent.
type Declined struct {
	// Cause is one word that is the same in every language.
	Cause string      `json:"cause"`
	Why   text.Phrase `json:"why"`
}

// Check asks a tab whether a pick's element shows a direct edit.
type Check struct {
	// ID is the request's.
	ID       string           `json:"id"`
	PickID   string           `json:"pickId"`
	Expected request.Expected `json:"expected"`
	// WrittenAt is in epoch milliseconds.
	WrittenAt int64 `json:"writtenAt"`
}

// Sight is what a tab found when it looked.
type Sight string

// The sights.
const (
	SightShown   Sight = "shown"
	SightDiffers Sight = "differs"
	// SightMissing says that the element is not there, or is in another state than at the pick.
	SightMissing Sight = "missing"
)

// Checked is the body of "checked", which answers a Check. A tab answers again when it sees something else.
type Checked struct {
	Origin string `json:"origin"`
	Tab    string `json:"tab"`
	ID     string `json:"id"`
	Sight  Sight  `json:"sight"`
	// Updated is that of the page's state at the look.
	Updated int64 `json:"updated"`
}
