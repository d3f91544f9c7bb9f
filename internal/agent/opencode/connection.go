package opencode

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"aponta/internal/agent/rpc"
	"aponta/internal/text"
)

const callTime = 30 * time.Second

// connection is one way to one opencode process. Both ways take the same
// commands, and answer in the forms of opencode's HTTP API.
type connection interface {
	call(ctx context.Context, command string, args arguments, result any) error
	// prepare fills in the ticket's choice and puts its conversation on screen.
	prepare(ctx context.Context, t *ticket) error
	news() *news
}

type arguments struct {
	Session   string `json:"session,omitempty"`
	Directory string `json:"directory,omitempty"`
	Limit     int    `json:"limit,omitempty"`
	Body      any    `json:"body,omitempty"`
}

type session struct {
	ID    string
	Title string
	// Agent and Model are the ones last used.
	Agent string
	Model struct{ ID, ProviderID, Variant string }
	// Permission is set on the conversations of `opencode run`.
	Permission []struct{}
	Time       struct{ Created, Updated int64 }
}

func (s session) choice() choice {
	return choice{Agent: s.Agent, Model: model{s.Model.ProviderID, s.Model.ID}, Variant: s.Model.Variant}
}

// storedChoice is zero for the home screen and for an empty conversation.
func storedChoice(ctx context.Context, c connection, where address) (choice, error) {
	var stored session
	if where.Session == "" {
		return choice{}, nil
	}
	err := c.call(ctx, "session", where.arguments(), &stored)
	return stored.choice(), err
}

// primaryAgents lists the agents that the user can pick, the default one first.
func primaryAgents(ctx context.Context, c connection, where address) ([]string, error) {
	var all []struct {
		Name, Mode string
		Hidden     bool
	}
	err := c.call(ctx, "agents", where.arguments(), &all)
	var names []string
	for _, one := range all {
		if one.Mode != "subagent" && !one.Hidden {
			names = append(names, one.Name)
		}
	}
	return names, err
}

func ensureSession(ctx context.Context, c connection, t *ticket) error {
	if t.Session != "" {
		return nil
	}
	var made session
	if err := c.call(ctx, "create", t.arguments(), &made); err != nil {
		return err
	}
	if t.Session = made.ID; made.ID == "" {
		return text.T("opencode.unknownReply")
	}
	return nil
}

// status is what one process is doing with a conversation. Idle has no entry.
type status struct{ Type, Message string }

func (s status) idle() bool { return s.Type == "" || s.Type == "idle" }

func statusOf(ctx context.Context, c connection, where address) (status, error) {
	var all map[string]status
	err := c.call(ctx, "status", where.arguments(), &all)
	return all[where.Session], err
}

// pendingPrompt says which of opencode's own prompts one of the sessions is
// waiting at. The status stays busy meanwhile.
func pendingPrompt(ctx context.Context, c connection, where address, sessions []string) (text.Phrase, error) {
	type prompt struct{ SessionID string }
	var permissions, questions []prompt
	err := cmp.Or(
		c.call(ctx, "permissions", where.arguments(), &permissions),
		c.call(ctx, "questions", where.arguments(), &questions),
	)
	ours := func(p prompt) bool { return slices.Contains(sessions, p.SessionID) }
	switch {
	case slices.ContainsFunc(permissions, ours):
		return text.T("opencode.permission"), err
	case slices.ContainsFunc(questions, ours):
		return text.T("opencode.question"), err
	}
	return text.Phrase{}, err
}

type failure struct {
	Name string
	Data struct{ Message string }
}

const abortedName = "MessageAbortedError"

type event struct {
	Type       string
	Properties struct {
		SessionID string
		Error     *failure
	}
}

// news keeps what only a process's events tell.
type news struct {
	mu      sync.Mutex
	changed chan struct{}
	// failures has each session's latest error. One that comes before the first
	// answer, such as an unknown model, is stored nowhere.
	failures map[string]timedFailure
	// ran has the sessions that this process, and so its terminal, has run.
	ran map[string]bool
}

type timedFailure struct {
	*failure
	at time.Time
}

func newNews() *news {
	return &news{changed: make(chan struct{}), failures: map[string]timedFailure{}, ran: map[string]bool{}}
}

func (n *news) hear(e event) {
	if e.Properties.SessionID == "" || e.Type == "message.part.delta" {
		return
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	switch e.Type {
	case "session.error":
		n.failures[e.Properties.SessionID] = timedFailure{e.Properties.Error, time.Now()}
	case "session.status", "tui.session.select":
		n.ran[e.Properties.SessionID] = true
	}
	close(n.changed)
	n.changed = make(chan struct{})
}

// aborted notes our own abort, which leaves no trace before the first answer.
func (n *news) aborted(session string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.failures[session] = timedFailure{&failure{Name: abortedName}, time.Now()}
}

func (n *news) claim(session string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.ran[session] = true
}

// next returns a channel that is closed at the next event.
func (n *news) next() <-chan struct{} {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.changed
}

func (n *news) hasRun(session string) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.ran[session]
}

func (n *news) failureSince(session string, since time.Time) *failure {
	n.mu.Lock()
	defer n.mu.Unlock()
	if latest := n.failures[session]; latest.at.After(since) {
		return latest.failure
	}
	return nil
}

func notFound(err error) bool {
	refusal, ok := errors.AsType[*rpc.Error](err)
	return ok && refusal.Code == http.StatusNotFound
}
