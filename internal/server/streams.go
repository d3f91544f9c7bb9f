package server

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"aponta/internal/text"
	"aponta/internal/wire"
)

// stream turns a function into a handler of a WebSocket. The function's context
// ends, and the socket closes with the cause, when the daemon does.
func (s *Server) stream(c *caller, serve func(context.Context, *websocket.Conn, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		defer c.streams.Add(-1)
		if c.streams.Add(1) > maxStreams {
			refuse(w, http.StatusTooManyRequests, text.T("server.manyStreams", maxStreams))
			return
		}
		s.streams.Add(1)
		defer s.streams.Done()
		conn, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		// A read whose context ends drops the socket before it can say why.
		ctx, cancel := context.WithCancel(context.WithoutCancel(r.Context()))
		defer cancel()
		defer context.AfterFunc(r.Context(), func() {
			defer time.AfterFunc(time.Second, cancel).Stop()
			status := websocket.StatusGoingAway
			if errors.Is(context.Cause(r.Context()), wire.ErrStopped) {
				status = wire.CloseStopped
			}
			conn.Close(status, "")
			cancel()
		})()
		if err := serve(ctx, conn, r); err != nil {
			// A close frame holds little more than this.
			reason := err.Error()
			conn.Close(websocket.StatusPolicyViolation, strings.ToValidUTF8(reason[:min(len(reason), 120)], ""))
		}
		_ = conn.CloseNow()
	}
}

// serveAttach keeps a dev server's origins registered, and echoes each list.
func (s *Server) serveAttach(ctx context.Context, conn *websocket.Conn, _ *http.Request) error {
	update, remove := s.devServers.add()
	defer remove()
	for {
		var pages wire.Origins
		if err := wsjson.Read(ctx, conn, &pages); err != nil {
			return err
		}
		for _, origin := range pages.Origins {
			if clean, _ := wire.OriginOf(origin); clean != origin || clean == "" {
				return text.T("server.badOrigin", origin)
			}
		}
		update(pages)
		if err := wsjson.Write(ctx, conn, pages); err != nil {
			return err
		}
	}
}

func (s *Server) serveLink(ctx context.Context, conn *websocket.Conn, r *http.Request) error {
	link := s.Dispatcher.Linker(r.PathValue("agent"))
	if link == nil {
		return text.T("server.noLink")
	}
	link(ctx, conn)
	return nil
}
