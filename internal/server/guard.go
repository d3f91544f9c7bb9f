package server

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"aponta/internal/text"
	"aponta/internal/wire"
)

// The limits, far above real use. docs/security.md states them.
const (
	maxBodyBytes   = wire.MaxBodyKB << 10
	maxUploadBytes = 8 << 20
	maxNesting     = 16
	callsPerSecond = 500
	maxStreams     = 128
	stallTime      = 5 * time.Second
)

func refuse(w http.ResponseWriter, status int, why error) {
	// Otherwise net/http would wait for the rest of a body that may never come.
	w.Header().Set("Connection", "close")
	answer(w, status, wire.Refusal{Error: text.Of(why)})
}

func answer(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

// exactHost keeps out a name that was rebound to the loopback address.
func (s *Server) exactHost(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if r.Host != s.host {
			refuse(w, http.StatusForbidden, text.T("server.wrongHost", s.host))
			return
		}
		next.ServeHTTP(w, r)
	}
}

type peerKey struct{}

// rememberPeer lets sameAccount ask the system once for each connection.
func rememberPeer(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, peerKey{}, sync.OnceValue(func() bool { return otherAccount(conn) }))
}

func addrPort(addr net.Addr) netip.AddrPort {
	parsed := addr.(*net.TCPAddr).AddrPort()
	return netip.AddrPortFrom(parsed.Addr().Unmap(), parsed.Port())
}

// sameAccount guards what a browser may fetch with no secret from our files:
// another account on the machine can forge every header of a browser.
func (s *Server) sameAccount(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Context().Value(peerKey{}).(func() bool)() {
			refuse(w, http.StatusForbidden, text.T("server.otherAccount"))
			return
		}
		next(w, r)
	}
}

// fromPanel admits only the panel's own origin.
func (s *Server) fromPanel(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		site := r.Header.Get("Sec-Fetch-Site")
		if r.Header.Get("Origin") != s.origin || site != "" && site != "same-origin" {
			refuse(w, http.StatusForbidden, text.T("server.wrongOrigin"))
			return
		}
		next(w, r)
	}
}

// fromControl admits the holder of the control secret, and never a browser.
func (s *Server) fromControl(next http.HandlerFunc) http.HandlerFunc {
	authorized := s.control.authorize(next)
	return func(w http.ResponseWriter, r *http.Request) {
		if _, browser := r.Header["Origin"]; browser {
			refuse(w, http.StatusForbidden, text.T("server.wrongOrigin"))
			return
		}
		authorized(w, r)
	}
}

// authorize checks the secret before the rate, so that a stranger uses up nothing.
func (c *caller) authorize(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		secret, bearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
		switch {
		case !bearer || !c.knows(secret):
			refuse(w, http.StatusUnauthorized, text.T("server.wrongSecret"))
		case !c.calls.Allow():
			refuse(w, http.StatusTooManyRequests, text.T("server.tooFast", callsPerSecond))
		default:
			next(w, r)
		}
	}
}

func (c *caller) knows(secret string) bool {
	return subtle.ConstantTimeCompare([]byte(secret), []byte(c.secret)) == 1
}
