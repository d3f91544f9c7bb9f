package dispatch

import (
	"errors"
	"maps"
	"slices"
	"time"

	"aponta/internal/agent"
	"aponta/internal/ledger"
	"aponta/internal/request"
	"aponta/internal/text"
)

const (
	pollEvery = 250 * time.Millisecond
	// heldPollEvery is enough to notice that a held request's conversation closed.
	heldPollEvery = 10 * time.Second
	// noTargetTime is how long a request waits for a conversation to open.
	noTargetTime = 10 * time.Minute
	// The pause after a try that failed doubles from retryTime to maxRetryTime.
	retryTime    = 2 * time.Second
	maxRetryTime = 8 * time.Second
)

// scheduler decides which waiting request goes next, and says on each of the
// others what it waits for. It is one goroutine, so its own data needs no lock.
type scheduler struct {
	d     *Dispatcher
	waits map[string]*wait
}

// wait is what the scheduler remembers of a waiting request between passes.
type wait struct {
	targetSeen time.Time
	// failure is why the last try did not end in a claim. The next is due at retryAt.
	failure text.Phrase
	retryAt time.Time
	pause   time.Duration
}

// candidate is a waiting request with its conversation, if that is open.
type candidate struct {
	ledger.Record
	to   request.Conversation
	open bool
}

func newScheduler(d *Dispatcher) *scheduler { return &scheduler{d: d, waits: map[string]*wait{}} }

func (s *scheduler) run() {
	for {
		var again <-chan time.Time
		if len(s.queue()) > 0 {
			s.pass()
			again = time.After(pollInterval(s.queue()))
		}
		select {
		case <-s.d.ctx.Done():
			return
		case <-s.d.schedule:
		case <-again:
		}
	}
}

// queue returns the requests that wait for an agent, in the order in which they go.
func (s *scheduler) queue() []ledger.Record {
	queue := s.d.ledger.Where(func(record ledger.Record) bool { return ledger.IsWaiting(record) && !record.ForClipboard })
	maps.DeleteFunc(s.waits, func(id string, _ *wait) bool {
		return !slices.ContainsFunc(queue, func(record ledger.Record) bool { return record.ID == id })
	})
	slices.SortStableFunc(queue, func(a, b ledger.Record) int { return rank(a) - rank(b) })
	return queue
}

func rank(record ledger.Record) int {
	if record.GoesFirst {
		return 0
	}
	return 1
}

func pollInterval(queue []ledger.Record) time.Duration {
	if slices.ContainsFunc(queue, func(record ledger.Record) bool { return !record.Paused }) {
		return pollEvery
	}
	return heldPollEvery
}

func (s *scheduler) pass() {
	s.d.roster.Discover(s.d.ctx, s.awaitedAgents()...)
	next, ready := s.next()
	if !ready {
		return
	}
	err := s.d.deliver(next.Record, next.to)
	if err == nil {
		return
	}
	if !errors.Is(err, ledger.ErrChanged) {
		s.waitOf(next.ID).postpone(err)
	}
	s.d.schedule.Send()
}

func (w *wait) postpone(err error) {
	if notYet, asked := errors.AsType[agent.NotYet](err); asked {
		w.failure = notYet.Why
		// A time that has already passed must not make the scheduler spin.
		w.retryAt = time.Now().Add(max(time.Until(notYet.Until), pollEvery))
		return
	}
	w.pause = min(max(2*w.pause, retryTime), maxRetryTime)
	w.failure = text.T("dispatch.cannotSend", err)
	w.retryAt = time.Now().Add(w.pause)
}

// awaitedAgents returns the agents that waiting requests go to. None stands for
// all, which a request needs when it has no conversation that can take it.
func (s *scheduler) awaitedAgents() []string {
	var agents []string
	for _, record := range s.queue() {
		if record.Target == nil || !s.d.roster.Reachable(record.Target.ID) {
			return nil
		}
		agents = append(agents, record.Target.Agent)
	}
	return agents
}

// next returns the first request that can go now, and notes on each of the
// others what it waits for.
func (s *scheduler) next() (first candidate, ready bool) {
	busy := s.d.workspace.Busy()
	// A conversation gets its requests in order, whatever the first one waits for.
	blocked := map[string]bool{}
	for _, record := range s.queue() {
		c := s.assign(record)
		why := s.obstacle(c, busy)
		if why.IsZero() && (busy || ready || blocked[c.to.ID]) {
			why = text.T("dispatch.behindRequest")
		}
		blocked[c.to.ID] = true
		c.Record = s.explain(c, why)
		if why.IsZero() {
			first = c
			ready = true
		}
	}
	return first, ready
}

