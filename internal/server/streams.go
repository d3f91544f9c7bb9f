package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"aponta/internal/text"
	"aponta/internal/wire"
)

// viewEvery lets a burst of changes reach the panel as one view.
const viewEvery = 15 * time.Millisecond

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

// serveEvents sends a panel its view, and again after every change.
func (s *Server) serveEvents(ctx context.Context, conn *websocket.Conn, _ *http.Request) error {
	origin, err := s.greet(ctx, conn)
	if err != nil {
		return err
	}
	s.panels.Add(1)
	defer s.panels.Add(-1)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		defer cancel()
		s.followWatches(ctx, conn)
	}()
	for sent := []byte(nil); ; time.Sleep(viewEvery) {
		changed := s.Dispatcher.Changed()
		dir, err := s.devServers.dirOf(origin)
		if err != nil {
			return err
		}
		if view, _ := json.Marshal(s.Dispatcher.View(origin, dir)); !bytes.Equal(view, sent) {
			if err := conn.Write(ctx, websocket.MessageText, view); err != nil {
				return err
			}
			sent = view
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil
		}
	}
}

// greet reads the panel's secret, which a browser cannot put in a socket's headers.
func (s *Server) greet(ctx context.Context, conn *websocket.Conn) (origin string, err error) {
	ctx, cancel := context.WithTimeout(ctx, stallTime)
	defer cancel()
	var hello wire.Hello
	if err := wsjson.Read(ctx, conn, &hello); err != nil || !s.panel.knows(hello.Secret) {
		return "", text.T("server.wrongSecret")
	}
	return hello.Origin, nil
}

func (s *Server) followWatches(ctx context.Context, conn *websocket.Conn) {
	stop := func() {}
	defer func() { stop() }()
	for {
		var watch wire.Watch
		if wsjson.Read(ctx, conn, &watch) != nil {
			return
		}
		if stop(); watch.Open {
			stop = s.Dispatcher.Watch()
		}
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
