package wire

import "aponta/internal/request"

// TextCalls are the calls of the Text tab.
type TextCalls struct {
	// ReadText changes nothing.
	ReadText Call[ReadText, TextSource] `json:"readText"`
	Retype   Call[Retype, Written]      `json:"retype"`
}

// ShownText is what the picker says of one of a picked element's texts. Any script in the page can forge one.
type ShownText struct {
	// Holders begins with the tag whose text it is, and goes on with others that may show the
	// same literal. Each has its words as its one text.
	Holders []request.Element `json:"holders"`
	// Placeholder says that the words are those of that attribute.
	Placeholder bool `json:"placeholder,omitempty"`
	// Index is its position among the element's texts, and Was a hash by which the picker knows its words again.
	Index int `json:"index"`
	Was   int `json:"was"`
}

// ReadText is the body of "readText".
type ReadText struct {
	PickID string    `json:"pickId"`
	Shown  ShownText `json:"shown"`
}

// TextSource is a text as the source has it. With Declined, the rest may be missing.
type TextSource struct {
	// Version goes back with the typed words, so that they are written where the user was told.
	Version string         `json:"version"`
	Place   *request.Place `json:"place,omitempty"`
	// Words have the name of each hole in its place.
	Words string `json:"words"`
	Holes []Hole `json:"holes,omitempty"`
	// Before and After are what the page's text has round the words.
	Before string `json:"before"`
	After  string `json:"after"`
	// Sharing has the positions of the other holders that show the same literal.
	Sharing []int `json:"sharing,omitempty"`
	// Key is that of a catalogue's entry, and KeyUses counts the places in the code that were found to name it.
	Key      string    `json:"key,omitempty"`
	KeyUses  int       `json:"keyUses,omitempty"`
	Declined *Declined `json:"declined,omitempty"`
}

// Hole is where the app puts a value into a text, with the value that it has now.
type Hole struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Retype is the body of "retype".
type Retype struct {
	DirectWrite
	Shown   ShownText `json:"shown"`
	Version string    `json:"version"`
	Text    string    `json:"text"`
}
