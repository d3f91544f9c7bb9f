// Package request defines a request, what was selected for it, and the states
// it moves through. It does no I/O.
package request

import (
	"strings"
	"time"
	"unicode/utf8"

	"aponta/internal/text"
)

// MaxTextBytes caps what the user types; agents print a message in full.
const MaxTextBytes = 32768

// MaxElements caps a selection.
const MaxElements = 20

// CheckText says why words cannot be a request, if they cannot.
func CheckText(words string) error {
	switch {
	case strings.TrimSpace(words) == "":
		return text.T("dispatch.emptyText")
	case len(words) > MaxTextBytes:
		return text.T("dispatch.longText", MaxTextBytes>>10)
	case !utf8.ValidString(words) || strings.ContainsRune(words, 0):
		return text.T("dispatch.notText")
	}
	return nil
}

// Request is one thing that the user asked for, and what came of it.
type Request struct {
	ID      string    `json:"id"`
	State   State     `json:"state"`
	Text    string    `json:"text"`
	Lang    text.Lang `json:"lang"`
	Created time.Time `json:"created"`
	// Updated is the time of the latest change, and StateSince that of the latest change of state.
	Updated    time.Time `json:"updated"`
	StateSince time.Time `json:"stateSince"`
	// Sent is when the request was claimed for an agent.
	Sent time.Time `json:"sent,omitzero"`
	// Revision grows with every change. All of a project's requests draw on one count.
	Revision int64 `json:"revision"`
	// Origin is the page that the request came from; empty for the CLI.
	Origin    string    `json:"origin,omitempty"`
	PickID    string    `json:"pickId,omitempty"`
	Summaries []Summary `json:"summaries,omitempty"`
	// All is the user's choice for a repeated element: every instance, or only
	// the picked one. It is nil if they made none.
	All      *bool     `json:"all,omitempty"`
	Pictures []Picture `json:"pictures,omitempty"`
	// Notes are set on a review, whose Text lists their words.
	Notes []Note `json:"notes,omitempty"`
	// PageErrors are the errors that a request for a fix is about.
	PageErrors []string `json:"pageErrors,omitempty"`
	ReplyTo    string   `json:"replyTo,omitempty"`
	Target     *Target  `json:"target,omitempty"`
	// Paused is set while a waiting request needs the user's go-ahead.
	Paused bool `json:"paused,omitempty"`
	// Why explains the state: what it waits for, or how it ended.
	Why text.Phrase `json:"why,omitzero"`
	// Steps are the agent's latest actions, oldest first.
	Steps []Step `json:"steps,omitempty"`
	// Said holds the agent's last words, and Asked says that they close with a question.
	Said    string   `json:"said,omitempty"`
	Asked   bool     `json:"asked,omitempty"`
	Changes *Changes `json:"changes,omitempty"`
	// Flaws are what the change left wrong in the page, and Looks counts the times that the agent looked at it.
	Flaws []Flaw `json:"flaws,omitempty"`
	Looks int    `json:"looks,omitempty"`
	// WroteOutside names files outside the project that the agent reported editing.
	WroteOutside []string `json:"wroteOutside,omitempty"`
	// Seen says that the user has closed the ended request's card.
	Seen bool `json:"seen,omitempty"`
	// Direct is set on a request that no agent got, because we wrote the change ourselves.
	Direct *DirectEdit `json:"direct,omitempty"`
	// NoUndo says why the request cannot be undone.
	NoUndo text.Phrase `json:"noUndo,omitzero"`
}

// GoesTo reports whether the request's conversation has this id.
func (r Request) GoesTo(conversation string) bool {
	return r.Target != nil && r.Target.ID == conversation
}

// Target names the conversation that a request goes to.
type Target struct {
	ID    string `json:"id"`
	Agent string `json:"agent"`
	Name  string `json:"name"`
	// CanCancel says whether a running turn can be stopped from outside.
	CanCancel bool `json:"canCancel,omitempty"`
	// PartlySeen, LastPrompt and Started are as in Conversation.
	PartlySeen bool      `json:"partlySeen,omitempty"`
	LastPrompt string    `json:"lastPrompt,omitempty"`
	Started    time.Time `json:"started,omitzero"`
}

// StepKind is one of the things an agent does, the same for every agent.
type StepKind string

// The kinds of step.
const (
	StepKindThinking StepKind = "thinking"
	StepKindReading  StepKind = "reading"
	StepKindEditing  StepKind = "editing"
	StepKindRunning  StepKind = "running"
	StepKindOther    StepKind = "other"
)

// Step is one action of the agent.
type Step struct {
	Kind StepKind `json:"kind"`
	// Detail is a file, a command or a tool's name. Adapters give files as
	// absolute paths; the dispatcher shortens those inside the project.
	Detail string `json:"detail,omitempty"`
}
