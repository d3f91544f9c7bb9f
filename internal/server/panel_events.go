package server

import (
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"aponta/internal/clock"
	"aponta/internal/drafts"
	"aponta/internal/text"
	"aponta/internal/wire"
)

const (
	// updateEvery lets a burst of changes reach the panel as one update.
	updateEvery = 15 * time.Millisecond
	// maxTabBytes caps the name of a tab, which comes from the page.
	maxTabBytes = 64
	// maxReportBytes is far more than a request may hold, so that a text that is refused is still kept.
	maxReportBytes = 8 << 20
)

// serveEvents sends a panel its view and each change to it, and takes the panel's reports.
func (s *Server) serveEvents(ctx context.Context, conn *websocket.Conn, _ *http.Request) error {
	tab, err := s.greet(ctx, conn)
	if err != nil {
		return err
	}
	// The socket outlasts its dev server, so that what is typed during a restart is kept.
	dir, err := s.devServers.dirOf(tab.Origin)
	if err != nil {
		return err
	}
	s.panels.Add(1)
	defer s.panels.Add(-1)
	owner := s.Dispatcher.OwnDraft(ctx, tab)
	leavePage := s.Dispatcher.OpenPage(tab)
	defer leavePage()
	// What the panel said before it closed is read even if a write to it has failed.
	heardAll, stopUpdates := context.WithCancel(ctx)
	go func() {
		defer stopUpdates()
		defer owner.Leave()
		s.hearReports(ctx, conn, owner)
	}()
	s.sendUpdates(heardAll, conn, tab, dir)
	<-heardAll.Done()
	return nil
}

// greet reads the panel's secret, which a browser cannot put in a socket's headers.
func (s *Server) greet(ctx context.Context, conn *websocket.Conn) (drafts.Tab, error) {
	ctx, cancel := context.WithTimeout(ctx, stallTime)
	defer cancel()
	var hello wire.Hello
	err := wsjson.Read(ctx, conn, &hello)
	if err != nil || !s.panel.knows(hello.Secret) {
		return drafts.Tab{}, text.T("server.wrongSecret")
	}
	conn.SetReadLimit(maxReportBytes)
	return drafts.Tab{Origin: hello.Origin, ID: hello.Tab[:min(len(hello.Tab), maxTabBytes)]}, nil
}

func (s *Server) sendUpdates(ctx context.Context, conn *websocket.Conn, tab drafts.Tab, dir string) {
	draft := new(s.Dispatcher.DraftOf(tab))
	var sent wire.View
	for {
		changed := s.Dispatcher.Changed()
		view := s.Dispatcher.View(tab, dir)
		update := changesBetween(sent, view)
		update.Draft = draft
		if !update.Empty() && wsjson.Write(ctx, conn, update) != nil {
			return
		}
		sent = view
		draft = nil
		clock.Sleep(ctx, updateEvery)
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

func (s *Server) hearReports(ctx context.Context, conn *websocket.Conn, owner *drafts.Owner) {
	stopWatching := func() {}
	defer func() { stopWatching() }()
	for {
		var report wire.Report
		if wsjson.Read(ctx, conn, &report) != nil {
			return
		}
		if report.Draft != nil && owner.Save(*report.Draft) != nil {
			return
		}
		if report.Watching == nil {
			continue
		}
		stopWatching()
		stopWatching = func() {}
		if *report.Watching {
			stopWatching = s.Dispatcher.Watch()
		}
	}
}
