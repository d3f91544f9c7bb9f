package opencode

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"aponta/internal/agent"
	"aponta/internal/request"
	"aponta/internal/text"
)

const (
	firstPage = 4
	// maxMessages bounds the search for a turn's start.
	maxMessages = 4096
)

// message is a user's prompt, or one step of the answer to it.
type message struct {
	Info struct {
		ID, Role, Finish string
		// Mode is "compaction" on a summary that opencode makes for itself.
		Mode  string
		Error *failure
		Time  struct{ Created, Completed int64 }
	}
	Parts []part
}

// typed reports whether a person wrote the message. opencode adds user messages
// of its own when it compacts a conversation.
func (m message) typed() bool {
	return m.Info.Role == "user" && slices.ContainsFunc(m.Parts, func(p part) bool {
		return p.Type == "text" && !p.Synthetic
	})
}

// follower follows a turn in the conversation's stored messages. Events only say
// when to look, so a turn reads the same after any gap.
type follower struct {
	agent.Reporter
	ticket ticket
	pace   pace

	running bool
	// anchor is the message up to which everything has been reported.
	anchor string
	// last is the turn's latest step.
	last *message
	// reported has the last state given of each part.
	reported map[string]string
	// sessions has the conversation and its subagents' own.
	sessions []string
	// state is the Working or NeedsYou event that holds between steps.
	state     agent.Event
	idleSince time.Time
}

func newFollower(t ticket, pace pace, emit func(agent.Event)) *follower {
	return &follower{
		Reporter: agent.Reporter{Emit: emit}, ticket: t, pace: pace,
		anchor: t.MessageID, reported: map[string]string{}, sessions: []string{t.Session},
	}
}

// Follow implements agent.Adapter.
func (a *Adapter) Follow(ctx context.Context, stored agent.Ticket, emit func(agent.Event)) {
	t, err := readTicket(stored)
	if err != nil {
		emit(agent.Event{Kind: agent.Silent, Why: text.Of(err)})
		return
	}
	f := newFollower(t, a.pace, emit)
	began, reached := time.Now(), time.Now()
	for {
		var next <-chan struct{}
		var err error = text.T("opencode.closed")
		if c := a.reach(ctx, t.address); c != nil {
			next = c.news().next()
			err = f.look(ctx, c)
		}
		switch {
		case f.Ended || ctx.Err() != nil:
			return
		case err == nil:
			reached = time.Now()
		case !t.Terminal.alive() && !t.Server.alive():
			a.lastLook(ctx, f)
		case notFound(err):
			f.GiveUp(text.T("opencode.deleted"))
		case time.Since(reached) > a.pace.away:
			f.GiveUp(text.T("opencode.notAnswering", err))
		}
		if waited := time.Since(began); !f.Received && waited > a.pace.silence {
			return
		} else if waited > a.pace.receipt {
			f.NoReceipt(text.Phrase{})
		}
		if f.Ended || !f.pause(ctx, next) {
			return
		}
	}
}

func (f *follower) pause(ctx context.Context, next <-chan struct{}) bool {
	rested := time.After(f.pace.rest)
	select {
	case <-ctx.Done():
	case <-next:
	case <-time.After(f.pace.poll):
	}
	<-rested
	return ctx.Err() == nil
}

// lastLook settles a request whose opencode has ended. All of them share one
// database, so another may still show that the turn finished.
func (a *Adapter) lastLook(ctx context.Context, f *follower) {
	time.Sleep(time.Until(a.started.Add(redialTime / 3)))
	for _, l := range a.survey().links {
		if l.problem().IsZero() && f.read(ctx, l) == nil {
			if f.answered() {
				f.conclude()
			}
			break
		}
	}
	f.GiveUp(text.T("opencode.closedMidTurn"))
}

func (f *follower) look(ctx context.Context, c connection) error {
	before, err := statusOf(ctx, c, f.ticket.address)
	if err == nil {
		err = f.read(ctx, c)
	}
	if err != nil || f.Ended {
		return err
	}
	now := before
	if before.idle() {
		// A turn may have begun while the messages were being read.
		if now, err = statusOf(ctx, c, f.ticket.address); err != nil {
			return err
		}
	}
	if f.running = !now.idle(); !f.running {
		f.settle(c.news().failureSince(f.ticket.Session, f.ticket.Prepared))
		return nil
	}
	f.idleSince = time.Time{}
	if !f.Received {
		return nil
	}
	prompt, err := pendingPrompt(ctx, c, f.ticket.address, f.sessions)
	switch {
	case !prompt.IsZero():
		f.hold(agent.Event{Kind: agent.NeedsYou, Why: prompt})
	case now.Type == "retry":
		f.hold(agent.Event{Kind: agent.Working, Why: text.T("opencode.retrying", now.Message)})
	case err == nil:
		f.hold(agent.Event{Kind: agent.Working})
	}
	return err
}

func (f *follower) hold(state agent.Event) {
	if state.Kind != f.state.Kind || state.Why != f.state.Why {
		f.state = state
		f.Emit(state)
	}
}

