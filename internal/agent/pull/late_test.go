package pull

import (
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/agent/agenttest"
	"aponta/internal/request"
)

// The puller hears of the offer only after the receipt is overdue, as one whose process was suspended does.
func TestALateReceiptIsFollowed(t *testing.T) {
	hasty := patient
	hasty.absence = 20 * time.Millisecond
	r := newRig(t, hasty)
	taken := make(chan error)
	go func() {
		_, err := r.puller.Wait(t.Context(), time.Minute)
		taken <- err
	}()
	ticket := r.prepare("a")
	f := agenttest.Follow(t, r.daemon.Load(), ticket)
	f.Await(agent.Silent)

	r.must(r.daemon.Load().Deliver(t.Context(), ticket, message("a")))
	r.must(<-taken)
	r.must(r.puller.Finish(t.Context(), "late", false))
	f.Await(agent.Received)
	f.Ends(request.StateDone, "")
}
