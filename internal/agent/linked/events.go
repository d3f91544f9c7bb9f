package linked

import (
	"sync"
	"time"
)

type failure struct {
	Name string
	Data struct{ Message string }
}

// unexplained holds for a failure that is stored without its cause.
func (f *failure) unexplained() bool { return f != nil && *f == failure{} }

// outranks reports whether an event says more than the failure that is stored. An abort
// while a retry is awaited leaves only the error that was to be retried.
func (f *failure) outranks(stored *failure) bool {
	return f != nil && stored != nil && (stored.unexplained() || f.isAbort())
}

func (f *failure) isAbort() bool { return f != nil && f.Name == abortedName }

const abortedName = "MessageAbortedError"

type event struct {
	Type       string
	Properties struct {
		SessionID string
		Error     *failure
	}
}

// eventLog keeps what only a process's events tell.
type eventLog struct {
	mu      sync.Mutex
	changed chan struct{}
	// failures has each session's latest error. One that comes before the first
	// answer, such as an unknown model, is stored nowhere.
	failures map[string]timedFailure
	// ran has the sessions that this process, and so its terminal, has run.
	ran map[string]bool
}

type timedFailure struct {
	*failure
	at time.Time
}

func newEventLog() *eventLog {
	return &eventLog{changed: make(chan struct{}), failures: map[string]timedFailure{}, ran: map[string]bool{}}
}

func (l *eventLog) add(e event) {
	if e.Properties.SessionID == "" || e.Type == "message.part.delta" {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	switch e.Type {
	case "session.error":
		l.failures[e.Properties.SessionID] = timedFailure{e.Properties.Error, time.Now()}
	case "session.status", "tui.session.select":
		l.ran[e.Properties.SessionID] = true
	}
	close(l.changed)
	l.changed = make(chan struct{})
}

// aborted notes our own abort, which leaves no trace before the first answer.
func (l *eventLog) aborted(session string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.failures[session] = timedFailure{&failure{Name: abortedName}, time.Now()}
}

// markRun notes a session that the process is known to have had.
func (l *eventLog) markRun(session string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.ran[session] = true
}

// next returns a channel that is closed at the next event.
func (l *eventLog) next() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.changed
}

func (l *eventLog) hasRun(session string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.ran[session]
}

func (l *eventLog) failureSince(session string, since time.Time) *failure {
	l.mu.Lock()
	defer l.mu.Unlock()
	if latest := l.failures[session]; latest.at.After(since) {
		return latest.failure
	}
	return nil
}
