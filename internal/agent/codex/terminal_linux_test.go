package codex

import (
	"net"
	"os"
	"syscall"
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/agent/agenttest"
	"aponta/internal/request"
)

// fillBacklog leaves a listener as that of a TUI which has long been suspended.
func fillBacklog(t *testing.T, listener net.Listener) {
	socket, err := listener.(*net.TCPListener).SyscallConn()
	must(t, err)
	must(t, socket.Control(func(fd uintptr) { must(t, syscall.Listen(int(fd), 0)) }))
	agenttest.Until(t, "a full backlog", func() bool {
		conn, err := net.DialTimeout("tcp", listener.Addr().String(), 100*time.Millisecond)
		if err == nil {
			conn.Close()
		}
		return os.IsTimeout(err)
	})
}

func TestASuspendedTerminalKeepsItsTurn(t *testing.T) {
	m := newMock(t)
	m.waits.grace = 0
	stored := prepare(t, m.Adapter)
	m.run(stored)
	fillBacklog(t, m.terminal)

	f := agenttest.Follow(t, m, stored)
	f.Await(agent.Received)
	m.turns(turnReply(stored, `"status":"completed"`))
	m.set("thread/read", threadReply(`{"type":"idle"}`))
	f.Ends(request.StateDone, "")
	if m.count("turn/interrupt") != 0 {
		t.Error("its turn was interrupted")
	}
	if found, _ := m.Discover(t.Context(), agenttest.Project); len(found) != 1 {
		t.Error("it is not listed")
	}
}
