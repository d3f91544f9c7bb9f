package follow

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"aponta/internal/agent"
	"aponta/internal/request"
	"aponta/internal/text"
)

type ticket struct{ Version int }

func (t ticket) Valid() bool { return t.Version == 1 }

// script is what an observer reports at each look, given the time since the first.
type script func(p *Progress, at time.Duration)

type scripted struct {
	script   script
	progress *Progress
	timing   Timing
	began    time.Time
	looks    []time.Duration
}

func (s *scripted) Look(context.Context) {
	s.looks = append(s.looks, time.Since(s.began))
	s.script(s.progress, time.Since(s.began))
}

func (s *scripted) Timing() Timing       { return s.timing }
func (*scripted) WhySilent() text.Phrase { return text.Plain("asleep") }

var kindNames = map[agent.EventKind]string{
	agent.Received: "received", agent.Silent: "silent", agent.NeedsYou: "needs-you", agent.Working: "working",
	agent.Edited: "edited", agent.Said: "said", agent.Overlap: "overlap",
}

// run returns each event with its time on the fake clock, and when Run returned.
func (s *scripted) run(ctx context.Context, stored string) string {
	s.began = time.Now()
	var log []string
	emit := func(e agent.Event) {
		line := fmt.Sprint(time.Since(s.began), " ", kindNames[e.Kind], string(e.State), " ", e.Why.EN)
		log = append(log, strings.TrimSpace(line))
	}
	Run(ctx, agent.Ticket(stored), emit, func(_ ticket, p *Progress) Observer {
		s.progress = p
		return s
	})
	return strings.Join(append(log, fmt.Sprint(time.Since(s.began), " returned")), ", ")
}

const good = `{"Version":1}`

var usual = Timing{Poll: time.Second, Receipt: 5 * time.Second}

func TestDeadlinesAndOnceOnlyEvents(t *testing.T) {
	away := Stall{Name: "away", Limit: 3 * time.Second, Why: text.Plain("away")}
	for name, c := range map[string]struct {
		script script
		want   string
	}{
		"no receipt ever": {func(*Progress, time.Duration) {}, "5s silent asleep, 24h0m0s returned"},
		"a late receipt": {func(p *Progress, at time.Duration) {
			if at >= time.Hour {
				p.Receive()
				p.End(request.StateDone, text.Phrase{})
			}
		}, "5s silent asleep, 1h0m0s received, 1h0m0s done, 1h0m0s returned"},
		"a held message is not late": {func(p *Progress, at time.Duration) {
			p.NeedsYou(text.Plain("held"))
			if at >= 25*time.Hour {
				p.End(request.StateFailed, text.Phrase{})
			}
		}, "0s needs-you held, 25h0m0s failed, 25h0m0s returned"},
		"a record that is read again": {func(p *Progress, at time.Duration) {
			p.Receive()
			p.Overlap()
			if at < 3*time.Second {
				p.NeedsYou(text.Plain("asks"))
				return
			}
			p.NoPrompt()
			p.NoPrompt()
			p.End(request.StateCancelled, text.Phrase{})
			p.End(request.StateDone, text.Phrase{})
			p.Say("too late")
		}, "0s received, 0s overlap, 0s needs-you asks, 3s working, 3s cancelled, 3s returned"},
		"a stall fails nothing that has no receipt": {func(p *Progress, _ time.Duration) { p.Stalled(away) }, "3s silent away, 3s returned"},
		"a break restarts a stall": {func(p *Progress, at time.Duration) {
			p.Receive()
			if at != 2*time.Second {
				p.Stalled(away)
			}
		}, "0s received, 6s failed away, 6s returned"},
		"each stall has its own clock and ending": {func(p *Progress, at time.Duration) {
			p.Stalled(Stall{Name: "slow", Limit: time.Minute})
			if at >= time.Second {
				p.Stalled(Stall{Name: "idle", Limit: time.Second, State: request.StateDone})
			}
		}, "2s done, 2s returned"},
		"a last resort finds the true ending": {func(p *Progress, _ time.Duration) {
			p.Receive()
			stall := away
			stall.LastResort = func(context.Context) { p.End(request.StateDone, text.Phrase{}) }
			p.Stalled(stall)
		}, "0s received, 3s done, 3s returned"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := scripted{script: c.script, timing: usual}
				if got := s.run(t.Context(), good); got != c.want {
					t.Errorf("got %s\nwant %s", got, c.want)
				}
			})
		})
	}
}

func TestALookThatIsCutShortEndsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		s := scripted{timing: usual, script: func(p *Progress, _ time.Duration) {
			stop()
			p.Stalled(Stall{Name: "away"})
		}}
		if got := s.run(ctx, good); got != "0s returned" {
			t.Error(got)
		}
	})
}

func TestTheTimeBetweenLooks(t *testing.T) {
	const ms = time.Millisecond
	always := make(chan struct{})
	close(always)
	for name, c := range map[string]struct {
		timing Timing
		want   string
	}{
		"changes come no faster than the rest": {Timing{Poll: time.Hour, Rest: 300 * ms, Changed: always, Receipt: time.Hour}, "[0s 300ms 600ms 900ms]"},
		"an overdue receipt slows the looks":   {Timing{Poll: 100 * ms, Receipt: 100 * ms}, "[0s 100ms 200ms 700ms]"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, stop := context.WithTimeout(t.Context(), time.Second)
				defer stop()
				s := scripted{timing: c.timing, script: func(*Progress, time.Duration) {}}
				s.run(ctx, good)
				if got := fmt.Sprint(s.looks); got != c.want {
					t.Error(got)
				}
			})
		})
	}
}
