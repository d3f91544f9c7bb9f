package claude

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"aponta/internal/agent"
	"aponta/internal/agent/jsonl"
)

var notAlphanumeric = regexp.MustCompile(`[^A-Za-z0-9]`)

// findTranscript returns the session's transcript or, before its first message,
// the path where it is expected.
func findTranscript(home string, e entry) string {
	projects := filepath.Join(home, "projects")
	expected := filepath.Join(projects, notAlphanumeric.ReplaceAllString(e.Cwd, "-"), e.SessionID+".jsonl")
	if exists(expected) {
		return expected
	}
	// A long folder name is hashed, and a resumed session stays where it began.
	folders, _ := os.ReadDir(projects)
	for _, folder := range folders {
		if path := filepath.Join(projects, folder.Name(), e.SessionID+".jsonl"); exists(path) {
			return path
		}
	}
	return expected
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// peerPreamble is what Claude Code puts before a message from outside. A courier's
// also has the second line.
var peerPreamble = regexp.MustCompile(`^Another Claude session sent a message:\n(?:<cross-session-message .*\n)?`)

// updatePrompt takes the prompt from a line that starts a turn.
func updatePrompt(prompt *string, line []byte) {
	// Most lines are long and start none, so they are not decoded.
	if !bytes.Contains(line, []byte(`"origin"`)) {
		return
	}
	r, _ := parseRecord(line)
	if r.Type == "user" && !r.Subagent && (r.Origin.Kind == "human" || r.Origin.Kind == "peer") {
		*prompt = agent.PromptLine(peerPreamble.ReplaceAllString(r.Message.Content.text(), ""))
	}
}

// updateLastWork keeps the time of the latest record of a running turn, or zero once
// the turn has ended. It stands in for the status where the registry has none.
func updateLastWork(last *time.Time, line []byte) {
	r, _ := parseRecord(line)
	switch {
	case r.Subagent:
	case r.handsOver():
		*last = r.Timestamp
	case r.Subtype == "turn_duration" || r.APIError || r.interrupts() || r.Message.StopReason == "end_turn":
		*last = time.Time{}
	case r.Type == "assistant" || r.Origin.Kind != "":
		*last = r.Timestamp
	}
}

// transcript reads the records that are added to one file.
type transcript struct {
	jsonl.Tail
	// latest is the time of the last record given out.
	latest time.Time
	// skipping holds while records up to latest are being passed over.
	skipping bool
}

// transcriptAfter reads a file from its start, passing over records up to a time.
func transcriptAfter(path string, moment time.Time) *transcript {
	return &transcript{Tail: jsonl.Tail{Path: path}, latest: moment, skipping: true}
}

func (t *transcript) read() []record {
	var records []record
	err := t.Read(func(line []byte) bool {
		r, known := parseRecord(line)
		if known && t.admit(&r) {
			records = append(records, r)
		}
		return true
	})
	if errors.Is(err, jsonl.ErrShrunk) {
		*t = *transcriptAfter(t.Path, t.latest)
		return t.read()
	}
	return records
}

// admit keeps a file's times from running backwards, so that sorting the
// records of several files leaves each one's order alone.
func (t *transcript) admit(r *record) bool {
	// Such a record is written ahead of older ones, so it says nothing of how far the file has come.
	if r.Type == "call-started" {
		r.order = t.latest
		return !t.skipping || r.Timestamp.After(t.latest)
	}
	if r.Timestamp.After(t.latest) {
		t.latest = r.Timestamp
		t.skipping = false
	}
	r.order = t.latest
	return !t.skipping
}
