package linked

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"aponta/internal/agent/follow"
	"aponta/internal/clock"
	"aponta/internal/request"
	"aponta/internal/text"
)

// A subagent of opencode 2 can work in the background. The conversation that started
// it is idle meanwhile, and runs again when the result comes. All that is one turn.

// wakeTime is how long a cancel waits for the news of a stopped subagent.
const wakeTime = 5 * time.Second

// noteBackground remembers a subagent that goes on after the call that started it.
func (o *observer) noteBackground(p part) {
	if p.Tool == "task" && p.State.Metadata.Background && !o.finishedTasks[p.ID] {
		o.background[p.State.Metadata.SessionID] = p
	}
}

// endBackground reads the last of a subagent whose result has come.
func (o *observer) endBackground(ctx context.Context, c connection, child string) {
	if p, working := o.background[child]; working {
		p.State.Status = "completed"
		o.readSubagent(ctx, c, p)
		delete(o.background, child)
		o.woken = true
	}
}

func (o *observer) readBackground(ctx context.Context, c connection) {
	for _, child := range slices.Sorted(maps.Keys(o.background)) {
		o.readSubagent(ctx, c, o.background[child])
	}
}

// runningSessions returns the conversation and its background subagents, of those that run.
func (o *observer) runningSessions(all statuses) []string {
	sessions := append(slices.Sorted(maps.Keys(o.background)), o.ticket.Session)
	return slices.DeleteFunc(sessions, func(id string) bool { return all[id].idle() })
}

// awaitResult allows for the moment between a subagent's end and its result.
func (o *observer) awaitResult(reported *failure) {
	stall := follow.Stall{Name: "result", Limit: o.adapter.waits.receipt, LastResort: func(context.Context) { o.conclude() }}
	if reported.isAbort() {
		stall = follow.Stall{Name: "stopped", Limit: wakeTime, State: request.StateCancelled, Why: text.T("linked.interrupted")}
	}
	o.Stalled(stall)
}

// abort stops all that runs for the turn.
func (o *observer) abort(ctx context.Context, c connection) error {
	c.eventLog().aborted(o.ticket.Session)
	var failures []error
	for _, id := range append(slices.Sorted(maps.Keys(o.background)), o.ticket.Session) {
		failures = append(failures, c.call(ctx, "abort", arguments{Session: id, Directory: o.ticket.Directory}, nil))
	}
	return errors.Join(failures...)
}

// cancel stops the turn. The news that a subagent was stopped wakes the conversation,
// whose model might go on with the work, so that is stopped again when the news comes.
func (o *observer) cancel(ctx context.Context, c connection) error {
	err := o.abort(ctx, c)
	for began := time.Now(); err == nil && len(o.background) > 0 && time.Since(began) < wakeTime; {
		working := len(o.background)
		clock.Sleep(ctx, o.adapter.waits.rest)
		err = o.lookThrough(ctx, c)
		if o.Ended() {
			break
		}
		if err == nil && len(o.background) < working {
			err = o.abort(ctx, c)
		}
	}
	return err
}
