// Package claude reaches Claude Code. It finds conversations in Claude Code's
// registry, posts to their inbox socket and follows a turn in the transcript.
package claude

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"os"
	"time"

	"github.com/google/uuid"

	"aponta/internal/agent"
	"aponta/internal/agent/jsonl"
	"aponta/internal/request"
	"aponta/internal/text"
)

const (
	name          = "claude"
	ticketVersion = 1
	postTimeout   = 5 * time.Second
)

type adapter struct {
	waits waits
	pacer *pacer
	// prompts has the last prompt in each transcript.
	prompts *jsonl.Latest[string]
	// lastWork has the latest sign of a running turn, in the transcripts of conversations with no status.
	lastWork *jsonl.Latest[time.Time]
}

func newAdapter(waits waits) adapter {
	return adapter{
		waits: waits, pacer: newPacer(),
		prompts: &jsonl.Latest[string]{Update: updatePrompt}, lastWork: &jsonl.Latest[time.Time]{Update: updateLastWork},
	}
}

// Descriptor describes Claude Code.
var Descriptor = agent.Descriptor{
	Name: name, DisplayName: "Claude Code", Program: name,
	HomeVariables: []string{homeVariable},
	// Its messaging token is among these.
	ChildMarkers: []string{
		"CLAUDECODE", "CLAUDE_PID", "CLAUDE_PROJECT_DIR", "CLAUDE_CODE_ENTRYPOINT",
		"CLAUDE_CODE_MESSAGING_*", "CLAUDE_CODE_SESSION_*", "CLAUDE_CODE_CHILD_*",
	},
	New: func() agent.Adapter { return newAdapter(defaultWaits) },
}

func (adapter) Name() string { return name }

type ticket struct {
	Version int     `json:"version"`
	Address address `json:"address"`
	// Entry is the conversation as it was just before delivery.
	Entry     entry     `json:"entry"`
	Courier   bool      `json:"courier,omitempty"`
	MessageID string    `json:"messageId"`
	Tag       string    `json:"tag"`
	Prepared  time.Time `json:"prepared"`
	// Offset is the transcript's length before delivery; nothing earlier is read.
	Offset int64 `json:"offset"`
}

func (t ticket) Valid() bool { return t.Version == ticketVersion && t.Tag != "" }

var readTicket = agent.ReadTicket[ticket]

func (a adapter) Prepare(_ context.Context, to request.Conversation, message agent.Message) (agent.Ticket, error) {
	at, _ := to.Handle.(address)
	// Read afresh, because /clear gives the same conversation a new session id.
	current, err := at.read()
	if err != nil || !current.alive() || !current.interactive() || current.id() != to.ID {
		return nil, text.T("claude.closed")
	}
	if err := a.pacer.check(to.ID); err != nil {
		return nil, err
	}
	t := ticket{
		Version: ticketVersion, Address: at, Entry: current, Courier: current.needsCourier(),
		MessageID: uuid.NewString(), Tag: message.Tag, Prepared: time.Now(),
	}
	if t.Courier {
		if _, err := courierCommand(); err != nil {
			return nil, err
		}
	}
	if info, err := os.Stat(findTranscript(at.Home, current)); err == nil {
		t.Offset = info.Size()
	}
	return json.Marshal(t)
}

func (a adapter) Deliver(ctx context.Context, stored agent.Ticket, message agent.Message) error {
	t, err := readTicket(stored)
	if err != nil {
		return err
	}
	if t.Courier {
		return sendCourier(ctx, t, message)
	}
	// Each courier is another process, so only our own posts add up.
	a.pacer.count(t.Entry.id())
	return post(ctx, t, message.Text)
}

// post writes one line to the inbox, which never answers.
func post(ctx context.Context, t ticket, words string) error {
	line, err := json.Marshal(map[string]any{
		"type":   "user",
		"msg_id": t.MessageID,
		// After a /clear, the message is dropped and not run in the wrong context.
		"session_id": t.Entry.SessionID,
		// Without this, the message would join a turn that the user has just started.
		"priority": "later",
		"message":  map[string]string{"role": "user", "content": words},
	})
	if err != nil {
		return err
	}
	dialer := net.Dialer{Timeout: postTimeout}
	conn, err := dialer.DialContext(ctx, "unix", t.Entry.Socket)
	if err != nil {
		return text.T("claude.unreachable", err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(postTimeout))
	if _, err := conn.Write(append(line, '\n')); err != nil {
		return errors.Join(text.T("claude.unreachable", err), agent.ErrMaybeSent)
	}
	return nil
}
