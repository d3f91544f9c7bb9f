package request

// Draft is a request being typed, as the call "draft" saves it. There is one
// for each origin.
type Draft struct {
	Origin   string    `json:"origin"`
	Text     string    `json:"text"`
	PickID   string    `json:"pickId,omitempty"`
	All      *bool     `json:"all,omitempty"`
	Pictures []Picture `json:"pictures,omitempty"`
	ReplyTo  string    `json:"replyTo,omitempty"`
}
