// Package pull serves agents that ask for requests, through `aponta mcp`. To
// the dispatcher, each is a conversation that is idle while it waits for one,
// so a pull goes through the same claim as a push.
package pull

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"aponta/internal/agent"
	"aponta/internal/request"
	"aponta/internal/text"
)

const ticketVersion = 1

// Descriptor describes the agents that pull.
var Descriptor = agent.Descriptor{Name: request.AgentMCP, DisplayName: "MCP", New: New}

type limits struct {
	fresh time.Duration
	// reserve is how long Prepare keeps a wait from timing out.
	reserve time.Duration
	// absence is how long a puller may be unlinked, as after a daemon's restart.
	absence time.Duration
	// silence is how long a puller may keep a request without a report.
	silence time.Duration
}

type adapter struct {
	limits  limits
	mu      sync.Mutex
	pullers map[string]*peer
}

// peer is the daemon's side of one link. The adapter's mutex guards it.
type peer struct {
	who     Identity
	conn    *websocket.Conn
	changed func()
	gone    bool
	waiting *pending
	// lastPrompt is from the latest request that it was offered.
	lastPrompt string
	// reports holds what it said of each request, by tag.
	reports map[string][]frame
}

// pending is a wait that has no answer yet.
type pending struct {
	began    time.Time
	deadline time.Time
	timer    *time.Timer
	reserved time.Time
}

type ticket struct {
	Version int    `json:"version"`
	Puller  string `json:"puller"`
	Tag     string `json:"tag"`
}

func (t ticket) Valid() bool { return t.Version == ticketVersion }

// New returns the adapter for agents that pull. It is also an agent.Linker.
func New() agent.Adapter {
	return &adapter{
		limits:  limits{fresh: Fresh, reserve: 5 * time.Second, absence: 5 * time.Second, silence: 10 * time.Minute},
		pullers: map[string]*peer{},
	}
}

func (*adapter) Name() string { return request.AgentMCP }

func (a *adapter) Link(ctx context.Context, conn *websocket.Conn, changed func()) {
	conn.SetReadLimit(maxFrameBytes)
	var first frame
	if wsjson.Read(ctx, conn, &first) != nil || first.Kind != hello {
		return
	}
	p := &peer{who: first.Who, conn: conn, changed: changed, reports: map[string][]frame{}}
	id := "mcp-" + p.who.ID
	a.mu.Lock()
	a.pullers[id] = p
	a.mu.Unlock()
	defer a.unlink(id, p)
	for {
		var next frame
		if wsjson.Read(ctx, conn, &next) != nil {
			return
		}
		a.receive(p, next)
	}
}

// unlink keeps the peer a while, since Follow may not have read its last reports.
func (a *adapter) unlink(id string, p *peer) {
	defer p.changed()
	a.mu.Lock()
	defer a.mu.Unlock()
	p.gone = true
	p.endWait()
	time.AfterFunc(time.Minute, func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		if a.pullers[id] == p {
			delete(a.pullers, id)
		}
	})
}

func (a *adapter) receive(p *peer, f frame) {
	defer p.changed()
	a.mu.Lock()
	defer a.mu.Unlock()
	switch f.Kind {
	case wait:
		p.endWait()
		w := &pending{began: time.Now(), deadline: time.Now().Add(f.Timeout)}
		w.timer = time.AfterFunc(f.Timeout, func() { a.timeOut(p, w) })
		p.waiting = w
	case withdraw:
		p.answer(nothing)
	case taken, missed, progress, finish:
		p.reports[f.Tag] = append(p.reports[f.Tag], f)
	}
}

func (a *adapter) timeOut(p *peer, w *pending) {
	defer p.changed()
	a.mu.Lock()
	defer a.mu.Unlock()
	left := time.Until(w.reserved)
	switch {
	case p.waiting != w:
	case left > 0:
		w.timer.Reset(left)
	default:
		p.answer(nothing)
	}
}

// endWait reports whether there was a wait, which the caller must then answer.
func (p *peer) endWait() bool {
	if p.waiting == nil {
		return false
	}
	p.waiting.timer.Stop()
	p.waiting = nil
	return true
}

func (p *peer) answer(with kind) {
	if p.endWait() {
		go func() { _ = write(p.conn, frame{Kind: with}) }()
	}
}

func (p *peer) idle() bool { return p.waiting != nil && time.Now().Before(p.waiting.deadline) }

// write takes no context, because a cancelled one would close the link.
func write(conn *websocket.Conn, f frame) error {
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	return wsjson.Write(ctx, conn, f)
}

func (a *adapter) Discover(_ context.Context, scope agent.Scope) ([]request.Conversation, []text.Phrase) {
	a.mu.Lock()
	defer a.mu.Unlock()
	var found []request.Conversation
	for id, p := range a.pullers {
		if p.gone || !scope.Covers(p.who.Cwd) {
			continue
		}
		status := request.StatusBusy
		if p.idle() {
			status = request.StatusIdle
		}
		found = append(found, request.Conversation{
			ID: id, Agent: request.AgentMCP, Name: p.who.Name, Version: p.who.Version, Cwd: p.who.Cwd, Status: status,
			LastPrompt: p.lastPrompt, Started: p.who.Started, PartlySeen: true,
		})
	}
	slices.SortFunc(found, func(a, b request.Conversation) int { return cmp.Compare(a.ID, b.ID) })
	return found, nil
}

func (a *adapter) Prepare(_ context.Context, to request.Conversation, message agent.Message) (agent.Ticket, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	p := a.pullers[to.ID]
	if p == nil || !p.idle() {
		return nil, text.T("mcp.notWaiting")
	}
	if time.Since(p.waiting.began) > a.limits.fresh {
		p.answer(ready)
		return nil, text.T("mcp.announced")
	}
	p.waiting.reserved = time.Now().Add(a.limits.reserve)
	return json.Marshal(ticket{Version: ticketVersion, Puller: to.ID, Tag: message.Tag})
}

func (a *adapter) Deliver(_ context.Context, stored agent.Ticket, message agent.Message) error {
	t, err := agent.ReadTicket[ticket](stored)
	if err != nil {
		return err
	}
	p := a.takeWait(t.Puller, agent.PromptLine(message.Text))
	if p == nil {
		return text.T("mcp.notWaiting")
	}
	defer p.changed()
	if err := write(p.conn, frame{Kind: offer, Tag: t.Tag, Text: message.Text}); err != nil {
		return errors.Join(err, agent.ErrMaybeSent)
	}
	return nil
}

// takeWait ends a puller's wait, to answer it with a prompt. It returns nil if there is none.
func (a *adapter) takeWait(id, prompt string) *peer {
	a.mu.Lock()
	defer a.mu.Unlock()
	p := a.pullers[id]
	if p == nil || !p.endWait() {
		return nil
	}
	p.lastPrompt = prompt
	return p
}
