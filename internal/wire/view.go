package wire

import (
	"encoding/json"

	"aponta/internal/request"
)

// Hello is the first message on the panel's socket, /api/events. The daemon
// answers with an Update, and another after every change.
type Hello struct {
	Secret string `json:"secret"`
	// Origin is the page that embeds the panel, and Tab names that page's tab.
	Origin string `json:"origin"`
	Tab    string `json:"tab"`
}

// Report is every later message from the panel. It holds what has changed.
type Report struct {
	// Watching says whether the panel shows conversations, which are looked for only while some panel does.
	Watching *bool           `json:"watching,omitempty"`
	Draft    *request.Unsent `json:"draft,omitempty"`
}

// Update turns the View that a panel has into the present one; the first starts
// from an empty View. A field that is no longer there is given as null.
type Update struct {
	// View has the changed fields of the View, other than its requests.
	View map[string]json.RawMessage `json:"view,omitempty"`
	// Requests has the changed fields of each new or changed request, by id.
	Requests map[string]map[string]json.RawMessage `json:"requests,omitempty"`
	// Order has the ids of all the requests, if those have changed.
	Order []string `json:"order,omitzero"`
	// Draft is what the tab had typed before this panel. Only the first Update has it.
	Draft *request.Unsent `json:"draft,omitempty"`
}

// Empty reports whether the update says nothing.
func (u Update) Empty() bool {
	return len(u.View) == 0 && len(u.Requests) == 0 && u.Order == nil && u.Draft == nil
}

// View is all that a panel shows.
type View struct {
	Root          string                 `json:"root"`
	Conversations []request.Conversation `json:"conversations"`
	// Target is the conversation that the draft would go to, if one is chosen.
	Target string `json:"target,omitempty"`
	// Closed is the conversation that the draft was going to, if it closed while
	// the user typed. There is then no Target until they choose one.
	Closed *request.Target `json:"closed,omitempty"`
	// Requests are the latest ones, oldest first.
	Requests []Card `json:"requests"`
	// Left are the words that closed tabs left unsent.
	Left []request.Left `json:"left,omitempty"`
	// Captures are the pictures that the tab is to draw now.
	Captures []Capture `json:"captures,omitempty"`
	// Checks are the direct edits that the tab is to look for.
	Checks []Check `json:"checks,omitempty"`
	// Measures and LookQuestions are the other things that the tab is asked now.
	Measures      []MeasureQuestion `json:"measures,omitempty"`
	LookQuestions []LookQuestion    `json:"lookQuestions,omitempty"`
	// Looks are the latest looks at the tab, oldest first.
	Looks []PastLook `json:"looks,omitempty"`
	// Notes are those of the tab's app that have not been sent, and Pins has one entry for each.
	Notes []request.Note `json:"notes,omitempty"`
	Pins  []Pin          `json:"pins,omitempty"`
	// NotesThatFit counts the notes, from the first, that are within the limits of one review.
	NotesThatFit int `json:"notesThatFit,omitempty"`
	// Revisits are the sent notes that the tab is to look for.
	Revisits []Revisit `json:"revisits,omitempty"`
	// Pick is the pick of the tab's draft.
	Pick *request.Pick `json:"pick,omitempty"`
}
