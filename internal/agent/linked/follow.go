package linked

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"aponta/internal/agent"
	"aponta/internal/agent/follow"
	"aponta/internal/clock"
	"aponta/internal/request"
	"aponta/internal/text"
)

// maxMessages bounds the search for a turn's start.
const maxMessages = 4096

// observer watches a turn in the conversation's stored messages. Events only say
// when to look, so a turn reads the same after any gap.
type observer struct {
	*follow.Progress
	adapter *Adapter
	ticket  ticket
	// changed is closed at the process's first event since the last look began.
	changed <-chan struct{}

	running bool
	// anchor is the message up to which everything has been reported.
	anchor string
	// last is the turn's latest step.
	last *message
	// reported has the last state given of each part.
	reported map[string]string
	// subagents has the sessions of the turn's subagents.
	subagents []string
	// finishedTasks has the parts whose subagents have been read to their end.
	finishedTasks map[string]bool
	// reading has the subagents that are being read, so that a record that names itself cannot loop.
	reading map[string]bool
	// background has the calls whose subagents still work in the background, by session.
	background map[string]part
	// woken says that the end of such a subagent has made the conversation run again.
	woken bool
	// waitedUntil has the last time at which each call was seen to wait for permission.
	waitedUntil map[toolCall]time.Time
}

// Follow implements agent.Adapter.
func (a *Adapter) Follow(ctx context.Context, stored agent.Ticket, emit func(agent.Event)) {
	follow.Run(ctx, stored, emit, func(t ticket, progress *follow.Progress) follow.Observer {
		return a.newObserver(t, progress)
	})
}

func (a *Adapter) newObserver(t ticket, progress *follow.Progress) *observer {
	return &observer{
		Progress: progress, adapter: a, ticket: t, anchor: t.MessageID,
		reported: map[string]string{}, finishedTasks: map[string]bool{}, waitedUntil: map[toolCall]time.Time{},
		background: map[string]part{}, reading: map[string]bool{},
	}
}

func (o *observer) Timing() follow.Timing {
	waits := o.adapter.waits
	// The thread that answers us also prepares the model's call, so it is asked less until the model has begun.
	if len(o.reported) == 0 {
		waits.rest *= 4
	}
	return follow.Timing{Poll: waits.poll, Rest: waits.rest, Changed: o.changed, Receipt: waits.receipt}
}

func (*observer) WhySilent() text.Phrase { return text.Phrase{} }

func (o *observer) Look(ctx context.Context) {
	o.changed = nil
	c := o.adapter.reach(ctx, o.ticket.address)
	if c == nil {
		o.reportUnreadable(text.T("linked.closed", o.adapter.title))
		return
	}
	o.changed = c.eventLog().next()
	if err := o.lookThrough(ctx, c); err != nil {
		o.reportUnreadable(err)
	}
}

func (o *observer) reportUnreadable(cause error) {
	switch {
	case notFound(cause):
		o.GiveUp(text.T("linked.deleted", o.adapter.title))
	case left(cause) && o.Received():
		// The conversation's own plugin may yet dial.
		o.Stalled(follow.Stall{Name: "left", Limit: redialTime, State: request.StateCancelled, Why: text.T("linked.left", o.adapter.title)})
	case !o.ticket.Terminal.alive() && !o.ticket.Server.alive() && !serviceRuns(o.ticket.Service):
		o.Stalled(follow.Stall{Name: "closed", Why: text.T("linked.closedMidTurn", o.adapter.title), LastResort: o.askAnotherTerminal})
	default:
		o.Stalled(follow.Stall{Name: "away", Limit: o.adapter.waits.away, Why: o.adapter.whyNoAnswer(cause)})
	}
}

// askAnotherTerminal settles a request whose agent has ended. Those of opencode
// share one database, so another may still show that the turn finished.
func (o *observer) askAnotherTerminal(ctx context.Context) {
	// Plugins need a moment to dial a new daemon.
	clock.Sleep(ctx, time.Until(o.adapter.started.Add(redialTime/3)))
	for _, l := range o.adapter.survey().links {
		c := l.connection()
		if l.problem().IsZero() && o.findSession(ctx, c) == nil && o.ticket.Session != "" && o.read(ctx, c) == nil {
			break
		}
	}
	if o.answered() {
		o.conclude()
	}
}

