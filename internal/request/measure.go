package request

import "aponta/internal/text"

// Measure is what the picker measured of a pick's elements at one moment. Any script in the page can forge one.
type Measure struct {
	Setting Setting `json:"setting"`
	// Region is a hash of how the elements and what is round them look.
	Region   int64   `json:"region"`
	Elements []Gauge `json:"elements"`
	Faults   []Fault `json:"faults,omitempty"`
}

// Gauge is the part of a Measure that is about one element.
type Gauge struct {
	// Missing says that the element is not in the page, or cannot be seen.
	Missing bool `json:"missing,omitempty"`
	// Top is its distance from the top of the window.
	Top int `json:"top"`
	// Text is a hash of its words.
	Text int64 `json:"text"`
	// Others are the first few of its other instances.
	Others []Other `json:"others,omitempty"`
	// At is where the page now says that it is written. A measure from before a change has none.
	At *Part `json:"at,omitempty"`
}

// Other has hashes of an instance's styles and words. Both are 0 if it could not be read, as under the pointer.
type Other struct {
	Style int64 `json:"style"`
	Text  int64 `json:"text"`
}

// FaultKind is one way in which a page can go wrong.
type FaultKind string

// The picker measures the first five. The others come from comparing two measures.
const (
	FaultKindCovered   FaultKind = "covered"
	FaultKindClipped   FaultKind = "clipped"
	FaultKindSideways  FaultKind = "sideways"
	FaultKindContrast  FaultKind = "contrast"
	FaultKindUnnamed   FaultKind = "unnamed"
	FaultKindUnchanged FaultKind = "unchanged"
	FaultKindGone      FaultKind = "gone"
	FaultKindOthers    FaultKind = "others"
)

// Fault is something wrong that the picker measured, which may always have been so.
type Fault struct {
	Kind FaultKind `json:"kind"`
	// Element is the index of the picked element that it is in.
	Element int `json:"element"`
	// ID tells it from the others of its kind: a hash of where its node stands or, for contrast, of its colours.
	ID int64 `json:"id"`
	// Amount is in pixels or, for contrast, the ratio. Needed is the ratio that WCAG AA asks of that text.
	Amount float64 `json:"amount,omitempty"`
	Needed float64 `json:"needed,omitempty"`
	// Colours are those of the text and of its ground, such as "#777777".
	Colours []string `json:"colours,omitempty"`
	// Floating says that what covers the element is fixed or sticky, so that scrolling alone can bring it there.
	Floating bool `json:"floating,omitempty"`
	// CutOff says that a page which is too wide hides the excess, and does not scroll.
	CutOff bool `json:"cutOff,omitempty"`
	// At is the node at fault. For a covered element, that is what covers it.
	At *Part `json:"at,omitempty"`
}

// Comparison is a pick's elements as they were before a change, and as they are now.
type Comparison struct {
	// Before is nil if the page has no measure from the pick.
	Before *Measure `json:"before,omitempty"`
	Now    Measure  `json:"now"`
	// Used says that the user has clicked or typed in the app since, and Reloaded that the page has lost its state.
	Used     bool `json:"used,omitempty"`
	Reloaded bool `json:"reloaded,omitempty"`
	// Hovered says that the pointer is on an element, whose styles at rest are therefore not known.
	Hovered bool `json:"hovered,omitempty"`
}

// Flaw is a fault that is new since the pick, as a card shows it. The manual calls it a finding.
type Flaw struct {
	Kind FaultKind `json:"kind"`
	// Says gives the measurement. It has no page text.
	Says text.Phrase `json:"says"`
	// Place is where the node at fault is written, and Source the hash of that file then.
	Place  *Place `json:"place,omitempty"`
	Source string `json:"source,omitempty"`
	// Note is the number of the review's note that it is about.
	Note int `json:"note,omitempty"`
	// PickID, Element and ID let the page find what to outline.
	PickID  string `json:"pickId"`
	Element int    `json:"element"`
	ID      int64  `json:"id,omitempty"`
}
