// Package wire declares the daemon's calls. js/wire.gen.ts is generated from it.
//
// A call is a POST of JSON to /api/<name> (the panel) or /control/<name> (the
// CLI and plugins), with the caller's secret as a bearer token. A refusal has a
// status of 400 or more and a Refusal as its body.
package wire

import (
	"aponta/internal/request"
	"aponta/internal/text"
)

// Refusal is the body of every failed call.
type Refusal struct {
	Error text.Phrase `json:"error"`
}

// Preview is what the agent would get.
type Preview struct {
	Message string `json:"message"`
	Report  string `json:"report"`
}

// Copied is a request that was claimed for the clipboard.
type Copied struct {
	Request request.Request `json:"request"`
	Message string          `json:"message"`
}

// Ref names a request; no id means the latest that fits.
type Ref struct {
	ID string `json:"id"`
}

// Amend is the body of "amend", which changes a waiting request's text, its
// target or both, and returns the request.
type Amend struct {
	ID   string `json:"id"`
	Text string `json:"text,omitempty"`
	To   string `json:"to,omitempty"`
}

// Choose is the body of "choose", which remembers an origin's conversation.
type Choose struct {
	Origin string `json:"origin"`
	To     string `json:"to"`
}

// Reverse is the body of "undo" and "redo", which return Reversed.
type Reverse struct {
	ID string `json:"id"`
	// All makes an undo take every change whole, whoever made it.
	All bool `json:"all,omitempty"`
	// Only names the files to take, from the project root or by absolute paths.
	Only []string `json:"only,omitempty"`
	// Confirmed goes ahead although git's HEAD has moved.
	Confirmed bool `json:"confirmed,omitempty"`
}

// Reversed is the result of an undo or a redo.
type Reversed struct {
	Request  request.Request  `json:"request"`
	Reversal request.Reversal `json:"reversal"`
	// Root is the folder from which the files are named.
	Root string `json:"root"`
}

// FileRef names one of the files that a request changed.
type FileRef struct {
	ID   string `json:"id"`
	Path string `json:"path"`
}

// Agents is the result of "agents".
type Agents struct {
	Conversations []request.Conversation `json:"conversations"`
	// Notes say what was found but not understood.
	Notes []text.Phrase `json:"notes,omitempty"`
}

// Attached is a line that `aponta attach` prints for a bundler plugin: one when
// the daemon is reached, and another each time it comes back.
type Attached struct {
	// Panel is the panel's URL; empty when Error is set.
	Panel string `json:"panel,omitempty"`
	// Found names the open conversations, for the plugin's start-up line.
	Found text.Phrase `json:"found,omitzero"`
	Error text.Phrase `json:"error,omitzero"`
	// Notice is what the daemon found at its start that the user should know.
	Notice text.Phrase `json:"notice,omitzero"`
}

// Origins is a line that a plugin writes to `aponta attach`: the pages that may
// embed the panel. Each line replaces the last.
type Origins struct {
	Origins []string `json:"origins"`
	// Dir is the app's folder; `aponta attach` adds it.
	Dir string `json:"dir,omitempty"`
}

// Await is the body of "await", which returns the request as soon as its
// revision is no longer Seen.
type Await struct {
	ID   string `json:"id"`
	Seen int64  `json:"seen"`
}

// DaemonStatus is the result of "status".
type DaemonStatus struct {
	Version string `json:"version"`
	Root    string `json:"root"`
	// DevServers counts the attached dev servers, and Origins lists their pages.
	DevServers int      `json:"devServers"`
	Origins    []string `json:"origins"`
	// Panels counts the panels connected, open or not.
	Panels int `json:"panels"`
	// Goroutines shows a leak when it grows with use.
	Goroutines int `json:"goroutines"`
}
