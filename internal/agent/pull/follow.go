package pull

import (
	"context"
	"encoding/json"
	"time"

	"aponta/internal/agent"
	"aponta/internal/clock"
	"aponta/internal/request"
	"aponta/internal/text"
)

const pollEvery = 25 * time.Millisecond

func (a *adapter) Follow(ctx context.Context, stored agent.Ticket, emit func(agent.Event)) {
	var t ticket
	if json.Unmarshal(stored, &t) != nil {
		return
	}
	// A puller repeats its reports on each new link, so a count says which are new.
	relayed := 0
	heard, linkSeen := time.Now(), time.Now()
	for {
		reports, linked := a.reportsOn(t)
		for ; relayed < len(reports); relayed++ {
			heard = time.Now()
			if ended := relay(reports[relayed], emit); ended {
				return
			}
		}
		if linked {
			linkSeen = time.Now()
		}
		switch {
		case relayed == 0 && time.Since(heard) > a.limits.absence:
			emit(agent.Event{Kind: agent.Silent, Why: text.T("mcp.unconfirmed")})
			return
		case time.Since(linkSeen) > a.limits.absence:
			emit(failure(text.T("mcp.vanished")))
			return
		case time.Since(heard) > a.limits.silence:
			emit(failure(text.T("mcp.silent", a.limits.silence.Minutes())))
			return
		}
		if !clock.Sleep(ctx, pollEvery) {
			return
		}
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

func relay(report frame, emit func(agent.Event)) (ended bool) {
	switch {
	case report.Kind == taken:
		emit(agent.Event{Kind: agent.Received})
		emit(agent.Event{Kind: agent.Working, Step: request.Step{Kind: request.StepKindThinking}})
		return false
	case report.Kind == progress:
		emit(agent.Event{Kind: agent.Working, Step: report.Step})
		return false
	case report.Kind == missed:
		emit(failure(text.T("mcp.notWaiting")))
	case report.Failed:
		emit(failure(text.T("mcp.failed", report.Text)))
	default:
		emit(agent.Event{Kind: agent.Said, Words: report.Text})
		emit(agent.Event{Kind: agent.Ended, State: request.StateDone})
	}
	return true
}

func failure(why text.Phrase) agent.Event {
	return agent.Event{Kind: agent.Ended, State: request.StateFailed, Why: why}
}
