package linked

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"aponta/internal/agent"
	"aponta/internal/agent/agenttest"
	"aponta/internal/agent/rpc"
	"aponta/internal/project"
	"aponta/internal/request"
)

var must, write = agenttest.Must, agenttest.Write

var greeting = agent.Message{Tag: "aponta-7f3a", Text: "aponta-7f3a: make it blue"}

func testAdapter(t *testing.T, k *kind) *Adapter {
	user := t.TempDir()
	t.Setenv("HOME", user)
	t.Setenv("USERPROFILE", user)
	state, err := project.StateHome()
	must(t, cmp.Or(err, os.MkdirAll(state, 0o700)))
	a := newAdapter(k)
	a.started = time.Now().Add(-time.Hour)
	const ms = time.Millisecond
	a.waits = waits{poll: 5 * ms, rest: ms, receipt: 300 * ms, away: time.Hour, call: callTime}
	return a
}

// hangUp, as a reply, closes the link in place of answering.
const hangUp = "hang up"

// noReply leaves a call unanswered, as a frozen plugin does.
const noReply = "no reply"

const idleScreen = `{"key":"k1","session":"ses_1","directory":"/project","status":"idle","labels":["Plan","·"]}`

// plugin stands for a linked TUI in the states that a real one cannot be put in at will.
type plugin struct {
	*Adapter
	socket rpc.Transport

	mu sync.Mutex
	// replies has the JSON of each command's result, or of its error after "!".
	replies  map[string]string
	messages []string
	calls    []string
	params   map[string]string
}

func helloReply(pid, protocol int, version, challenge string) string {
	return fmt.Sprintf(`{"pid":%d,"protocol":%d,"version":%q,"directory":"/project","challenge":%q}`, pid, protocol, version, challenge)
}

func newPlugin(a *Adapter, pid int) *plugin {
	return &plugin{Adapter: a, params: map[string]string{}, replies: map[string]string{
		"hello": helloReply(pid, linkProtocol, "1.19.5", strings.Repeat("a", 32)),
		"trust": idleScreen, "screen": idleScreen, "status": `{}`, "permissions": `[]`, "questions": `[]`,
		"agents": `[{"name":"build"},{"name":"plan"}]`, "session": `{"agent":"build"}`,
	}}
}

// dial returns a channel that is closed when the adapter has let the link go.
func (p *plugin) dial(t *testing.T) <-chan struct{} {
	ended := make(chan struct{})
	daemon := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer close(ended)
		if conn, err := websocket.Accept(w, r, nil); err == nil {
			p.Link(t.Context(), conn, func() {})
		}
	}))
	t.Cleanup(daemon.Close)
	conn, _, err := websocket.Dial(t.Context(), daemon.URL, nil)
	must(t, err)
	p.socket = rpc.Socket(conn)
	go p.serve(p.socket)
	return ended
}

func (p *plugin) serve(socket rpc.Transport) {
	defer socket.Close()
	for {
		data, err := socket.Read()
		var call struct {
			ID     int
			Method string
			Params json.RawMessage
		}
		if err != nil || json.Unmarshal(data, &call) != nil {
			return
		}
		field, reply := "result", p.reply(call.Method, call.Params)
		if reply == hangUp {
			return
		}
		if reply == noReply {
			continue
		}
		if reply[0] == '!' {
			field, reply = "error", reply[1:]
		}
		_ = socket.Write(context.Background(), fmt.Appendf(nil, `{"id":%d,%q:%s}`, call.ID, field, reply))
	}
}

func (p *plugin) reply(command string, params json.RawMessage) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.calls, p.params[command] = append(p.calls, command), string(params)
	var args arguments
	if json.Unmarshal(params, &args) == nil && command == "messages" && p.replies[command] == "" {
		return "[" + strings.Join(p.messages[max(0, len(p.messages)-args.Limit):], ",") + "]"
	}
	return cmp.Or(p.replies[command], "null")
}

func (p *plugin) set(command, reply string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.replies[command] = reply
}

func (p *plugin) add(messages ...string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.messages = append(p.messages, messages...)
}

func (p *plugin) count(command string) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(slices.DeleteFunc(slices.Clone(p.calls), func(call string) bool { return call != command }))
}

func (p *plugin) lastParams(command string) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.params[command]
}

func (p *plugin) tell(t *testing.T, method, params string) {
	must(t, p.socket.Write(t.Context(), fmt.Appendf(nil, `{"method":%q,"params":%s}`, method, params)))
}

func (p *plugin) prepare(t *testing.T) (agent.Ticket, error) {
	var found []request.Conversation
	agenttest.Until(t, "the link", func() bool {
		found, _ = p.Discover(t.Context(), agenttest.Project)
		return len(found) > 0
	})
	return p.Prepare(t.Context(), found[0], greeting)
}

// linked returns a linked plugin, a ticket for it, and the ticket's message as opencode stores it.
func linked(t *testing.T) (p *plugin, stored agent.Ticket, ours string) {
	p = newPlugin(testAdapter(t, opencode), os.Getpid())
	p.dial(t)
	stored, err := p.prepare(t)
	must(t, err)
	read, err := readTicket(stored)
	must(t, err)
	return p, stored, user(read.MessageID, false)
}

func soon() int64 { return time.Now().Add(time.Hour).UnixMilli() }

func user(id string, synthetic bool) string {
	return fmt.Sprintf(`{"info":{"id":%q,"role":"user","time":{"created":%d}},"parts":[{"type":"text","synthetic":%t}]}`, id, soon(), synthetic)
}

// step is a completed assistant message that says its own id.
func step(id, fields string, parts ...string) string {
	parts = append(parts, fmt.Sprintf(`{"id":"text-%s","type":"text","text":%[1]q}`, id))
	return fmt.Sprintf(`{"info":{"id":%q,"role":"assistant","time":{"created":%d,"completed":%[2]d},%s},"parts":[%s]}`,
		id, soon(), fields, strings.Join(parts, ","))
}