func (o *observer) lookThrough(ctx context.Context, c connection) error {
	if err := o.findSession(ctx, c); err != nil || o.ticket.Session == "" {
		return err
	}
	now, err := statusesOf(ctx, c, o.ticket.address)
	if err == nil {
		err = o.read(ctx, c)
	}
	if err == nil && !o.Ended() && len(o.runningSessions(now)) == 0 {
		// A turn may have begun while the messages were being read.
		now, err = statusesOf(ctx, c, o.ticket.address)
	}
	if err != nil || o.Ended() {
		return err
	}
	o.running = len(o.runningSessions(now)) > 0
	switch {
	case !o.running:
		o.reportIdle(c.eventLog().failureSince(o.ticket.Session, o.ticket.Prepared))
	case o.Received():
		return o.reportRunning(ctx, c, now[o.ticket.Session])
	}
	return nil
}

func (o *observer) reportRunning(ctx context.Context, c connection, now status) error {
	sessions := append([]string{o.ticket.Session}, o.subagents...)
	asked := time.Now()
	waiting, err := promptsOf(ctx, c, o.ticket.address, sessions)
	o.notePrompts(waiting.permissions, asked)
	switch {
	case waiting.any() && isService(c):
		o.NeedsYou(text.T("opencode.promptUnseen", o.ticket.Session))
	case waiting.any():
		o.NeedsYou(waiting.why(o.adapter.title))
	case now.Type == "retry":
		o.Working(text.T("linked.retrying", o.adapter.title, now.Message))
	case o.last != nil && o.last.Info.Retrying != "":
		o.Working(text.T("linked.retrying", o.adapter.title, o.last.Info.Retrying))
	case err == nil && isService(c):
		o.Working(text.T("opencode.outlived"))
	case err == nil:
		o.Working(text.Phrase{})
	}
	return err
}

// reportIdle ends the request of an idle conversation. Idle alone is not success.
func (o *observer) reportIdle(reported *failure) {
	switch {
	case len(o.background) > 0:
		o.awaitResult(reported)
	case o.woken && reported.isAbort(), o.last != nil && reported.outranks(o.last.Info.Error):
		o.fail(reported)
	case o.last != nil && (o.last.Info.Error != nil || o.last.Info.Time.Completed != 0):
		o.conclude()
	case reported != nil:
		o.fail(reported)
	case o.Received():
		o.Stalled(follow.Stall{Name: "idle", Limit: o.adapter.waits.receipt, Why: text.T("linked.noAnswer", o.adapter.title)})
	}
}

// answered reports whether the latest step is one that ends a turn.
func (o *observer) answered() bool {
	return o.last != nil && o.last.Info.Time.Completed != 0 && o.last.Info.Mode != "compaction" &&
		(o.last.Info.Error != nil || o.last.Info.Finish == "stop")
}

func (o *observer) conclude() {
	info := o.last.Info
	switch {
	case info.Error != nil:
		o.fail(info.Error)
	case info.Finish == "stop":
		o.End(request.StateDone, text.Phrase{})
	case info.Finish == "":
		// This is all that an abort leaves while a retry is awaited.
		o.End(request.StateCancelled, text.T("linked.interrupted"))
	case info.Finish == "tool-calls":
		o.End(request.StateCancelled, text.T("linked.declined"))
	default:
		o.End(request.StateFailed, text.T("linked.stoppedEarly", o.adapter.title, info.Finish))
	}
}

func (o *observer) fail(cause *failure) {
	if cause.isAbort() {
		o.End(request.StateCancelled, text.T("linked.interrupted"))
		return
	}
	if cause.unexplained() {
		o.End(request.StateFailed, text.T("linked.failedUnexplained", o.adapter.title))
		return
	}
	// An unexpected error comes with its stack.
	words, _, _ := strings.Cut(cmp.Or(cause.Data.Message, cause.Name), "\n    at ")
	o.End(request.StateFailed, text.T("linked.failed", o.adapter.title, words))
}

