package codex

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"syscall"
	"time"
)

const (
	// probeTime is short, because a suspended TUI holds up every listing for so long.
	probeTime = time.Second
	// refusedOnWindows is WSAECONNREFUSED, which package syscall does not name.
	refusedOnWindows = syscall.Errno(10061)
)

// terminal returns the address of a server that the thread's TUI runs, or "".
// A thread stays loaded for a minute after its TUI has gone, and only this
// address shows the difference.
func (d daemon) terminal(ctx context.Context, id string) string {
	var reply struct{ Data []struct{ HTTPOrigin string } }
	args := params{"threadId": id, "serverName": "codex_tui", "detail": "toolsAndAuthOnly"}
	if d.call(ctx, "mcpServerStatus/list", args, &reply) != nil || len(reply.Data) == 0 {
		return ""
	}
	origin, err := url.Parse(reply.Data[0].HTTPOrigin)
	if err != nil {
		return ""
	}
	if port, err := netip.ParseAddrPort(origin.Host); err != nil || !port.Addr().IsLoopback() {
		return ""
	}
	return origin.Host
}

// terminalGone is false when we cannot tell.
func terminalGone(where address) bool {
	if where.Rollout != "" {
		return !isHeld(where.Home, where.Thread)
	}
	if where.Terminal == "" {
		return false
	}
	conn, err := net.DialTimeout("tcp", where.Terminal, probeTime)
	if err == nil {
		conn.Close()
	}
	// Only a refusal shows that nothing listens. A suspended TUI accepts no
	// connection, so once its backlog is full the dial times out.
	return errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, refusedOnWindows)
}
