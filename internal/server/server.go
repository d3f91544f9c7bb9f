// Package server is the daemon's HTTP side: the panel's page, its calls and
// events, and the calls of the CLI and plugins, each behind the guard.
package server

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"aponta/internal/dispatch"
	"aponta/internal/project"
)

// Config is what a Server needs from the daemon.
type Config struct {
	Version    string
	Project    *project.Project
	Dispatcher *dispatch.Dispatcher
	Port       int
	// Stop ends the daemon. With stayDown, dev servers do not start it again.
	Stop func(stayDown bool)
}

// Server serves one project on one loopback port.
type Server struct {
	Config
	// host is the only Host that we answer to, and origin is the panel's.
	host, origin   string
	panel, control *caller
	devServers     devServers
	panels         atomic.Int32
	lastCommand    atomic.Int64
	// patches counts the patches being written, which a pager may read for as long as it likes.
	patches atomic.Int32
	routes  map[string]http.Handler
	// streams counts the open sockets, which http.Server does not wait for.
	streams sync.WaitGroup
}

// caller is one kind of client, with its own secret and its own allowances, so
// that a page which floods the panel cannot lock out the CLI.
type caller struct {
	secret  string
	calls   *rate.Limiter
	streams atomic.Int32
}

func newCaller() *caller {
	return &caller{secret: rand.Text(), calls: rate.NewLimiter(callsPerSecond, 2*callsPerSecond)}
}

// New returns a server with fresh secrets.
func New(config Config) *Server {
	s := &Server{Config: config, panel: newCaller(), control: newCaller()}
	s.host = fmt.Sprintf("127.0.0.1:%d", config.Port)
	s.origin = "http://" + s.host
	s.lastCommand.Store(time.Now().UnixNano())
	s.routes = map[string]http.Handler{
		"GET /panel":                s.sameAccount(s.servePanel),
		"GET /{asset}":              s.sameAccount(serveAsset),
		"GET /api/events":           s.sameAccount(s.fromPanel(s.stream(s.panel, s.serveEvents))),
		"GET /control/attach":       s.fromControl(s.stream(s.control, s.serveAttach)),
		"GET /control/link/{agent}": s.fromControl(s.stream(s.control, s.serveLink)),
		"POST /control/patch":       s.fromControl(s.command(s.servePatch)),
	}
	for name, call := range handlersOf(s.panelCalls()) {
		s.routes["POST /api/"+name] = s.sameAccount(s.fromPanel(s.panel.authorize(call)))
	}
	for name, call := range handlersOf(s.controlCalls()) {
		s.routes["POST /control/"+name] = s.fromControl(s.command(call))
	}
	return s
}

// ControlSecret is what the CLI and plugins present.
func (s *Server) ControlSecret() string { return s.control.secret }

// Serve answers on listener until ctx ends, and returns once every call has.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	mux := http.NewServeMux()
	for pattern, handler := range s.routes {
		mux.Handle(pattern, handler)
	}
	web := &http.Server{
		Handler:           s.exactHost(mux),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ConnContext:       rememberPeer,
		ReadHeaderTimeout: stallTime,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    32 << 10,
	}
	go func() { _ = web.Serve(listener) }()
	<-ctx.Done()
	// A browser's spare connections never send a request, and Shutdown would wait for them.
	grace, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()
	_ = web.Shutdown(grace)
	web.Close()
	s.streams.Wait()
}

// Attached reports whether a dev server is connected.
func (s *Server) Attached() bool { return s.devServers.count() > 0 }

// LastCommand is when the CLI or an MCP server last made a call.
func (s *Server) LastCommand() time.Time {
	if s.patches.Load() > 0 {
		return time.Now()
	}
	return time.Unix(0, s.lastCommand.Load())
}
