package wire

import "aponta/internal/request"

// PageReport is the body of "page", which passes on what the picker says of a tab's page.
type PageReport struct {
	Origin string            `json:"origin"`
	Tab    string            `json:"tab"`
	State  request.PageState `json:"state"`
}

// Capture asks a tab for a picture of a pick's elements as they look now.
type Capture struct {
	// Serial goes back with the picture.
	Serial int64               `json:"serial"`
	PickID string              `json:"pickId"`
	Kind   request.PictureKind `json:"kind"`
}

// Captured is the body of "captured", which answers a Capture. It has no data if no true picture can be drawn.
type Captured struct {
	Serial  int64            `json:"serial"`
	Data    []byte           `json:"data,omitempty"`
	Caveats []request.Caveat `json:"caveats,omitempty"`
}
