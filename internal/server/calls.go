package server

import (
	"context"
	"net/http"
	"net/url"
	"path/filepath"
	"runtime"
	"time"

	"aponta/internal/agent/agents"
	"aponta/internal/editor"
	"aponta/internal/request"
	"aponta/internal/text"
	"aponta/internal/wire"
)

type none struct{}

// plain is call for a function that needs no context and a body of usual size.
func plain[In, Out any](do func(In) (Out, error)) http.HandlerFunc {
	return call(maxBodyBytes, func(_ context.Context, in In) (Out, error) { return do(in) })
}

func byID[Out any](do func(string) (Out, error)) http.HandlerFunc {
	return plain(func(ref wire.Ref) (Out, error) { return do(ref.ID) })
}

func query[Out any](get func() Out) http.HandlerFunc {
	return plain(func(none) (Out, error) { return get(), nil })
}

// sharedCalls are open to both the panel and the CLI.
func (s *Server) sharedCalls() map[string]http.HandlerFunc {
	d := s.Dispatcher
	return map[string]http.HandlerFunc{
		"cancel": call(maxBodyBytes, func(ctx context.Context, ref wire.Ref) (request.Request, error) {
			return d.Cancel(ctx, ref.ID)
		}),
		"dismiss": byID(d.Dismiss),
		"release": byID(d.Release),
		"diff":    byID(d.Diff),
		"undo":    plain(d.Undo),
		"redo":    plain(d.Redo),
	}
}

func (s *Server) panelCalls() map[string]http.HandlerFunc {
	d, calls := s.Dispatcher, s.sharedCalls()
	calls["submit"] = fromPage(s, d.Submit)
	calls["copy"] = fromPage(s, d.Copy)
	calls["preview"] = fromPage(s, func(submit wire.Submit, _ string) (wire.Preview, error) { return d.Preview(submit) })
	calls["copyWaiting"] = byID(d.CopyWaiting)
	calls["seen"] = byID(d.MarkSeen)
	calls["pick"] = byID(d.Pick)
	calls["amend"] = plain(d.Amend)
	calls["picture"] = plain(d.Picture)
	calls["open"] = call(maxBodyBytes, s.open)
	calls["upload"] = call(maxUploadBytes, func(_ context.Context, upload wire.Upload) (request.Picture, error) {
		return d.Upload(upload)
	})
	calls["select"] = plain(func(selected wire.Select) (request.Pick, error) {
		if _, err := s.devServers.dirOf(selected.Origin); err != nil {
			return request.Pick{}, err
		}
		return d.Select(selected)
	})
	// A draft is saved even while its dev server restarts.
	calls["draft"] = plain(func(draft request.Draft) (none, error) { return none{}, d.SaveDraft(draft) })
	calls["choose"] = plain(func(choice wire.Choose) (none, error) {
		dir, err := s.devServers.dirOf(choice.Origin)
		if err != nil {
			return none{}, err
		}
		return none{}, d.Choose(choice, dir)
	})
	return calls
}

// fromPage admits a submission from a live dev server's page. The panel chooses
// among ids that we issued; it never names a path.
func fromPage[Out any](s *Server, do func(wire.Submit, string) (Out, error)) http.HandlerFunc {
	return plain(func(submit wire.Submit) (out Out, err error) {
		if submit.At != nil || submit.Dir != "" {
			return out, text.T("server.panelPath")
		}
		dir, err := s.devServers.dirOf(submit.Origin)
		if err != nil {
			return out, err
		}
		return do(submit, dir)
	})
}

func (s *Server) open(ctx context.Context, open wire.Open) (none, error) {
	place, err := s.Dispatcher.Locate(open)
	if err != nil {
		return none{}, err
	}
	return none{}, editor.Open(ctx, s.Project.Abs(place.File), max(place.Line, 1), max(place.Column, 1))
}

func (s *Server) controlCalls() map[string]http.HandlerFunc {
	d, calls := s.Dispatcher, s.sharedCalls()
	calls["submit"] = plain(func(submit wire.Submit) (request.Request, error) { return d.Submit(submit, submit.Dir) })
	calls["await"] = call(maxBodyBytes, d.Await)
	calls["agents"] = query(d.Agents)
	calls["requests"] = query(d.Requests)
	calls["status"] = query(s.status)
	calls["selection"] = plain(func(none) (wire.Preview, error) { return d.Selection() })
	calls["stop"] = query(func() none { s.Stop(true); return none{} })
	calls["yield"] = query(func() none { s.Stop(false); return none{} })
	return calls
}

func (s *Server) status() wire.DaemonStatus {
	return wire.DaemonStatus{
		Version: s.Version, Root: s.Project.Root, DevServers: s.devServers.count(), Origins: s.devServers.origins(),
		Panels: int(s.panels.Load()), Goroutines: runtime.NumGoroutine(), NoUndo: s.Dispatcher.NoUndo(),
	}
}

// command notes that a client is active, and where its agents keep their files.
func (s *Server) command(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.lastCommand.Store(time.Now().UnixNano())
		homes, _ := url.ParseQuery(r.Header.Get(wire.HomesHeader))
		for _, variable := range agents.HomeVariables() {
			if dir := homes.Get(variable); filepath.IsAbs(dir) {
				s.Dispatcher.AddHome(variable, dir)
			}
		}
		next(w, r)
	}
}
