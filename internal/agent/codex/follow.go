package codex

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"aponta/internal/agent/follow"
	"aponta/internal/agent/jsonl"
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

// daemonObserver watches a turn in the daemon. The thread's history is the truth;
// notifications say when to read it, and add the steps that are still running.
type daemonObserver struct {
	*itemReporter
	ticket  ticket
	waits   waits
	daemon  daemon
	notices chan notice
	// changed is signalled by a notice that should not wait for the next poll.
	changed chan struct{}

	subscribed bool
	// turnID is set once our turn has begun.
	turnID string
	// work is set with turnID.
	work *workTail
	// stale says that the history has changed since it was read.
	stale bool
	// lookBegan is a time up to which this look knows all of our own thread's edits.
	lookBegan time.Time
}

func newDaemonObserver(t ticket, waits waits, reporter *itemReporter) *daemonObserver {
	return &daemonObserver{
		itemReporter: reporter, ticket: t, waits: waits,
		notices: make(chan notice, 256), changed: make(chan struct{}, 1),
	}
}

func (o *daemonObserver) Timing() follow.Timing {
	return follow.Timing{Poll: o.waits.poll, Changed: o.changed, Receipt: o.waits.receipt}
}

func (*daemonObserver) WhySilent() text.Phrase { return text.Phrase{} }

// queueNotice runs on the connection's goroutine.
func (o *daemonObserver) queueNotice(method string, params json.RawMessage) {
	n := notice{method: method}
	if jsonl.Decode(params, &n) != nil || n.ThreadID != o.ticket.Thread {
		return
	}
	select {
	case o.notices <- n:
	default: // The history has whatever is dropped.
	}
	if n.changesStatus() || n.method == "item/started" || n.method == "item/completed" {
		select {
		case o.changed <- struct{}{}:
		default:
		}
	}
}

func (n notice) changesStatus() bool {
	return n.method == "turn/started" || n.method == "turn/completed" || n.method == "thread/status/changed"
}

func (o *daemonObserver) applyNotice(n notice) {
	ours := o.turnID != "" && n.TurnID == o.turnID
	switch {
	case n.changesStatus():
		o.stale = true
	case n.method == "item/completed":
		// Edits are reported from the history alone, which keeps them in order.
		o.stale = o.stale || n.Item.Type != "commandExecution" && n.Item.Type != "reasoning"
	case ours && n.method == "item/started":
		o.begin(n.Item)
	case ours && n.method == "error" && n.WillRetry && n.Error != nil:
		o.Working(text.T("codex.retrying", n.Error.Message))
	}
}

func (o *daemonObserver) Look(ctx context.Context) {
	o.lookBegan = time.Now()
	for range len(o.notices) {
		o.applyNotice(<-o.notices)
	}
	now, err := o.readThread(ctx)
	if err != nil {
		o.reportAway(err)
		return
	}
	// Resuming a closed thread would load it, and run its queue with no terminal.
	if now.active() && !o.subscribed {
		args := params{"threadId": o.ticket.Thread, "excludeTurns": true}
		o.subscribed = o.daemon.call(ctx, "thread/resume", args, nil) == nil
		o.stale = true
	}
	abandoned := !now.loaded() || o.lostTerminal(ctx)
	if o.stale || o.turnID == "" || !o.subscribed || !now.active() {
		o.readHistory(ctx, now)
	}
	switch {
	case o.Ended():
	case o.turnID == "":
		o.lookAtQueue(ctx, now, abandoned)
	default:
		o.work.read()
		o.work.subagents.reportUntil(o.lookBegan)
		o.reportStatus(ctx, now, abandoned)
	}
}

func (o *daemonObserver) readThread(ctx context.Context) (thread, error) {
	if o.daemon.Client == nil || o.daemon.Closed() {
		d, err := dial(ctx, o.ticket.Home, o.queueNotice)
		if err != nil {
			return thread{}, err
		}
		// Closing ends the subscription, which would keep the thread loaded.
		context.AfterFunc(ctx, d.Close)
		o.daemon = d
		o.subscribed = false
	}
	return o.daemon.thread(ctx, o.ticket.Thread)
}

// lostTerminal allows for a thread that another TUI has resumed.
func (o *daemonObserver) lostTerminal(ctx context.Context) bool {
	if !terminalGone(o.ticket.address) {
		return false
	}
	o.ticket.Terminal = cmp.Or(o.daemon.terminal(ctx, o.ticket.Thread), o.ticket.Terminal)
	return terminalGone(o.ticket.address)
}

