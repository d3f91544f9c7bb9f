package request

// Draft is what the user gives for one request.
type Draft struct {
	Origin string `json:"origin"`
	// Tab names the browser's tab in which it was typed.
	Tab      string    `json:"tab,omitempty"`
	Text     string    `json:"text"`
	PickID   string    `json:"pickId,omitempty"`
	All      *bool     `json:"all,omitempty"`
	Pictures []Picture `json:"pictures,omitempty"`
	ReplyTo  string    `json:"replyTo,omitempty"`
}

// Unsent is all that the user has typed in one tab and not sent. The tab's panel
// owns it, and the daemon keeps a copy for after a reload.
type Unsent struct {
	// Draft is what the request box holds. It has a pick only while the box is open.
	Draft
	// Key is the key that the draft will be submitted with. Once a request has it, the draft counts as sent.
	Key string `json:"key,omitempty"`
	// Outlined says that the pick is of the elements that the page outlines, and not of the ones before.
	Outlined bool `json:"outlined,omitempty"`
	// About tells the elements that the text was typed for from others.
	About string `json:"about,omitempty"`
	// Missed are the keys that the page caught during a reload.
	Missed *Missed `json:"missed,omitempty"`
	// TypingOn is the id of the request on whose card the user last typed, unless they have opened the box since.
	TypingOn string `json:"typingOn,omitempty"`
	// Editing names the box's open tab, unless that is Ask.
	Editing EditKind `json:"editing,omitempty"`
	// Edits holds what is typed in those tabs, by kind.
	Edits map[string]TypedEdit `json:"edits,omitempty"`
	// Fields holds what is typed on cards and in the list of notes, by the id of the request or the note.
	Fields map[string]Field `json:"fields,omitempty"`
	// NoteList says how the tab shows the app's notes.
	NoteList NoteList `json:"noteList,omitempty"`
	// LetsAgentLook is the switch that lets an agent look at the tab while no request from it is running.
	LetsAgentLook bool `json:"letsAgentLook,omitempty"`
}

// NoteList is a way of showing the notes. With none, they are folded into one line.
type NoteList string

// The other ways.
const (
	NoteListOpen   NoteList = "open"
	NoteListHidden NoteList = "hidden"
)

// Field is what is typed outside the box: a correction of a note or of a waiting
// request, a reply to a request that has left, or a new note about the whole page.
type Field struct {
	Text string `json:"text"`
	// Pictures are a note's references.
	Pictures []Picture `json:"pictures,omitempty"`
	// Key is to a reply what Unsent.Key is to a draft.
	Key string `json:"key,omitempty"`
	// Untouched marks a correction that still has the request's own words.
	Untouched bool `json:"untouched,omitempty"`
}

// Missed are words that belong in a field, and that only the user can add to it.
type Missed struct {
	// Request is the id of the card's request, and empty for the box.
	Request string `json:"request,omitempty"`
	// At is where in the field's text they belong.
	At   int    `json:"at"`
	Text string `json:"text"`
}

// Left is what a tab that has gone left unsent, in its request box or on one card.
type Left struct {
	Tab string `json:"tab"`
	// Request is the id of the card's request, and empty for the box.
	Request  string    `json:"request,omitempty"`
	Text     string    `json:"text"`
	Pictures []Picture `json:"pictures,omitempty"`
}
