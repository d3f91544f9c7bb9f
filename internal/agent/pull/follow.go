package pull

import (
	"context"
	"time"

	"aponta/internal/agent"
	"aponta/internal/agent/follow"
	"aponta/internal/request"
	"aponta/internal/text"
)

const pollEvery = 25 * time.Millisecond

// observer relays what a puller reports.
type observer struct {
	*follow.Progress
	adapter *adapter
	ticket  ticket
	// relayed says which reports are new, since a puller repeats them on each new link.
	relayed int
}

func (a *adapter) Follow(ctx context.Context, stored agent.Ticket, emit func(agent.Event)) {
	follow.Run(ctx, stored, emit, func(t ticket, p *follow.Progress) follow.Observer {
		return &observer{Progress: p, adapter: a, ticket: t}
	})
}

func (o *observer) Timing() follow.Timing {
	return follow.Timing{Poll: pollEvery, Receipt: o.adapter.limits.absence}
}

func (*observer) WhySilent() text.Phrase { return text.T("mcp.unconfirmed") }

func (o *observer) Look(context.Context) {
	reports, linked := o.adapter.reportsOn(o.ticket)
	quiet := len(reports) <= o.relayed
	for ; o.relayed < len(reports); o.relayed++ {
		o.relay(reports[o.relayed])
	}
	// A suspended puller may hold the offer unread, and link again when it wakes.
	if !o.Received() {
		return
	}
	limits := o.adapter.limits
	if !linked {
		o.Stalled(follow.Stall{Name: "unlinked", Limit: limits.absence, Why: text.T("mcp.vanished")})
	}
	if quiet {
		o.Stalled(follow.Stall{Name: "quiet", Limit: limits.silence, Why: text.T("mcp.silent", limits.silence.Minutes())})
	}
}

func (a *adapter) reportsOn(t ticket) (reports []frame, linked bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	p := a.pullers[t.Puller]
	if p == nil {
		return nil, false
	}
	return p.reports[t.Tag], !p.gone
}

func (o *observer) relay(report frame) {
	switch {
	case report.Kind == taken:
		o.Receive()
		o.Step(request.Step{Kind: request.StepKindThinking})
	case report.Kind == progress:
		o.Step(report.Step)
	case report.Kind == missed:
		o.End(request.StateFailed, text.T("mcp.notWaiting"))
	case report.Failed:
		o.End(request.StateFailed, text.T("mcp.failed", report.Text))
	default:
		o.Say(report.Text)
		o.End(request.StateDone, text.Phrase{})
	}
}
