package wire

import (
	"aponta/internal/request"
	"aponta/internal/text"
)

// StyleAsk is what the user wants of a pick's element in the Style tab.
type StyleAsk struct {
	DirectWrite
	// Typed is the field: "property: value", or class names.
	Typed string `json:"typed"`
	// Removed are the element's classes that are to go.
	Removed []string `json:"removed,omitempty"`
	// Scope is empty for the default.
	Scope StyleScope `json:"scope,omitempty"`
	// Measured is the page's answer to the StyleOffer for Typed.
	Measured StyleMeasured `json:"measured,omitzero"`
}

// StyleScope says how far a change reaches.
type StyleScope string

// The scopes of a style change.
const (
	// StyleScopeUse changes this tag, or this use of a component.
	StyleScopeUse StyleScope = "use"
	// StyleScopeShared changes the component, or a rule that other tags have too.
	StyleScopeShared StyleScope = "shared"
)

// StyleOption is one way that the project has of saying a value: a class, a variable or a length that it uses.
type StyleOption struct {
	Name string `json:"name"`
	// CSS holds its declarations.
	CSS string `json:"css"`
	// Properties are those that it is for. A size of type also sets a line height, but is not for that.
	Properties []string `json:"properties"`
}

// StyleScalesAsk names the properties that the tab has controls for.
type StyleScalesAsk struct {
	PickID     string   `json:"pickId"`
	Properties []string `json:"properties"`
}

// StyleScales holds the project's steps for each property, its own tokens first.
type StyleScales struct {
	Scales map[string][]StyleOption `json:"scales"`
	// Classes says that the steps are Tailwind's classes, and not values.
	Classes bool `json:"classes,omitempty"`
}

// StyleOffer is what the page is to preview and measure for the typed words.
type StyleOffer struct {
	// Wanted is named by the typed value. For classes it has no name.
	Wanted      StyleOption   `json:"wanted"`
	Options     []StyleOption `json:"options,omitempty"`
	Completions []string      `json:"completions,omitempty"`
	// Invalid says why the words are no style.
	Invalid text.Phrase `json:"invalid,omitzero"`
}

// StyleMeasured is what the page says of the element. It is untrusted, and only chooses among what the daemon read or offered.
type StyleMeasured struct {
	Classes []string `json:"classes,omitempty"`
	// Values are the computed values that are wanted, by physical longhand. Changed lists those that the element lacks.
	Values  map[string]string `json:"values,omitempty"`
	Changed []string          `json:"changed,omitempty"`
	// Fits has the longhands of each option that gives the wanted values.
	Fits map[string][]string `json:"fits,omitempty"`
	// Rules are those that match the element at rest, strongest first.
	Rules []StyleMatch `json:"rules,omitempty"`
	// Reused says that the page has other uses of the element's component.
	Reused bool `json:"reused,omitempty"`
}

// StyleMatch is a rule that matches the element. That of the style attribute has no selector.
type StyleMatch struct {
	request.StyleRule
	// Class is the element's class that the selector names, if any.
	Class string `json:"class,omitempty"`
	// Wins are its declarations that decide one of the wanted longhands.
	Wins []StyleWin `json:"wins,omitempty"`
	// Heavy says that it would beat a new utility class.
	Heavy bool `json:"heavy,omitempty"`
	// Strangers counts the elements of other tags that it matches, and Elsewhere those of other tags or other uses.
	Strangers int `json:"strangers,omitempty"`
	Elsewhere int `json:"elsewhere,omitempty"`
}

// StyleWin is a declaration that wins.
type StyleWin struct {
	Name      string   `json:"name"`
	Value     string   `json:"value"`
	Longhands []string `json:"longhands"`
	Important bool     `json:"important,omitempty"`
}

// StylePlan is what Enter would write, or why it would not.
type StylePlan struct {
	Place request.Place `json:"place,omitzero"`
	// Before and After are the classes or declarations that go and come.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	// Scope is set where the user has a choice of scope.
	Scope StyleScope `json:"scope,omitempty"`
	// Reach is for the page to count.
	Reach StyleReach `json:"reach,omitzero"`
	// Alike holds words for the field that give the same value by another of the project's tokens.
	Alike   []string    `json:"alike,omitempty"`
	Refusal text.Phrase `json:"refusal,omitzero"`
}

// StyleReach describes the elements that a change reaches: those that have all that is set here.
type StyleReach struct {
	// Rule is a position in StyleMeasured.Rules.
	Rule *int `json:"rule,omitempty"`
	// Place is that of their tag, or of a call site in their chain.
	Place   *request.Place `json:"place,omitempty"`
	Classes []string       `json:"classes,omitempty"`
}
