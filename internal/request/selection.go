package request

import (
	"fmt"

	"aponta/internal/text"
)

// Selection is what the picker saw in the page. All of it is untrusted: any
// script in the page can falsify it.
type Selection struct {
	Elements []Element `json:"elements"`
	Page     Page      `json:"page"`
}

// Page describes where the selection was made.
type Page struct {
	// Route is the URL's path, never its query or fragment.
	Route       string   `json:"route"`
	Width       int      `json:"width"`
	Height      int      `json:"height"`
	ColorScheme string   `json:"colorScheme,omitempty"`
	Errors      []string `json:"errors,omitempty"`
}

// Element is one selected DOM element.
type Element struct {
	Tag     string   `json:"tag"`
	ID      string   `json:"id,omitempty"`
	Classes []string `json:"classes,omitempty"`
	Role    string   `json:"role,omitempty"`
	Name    string   `json:"name,omitempty"`
	// Texts are the element's visible text nodes, in order.
	Texts     []string `json:"texts,omitempty"`
	Framework string   `json:"framework,omitempty"`
	// Place is where the element's own tag is written.
	Place *Place `json:"place,omitempty"`
	// Near is the closest ancestor with a place, for an element that has none.
	Near *Place `json:"near,omitempty"`
	// Chain lists the app's components that own the element, innermost first.
	Chain []Frame `json:"chain,omitempty"`
	// Key is the element's own list key.
	Key string `json:"key,omitempty"`
	// Instance is set when the same places made several elements in the page.
	Instance *Instance         `json:"instance,omitempty"`
	HTML     string            `json:"html,omitempty"`
	Box      Box               `json:"box"`
	Styles   map[string]string `json:"styles,omitempty"`
	Rules    []StyleRule       `json:"rules,omitempty"`
}

// Frame is one component in an element's chain.
type Frame struct {
	Name string `json:"name"`
	// Site is where this use of the component is written.
	Site *Place `json:"site,omitempty"`
	Key  string `json:"key,omitempty"`
	// Root says that the selected element is this component's outermost node.
	Root   bool `json:"root,omitempty"`
	Server bool `json:"server,omitempty"`
	// Props and State hold short, masked renderings of the values.
	Props map[string]string `json:"props,omitempty"`
	State []string          `json:"state,omitempty"`
}

// Place is the position of a tag's "<". Line and Column count from 1, in UTF-16
// units; Line is 0 when only the file is known.
type Place struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// Tag is the name expected at the position; empty accepts any component.
	Tag string `json:"tag,omitempty"`
}

func (p Place) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Instance says which of several alike elements this is: Index of Count, from 1.
type Instance struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// Box is a rectangle in CSS pixels, from the viewport's corner.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// StyleRule is a CSS rule that matches the element.
type StyleRule struct {
	Selector string `json:"selector"`
	// Sheet is the page's hint at the rule's file: an absolute path, a path
	// from the app's folder, or a URL path.
	Sheet string `json:"sheet,omitempty"`
	// Condition is the enclosing @media or @container text.
	Condition  string   `json:"condition,omitempty"`
	Properties []string `json:"properties,omitempty"`
}

// Pick is a selection that the daemon has cleaned and checked against the
// source. Every Place left in it names a real tag in Sources' version of its
// file, or has no line.
type Pick struct {
	ID        string    `json:"id"`
	Selection Selection `json:"selection"`
	// Sources maps each file with a place to the hash of its text at the pick.
	Sources map[string]string `json:"sources,omitempty"`
	// Summaries has one entry for each element of the selection.
	Summaries []Summary `json:"summaries"`
	// Findings arrive after the rest, from a search that runs while the user types.
	Findings Findings `json:"findings,omitzero"`
}

// Summary is what the message says of one element, for the panel to show.
type Summary struct {
	// Name is the component or tag that the user would say they picked.
	Name     string    `json:"name"`
	Spots    []Spot    `json:"spots,omitempty"`
	Instance *Instance `json:"instance,omitempty"`
	// Unknown says what could not be found out.
	Unknown text.Phrase `json:"unknown,omitzero"`
}

// SpotRole says how a place relates to the selected element.
type SpotRole string

// The roles of a place.
const (
	SpotRoleWritten   SpotRole = "written"
	SpotRoleDefined   SpotRole = "defined"
	SpotRoleInside    SpotRole = "inside"
	SpotRoleCandidate SpotRole = "candidate"
)

// Spot is a checked place with its role.
type Spot struct {
	Role  SpotRole `json:"role"`
	Place Place    `json:"place"`
	Key   string   `json:"key,omitempty"`
}

// File returns the first file that the pick names, or "".
func (p *Pick) File() string {
	for _, summary := range p.Summaries {
		for _, spot := range summary.Spots {
			if spot.Role != SpotRoleCandidate {
				return spot.Place.File
			}
		}
	}
	return ""
}

// PictureKind says what a picture shows.
type PictureKind string

// The kinds of picture.
const (
	PictureKindBefore    PictureKind = "before"
	PictureKindAfter     PictureKind = "after"
	PictureKindReference PictureKind = "reference"
)

// Picture names a stored PNG, JPEG, GIF or WebP image.
type Picture struct {
	Kind PictureKind `json:"kind"`
	Hash string      `json:"hash"`
	// Type is the media type, such as "image/png".
	Type string `json:"type"`
}