// read reports the messages after the anchor.
func (o *observer) read(ctx context.Context, c connection) error {
	messages, err := o.messagesFromAnchor(ctx, c, o.ticket.Session)
	at := slices.IndexFunc(messages, o.isAnchor)
	switch {
	case at >= 0:
		o.take(ctx, c, messages[:at], messages[at+1:])
		o.readBackground(ctx, c)
	case err == nil && o.Received():
		o.GiveUp(text.T("linked.deleted", o.adapter.title))
	}
	return err
}

func (o *observer) isAnchor(m message) bool {
	if o.anchor == o.ticket.MessageID && o.ticket.Tag != "" {
		return strings.Contains(m.words(), o.ticket.Tag+":")
	}
	return m.Info.ID == o.anchor
}

// messagesFromAnchor returns a session's latest messages, the anchor among them if it is there.
func (o *observer) messagesFromAnchor(ctx context.Context, c connection, session string) ([]message, error) {
	where := arguments{Session: session, Directory: o.ticket.Directory}
	return latestMessages(ctx, c, where, maxMessages, func(m message) bool {
		return o.isAnchor(m) || m.Info.Time.Created < o.ticket.Prepared.UnixMilli()
	})
}

func (o *observer) take(ctx context.Context, c connection, earlier, later []message) {
	if !o.Received() {
		o.Receive()
		if slices.ContainsFunc(earlier, o.ranMeanwhile) {
			o.Overlap()
		}
	}
	settled := true
	for _, m := range later {
		if m.typed() {
			// It began the next turn, or else it joins this one at its next step.
			o.Overlap()
			if o.answered() {
				o.conclude()
				return
			}
		}
		if m.Info.Role == "assistant" {
			o.last = &m
		}
		if m.Info.Role == "assistant" || m.Info.Role == "tool" {
			o.report(ctx, c, m)
		}
		o.endBackground(ctx, c, m.Info.ResultOf)
		settled = settled && (m.Info.Time.Completed != 0 || m.typed())
		if settled {
			o.anchor = m.Info.ID
		}
	}
}

// ranMeanwhile reports whether a message before ours is of a turn that slipped
// in after the conversation was seen idle. One with no role is only a note, such as
// that of a change of mode.
func (o *observer) ranMeanwhile(m message) bool {
	return m.Info.Role != "" && max(m.Info.Time.Created, m.Info.Time.Completed) > o.ticket.Prepared.UnixMilli()
}

func (o *observer) report(ctx context.Context, c connection, m message) {
	for _, p := range m.Parts {
		if o.isNews(p) {
			o.reportWork(m, p)
			if p.Type == "text" && p.Text != "" && m.Info.Mode != "compaction" {
				o.Say(p.Text)
			}
		}
		o.noteBackground(p)
		o.readSubagent(ctx, c, p)
	}
}

// isNews holds once for each state of a part.
func (o *observer) isNews(p part) bool {
	known := o.reported[p.ID] == p.progress()
	o.reported[p.ID] = p.progress()
	return !known
}

func (o *observer) reportWork(m message, p part) {
	for _, step := range p.steps(o.ticket.Directory) {
		o.Step(step)
	}
	for _, edit := range p.edits(o.ticket.Directory) {
		o.Edit(edit)
	}
	o.reportActivity(m, p)
}

// readSubagent reports the work of the session that a part has started, if any.
func (o *observer) readSubagent(ctx context.Context, c connection, p part) {
	child := p.State.Metadata.SessionID
	if p.Tool != "task" || child == "" || o.finishedTasks[p.ID] || o.reading[child] {
		return
	}
	o.reading[child] = true
	defer delete(o.reading, child)
	if !slices.Contains(o.subagents, child) {
		o.subagents = append(o.subagents, child)
	}
	messages, err := o.messagesFromAnchor(ctx, c, child)
	o.finishedTasks[p.ID] = p.finished()
	if err != nil && p.finished() {
		// Whatever the subagent did, it did within this call.
		o.Acted("", p.activity(o.ticket.Directory))
	}
	for _, m := range messages {
		if m.Info.Time.Created >= o.ticket.Prepared.UnixMilli() {
			o.reportSubagent(ctx, c, m)
		}
	}
}

func (o *observer) reportSubagent(ctx context.Context, c connection, m message) {
	for _, p := range m.Parts {
		if o.isNews(p) {
			o.reportWork(m, p)
		}
		o.readSubagent(ctx, c, p)
	}
}
