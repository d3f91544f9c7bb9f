package codex

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/gofrs/flock"

	"aponta/internal/agent"
	"aponta/internal/agent/agenttest"
	"aponta/internal/agent/rpc"
)

const threadID = "01a2d62c-010c-7000-8000-00000000abcd"

var must, write = agenttest.Must, agenttest.Write

var greeting = agent.Message{Tag: "aponta-7f3a", Text: "aponta-7f3a: make it blue"}

func newHome(t *testing.T) (*Adapter, string) {
	user := t.TempDir()
	for _, variable := range []string{"HOME", "USERPROFILE", "PATH"} {
		t.Setenv(variable, user)
	}
	a := New()
	const ms = time.Millisecond
	a.waits = waits{poll: 5 * ms, grace: 100 * ms, receipt: 200 * ms, outsideReceipt: 200 * ms, restart: 500 * ms, silence: time.Hour}
	return a, homes(agenttest.Project)[0]
}

func hold(t *testing.T, home string) *flock.Flock {
	write(t, lockPath(home, ".coordination"), "")
	lock := flock.New(lockPath(home, threadID))
	must(t, lock.Lock())
	t.Cleanup(func() { lock.Close() })
	return lock
}

func prepare(t *testing.T, a *Adapter) agent.Ticket {
	t.Helper()
	found, notes := a.Discover(t.Context(), agenttest.Project)
	if len(found) != 1 {
		t.Fatalf("found %+v, with notes %v", found, notes)
	}
	stored, err := a.Prepare(t.Context(), found[0], greeting)
	must(t, err)
	return stored
}

// hangUp, as a reply, closes the connection in place of answering.
const hangUp = "hang up"

// mock stands for the daemon in the states that a real one cannot be put in at will.
type mock struct {
	*Adapter
	home     string
	lock     *flock.Flock
	server   *http.Server
	terminal net.Listener
	closed   atomic.Int32

	mu sync.Mutex
	// replies has the JSON of each method's result, or of its error after "!".
	replies map[string]string
	calls   []string
	params  map[string]string
	conns   []*websocket.Conn
}

func threadReply(status string) string {
	return `{"thread":{"id":"` + threadID + `","cwd":"/project","source":"vscode","status":` + status + `}}`
}

func newMock(t *testing.T) *mock {
	m := &mock{params: map[string]string{}}
	m.Adapter, m.home = newHome(t)
	var err error
	m.terminal, err = net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	m.replies = map[string]string{
		"thread/loaded/list":   `{"data":["` + threadID + `"]}`,
		"thread/read":          threadReply(`{"type":"idle"}`),
		"mcpServerStatus/list": `{"data":[{"httpOrigin":"http://` + m.terminal.Addr().String() + `"}]}`,
		"thread/queue/add":     `{"queuedSubmission":{"id":"q1"}}`,
		"thread/queue/delete":  `{"deleted":true}`,
	}
	m.lock = hold(t, m.home)

	listener := listenAsDaemon(t, m.home)
	m.server = &http.Server{Handler: m}
	go func() { _ = m.server.Serve(listener) }()
	t.Cleanup(func() {
		m.stop()
		m.terminal.Close()
	})
	return m
}

func listenAsDaemon(t *testing.T, home string) net.Listener {
	link := filepath.Join(home, "app-server-control", "app-server-control.sock")
	must(t, os.MkdirAll(filepath.Dir(link), 0o700))
	short, err := os.MkdirTemp("", "") //nolint:usetesting // A test's own folder is too long for a socket.
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(short) })
	listener, err := net.Listen("unix", filepath.Join(short, "s"))
	// This is WSAEAFNOSUPPORT, which Wine gives.
	if errors.Is(err, syscall.Errno(10047)) {
		return listenByTCP(t, link)
	}
	must(t, err)
	must(t, os.Symlink(listener.Addr().String(), link))
	return listener
}

// listenByTCP stands in for a Unix socket at path.
func listenByTCP(t *testing.T, path string) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	write(t, path, "")
	usual := dialSocket
	t.Cleanup(func() { dialSocket = usual })
	dialSocket = func(ctx context.Context, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "tcp", listener.Addr().String())
	}
	return listener
}

func (m *mock) stop() {
	m.server.Close()
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, conn := range m.conns {
		_ = conn.CloseNow()
	}
}

func (m *mock) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer rpc.Socket(conn).Close()
	defer m.closed.Add(1)
	m.mu.Lock()
	m.conns = append(m.conns, conn)
	m.mu.Unlock()
	for socket := rpc.Socket(conn); ; {
		data, err := socket.Read()
		var call struct {
			ID, Params json.RawMessage
			Method     string
		}
		if err != nil || json.Unmarshal(data, &call) != nil {
			return
		}
		m.mu.Lock()
		m.calls, m.params[call.Method] = append(m.calls, call.Method), string(call.Params)
		reply := m.replies[call.Method]
		m.mu.Unlock()
		field := "result"
		switch {
		case reply == hangUp:
			return
		case reply == "":
			reply = "{}"
		case reply[0] == '!':
			field, reply = "error", reply[1:]
		}
		if call.ID != nil {
			_ = socket.Write(context.Background(), []byte(`{"id":`+string(call.ID)+`,"`+field+`":`+reply+`}`))
		}
	}
}

func (m *mock) set(method, reply string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.replies[method] = reply
}

func (m *mock) count(method string) int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(slices.DeleteFunc(slices.Clone(m.calls), func(call string) bool { return call != method }))
}

func (m *mock) lastParams(method string) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.params[method]
}

func (m *mock) broadcast(message string) {
	m.mu.Lock()
	conns := slices.Clone(m.conns)
	m.mu.Unlock()
	for _, conn := range conns {
		_ = conn.Write(context.Background(), websocket.MessageText, []byte(message))
	}
}

// looks waits until the follower has looked a few more times.
func (m *mock) looks(t *testing.T) {
	t.Helper()
	before := m.count("thread/read")
	agenttest.Until(t, "more looks", func() bool { return m.count("thread/read") > before+3 })
}

func clientID(stored agent.Ticket) string {
	t, _ := readTicket(stored)
	return t.ClientID
}

func (m *mock) queue(stored agent.Ticket) {
	m.set("thread/queue/list", `{"data":[{"id":"theirs","clientUserMessageId":"x"},{"id":"q1","clientUserMessageId":"`+clientID(stored)+`"}]}`)
}

// turnReply is the ticket's turn, with fields and more items as given.
func turnReply(stored agent.Ticket, fields string, items ...string) string {
	items = append([]string{`{"type":"userMessage","id":"u","clientId":"` + clientID(stored) + `"}`}, items...)
	return `{"id":"T",` + fields + `,"items":[` + strings.Join(items, ",") + `]}`
}

func (m *mock) turns(turns ...string) {
	m.set("thread/turns/list", `{"data":[`+strings.Join(turns, ",")+`]}`)
}

func (m *mock) run(stored agent.Ticket) {
	m.set("thread/read", threadReply(`{"type":"active"}`))
	m.turns(turnReply(stored, `"status":"inProgress"`))
}
