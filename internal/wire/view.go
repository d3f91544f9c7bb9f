package wire

import "aponta/internal/request"

// Hello is the first message on the panel's socket, /api/events. The daemon
// answers with a View, and another after every change.
type Hello struct {
	Secret string `json:"secret"`
	// Origin is the page that embeds the panel.
	Origin string `json:"origin"`
}

// Watch is every later message on that socket. Conversations are looked for
// only while some panel is open.
type Watch struct {
	Open bool `json:"open"`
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
	Requests []Card        `json:"requests"`
	Draft    request.Draft `json:"draft"`
	// Pick is the draft's pick.
	Pick *request.Pick `json:"pick,omitempty"`
}
