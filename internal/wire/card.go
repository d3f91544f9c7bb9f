package wire

import (
	"time"

	"aponta/internal/request"
)

// Card is a request with all that the panel needs to draw it. Said is left
// empty, since Answer holds the same words.
type Card struct {
	request.Request
	Stage   Stage   `json:"stage"`
	Outcome Outcome `json:"outcome"`
	// Actions are what the user can do with the request now.
	Actions []Action `json:"actions"`
	// Answer is the agent's last words, once the request has ended.
	Answer []Node `json:"answer,omitempty"`
	// Question says that the agent asked something that has had no reply. The
	// card stays in view until it has one, or the user closes it.
	Question bool `json:"question,omitempty"`
	// Standing says that the agent changed files, and none of that is undone.
	Standing bool `json:"standing,omitempty"`
	// Errors are those of the tab's present errors that the request brought, or failed to remove.
	Errors []request.PageError `json:"errors,omitempty"`
	// Breakage is set while the request's work leaves the tab's page broken, and changes with the cause and with each
	// later request. A closed card returns when it changes.
	Breakage string `json:"breakage,omitempty"`
	// NeedsTarget says that a waiting request has no conversation that can take it.
	NeedsTarget bool `json:"needsTarget,omitempty"`
	// Ambiguous says that the agent's name alone does not tell which terminal is meant.
	Ambiguous bool `json:"ambiguous,omitempty"`
	// ToPutBack has the ids of the notes that ActionPutBack gives back.
	ToPutBack []string `json:"toPutBack,omitempty"`
	// Revisiting says that the pages of a review's notes are still being looked for.
	Revisiting bool `json:"revisiting,omitempty"`
	// TimerFrom is when the request was sent. It is set only while the agent is known to be at work.
	TimerFrom time.Time `json:"timerFrom,omitzero"`
}

// Stage is a card's state at its coarsest. A hidden card returns when it changes.
type Stage string

// The stages.
const (
	StageWorking  Stage = "working"
	StageNeedsYou Stage = "needs-you"
	StageEnded    Stage = "ended"
)

// Outcome is what a card's headline says.
type Outcome string

// The outcomes.
const (
	OutcomeWaiting   Outcome = "waiting"
	OutcomeHeld      Outcome = "held"
	OutcomeSending   Outcome = "sending"
	OutcomeDelivered Outcome = "delivered"
	OutcomeWorking   Outcome = "working"
	// OutcomeWithAgent is a turn that may be running, or waiting at a prompt that we cannot see.
	OutcomeWithAgent   Outcome = "with-agent"
	OutcomeNeedsYou    Outcome = "needs-you"
	OutcomeUnconfirmed Outcome = "unconfirmed"

	OutcomeDone Outcome = "done"
	// OutcomeDoneWithError is OutcomeDone while the page has an error that the request brought.
	OutcomeDoneWithError Outcome = "done-with-error"
	// OutcomeFlawed is a change, by an agent or a direct edit, whose check found something new and wrong.
	OutcomeFlawed Outcome = "flawed"
	// OutcomeAsked is a question in place of a change, and OutcomeDoneAndAsked one after a change.
	OutcomeAsked        Outcome = "asked"
	OutcomeDoneAndAsked Outcome = "done-and-asked"
	// OutcomeNothingChanged is an answer with no file changed. With OutcomeAnswered
	// the agent only read, and someone else changed files or may have.
	OutcomeNothingChanged Outcome = "nothing-changed"
	OutcomeAnswered       Outcome = "answered"
	OutcomeWroteOutside   Outcome = "wrote-outside"
	OutcomeUndone         Outcome = "undone"
	OutcomePartlyUndone   Outcome = "partly-undone"
	OutcomeFailed         Outcome = "failed"
	OutcomeCancelled      Outcome = "cancelled"
	OutcomeCopied         Outcome = "copied"
	OutcomeDismissed      Outcome = "dismissed"

	// A direct edit is being checked, was seen in the page, could not be looked for, or was not shown and is gone again.
	OutcomeChecking  Outcome = "checking"
	OutcomeWritten   Outcome = "written"
	OutcomeUnchecked Outcome = "unchecked"
	OutcomeTakenBack Outcome = "taken-back"
)

// Action is something that a card lets the user do.
type Action string

// The actions.
const (
	ActionGoAhead   Action = "go-ahead"
	ActionEdit      Action = "edit"
	ActionMove      Action = "move"
	ActionCopy      Action = "copy"
	ActionRemove    Action = "remove"
	ActionCancel    Action = "cancel"
	ActionDismiss   Action = "dismiss"
	ActionSendAgain Action = "send-again"
	ActionCopyAgain Action = "copy-again"
	ActionReply     Action = "reply"
	ActionUndo      Action = "undo"
	// ActionChooseUndo is an undo that first shows the list of files, as some are mixed or in doubt.
	ActionChooseUndo Action = "choose-undo"
	ActionRedo       Action = "redo"
	// ActionAskAgent sends an agent the change that a direct edit failed to make.
	ActionAskAgent Action = "ask-agent"
	// ActionPutBack makes new notes of a review's.
	ActionPutBack Action = "put-back"
)

// Again is the body of "sendAgain" and "copyAgain", which make a new request of an earlier one.
type Again struct {
	ID string `json:"id"`
	// Origin is the page that gets the new card.
	Origin string `json:"origin"`
	// Key is random for each attempt; a repeated key returns the first request.
	Key string `json:"key"`
}

// Node is a piece of an agent's Markdown. It has no address and no markup, so
// drawing it can neither load nor run anything.
type Node struct {
	Kind NodeKind `json:"kind"`
	// Text is the content of text, code and a code block. Other kinds have Children.
	Text     string `json:"text,omitempty"`
	Children []Node `json:"children,omitempty"`
	// Start is the first number of a numbered list.
	Start int `json:"start,omitempty"`
}

// NodeKind says how a Node is drawn.
type NodeKind string

// The kinds of node.
const (
	NodeKindText       NodeKind = "text"
	NodeKindCode       NodeKind = "code"
	NodeKindStrong     NodeKind = "strong"
	NodeKindEmphasis   NodeKind = "emphasis"
	NodeKindStruck     NodeKind = "struck"
	NodeKindParagraph  NodeKind = "paragraph"
	NodeKindHeading    NodeKind = "heading"
	NodeKindCodeBlock  NodeKind = "code-block"
	NodeKindQuote      NodeKind = "quote"
	NodeKindBullets    NodeKind = "bullets"
	NodeKindNumbers    NodeKind = "numbers"
	NodeKindItem       NodeKind = "item"
	NodeKindRule       NodeKind = "rule"
	NodeKindTable      NodeKind = "table"
	NodeKindRow        NodeKind = "row"
	NodeKindHeaderCell NodeKind = "header-cell"
	NodeKindCell       NodeKind = "cell"
)