// settle ends the request of an idle conversation. Idle alone is not success.
func (f *follower) settle(heard *failure) {
	if f.idleSince.IsZero() || !f.Received {
		f.idleSince = time.Now()
	}
	switch {
	case f.last != nil && (f.last.Info.Error != nil || f.last.Info.Time.Completed != 0):
		f.conclude()
	case heard != nil:
		f.fail(heard)
	case f.Received && time.Since(f.idleSince) > f.pace.receipt:
		f.End(request.StateFailed, text.T("opencode.noAnswer"))
	}
}

// answered reports whether the latest step is one that ends a turn.
func (f *follower) answered() bool {
	return f.last != nil && f.last.Info.Time.Completed != 0 && f.last.Info.Mode != "compaction" &&
		(f.last.Info.Error != nil || f.last.Info.Finish == "stop")
}

func (f *follower) conclude() {
	switch info := f.last.Info; {
	case info.Error != nil:
		f.fail(info.Error)
	case info.Finish == "stop":
		f.End(request.StateDone, text.Phrase{})
	case info.Finish == "":
		// This is all that an abort leaves while a retry is awaited.
		f.End(request.StateCancelled, text.T("opencode.interrupted"))
	case info.Finish == "tool-calls":
		f.End(request.StateCancelled, text.T("opencode.declined"))
	default:
		f.End(request.StateFailed, text.T("opencode.stoppedEarly", info.Finish))
	}
}

func (f *follower) fail(cause *failure) {
	if cause.Name == abortedName {
		f.End(request.StateCancelled, text.T("opencode.interrupted"))
		return
	}
	// An unexpected error comes with its stack.
	words, _, _ := strings.Cut(cmp.Or(cause.Data.Message, cause.Name), "\n    at ")
	f.End(request.StateFailed, text.T("opencode.failed", words))
}

// read reports the messages after the anchor, fetching ever more of the latest
// until it is among them.
func (f *follower) read(ctx context.Context, c connection) error {
	args := f.ticket.arguments()
	for args.Limit = firstPage; args.Limit <= maxMessages; args.Limit *= 4 {
		var latest []message
		if err := c.call(ctx, "messages", args, &latest); err != nil {
			return err
		}
		if at := slices.IndexFunc(latest, func(m message) bool { return m.Info.ID == f.anchor }); at >= 0 {
			f.take(ctx, c, latest[:at], latest[at+1:])
			return nil
		}
		if len(latest) < args.Limit || latest[0].Info.Time.Created < f.ticket.Prepared.UnixMilli() {
			break
		}
	}
	if f.Received {
		f.GiveUp(text.T("opencode.deleted"))
	}
	return nil
}

func (f *follower) take(ctx context.Context, c connection, earlier, later []message) {
	if !f.Received {
		f.Receive()
		if slices.ContainsFunc(earlier, f.ranMeanwhile) {
			f.Overlaps()
		}
	}
	settled := true
	for _, m := range later {
		if m.typed() {
			// It began the next turn, or else it joins this one at its next step.
			f.Overlaps()
			if f.answered() {
				f.conclude()
				return
			}
		}
		if m.Info.Role == "assistant" {
			f.last = &m
			f.report(ctx, c, m)
		}
		if settled = settled && (m.Info.Time.Completed != 0 || m.typed()); settled {
			f.anchor = m.Info.ID
		}
	}
}

// ranMeanwhile reports whether a message before ours is of a turn that slipped
// in after the conversation was seen idle.
func (f *follower) ranMeanwhile(m message) bool {
	return max(m.Info.Time.Created, m.Info.Time.Completed) > f.ticket.Prepared.UnixMilli()
}

func (f *follower) report(ctx context.Context, c connection, m message) {
	for _, p := range m.Parts {
		if f.reported[p.ID] == p.progress() {
			continue
		}
		f.reported[p.ID] = p.progress()
		child := p.State.Metadata.SessionID
		if p.Tool == "task" && child != "" && !slices.Contains(f.sessions, child) {
			f.sessions = append(f.sessions, child)
		}
		for _, step := range p.steps(f.ticket.Directory) {
			f.state = agent.Event{Kind: agent.Working}
			f.Emit(agent.Event{Kind: agent.Working, Step: step})
		}
		if p.Type == "text" && p.Text != "" && m.Info.Mode != "compaction" {
			f.Emit(agent.Event{Kind: agent.Said, Words: p.Text})
		}
		f.reportEdits(ctx, c, p)
	}
}

func (f *follower) reportEdits(ctx context.Context, c connection, p part) {
	for _, edit := range p.edits(f.ticket.Directory) {
		f.Emit(agent.Event{Kind: agent.Edited, Edit: edit})
	}
	child := p.State.Metadata.SessionID
	if p.Tool != "task" || child == "" || !p.finished() {
		return
	}
	var messages []message
	// Edits that are not read stay unexplained, which is safe.
	_ = c.call(ctx, "messages", arguments{Session: child, Directory: f.ticket.Directory}, &messages)
	for _, m := range messages {
		for _, inner := range m.Parts {
			if m.Info.Time.Created >= f.ticket.Prepared.UnixMilli() && f.reported[inner.ID] == "" {
				f.reported[inner.ID] = inner.progress()
				f.reportEdits(ctx, c, inner)
			}
		}
	}
}
