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

// plain makes a call of a function that needs no context.
func plain[In, Out any](do func(In) (Out, error)) wire.Call[In, Out] {
	return func(_ context.Context, in In) (Out, error) { return do(in) }
}

func byID[Out any](do func(string) (Out, error)) wire.Call[wire.Ref, Out] {
	return plain(func(ref wire.Ref) (Out, error) { return do(ref.ID) })
}

func query[Out any](get func() Out) wire.Call[wire.None, Out] {
	return plain(func(wire.None) (Out, error) { return get(), nil })
}

func (s *Server) sharedCalls() wire.SharedCalls {
	d := s.Dispatcher
	return wire.SharedCalls{
		Cancel:  func(ctx context.Context, ref wire.Ref) (request.Request, error) { return d.Cancel(ctx, ref.ID) },
		Dismiss: byID(d.Dismiss),
		Release: byID(d.Release),
		Undo:    plain(d.Undo),
		Redo:    plain(d.Redo),
	}
}

func (s *Server) panelCalls() wire.PanelCalls {
	d := s.Dispatcher
	return wire.PanelCalls{
		SharedCalls: s.sharedCalls(),
		TextCalls:   wire.TextCalls{ReadText: plain(d.ReadText), Retype: writesFromPage(s, d.Retype)},
		NoteCalls:   s.noteCalls(),
		Select:      plain(s.selectElements),
		Forget:      plain(s.forget),
		Submit:      fromPage(s, d.Submit),
		Copy:        fromPage(s, d.Copy),
		CopyWaiting: byID(d.CopyWaiting),
		Preview:     fromPage(s, d.Preview),
		Amend:       plain(d.Amend),
		SendAgain:   inApp(s, d.SendAgain),
		CopyAgain:   inApp(s, d.CopyAgain),
		Seen:        byID(d.MarkSeen),
		Choose:      plain(s.choose),
		Upload:      plain(d.Upload),
		Picture:     plain(d.Picture),
		Diff:        plain(d.Diff),
		Page:        plain(d.ReportPage),
		Captured:    plain(d.Captured),
		Checked:     plain(d.Checked),
		Measured:    plain(d.Measured),
		LookAnswer:  plain(d.LookAnswer),
		StyleScales: plain(d.StyleScales),
		StyleOffer:  plain(d.StyleOffer),
		StylePlan:   plain(d.StylePlan),
		WriteStyle:  writesFromPage(s, d.WriteStyle),
		Open:        s.open,
	}
}

func (s *Server) noteCalls() wire.NoteCalls {
	d := s.Dispatcher
	return wire.NoteCalls{
		KeepNote:   inApp(s, d.KeepNote),
		EditNote:   inApp(s, d.EditNote),
		RemoveNote: inApp(s, d.RemoveNote),
		PutBack:    inApp(s, d.PutBack),
		NoteSeen:   inApp(s, d.NoteSeen),
	}
}

func (s *Server) controlCalls() wire.ControlCalls {
	d := s.Dispatcher
	return wire.ControlCalls{
		SharedCalls: s.sharedCalls(),
		Submit:      plain(func(submit wire.Submit) (request.Request, error) { return d.Submit(submit, submit.Dir) }),
		Await:       d.Await,
		Agents:      query(d.Agents),
		Requests:    query(d.Requests),
		Status:      query(s.status),
		Selection:   plain(func(wire.None) (wire.Preview, error) { return d.Selection() }),
		Look:        d.Look,
		Coverage:    query(d.Coverage),
		Stop:        s.stopping(true),
		Yield:       s.stopping(false),
	}
}

// fromPage admits a submission from a live dev server's page. The panel chooses
// among ids that we issued; it never names a path.
func fromPage[Out any](s *Server, do func(wire.Submit, string) (Out, error)) wire.Call[wire.Submit, Out] {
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

// inApp admits a call from a live dev server's page, and gives it that app's folder.
func inApp[In wire.FromPage, Out any](s *Server, do func(In, string) (Out, error)) wire.Call[In, Out] {
	return plain(func(in In) (out Out, err error) {
		dir, err := s.devServers.dirOf(in.Page())
		if err != nil {
			return out, err
		}
		return do(in, dir)
	})
}

// writesFromPage admits a direct edit from a live dev server's page.
func writesFromPage[In wire.FromPage](s *Server, do func(In) (wire.Written, error)) wire.Call[In, wire.Written] {
	return inApp(s, func(in In, _ string) (wire.Written, error) { return do(in) })
}

func (s *Server) selectElements(selected wire.Select) (request.Pick, error) {
	if _, err := s.devServers.dirOf(selected.Origin); err != nil {
		return request.Pick{}, err
	}
	return s.Dispatcher.Select(selected)
}

func (s *Server) choose(choice wire.Choose) (wire.None, error) {
	dir, err := s.devServers.dirOf(choice.Origin)
	if err != nil {
		return wire.None{}, err
	}
	return wire.None{}, s.Dispatcher.Choose(choice, dir)
}

func (s *Server) forget(forget wire.Forget) (wire.None, error) {
	s.Dispatcher.ForgetLeft(forget.Origin, forget.Left)
	return wire.None{}, nil
}

func (s *Server) open(ctx context.Context, open wire.Open) (wire.None, error) {
	place, err := s.Dispatcher.Locate(open)
	if err != nil {
		return wire.None{}, err
	}
	return wire.None{}, editor.Open(ctx, s.Project.Abs(place.File), max(place.Line, 1), max(place.Column, 1))
}

func (s *Server) stopping(stayDown bool) wire.Call[wire.None, wire.None] {
	return query(func() wire.None {
		s.Stop(stayDown)
		return wire.None{}
	})
}

func (s *Server) status() wire.DaemonStatus {
	return wire.DaemonStatus{
		Version: s.Version, Root: s.Project.Root, DevServers: s.devServers.count(), Origins: s.devServers.origins(),
		Panels: int(s.panels.Load()), Goroutines: runtime.NumGoroutine(),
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
