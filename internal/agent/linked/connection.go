package linked

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"aponta/internal/agent/rpc"
	"aponta/internal/text"
)

const callTime = 30 * time.Second

// connection is one way to one agent's process. All take the same commands, and
// answer in the forms of js/link/vocabulary.ts. Those are a part of opencode 1's
// HTTP API, so that its server needs no translation.
type connection interface {
	call(ctx context.Context, command string, args arguments, result any) error
	// prepare fills in the ticket's choice, and changes nothing in the agent.
	prepare(ctx context.Context, t *ticket) error
	// show returns the session that is to get the message, which it makes for the
	// home screen.
	show(ctx context.Context, t ticket) (string, error)
	eventLog() *eventLog
}

type arguments struct {
	Session   string `json:"session,omitempty"`
	Directory string `json:"directory,omitempty"`
	Limit     int    `json:"limit,omitempty"`
	Cursor    string `json:"cursor,omitempty"`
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

// status is what one process is doing with a conversation. Idle has no entry.
type status struct{ Type, Message string }

func (s status) idle() bool { return s.Type == "" || s.Type == "idle" }

// statuses are by session.
type statuses map[string]status

func statusesOf(ctx context.Context, c connection, where address) (statuses, error) {
	var all statuses
	err := c.call(ctx, "status", where.arguments(), &all)
	return all, err
}

// prompt is one of the agent's own, at which a session waits. The status stays busy meanwhile.
type prompt struct {
	SessionID string
	Tool      toolCall
}

type prompts struct{ permissions, questions []prompt }

func promptsOf(ctx context.Context, c connection, where address, sessions []string) (prompts, error) {
	var all prompts
	err := cmp.Or(
		c.call(ctx, "permissions", where.arguments(), &all.permissions),
		c.call(ctx, "questions", where.arguments(), &all.questions),
	)
	others := func(p prompt) bool { return !slices.Contains(sessions, p.SessionID) }
	return prompts{slices.DeleteFunc(all.permissions, others), slices.DeleteFunc(all.questions, others)}, err
}

func (p prompts) any() bool { return len(p.permissions)+len(p.questions) > 0 }

func (p prompts) why(title string) text.Phrase {
	if len(p.permissions) > 0 {
		return text.T("linked.permission", title)
	}
	return text.T("linked.question", title)
}

func notFound(err error) bool { return refusedWith(err, http.StatusNotFound) }

// left reports whether a terminal that holds one conversation at a time has gone on to another.
func left(err error) bool { return refusedWith(err, http.StatusGone) }

func refusedWith(err error, code int) bool {
	refusal, ok := errors.AsType[*rpc.Error](err)
	return ok && refusal.Code == code
}
