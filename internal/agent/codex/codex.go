// Package codex reaches open Codex conversations: through the socket of Codex's
// shared daemon, or with `codex queue` for a terminal that runs outside it.
package codex

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/google/uuid"

	"aponta/internal/agent"
	"aponta/internal/agent/follow"
	"aponta/internal/agent/jsonl"
	"aponta/internal/request"
	"aponta/internal/text"
)

const (
	name         = "codex"
	homeVariable = "CODEX_HOME"
)

// Descriptor describes Codex.
var Descriptor = agent.Descriptor{
	Name: name, DisplayName: "Codex", Program: name,
	HomeVariables: []string{homeVariable},
	ChildMarkers:  []string{"CODEX_THREAD_ID"},
	New:           func() agent.Adapter { return New() },
}

// Adapter is the agent.Adapter and agent.Canceller for Codex.
type Adapter struct {
	waits    waits
	rollouts jsonl.Latest[rolloutEnd]

	mu sync.Mutex
	// shared holds the connection for short calls to each home's daemon.
	shared map[string]*sharedClient
	// terminals has the last known Terminal of each thread.
	terminals map[string]string
}

// waits holds the times that following a turn depends on.
type waits struct {
	poll time.Duration
	// grace is how long a state must last to be more than a passing one.
	grace time.Duration
	// receipt and outsideReceipt are the usual times for a receipt, with room
	// for a loaded machine. A terminal outside the daemon looks every ten seconds.
	receipt, outsideReceipt time.Duration
	// restart is how long the daemon may be away, as it is when it updates.
	restart time.Duration
	// silence is how long a rollout may stay as it is during a turn.
	silence time.Duration
}

// New returns the adapter. It connects to nothing until it is asked.
func New() *Adapter {
	return &Adapter{
		shared: map[string]*sharedClient{}, terminals: map[string]string{},
		rollouts: jsonl.Latest[rolloutEnd]{Update: (*rolloutEnd).update},
		waits: waits{
			poll: 250 * time.Millisecond, grace: 3 * time.Second,
			receipt: 5 * time.Second, outsideReceipt: 20 * time.Second,
			restart: 15 * time.Second, silence: 30 * time.Minute,
		},
	}
}

// Name implements agent.Adapter.
func (*Adapter) Name() string { return name }

// address says how to reach a thread. It is a conversation's Handle.
type address struct {
	Home   string `json:"home"`
	Thread string `json:"thread"`
	// Terminal is the port that the thread's TUI listens on, if that is known.
	Terminal string `json:"terminal,omitempty"`
	// Rollout is the thread's record, for one that runs outside the daemon.
	Rollout string `json:"rollout,omitempty"`
}

const ticketFormat = 1

type ticket struct {
	Format int `json:"format"`
	address
	Tag string `json:"tag"`
	// ClientID comes back on the message in the daemon's records.
	ClientID string    `json:"clientId"`
	Prepared time.Time `json:"prepared"`
	// Offset is the size that the rollout had before the message.
	Offset int64 `json:"offset,omitempty"`
}

func (t ticket) outside() bool { return t.Rollout != "" }

func (t ticket) Valid() bool { return t.Format == ticketFormat }

var readTicket = agent.ReadTicket[ticket]

// Prepare implements agent.Adapter.
func (a *Adapter) Prepare(_ context.Context, to request.Conversation, message agent.Message) (agent.Ticket, error) {
	where, ok := to.Handle.(address)
	if !ok || terminalGone(where) {
		return nil, text.T("codex.closed")
	}
	t := ticket{Format: ticketFormat, address: where, Tag: message.Tag, ClientID: uuid.NewString(), Prepared: time.Now()}
	if t.outside() {
		if err := prepareOutside(&t); err != nil {
			return nil, err
		}
	}
	return json.Marshal(t)
}

// Deliver implements agent.Adapter.
func (a *Adapter) Deliver(ctx context.Context, stored agent.Ticket, message agent.Message) error {
	t, err := readTicket(stored)
	switch {
	case err != nil:
		return err
	case terminalGone(t.address):
		// Codex would accept the message, and edit files with nobody watching.
		return text.T("codex.closed")
	case t.outside():
		return deliverOutside(ctx, t, message)
	}
	d, err := a.daemon(ctx, t.Home)
	if err != nil {
		return text.T("codex.noDaemon", err)
	}
	return d.deliver(ctx, t, message)
}

// Follow implements agent.Adapter.
func (a *Adapter) Follow(ctx context.Context, stored agent.Ticket, emit func(agent.Event)) {
	follow.Run(ctx, stored, emit, func(t ticket, progress *follow.Progress) follow.Observer {
		if t.outside() {
			return newRolloutObserver(t, a.waits, newItemReporter(progress))
		}
		return newDaemonObserver(t, a.waits, newItemReporter(progress))
	})
}

// Cancel implements agent.Canceller. It stops only the request's own turn.
func (a *Adapter) Cancel(ctx context.Context, stored agent.Ticket) error {
	t, err := readTicket(stored)
	if err != nil {
		return err
	}
	if t.outside() {
		return text.T("codex.cancelInTerminal")
	}
	d, err := a.daemon(ctx, t.Home)
	if err != nil {
		return text.T("codex.noDaemon", err)
	}
	// For a moment the message has left the queue and is not yet in its turn.
	for began := time.Now(); time.Since(began) < a.waits.grace && ctx.Err() == nil; time.Sleep(a.waits.poll / 5) {
		if found, err := d.stop(ctx, t); found || err != nil {
			return err
		}
	}
	return text.T("codex.nothingToCancel")
}
