package linked

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"aponta/internal/agent/jsonl"
	"aponta/internal/agent/rpc"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/text"
)

// linkProtocol is the version of the commands in js/link.
const linkProtocol = 1

// link is the connection from one TUI's plugin.
type link struct {
	*kind
	client   *rpc.Client
	identity identity
	// launchers are the agent's processes that only wait for this one.
	launchers []int32
	hello     hello
	headless  bool
	callTime  time.Duration
	events    *eventLog
	shown     atomic.Pointer[screen]
}

type hello struct {
	Protocol           int
	Pid                int32
	Version, Directory string
	Challenge          string
	// Headless says that no terminal shows the conversation.
	Headless bool
	// Conversation is set by a plugin that lives in one conversation.
	Conversation string
	// Second says that the agent is opencode 2, and Service is as in an address.
	Second  bool
	Service string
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
	// Modes and Picked come from opencode 2, which tells the model without labels.
	Modes  []struct{ ID, Name string }
	Picked struct {
		model
		Variant string
	}
	// LosesDraft says that a new conversation would not keep all of the home screen's draft.
	LosesDraft bool
}

type namedModel struct{ ID, Name, ProviderID, Provider string }

// Link implements agent.Linker.
func (a *Adapter) Link(ctx context.Context, conn *websocket.Conn, changed func()) {
	l := &link{kind: a.kind, callTime: a.waits.call, events: newEventLog()}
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
	a.links[l.key()] = l
	a.mu.Unlock()
	changed()

	select {
	case <-ctx.Done():
	case <-l.client.Done():
	}
	a.mu.Lock()
	if a.links[l.key()] == l {
		delete(a.links, l.key())
	}
	a.mu.Unlock()
	changed()
}

// linkKey tells links apart. Copilot CLI can hold several conversations, each with a plugin of its own.
type linkKey struct {
	pid          int32
	conversation string
}

func (l *link) key() linkKey { return linkKey{l.hello.Pid, l.hello.Conversation} }

// linkTo returns a link to the address's terminal, the conversation's own if it has one, or nil.
func (a *Adapter) linkTo(where address) *link {
	a.mu.Lock()
	defer a.mu.Unlock()
	var found *link
	for _, l := range a.links {
		if l.identity.same(where.Terminal) && (found == nil || l.hello.Conversation == where.Session) {
			found = l
		}
	}
	return found
}

var challengeForm = regexp.MustCompile(`^[0-9a-f]{32}$`)

// greet proves that we are the user's own daemon, by making the file that the
// plugin names in the owner-only state folder.
func (l *link) greet(ctx context.Context) error {
	if err := l.call(ctx, "hello", arguments{}, &l.hello); err != nil {
		return err
	}
	p, _ := l.inspect(l.hello.Pid)
	l.headless = l.hello.Headless || p.launch.headless
	if !l.headless {
		l.launchers = l.launchersOf(p)
	}
	l.identity = identity{Pid: l.hello.Pid, Started: p.Started}
	first := screen{Directory: l.hello.Directory}
	defer l.shown.CompareAndSwap(nil, &first)
	if !l.problem().IsZero() {
		return nil
	}
	home, err := project.StateHome()
	if err != nil || !challengeForm.MatchString(l.hello.Challenge) {
		return text.T("linked.unknownReply")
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
		return text.T("linked.otherPlugin", l.title)
	}
	return l.versionProblem(l.hello.Version)
}

// connection returns the link as one that answers in the usual forms.
func (l *link) connection() connection {
	if l.hello.Second {
		return second{l}
	}
	return l
}

func (l *link) eventLog() *eventLog { return l.events }

func (l *link) call(ctx context.Context, command string, args arguments, result any) error {
	ctx, cancel := context.WithTimeout(ctx, l.callTime)
	defer cancel()
	return l.client.Call(ctx, command, args, result)
}

func (l *link) prepare(ctx context.Context, t *ticket) error {
	var now screen
	if err := l.call(ctx, "screen", arguments{}, &now); err != nil {
		return err
	}
	if now.Key != t.Key || now.Status != request.StatusIdle {
		return text.T("linked.moved", l.title)
	}
	if now.LosesDraft {
		return text.T("opencode.losesDraft")
	}
	t.Session = now.Session
	if !l.picksMode {
		return nil
	}
	var err error
	t.Choice, err = l.choiceOn(ctx, now, t.address)
	if err == nil && t.Choice.Agent == "" {
		return text.T("linked.unknownMode", l.title)
	}
	return err
}

func (l *link) choiceOn(ctx context.Context, now screen, where address) (choice, error) {
	if l.hello.Second {
		return now.secondChoice(), nil
	}
	stored, err := storedChoice(ctx, l, where)
	// Listing the agents is slow, and is needed only if the user has picked another.
	if err != nil || now.showsAgent(stored.Agent) {
		return now.choice(nil, stored), err
	}
	agents, err := primaryAgents(ctx, l, where)
	return now.choice(agents, stored), err
}

func (s screen) showsAgent(agent string) bool {
	return agent != "" && len(s.Labels) > 0 && strings.EqualFold(agent, strings.TrimSpace(s.Labels[0]))
}

func (l *link) show(ctx context.Context, t ticket) (string, error) {
	where := t.address
	if where.Session != "" {
		return where.Session, nil
	}
	var now screen
	if err := l.call(ctx, "screen", arguments{}, &now); err != nil {
		return "", err
	}
	// A new conversation would take the screen from the one that the user has opened.
	if now.Key != where.Key {
		return "", text.T("linked.moved", l.title)
	}
	return ensureSession(ctx, l, arguments{Session: now.Session, Directory: where.Directory, Body: t.Choice})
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
	if at := slices.IndexFunc(agents, s.showsAgent); at >= 0 {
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
