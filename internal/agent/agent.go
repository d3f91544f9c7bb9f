// Package agent is the one interface to coding agents: discover, deliver, follow.
package agent

import (
	"context"
	"errors"
	"time"

	"github.com/coder/websocket"

	"aponta/internal/request"
	"aponta/internal/text"
)

// Adapter reaches one kind of agent. Its methods may run concurrently.
type Adapter interface {
	// Name is the Agent field of the adapter's conversations.
	Name() string
	// Discover lists the open, interactive conversations for which
	// scope.Covers holds, and says what it found but could not understand.
	// An agent that is not installed gives neither.
	Discover(ctx context.Context, scope Scope) ([]request.Conversation, []text.Phrase)
	// Prepare returns what Deliver and Follow need, and changes nothing in the
	// agent. The ticket is on disk before Deliver runs. After an error the request
	// keeps waiting, with the error as its reason.
	Prepare(ctx context.Context, to request.Conversation, message Message) (Ticket, error)
	// Deliver sends the message, once. An error means that the agent does not
	// have it, unless the error wraps ErrMaybeSent.
	Deliver(ctx context.Context, ticket Ticket, message Message) error
	// Follow reports the message's progress from the start of its turn, and
	// returns after an Ended event, when nothing more can be learnt, or when
	// ctx ends. A new daemon calls it with only the stored ticket, and cannot
	// know whether Deliver ran.
	Follow(ctx context.Context, ticket Ticket, emit func(Event))
}

// Canceller is an adapter that can stop a turn. Follow reports the ending.
type Canceller interface {
	Cancel(ctx context.Context, ticket Ticket) error
}

// Linker is an adapter whose agent dials the daemon, at /control/link/<name>
// with the control secret. Link returns when the connection or ctx ends, and
// calls changed whenever Discover's answer would differ.
type Linker interface {
	Link(ctx context.Context, conn *websocket.Conn, changed func())
}

// ErrMaybeSent marks a failed delivery that the agent may have received.
var ErrMaybeSent = errors.New("the message may have been sent")

// NotYet is an error of Prepare's: the agent would drop a message now, and takes
// one again at Until. The request waits, with Why as its reason.
type NotYet struct {
	Until time.Time
	Why   text.Phrase
}

func (n NotYet) Error() string { return n.Why.Error() }

// Scope says where to look for conversations.
type Scope struct {
	// Covers reports whether a folder is the project root, inside it or above it.
	Covers func(dir string) bool
	// Homes has the values that clients gave for each Descriptor's HomeVariables,
	// by name. Adapters also look in their default folder.
	Homes map[string][]string
}

// Message is what a conversation is sent.
type Message struct {
	// Tag is unique to the request, such as "aponta-7f3a". Text starts with it.
	Tag  string
	Text string
	// Report is the absolute path of a file that holds Text and the details.
	Report string
	// Images are the absolute paths of the pictures beside the report.
	Images []string
}

// EventKind says what an Event reports.
type EventKind int

// The kinds of event.
const (
	// Received is the receipt: the agent's own record shows the message.
	Received EventKind = iota
	// Silent says that no receipt came in the usual time; Why may give a cause.
	Silent
	// NeedsYou says that the message is held or the turn waits at a prompt; see Why.
	NeedsYou
	// Working says that the turn runs, or runs again. Step may say on what.
	Working
	// Edited carries an Edit that the agent has applied.
	Edited
	// Acted carries an Activity, once it is over or the turn is. It comes again if
	// the agent later says which files changed meanwhile.
	Acted
	// Said carries the agent's latest words.
	Said
	// Overlap says that another turn's work is mixed with ours.
	Overlap
	// Ended carries the final State (done, failed or cancelled) and Why.
	Ended
)

// Event is one piece of a request's progress.
type Event struct {
	Kind     EventKind
	Why      text.Phrase
	Step     request.Step
	Edit     request.Edit
	Activity request.Activity
	Words    string
	State    request.State
}
