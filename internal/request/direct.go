package request

// DirectEdit is what a request holds that we wrote ourselves, with no agent. The request's text says the
// same in words that an agent could act on.
type DirectEdit struct {
	Kind EditKind `json:"kind"`
	// Place is the line that was rewritten.
	Place Place `json:"place"`
	// From and To are the text or the style before and after, as the card shows them. Either may be empty.
	From  string     `json:"from"`
	To    string     `json:"to"`
	Check CheckState `json:"check"`
}

// EditKind says what a direct edit changes. It also names the tab in which one is typed.
type EditKind string

// The kinds of direct edit.
const (
	EditKindText  EditKind = "text"
	EditKindStyle EditKind = "style"
)

// CheckState says whether the page was seen to show a direct edit.
type CheckState string

// The states of a check.
const (
	CheckStatePending CheckState = "pending"
	CheckStateShown   CheckState = "shown"
	// CheckStateUnchecked leaves the write in place: the page showed neither the change nor its absence.
	CheckStateUnchecked CheckState = "unchecked"
	CheckStateTakenBack CheckState = "taken-back"
)

// Expected is what the picked element must show after a direct edit. It has the field of its kind.
type Expected struct {
	Kind  EditKind       `json:"kind"`
	Text  *ExpectedText  `json:"text,omitempty"`
	Style *ExpectedStyle `json:"style,omitempty"`
}

// ExpectedText describes a text node.
type ExpectedText struct {
	// Pieces are its words in order. Between two pieces stands a value that the app fills in.
	Pieces []string `json:"pieces"`
	// Index and Was are those of the ShownText that was retyped.
	Index int `json:"index"`
	Was   int `json:"was"`
}

// ExpectedStyle describes an element's look.
type ExpectedStyle struct {
	// Values are CSS values by property.
	Values map[string]string `json:"values,omitempty"`
	// Has and Lacks are class names.
	Has   []string `json:"has,omitempty"`
	Lacks []string `json:"lacks,omitempty"`
}

// TypedEdit is what is typed in the Text or the Style tab, and not yet written.
type TypedEdit struct {
	Text string `json:"text"`
	// About tells what it was typed for from anything else.
	About string `json:"about"`
	// Key is to an edit what Unsent.Key is to a draft.
	Key string `json:"key,omitempty"`
}
