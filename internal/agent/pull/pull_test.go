package pull

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"aponta/internal/agent"
	"aponta/internal/agent/agenttest"
	"aponta/internal/request"
)

// rig links one real puller to an adapter, over a real socket.
type rig struct {
	*testing.T
	limits limits
	daemon atomic.Pointer[daemon]
	puller *Puller
	// exit ends the puller's process.
	exit context.CancelFunc
}

type daemon struct {
	*adapter
	life context.Context
	stop context.CancelFunc
}

var patient = limits{fresh: time.Minute, reserve: time.Minute, absence: time.Minute, silence: time.Minute}

func newRig(t *testing.T, limits limits) *rig {
	r := &rig{T: t, limits: limits}
	r.restart()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if conn, err := websocket.Accept(w, req, nil); err == nil {
			defer func() { _ = conn.CloseNow() }()
			d := r.daemon.Load()
			d.Link(d.life, conn, func() {})
		}
	}))
	t.Cleanup(server.Close)
	life, exit := context.WithCancel(t.Context())
	r.exit, r.puller = exit, NewPuller(life, func(ctx context.Context, _ bool) (*websocket.Conn, error) {
		conn, _, err := websocket.Dial(ctx, server.URL, nil)
		return conn, err
	}, Identity{ID: "1", Name: "test", Cwd: "project"})
	return r
}

func (r *rig) restart() {
	life, stop := context.WithCancel(r.Context())
	if old := r.daemon.Swap(&daemon{&adapter{limits: r.limits, pullers: map[string]*peer{}}, life, stop}); old != nil {
		old.stop()
	}
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func message(tag string) agent.Message { return agent.Message{Tag: tag, Text: tag} }

// prepare tries until the puller waits.
func (r *rig) prepare(tag string) agent.Ticket {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Microsecond) {
		if ticket, err := r.daemon.Load().Prepare(r.Context(), request.Conversation{ID: "mcp-1"}, message(tag)); err == nil {
			return ticket
		}
	}
	r.Fatal("the puller never waited")
	return nil
}

// hand gives the puller a request.
func (r *rig) hand(tag string) agent.Ticket {
	got := make(chan string)
	go func() {
		words, _ := r.puller.Wait(r.Context(), time.Minute)
		got <- words
	}()
	ticket := r.prepare(tag)
	r.must(r.daemon.Load().Deliver(r.Context(), ticket, message(tag)))
	if words := <-got; words != tag {
		r.Fatalf("the puller got %q", words)
	}
	return ticket
}

// follow returns the last event, and the details and words before it.
func (r *rig) follow(ticket agent.Ticket) (last agent.Event, told string) {
	r.daemon.Load().Follow(r.Context(), ticket, func(event agent.Event) {
		last, told = event, told+event.Step.Detail+event.Words
	})
	return last, told
}

func TestReportsSurviveARestart(t *testing.T) {
	r := newRig(t, patient)
	ticket := r.hand("a")
	r.must(r.puller.Progress(t.Context(), request.Step{Kind: request.StepKindEditing, Detail: "Card.tsx, "}))
	r.must(r.puller.Finish(t.Context(), "done", false))
	r.restart()
	if last, told := r.follow(ticket); last.State != request.StateDone || told != "Card.tsx, done" {
		t.Errorf("got %+v after %q", last, told)
	}
}

func TestAListingHasTheLastRequestAndTheStart(t *testing.T) {
	r := newRig(t, patient)
	r.hand("make it blue")
	found, _ := r.daemon.Load().Discover(t.Context(), agenttest.Only("project"))
	if found[0].LastPrompt != "make it blue" || !found[0].Started.Equal(r.puller.who.Started) {
		t.Errorf("found %+v", found)
	}
}

func TestEndingSurvivesTheNextRequest(t *testing.T) {
	r := newRig(t, patient)
	first := r.hand("a")
	r.must(r.puller.Finish(t.Context(), "no room", true))
	r.hand("b")
	if last, _ := r.follow(first); last.State != request.StateFailed || !strings.Contains(last.Why.EN, "no room") {
		t.Errorf("got %+v", last)
	}
}

func TestOldWaitIsOnlyTold(t *testing.T) {
	stale := patient
	stale.fresh = -1
	r := newRig(t, stale)
	go func() {
		for t.Context().Err() == nil {
			if _, err := r.daemon.Load().Prepare(t.Context(), request.Conversation{ID: "mcp-1"}, message("a")); err == nil {
				t.Error("an old wait was reserved")
			}
			time.Sleep(time.Millisecond)
		}
	}()
	if _, err := r.puller.Wait(t.Context(), time.Minute); !errors.Is(err, ErrAskAgain) {
		t.Errorf("got %v", err)
	}
}

func TestLostPullerEndsItsRequest(t *testing.T) {
	t.Run("silent", func(t *testing.T) {
		r := newRig(t, limits{fresh: time.Minute, reserve: time.Minute, absence: time.Minute, silence: 100 * time.Millisecond})
		if last, _ := r.follow(r.hand("a")); last.State != request.StateFailed || !strings.Contains(last.Why.EN, "reported nothing") {
			t.Errorf("got %+v", last)
		}
	})
	t.Run("vanished", func(t *testing.T) {
		r := newRig(t, limits{fresh: time.Minute, reserve: time.Minute, absence: time.Second, silence: time.Minute})
		var last agent.Event
		ticket := r.hand("a")
		r.daemon.Load().Follow(t.Context(), ticket, func(event agent.Event) { last = event; r.exit() })
		if last.State != request.StateFailed || !strings.Contains(last.Why.EN, "closed") {
			t.Errorf("got %+v", last)
		}
	})
}

// Waits that time out or are cancelled race with deliveries. Each request must
// reach the agent once, or be known not to have.
func TestWaitsRaceWithDeliveries(t *testing.T) {
	for _, cancelling := range []bool{false, true} {
		r := newRig(t, patient)
		var got sync.Map
		go func() {
			for i := 0; t.Context().Err() == nil; i++ {
				limit := time.Minute
				if cancelling {
					limit = time.Duration(i%7) * 300 * time.Microsecond
				}
				ctx, cancel := context.WithTimeout(t.Context(), limit)
				if tag, _ := r.puller.Wait(ctx, 2*time.Millisecond); tag != "" {
					got.Store(tag, true)
					_ = r.puller.Finish(t.Context(), "", false)
				}
				cancel()
			}
		}()
		for i := range 40 {
			tag := fmt.Sprint(i)
			ticket := r.prepare(tag)
			time.Sleep(time.Duration(i%5) * 700 * time.Microsecond)
			err := r.daemon.Load().Deliver(t.Context(), ticket, message(tag))
			if errors.Is(err, agent.ErrMaybeSent) || err != nil && !cancelling {
				t.Fatalf("a reserved wait was lost: %v", err)
			}
			var last agent.Event
			if err == nil {
				last, _ = r.follow(ticket)
			}
			if _, arrived := got.Load(tag); arrived != (last.State == request.StateDone) {
				t.Fatalf("request %s: arrived = %v, ending = %+v", tag, arrived, last)
			}
		}
		r.exit()
	}
}
