package opencode

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/coder/websocket"

	"aponta/internal/agent/jsonl"
	"aponta/internal/agent/rpc"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/text"
)

// linkProtocol is the version of the commands in js/opencode.
const linkProtocol = 1

// link is the connection from one TUI's plugin.
type link struct {
	client   *rpc.Client
	identity identity
	hello    hello
	events   *eventLog
	shown    atomic.Pointer[screen]
}

type hello struct {
	Protocol           int
	Pid                int32
	Version, Directory string
	Challenge          string
}

// screen is what a TUI shows.
type screen struct {
	Key, Session, Title, Directory string
	Status                         request.Status
	// LastPrompt is the start of the latest prompt, as it was sent.
	LastPrompt string
	// Labels are the words under the prompt, and Models those that they may name.
	Labels []string
	Models []namedModel
}

type namedModel struct{ ID, Name, ProviderID, Provider string }

// Link implements agent.Linker.
func (a *Adapter) Link(ctx context.Context, conn *websocket.Conn, changed func()) {
	l := &link{events: newEventLog()}
	l.client = rpc.Start(rpc.Socket(conn), func(method string, params json.RawMessage) {
		var shown screen
		var e event
		if method == "screen" && jsonl.Decode(params, &shown) == nil {
			l.shown.Store(&shown)
			changed()
		} else if method == "event" && jsonl.Decode(params, &e) == nil {
			l.events.add(e)
		}
	})
	defer l.client.Close()
	if l.greet(ctx) != nil {
		return
	}
	a.mu.Lock()
	a.links[l.hello.Pid] = l
	a.mu.Unlock()
	changed()

	select {
	case <-ctx.Done():
	case <-l.client.Done():
	}
	a.mu.Lock()
	if a.links[l.hello.Pid] == l {
		delete(a.links, l.hello.Pid)
	}
	a.mu.Unlock()
	changed()
}

func (a *Adapter) link(pid int32) *link {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.links[pid]
}

var challengeForm = regexp.MustCompile(`^[0-9a-f]{32}$`)

// greet proves that we are the user's own daemon, by making the file that the
// plugin names in the owner-only state folder.
func (l *link) greet(ctx context.Context) error {
	if err := l.call(ctx, "hello", arguments{}, &l.hello); err != nil {
		return err
	}
	p, _ := inspect(l.hello.Pid)
	l.identity = identity{Pid: l.hello.Pid, Started: p.Started}
	first := screen{Directory: l.hello.Directory}
	defer l.shown.CompareAndSwap(nil, &first)
	if !l.problem().IsZero() {
		return nil
	}
	home, err := project.StateHome()
	if err != nil || !challengeForm.MatchString(l.hello.Challenge) {
		return text.T("opencode.unknownReply")
	}
	proof := filepath.Join(home, "link-"+l.hello.Challenge)
	defer os.Remove(proof)
	if err := os.WriteFile(proof, nil, 0o600); err != nil {
		return err
	}
	return l.call(ctx, "trust", arguments{}, &first)
}

func (l *link) problem() text.Phrase {
	if l.hello.Protocol != linkProtocol {
		return text.T("opencode.otherPlugin")
	}
	return versionProblem(l.hello.Version)
}

func (l *link) eventLog() *eventLog { return l.events }

func (l *link) call(ctx context.Context, command string, args arguments, result any) error {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	return l.client.Call(ctx, command, args, result)
}

func (l *link) prepare(ctx context.Context, t *ticket) error {
	var now screen
	if err := l.call(ctx, "screen", arguments{}, &now); err != nil {
		return err
	}
	if now.Key != t.Key || now.Status != request.StatusIdle {
		return text.T("opencode.moved")
	}
	t.Session = now.Session
	agents, err := primaryAgents(ctx, l, t.address)
	if err != nil {
		return err
	}
	stored, err := storedChoice(ctx, l, t.address)
	if err != nil {
		return err
	}
	t.Choice = now.choice(agents, stored)
	if t.Choice.Agent == "" {
		return text.T("opencode.unknownMode")
	}
	return nil
}

func (l *link) show(ctx context.Context, where address) (string, error) {
	if where.Session != "" {
		return where.Session, nil
	}
	var now screen
	if err := l.call(ctx, "screen", arguments{}, &now); err != nil {
		return "", err
	}
	// A new conversation would take the screen from the one that the user has opened.
	if now.Key != where.Key {
		return "", text.T("opencode.moved")
	}
	where.Session = now.Session
	return ensureSession(ctx, l, where)
}

// choice reads labels such as: Plan · Sonnet Anthropic · high. Whatever they do
// not clearly name stays as the conversation last had it.
func (s screen) choice(agents []string, stored choice) choice {
	dot := slices.Index(s.Labels, "·")
	if dot < 1 {
		return stored
	}
	picked := stored
	rest := s.Labels[dot+1:]
	if at := slices.IndexFunc(agents, func(agent string) bool { return strings.EqualFold(agent, s.Labels[0]) }); at >= 0 {
		picked.Agent = agents[at]
	}
	var named []model
	for _, m := range s.Models {
		if len(rest) >= 2 && m.Name == rest[0] && m.Provider == rest[1] {
			named = append(named, model{m.ProviderID, m.ID})
		}
	}
	if len(named) == 0 {
		return picked
	}
	picked.Variant = ""
	if !slices.Contains(named, stored.Model) {
		picked.Model = named[0]
	}
	if len(rest) >= 4 && rest[2] == "·" {
		picked.Variant = rest[3]
	}
	return picked
}
