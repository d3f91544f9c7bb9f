package codex

import (
	"context"
	"encoding/json"
	"time"

	"aponta/internal/agent"
	"aponta/internal/agent/rpc"
	"aponta/internal/request"
	"aponta/internal/text"
)

// notice is a notification about the followed thread.
type notice struct {
	method    string
	ThreadID  string   `json:"threadId"`
	TurnID    string   `json:"turnId"`
	Item      item     `json:"item"`
	Error     *failure `json:"error"`
	WillRetry bool     `json:"willRetry"`
}

// follower follows a turn in the daemon. The thread's history is the truth;
// notifications say when to read it, and add the steps that are still running.
type follower struct {
	*progress
	ticket  ticket
	pace    pace
	daemon  daemon
	notices chan notice

	subscribed bool
	// turn is the id of our turn, once it has begun.
	turn string
	// stale says that the history has changed since it was read.
	stale bool

	// How long there has been no receipt, no daemon, no terminal, no trace of a
	// queued message, no work on an unended turn, and no readable history.
	unreceived, away, abandoned, missing, stuck, unreadable stopwatch
}

// stopwatch times how long a condition has held without a break.
type stopwatch struct{ since time.Time }

func (s *stopwatch) held(condition bool, limit time.Duration) bool {
	if !condition {
		s.since = time.Time{}
	} else if s.since.IsZero() {
		s.since = time.Now()
	}
	return s.over(limit)
}

func (s *stopwatch) over(limit time.Duration) bool {
	return !s.since.IsZero() && time.Since(s.since) >= limit
}

func followInside(ctx context.Context, t ticket, pace pace, p *progress) {
	f := &follower{progress: p, ticket: t, pace: pace, notices: make(chan notice, 256)}
	defer func() {
		// Closing ends the subscription, which would keep the thread loaded.
		if f.daemon.Client != nil {
			f.daemon.Close()
		}
	}()
	tick := time.NewTicker(pace.poll)
	defer tick.Stop()
	for f.look(ctx); !f.Ended; {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
			f.look(ctx)
		case n := <-f.notices:
			if f.hear(n) && len(f.notices) == 0 {
				f.look(ctx)
			}
		}
	}
}

func (f *follower) heard(method string, params json.RawMessage) {
	n := notice{method: method}
	if rpc.Decode(params, &n) == nil && n.ThreadID == f.ticket.Thread {
		select {
		case f.notices <- n:
		default: // The history has whatever is dropped.
		}
	}
}

// hear reports whether the notice calls for a look.
func (f *follower) hear(n notice) bool {
	ours := f.turn != "" && n.TurnID == f.turn
	switch n.method {
	case "item/started":
		if ours {
			f.begin(n.Item)
		}
	case "error":
		if ours && n.WillRetry && n.Error != nil {
			f.Emit(agent.Event{Kind: agent.Working, Why: text.T("codex.retrying", n.Error.Message)})
		}
	case "item/completed":
		// Edits are reported from the history alone, which keeps them in order.
		f.stale = f.stale || n.Item.Type != "commandExecution" && n.Item.Type != "reasoning"
	case "turn/started", "turn/completed", "thread/status/changed":
		f.stale = true
		return true
	}
	return false
}

func (f *follower) look(ctx context.Context) {
	if f.unreceived.held(!f.Received, f.pace.receipt) {
		f.NoReceipt(text.Phrase{})
	}
	now, err := f.readThread(ctx)
	if ctx.Err() != nil {
		return
	}
	if f.away.held(err != nil, f.pace.restart) {
		f.readRecord(ctx, err)
	}
	if err != nil {
		return
	}
	// Resuming a closed thread would load it, and run its queue with no terminal.
	if now.active() && !f.subscribed {
		args := params{"threadId": f.ticket.Thread, "excludeTurns": true}
		f.subscribed, f.stale = f.daemon.call(ctx, "thread/resume", args, nil) == nil, true
	}
	abandoned := f.abandoned.held(!now.loaded() || f.lostTerminal(ctx), f.pace.grace)
	if f.stale || f.turn == "" || !f.subscribed || !now.active() {
		f.readHistory(ctx)
	}
	switch {
	case f.Ended:
	case f.turn == "":
		f.awaitTurn(ctx, now, abandoned)
	case abandoned:
		f.abandon(ctx)
	case f.stuck.held(!now.active(), f.pace.restart):
		f.GiveUp(text.T("codex.unknownEnding"))
	default:
		f.waitFor(now.waitsFor())
	}
}