// assign finds a request's conversation. One that has none gets its default, for good.
func (s *scheduler) assign(record ledger.Record) candidate {
	c := candidate{Record: record}
	if record.Target != nil {
		c.to, c.open = s.d.roster.Get(record.Target.ID)
		return c
	}
	// The only conversation of one agent may not be the only one of all.
	if record.MustChoose || !s.d.roster.CompleteSince(record.Created) {
		return c
	}
	to, found := s.d.roster.Default(subjectOf(record))
	if !found {
		return c
	}
	assigned, err := ifUnchanged(s.d.ledger.Commit, record, func(batch *ledger.Batch) error {
		moveTo(batch, record, to.AsTarget())
		return nil
	})
	if err != nil {
		return c
	}
	return candidate{Record: assigned, to: to, open: true}
}

// obstacle returns what keeps a request back, other than the requests before it.
func (s *scheduler) obstacle(c candidate, busy bool) text.Phrase {
	wait := s.waitOf(c.ID)
	switch {
	case c.Target == nil:
		return s.whyUnassigned(c.Record)
	case !c.open:
		return text.T("dispatch.closed", c.Target.Name)
	case !c.to.Problem.IsZero():
		return c.to.Problem
	case isHeld(c.Record):
		cause, _ := s.d.ledger.Get(c.HeldBy)
		return holdReason(cause.State, c.to.Name)
	case s.d.drafts.Correcting(c.ID):
		return text.T("dispatch.beingEdited")
	case time.Now().Before(wait.retryAt):
		return wait.failure
	case c.to.Status == request.StatusNeedsYou:
		return text.T("dispatch.behindPrompt", c.to.Name)
	case c.to.Status != request.StatusIdle && !busy:
		return text.T("dispatch.behindTurn", c.to.Name)
	}
	return text.Phrase{}
}

func (s *scheduler) whyUnassigned(record ledger.Record) text.Phrase {
	if len(s.d.roster.Listed().Conversations) == 0 {
		return text.T("dispatch.noneOpen", s.d.project.Root)
	}
	fitting := s.d.roster.Fitting(subjectOf(record))
	if len(fitting) == 1 && !fitting[0].Problem.IsZero() {
		return fitting[0].Problem
	}
	return text.T("dispatch.pickOne")
}

// explain notes why a request waits, and gives up on one that has long had no
// open conversation. It returns the request as that leaves it.
func (s *scheduler) explain(c candidate, why text.Phrase) ledger.Record {
	wait := s.waitOf(c.ID)
	if c.open || s.d.drafts.Correcting(c.ID) {
		wait.targetSeen = time.Now()
	}
	expired := time.Since(wait.targetSeen) > noTargetTime
	if !expired && why == c.Why {
		return c.Record
	}
	explained, err := ifUnchanged(s.d.ledger.Observe, c.Record, func(batch *ledger.Batch) error {
		if expired {
			return batch.Apply(c.ID, request.EventAbandon, text.T("dispatch.gaveUp"))
		}
		batch.Describe(c.ID, func(record *ledger.Record) { record.Why = why })
		return nil
	})
	if !errors.Is(err, ledger.ErrChanged) {
		logFailure("save request "+c.ID, err)
	}
	return explained
}

// ifUnchanged runs a change that was decided from a copy of a request, unless
// the request has changed since. It returns the new copy, or else the old one.
func ifUnchanged(run func(func(*ledger.Batch) error) error, record ledger.Record, change func(*ledger.Batch) error) (ledger.Record, error) {
	err := run(func(batch *ledger.Batch) error {
		current, err := batch.Get(record.ID)
		if err != nil || current.Revision != record.Revision {
			return ledger.ErrChanged
		}
		if err := change(batch); err != nil {
			return err
		}
		record, err = batch.Get(record.ID)
		return err
	})
	return record, err
}

func (s *scheduler) waitOf(id string) *wait {
	if s.waits[id] == nil {
		s.waits[id] = &wait{targetSeen: time.Now()}
	}
	return s.waits[id]
}
