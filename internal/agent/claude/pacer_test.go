package claude

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"aponta/internal/agent"
)

// inbox is Claude Code's limit, as measured on 2.1.358.
type inbox struct {
	allowed float64
	at      time.Time
}

func (i *inbox) takes() bool {
	i.allowed = min(30, i.allowed+time.Since(i.at).Seconds()/2) - 1
	i.at = time.Now()
	return i.allowed >= 0
}

func TestPacedMessagesAreNeverDroppedOrNeedlesslyLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPacer()
		var limit inbox
		for range 2 {
			began := time.Now()
			for i := range 100 {
				if notYet, paused := errors.AsType[agent.NotYet](p.check("a")); paused {
					time.Sleep(time.Until(notYet.Until))
				}
				if err := errors.Join(p.check("a"), p.check("another")); err != nil || !limit.takes() {
					t.Fatalf("message %d was dropped, or still has to wait: %v", i, err)
				}
				p.count("a")
			}
			if took := time.Since(began); took != 150*time.Second {
				t.Errorf("100 messages took %s", took)
			}
			time.Sleep(time.Hour)
		}
	})
}

func TestOnlyDeliveriesCountTowardsTheLimit(t *testing.T) {
	f := newFixture(t)
	for range 2 * burst {
		f.prepare()
	}
	f.changeTicket(func(*ticket) {})
	for range 2 * burst {
		_ = f.adapter.Deliver(t.Context(), f.ticket, agent.Message{Text: tag}) // The fixture has no inbox.
	}
	found, _ := f.discover()
	_, err := f.adapter.Prepare(t.Context(), found[0], agent.Message{Tag: tag})
	if _, paused := errors.AsType[agent.NotYet](err); !paused {
		t.Errorf("got %v", err)
	}
}
