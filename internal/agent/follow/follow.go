// Package follow is the one loop that follows a delivered message. An adapter's
// Observer reports what it sees. The loop keeps the time, and decides when a
// receipt is late and when to give up.
package follow

import (
	"cmp"
	"context"
	"time"

	"aponta/internal/agent"
	"aponta/internal/clock"
	"aponta/internal/request"
	"aponta/internal/text"
)

const (
	// searchTime is how long a receipt is looked for. A message can wait for hours
	// behind a dialog or in a suspended process, and still run.
	searchTime = 24 * time.Hour
	// slowPoll is the time between looks once the receipt is long overdue.
	slowPoll = 500 * time.Millisecond
)

// Observer watches one message in its agent. The loop calls it from one goroutine.
type Observer interface {
	// Look reports to the Progress what has happened since the last look, and each
	// Stall that holds now.
	Look(ctx context.Context)
	// Timing is asked after each look.
	Timing() Timing
	// WhySilent gives the likely cause of a late receipt, or nothing.
	WhySilent() text.Phrase
}

// Timing says how quick an agent is.
type Timing struct {
	// Poll is the longest time between two looks, and Rest the shortest.
	Poll, Rest time.Duration
	// Changed calls for a look before Poll has passed. It may be nil.
	Changed <-chan struct{}
	// Receipt is the usual time for a receipt, with room for a loaded machine.
	Receipt time.Duration
}

// Stall is a condition that ends the request if every look finds it for Limit.
type Stall struct {
	// Name tells it from the observer's other stalls.
	Name  string
	Limit time.Duration
	// State and Why are the ending. With no State the loop gives up, which fails
	// the request only if it has a receipt.
	State request.State
	Why   text.Phrase
	// LastResort, if set, runs first. It may clean up, or report a truer ending.
	LastResort func(ctx context.Context)
}

// Run is an adapter's Follow. The context that the observer gets ends when Run returns.
func Run[T agent.TicketForm](ctx context.Context, stored agent.Ticket, emit func(agent.Event), observe func(T, *Progress) Observer) {
	progress := NewProgress(emit)
	ticket, err := agent.ReadTicket[T](stored)
	if err != nil {
		progress.GiveUp(text.Of(err))
		return
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	l := loop{progress: progress, observer: observe(ticket, progress), began: time.Now()}
	for l.look(ctx) {
		l.pause(ctx)
	}
}

type loop struct {
	progress *Progress
	observer Observer
	began    time.Time
	// stalledSince has the start of each stall that the last look found, by name.
	stalledSince map[string]time.Time
}

// look reports whether another is needed.
func (l *loop) look(ctx context.Context) bool {
	if ctx.Err() != nil {
		return false
	}
	l.observer.Look(ctx)
	// A look that was cut short says nothing about the agent.
	if ctx.Err() != nil {
		return false
	}
	l.checkStalls(ctx)
	l.checkReceipt()
	return !l.progress.ended
}

func (l *loop) checkStalls(ctx context.Context) {
	stalls := l.progress.stalls
	l.progress.stalls = nil
	since := map[string]time.Time{}
	for _, stall := range stalls {
		since[stall.Name] = cmp.Or(l.stalledSince[stall.Name], time.Now())
		if !l.progress.ended && time.Since(since[stall.Name]) >= stall.Limit {
			l.endStalled(ctx, stall)
		}
	}
	l.stalledSince = since
}

func (l *loop) endStalled(ctx context.Context, stall Stall) {
	if stall.LastResort != nil {
		stall.LastResort(ctx)
	}
	if stall.State == "" {
		l.progress.GiveUp(stall.Why)
		return
	}
	l.progress.End(stall.State, stall.Why)
}

func (l *loop) checkReceipt() {
	p := l.progress
	// A message that the agent holds for the user is accounted for.
	if p.received || p.ended || p.needsYou() {
		return
	}
	waited := time.Since(l.began)
	if !p.silent && waited >= l.observer.Timing().Receipt {
		p.reportSilence(l.observer.WhySilent())
	}
	if waited >= searchTime {
		p.GiveUp(text.Phrase{})
	}
}

func (l *loop) pause(ctx context.Context) {
	timing := l.observer.Timing()
	if !l.progress.received && time.Since(l.began) >= 2*timing.Receipt {
		timing.Poll = max(timing.Poll, slowPoll)
	}
	due := time.After(timing.Poll)
	clock.Sleep(ctx, timing.Rest)
	select {
	case <-ctx.Done():
	case <-timing.Changed:
	case <-due:
	}
}
