// Package linked reaches the agents that load a plugin of ours, which dials the
// daemon: opencode, Kilo, pi and Copilot CLI. Every plugin takes the same commands
// and answers in the same forms, so one adapter serves them all.
package linked

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"aponta/internal/agent"
	"aponta/internal/agent/follow"
	"aponta/internal/agent/rpc"
	"aponta/internal/request"
	"aponta/internal/text"
)

// Adapter is the agent.Adapter, agent.Canceller and agent.Linker for one kind of agent.
type Adapter struct {
	*kind
	waits   waits
	started time.Time
	service atomic.Pointer[service]

	mu    sync.Mutex
	links map[linkKey]*link
	// servers are by process id.
	servers map[int32]*server
	// homeSessions has the session of each message sent to a home screen, by its id.
	homeSessions map[string]string
}

// waits holds the times that following a turn depends on.
type waits struct {
	// poll is the longest time between two looks at a turn, and rest the shortest.
	poll, rest time.Duration
	// receipt allows for the first prompt after start-up, on a loaded machine.
	receipt time.Duration
	// away is how long a running agent may be out of reach.
	away time.Duration
	// call is how long a plugin may take to answer.
	call time.Duration
}

func newAdapter(k *kind) *Adapter {
	return &Adapter{
		kind: k, started: time.Now(), links: map[linkKey]*link{}, servers: map[int32]*server{},
		homeSessions: map[string]string{},
		waits: waits{
			poll: 500 * time.Millisecond, rest: 60 * time.Millisecond,
			receipt: 20 * time.Second, away: 2 * time.Minute, call: callTime,
		},
	}
}

// Name implements agent.Adapter.
func (a *Adapter) Name() string { return a.name }

// address says how to reach a conversation. It is a conversation's Handle.
type address struct {
	// Terminal is the TUI with our plugin, and Server the process with an HTTP
	// server. A TUI that is attached to a server has both.
	Terminal  identity `json:"terminal,omitzero"`
	Server    identity `json:"server,omitzero"`
	Directory string   `json:"directory"`
	// Session is empty for the home screen.
	Session string `json:"session"`
	// Key is the plugin's name for what is on screen.
	Key string `json:"key,omitempty"`
	// Service is the file that names opencode 2's background service, if that runs the terminal's turns.
	Service string `json:"service,omitempty"`
}

func (a address) arguments() arguments { return arguments{Session: a.Session, Directory: a.Directory} }

// choice is who answers a prompt. A prompt that names no agent runs as Build,
// even while the terminal says Plan.
type choice struct {
	Agent   string `json:"agent"`
	Model   model  `json:"model,omitzero"`
	Variant string `json:"variant,omitempty"`
}

type model struct {
	ProviderID string `json:"providerID"`
	ModelID    string `json:"modelID"`
}

const ticketFormat = 1

type ticket struct {
	Format int `json:"format"`
	address
	Choice    choice    `json:"choice"`
	MessageID string    `json:"messageId"`
	Prepared  time.Time `json:"prepared"`
	// Tag finds the message in an agent that does not store it under MessageID.
	Tag string `json:"tag,omitempty"`
}

func (t ticket) Valid() bool { return t.Format == ticketFormat }

var readTicket = agent.ReadTicket[ticket]

// reach returns a connection to the process that runs the conversation, or nil.
// Any other opencode would run the turn too, but where nobody sees it.
func (a *Adapter) reach(ctx context.Context, where address) connection {
	if l := a.linkTo(where); l != nil {
		return l.connection()
	}
	if where.Service != "" && !where.Terminal.alive() {
		return a.serviceAt(ctx, where.Service)
	}
	if p, ok := a.inspect(where.Server.Pid); ok && p.same(where.Server) {
		if s, _ := a.serverOf(ctx, p); s != nil {
			return s
		}
	}
	return nil
}

// Prepare implements agent.Adapter.
func (a *Adapter) Prepare(ctx context.Context, to request.Conversation, message agent.Message) (agent.Ticket, error) {
	where, _ := to.Handle.(address)
	c := a.reach(ctx, where)
	if c == nil {
		return nil, text.T("linked.closed", a.title)
	}
	t := ticket{Format: ticketFormat, address: where, MessageID: newMessageID(time.Now()), Prepared: time.Now()}
	if a.namesMessages {
		t.Tag = message.Tag
	}
	if err := c.prepare(ctx, &t); err != nil {
		return nil, err
	}
	return json.Marshal(t)
}

// newMessageID sorts among opencode's own ids, which begin with a scaled time.
func newMessageID(now time.Time) string {
	random := strings.ReplaceAll(uuid.NewString(), "-", "")
	return fmt.Sprintf("msg_%012x%s", now.UnixMilli()<<12&(1<<48-1), random[len(random)-14:])
}

type inputPart struct {
	Type     string `json:"type"`
	Text     string `json:"text,omitempty"`
	Mime     string `json:"mime,omitempty"`
	Filename string `json:"filename,omitempty"`
	URL      string `json:"url,omitempty"`
}

func partsOf(message agent.Message) ([]inputPart, error) {
	parts := []inputPart{{Type: "text", Text: message.Text}}
	for _, path := range message.Images {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		mime := http.DetectContentType(data)
		url := "data:" + mime + ";base64," + base64.StdEncoding.EncodeToString(data)
		parts = append(parts, inputPart{Type: "file", Mime: mime, Filename: filepath.Base(path), URL: url})
	}
	return parts, nil
}

// Deliver implements agent.Adapter. From the home screen, it begins a conversation.
func (a *Adapter) Deliver(ctx context.Context, stored agent.Ticket, message agent.Message) error {
	t, c, err := a.open(ctx, stored)
	if err != nil {
		return err
	}
	parts, err := partsOf(message)
	if err != nil {
		return err
	}
	session, err := c.show(ctx, t)
	if err != nil {
		return err
	}
	if t.Session == "" {
		a.rememberSession(t.MessageID, session)
	}
	return sendPrompt(ctx, c, t, session, parts)
}

func sendPrompt(ctx context.Context, c connection, t ticket, session string, parts []inputPart) error {
	args := arguments{Session: session, Directory: t.Directory}
	args.Body = struct {
		choice
		MessageID string      `json:"messageID"`
		Parts     []inputPart `json:"parts"`
	}{t.Choice, t.MessageID, parts}
	err := c.call(ctx, "prompt", args, nil)
	if refusal, ok := errors.AsType[*rpc.Error](err); err == nil || ok && refusal.Code/100 == 4 {
		return err
	}
	return fmt.Errorf("%w: %w", agent.ErrMaybeSent, err)
}

// Cancel implements agent.Canceller. It stops only the request's own turn.
func (a *Adapter) Cancel(ctx context.Context, stored agent.Ticket) error {
	t, c, err := a.open(ctx, stored)
	if err != nil {
		return err
	}
	o := a.newObserver(t, follow.NewProgress(func(agent.Event) {}))
	// An abort does nothing between storing the message and starting its turn.
	for began := time.Now(); time.Since(began) < a.waits.receipt; time.Sleep(a.waits.rest) {
		if err := o.lookThrough(ctx, c); err != nil || o.Ended() {
			return err
		}
		if o.Received() && o.running {
			return o.cancel(ctx, c)
		}
	}
	return text.T("linked.nothingToCancel", a.title)
}

func (a *Adapter) open(ctx context.Context, stored agent.Ticket) (ticket, connection, error) {
	t, err := readTicket(stored)
	if err != nil {
		return t, nil, err
	}
	if c := a.reach(ctx, t.address); c != nil {
		return t, c, nil
	}
	return t, nil, text.T("linked.closed", a.title)
}