func (f *follower) readThread(ctx context.Context) (thread, error) {
	if f.daemon.Client == nil || f.daemon.Closed() {
		d, err := dial(ctx, f.ticket.Home, f.heard)
		if err != nil {
			return thread{}, err
		}
		f.daemon, f.subscribed = d, false
	}
	return f.daemon.thread(ctx, f.ticket.Thread)
}

// lostTerminal allows for a thread that another TUI has resumed.
func (f *follower) lostTerminal(ctx context.Context) bool {
	if !terminalGone(f.ticket.address) {
		return false
	}
	if current := f.daemon.terminal(ctx, f.ticket.Thread); current != "" {
		f.ticket.Terminal = current
	}
	return terminalGone(f.ticket.address)
}

func (f *follower) readHistory(ctx context.Context) {
	past, err := f.daemon.history(ctx, f.ticket)
	if f.unreadable.held(err != nil && f.Received, f.pace.restart) {
		f.GiveUp(text.T("codex.notUnderstood", f.ticket.Home, err))
	}
	if f.stale = err != nil; past.ours == nil {
		return
	}
	f.turn = past.ours.ID
	for _, i := range past.ours.Items {
		f.finish(f.ticket, i)
	}
	if past.others {
		f.Overlaps()
	}
	switch ours := past.ours; {
	case ours.Status == "completed":
		f.End(request.StateDone, text.Phrase{})
	case ours.Status == "failed":
		f.End(request.StateFailed, ours.Error.why())
	case ours.Status == "interrupted" && ours.CompletedAt != 0:
		f.interrupted()
	case ours.Status == "interrupted" && f.stuck.over(f.pace.grace):
		// A turn with no recorded end also reads as interrupted.
		f.End(request.StateFailed, text.T("codex.daemonStopped"))
	}
}

func (f *follower) interrupted() {
	if terminalGone(f.ticket.address) {
		f.End(request.StateFailed, text.T("codex.closedMidTurn"))
	}
	f.End(request.StateCancelled, text.T("codex.interrupted"))
}

// awaitTurn looks after a message whose turn has not begun.
func (f *follower) awaitTurn(ctx context.Context, now thread, abandoned bool) {
	submission := f.daemon.queued(ctx, f.ticket)
	if submission != "" {
		f.Receive()
	}
	switch {
	case submission != "" && f.abandoned.over(0):
		if f.daemon.withdraw(ctx, f.ticket) {
			f.End(request.StateFailed, text.T("codex.withdrawn"))
		}
	case submission != "" && !now.active():
		f.daemon.start(ctx, f.ticket, submission)
	case f.missing.held(f.Received && submission == "", f.pace.grace) && !f.daemon.Closed():
		f.End(request.StateCancelled, text.T("codex.removed"))
	case abandoned:
		f.GiveUp(text.T("codex.closed"))
	case f.unreceived.held(!f.Received, f.pace.silence):
		f.GiveUp(text.Phrase{})
	}
}

// abandon stops a turn whose terminal has gone. The daemon would run it on with
// nobody watching, or wait for ever at a prompt that nobody can answer.
func (f *follower) abandon(ctx context.Context) {
	_ = f.daemon.call(ctx, "turn/interrupt", params{"threadId": f.ticket.Thread, "turnId": f.turn}, nil)
	f.readHistory(ctx)
	f.GiveUp(text.T("codex.closedMidTurn"))
}

// readRecord settles a request whose daemon has not come back, from what Codex
// left on disk.
func (f *follower) readRecord(ctx context.Context, cause error) {
	record := rolloutTurn{progress: f.progress, ticket: f.ticket}
	_, _ = readLines(findRollout(f.ticket.Home, f.ticket.Thread), 0, record.read) // No record is no receipt.
	if record.turn == "" {
		withdrawStored(ctx, f.ticket, f.progress)
	}
	if rpc.Refused(cause) {
		f.GiveUp(text.T("codex.notUnderstood", f.ticket.Home, cause))
	}
	f.GiveUp(text.T("codex.daemonStopped"))
}