func (o *daemonObserver) readHistory(ctx context.Context, now thread) {
	past, err := o.daemon.history(ctx, o.ticket)
	o.stale = err != nil
	if err != nil && o.Received() {
		why := text.T("codex.notUnderstood", o.ticket.Home, err)
		o.Stalled(follow.Stall{Name: "history unreadable", Limit: o.waits.restart, Why: why})
	}
	if past.ours == nil {
		return
	}
	if o.turnID == "" {
		o.turnID = past.ours.ID
		o.work = newWorkTail(o.itemReporter, o.ticket.Home, now, o.turnID)
	}
	o.work.read()
	for _, i := range past.ours.Items {
		o.work.subagents.reportUntil(time.UnixMilli(i.CompletedAt))
		o.finish(o.ticket, i)
	}
	if past.others {
		o.Overlap()
	}
	if past.ours.Status != "inProgress" {
		o.work.coverUnread(past.ours)
	}
	o.reportEnding(past.ours, now)
}

func (o *daemonObserver) reportEnding(ours *turn, now thread) {
	interrupted := ours.Status == "interrupted"
	switch {
	case ours.Status == "completed":
		o.work.end(request.StateDone, text.Phrase{})
	case ours.Status == "failed":
		o.work.end(request.StateFailed, ours.Error.why())
	case interrupted && ours.CompletedAt != 0 && terminalGone(o.ticket.address):
		o.work.end(request.StateFailed, text.T("codex.closedMidTurn"))
	case interrupted && ours.CompletedAt != 0:
		o.work.end(request.StateCancelled, text.T("codex.interrupted"))
	case interrupted && !now.active():
		// A turn with no recorded end also reads as interrupted.
		o.Stalled(follow.Stall{Name: "end not recorded", Limit: o.waits.grace, Why: text.T("codex.daemonStopped")})
	}
}

// lookAtQueue looks after a message whose turn has not begun.
func (o *daemonObserver) lookAtQueue(ctx context.Context, now thread, abandoned bool) {
	submission := o.daemon.queued(ctx, o.ticket)
	if submission == "" {
		o.reportNotQueued(abandoned)
		return
	}
	o.Receive()
	switch {
	case abandoned && o.daemon.withdraw(ctx, o.ticket):
		o.End(request.StateFailed, text.T("codex.withdrawn"))
	case !abandoned && !now.active():
		o.daemon.start(ctx, o.ticket, submission)
	}
}

func (o *daemonObserver) reportNotQueued(abandoned bool) {
	if o.Received() && !o.daemon.Closed() {
		o.Stalled(follow.Stall{Name: "left the queue", Limit: o.waits.grace, State: request.StateCancelled, Why: text.T("codex.removed")})
	}
	if abandoned {
		o.Stalled(follow.Stall{Name: "no terminal", Limit: o.waits.grace, Why: text.T("codex.closed")})
	}
}

func (o *daemonObserver) reportStatus(ctx context.Context, own thread, abandoned bool) {
	if abandoned {
		interrupt := func(ctx context.Context) { o.interrupt(ctx, own) }
		o.Stalled(follow.Stall{Name: "no terminal", Limit: o.waits.grace, Why: text.T("codex.closedMidTurn"), LastResort: interrupt})
	}
	now := o.busiestThread(ctx, own)
	if !now.active() {
		o.Stalled(follow.Stall{Name: "inactive", Limit: o.waits.restart, Why: text.T("codex.unknownEnding")})
	}
	switch {
	case !now.waitsFor().IsZero():
		o.NeedsYou(now.waitsFor())
	case now.active() && !own.active():
		o.Working(text.T("codex.subagentsWork"))
	default:
		o.NoPrompt()
	}
}

// busiestThread picks, from ours and its sub-agents, one that waits at a prompt, or else one that runs.
func (o *daemonObserver) busiestThread(ctx context.Context, own thread) thread {
	busiest := own
	for _, subagent := range o.work.subagents.working() {
		other, err := o.daemon.thread(ctx, subagent.thread)
		if err == nil && other.active() && busiest.waitsFor().IsZero() {
			busiest = other
		}
	}
	return busiest
}

// interrupt stops a turn whose terminal has gone. The daemon would run it on with
// nobody watching, or wait for ever at a prompt that nobody can answer.
func (o *daemonObserver) interrupt(ctx context.Context, now thread) {
	_ = o.daemon.interrupt(ctx, o.ticket.Thread, o.turnID)
	_ = o.daemon.interruptSubagents(ctx, o.work.subagents)
	o.readHistory(ctx, now)
}

func (o *daemonObserver) reportAway(cause error) {
	why := text.T("codex.daemonStopped")
	if rpc.Refused(cause) {
		why = text.T("codex.notUnderstood", o.ticket.Home, cause)
	}
	o.Stalled(follow.Stall{Name: "no daemon", Limit: o.waits.restart, Why: why, LastResort: o.readRollout})
}

// readRollout settles a request whose daemon has not come back, from what Codex
// left on disk.
func (o *daemonObserver) readRollout(ctx context.Context) {
	tail := jsonl.Tail{Path: findRollout(o.ticket.Home, o.ticket.Thread)}
	reader := newRolloutReader(o.ticket, tail.Path, o.itemReporter)
	_ = tail.Read(reader.read) // No record is no receipt.
	if reader.turnID == "" {
		reader.withdrawStored(ctx)
	}
}
