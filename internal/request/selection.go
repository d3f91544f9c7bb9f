package request

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"time"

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
	// Route is the URL's path and, in an app that routes by the fragment, the path in that. It never has a query.
	Route  string `json:"route"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// ColorScheme is "light" or "dark", by how the page looks and not by the system's setting.
	ColorScheme string `json:"colorScheme,omitempty"`
	// Lang is the language that the page declares, such as "pt-BR".
	Lang   string   `json:"lang,omitempty"`
	Errors []string `json:"errors,omitempty"`
	// FailedFetches and Clicks hold the latest few, oldest first.
	FailedFetches []FailedFetch `json:"failedFetches,omitempty"`
	Clicks        []Click       `json:"clicks,omitempty"`
}

// FailedFetch is a network request of the page's that failed.
type FailedFetch struct {
	// Path has no query or fragment. It starts with the host if that is not the page's.
	Path string `json:"path"`
	// Status is 0 when no answer came.
	Status int `json:"status"`
}

// Click is something that the user clicked in the app before the pick.
type Click struct {
	// Name is the component or tag.
	Name  string `json:"name"`
	Place *Place `json:"place,omitempty"`
}

// Element is one selected DOM element.
type Element struct {
	Tag     string   `json:"tag"`
	ID      string   `json:"id,omitempty"`
	Classes []string `json:"classes,omitempty"`
	Role    string   `json:"role,omitempty"`
	Name    string   `json:"name,omitempty"`
	// Texts are the element's visible text nodes, in order.
	Texts []string `json:"texts,omitempty"`
	// Holders say which inner tags hold the first few texts. A text with no
	// holder is a child of the element itself, or its tag is not known.
	Holders []TextHolder `json:"holders,omitempty"`
	// Part is what the pointer was on inside a control, such as its icon.
	Part *Part `json:"part,omitempty"`
	// Attributes are those that show words, such as placeholder, or set a state,
	// such as disabled.
	Attributes map[string]string `json:"attributes,omitempty"`
	// Undrawn lists the app's components inside the element that drew nothing.
	Undrawn   []Frame `json:"undrawn,omitempty"`
	Framework string  `json:"framework,omitempty"`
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
	// Rules come in order of weight: those that decide how the element looks now are first.
	Rules []StyleRule `json:"rules,omitempty"`
}

// Part is a node inside a selected element.
type Part struct {
	Tag   string `json:"tag"`
	Place *Place `json:"place,omitempty"`
	// Chain is the node's own, without props or state.
	Chain []Frame `json:"chain,omitempty"`
}

// TextHolder is the tag, inside a selected element, whose child is one of its texts.
type TextHolder struct {
	// Text is an index into the element's Texts.
	Text  int    `json:"text"`
	Tag   string `json:"tag"`
	Place *Place `json:"place,omitempty"`
	Key   string `json:"key,omitempty"`
	// Chain is the tag's own, without props or state.
	Chain []Frame `json:"chain,omitempty"`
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

// RuleRole says how a rule that may not match the element still reaches it.
type RuleRole string

// The roles of a rule. One that styles the element itself has none.
const (
	// RuleRoleInherited is a rule of an ancestor, from which the element inherits its font or colour.
	RuleRoleInherited RuleRole = "inherited"
	// RuleRoleVariable is a rule that defines a var() which the element's styles use.
	RuleRoleVariable RuleRole = "variable"
)

// StyleRule is a CSS rule that bears on the element.
type StyleRule struct {
	// Selector is empty for a style attribute.
	Selector string `json:"selector"`
	// Sheet is the page's hint at the rule's file: an absolute path, a path
	// from the app's folder, or a URL path.
	Sheet string `json:"sheet,omitempty"`
	// Condition is the enclosing @media or @container text.
	Condition string `json:"condition,omitempty"`
	// Properties are the declarations that take effect, such as "color: red",
	// and Overridden those that lose to another rule.
	Properties []string `json:"properties,omitempty"`
	Overridden []string `json:"overridden,omitempty"`
	// Inactive says that the rule waits for a state, such as :hover, that the element is not in.
	Inactive bool     `json:"inactive,omitempty"`
	Role     RuleRole `json:"role,omitempty"`
	// Ancestor is where the tag that the rule matches is written, if that is not the element.
	Ancestor *Place `json:"ancestor,omitempty"`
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
	// Listed has the result of Spots for each element, filled in when the pick is
	// encoded. The panel names a spot by its index there.
	Listed [][]Spot `json:"listed"`
}

// Summary is what the message says of one element, for the panel to show.
type Summary struct {
	// Name is the component or tag that the user would say they picked.
	Name     string    `json:"name"`
	Spots    []Spot    `json:"spots,omitempty"`
	Instance *Instance `json:"instance,omitempty"`
	// Part holds where the element's part is written and, if it is a component, defined.
	Part []Spot `json:"part,omitempty"`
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
	// Size is in bytes.
	Size int `json:"size,omitempty"`
	// Caveats say how a picture of the page differs from the screen.
	Caveats []Caveat `json:"caveats,omitempty"`
	// AsOf is the time until which a picture of the page has every edit.
	AsOf time.Time `json:"asOf,omitzero"`
}

// Caveat is one way in which a picture of the page differs from the screen.
type Caveat string

// The caveats of a picture.
const (
	// CaveatAlone says that the element is drawn without its surroundings.
	CaveatAlone Caveat = "alone"
	// CaveatCropped says that part of the selection lies outside the picture.
	CaveatCropped Caveat = "cropped"
	// CaveatLeftOut says that striped areas stand for what could not be drawn, such as WebGL.
	CaveatLeftOut Caveat = "left-out"
	// CaveatMasked says that "•••" stands for a field's value or a secret.
	CaveatMasked Caveat = "masked"
	// CaveatFont says that some text is drawn in another font than the page's.
	CaveatFont Caveat = "font"
	// CaveatPlain says that the browser could not draw some effect, such as a blur behind a box.
	CaveatPlain Caveat = "plain"
)

// Caveats lists every caveat, in the order in which a report gives them.
var Caveats = []Caveat{CaveatAlone, CaveatCropped, CaveatLeftOut, CaveatMasked, CaveatFont, CaveatPlain}

// Sentence words a caveat for an agent.
func (c Caveat) Sentence() text.Phrase {
	return map[Caveat]text.Phrase{
		CaveatAlone:   text.T("report.caveatAlone"),
		CaveatCropped: text.T("report.caveatCropped"),
		CaveatLeftOut: text.T("report.caveatLeftOut"),
		CaveatMasked:  text.T("report.caveatMasked"),
		CaveatFont:    text.T("report.caveatFont"),
		CaveatPlain:   text.T("report.caveatPlain"),
	}[c]
}

// Checked returns the picture with only known caveats, each once. One that the user attached has none.
func (p Picture) Checked() Picture {
	given := p.Caveats
	p.Caveats = nil
	for _, caveat := range Caveats {
		if p.Kind != PictureKindReference && slices.Contains(given, caveat) {
			p.Caveats = append(p.Caveats, caveat)
		}
	}
	return p
}

// Hash names a picture or a version of a source file: its SHA-256, in hex.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
