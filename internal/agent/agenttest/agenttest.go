// Package agenttest helps to test adapters.
package agenttest

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/project"
	"aponta/internal/request"
)

const patience = time.Minute

// Only is a scope of one folder, which keeps a test away from any real agent.
func Only(dir string) agent.Scope {
	return agent.Scope{Covers: func(other string) bool { return project.Real(other) == project.Real(dir) }}
}

// Project is the scope of the folder that mock agents say they are in.
var Project = Only("/project")

// Until waits for a condition, and fails the test if it does not come.
func Until(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Since(began) > patience {
			t.Fatalf("timed out waiting for %s", what)
		}
	}
}

// Following is a running call of Follow.
type Following struct {
	t        testing.TB
	mu       sync.Mutex
	events   []agent.Event
	returned bool
}

// Follow follows a ticket until the adapter stops, or the test ends.
func Follow(t testing.TB, adapter agent.Adapter, ticket agent.Ticket) *Following {
	f := &Following{t: t}
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		adapter.Follow(ctx, ticket, func(event agent.Event) {
			f.mu.Lock()
			defer f.mu.Unlock()
			f.events = append(f.events, event)
		})
		f.mu.Lock()
		defer f.mu.Unlock()
		f.returned = true
	})
	t.Cleanup(func() {
		stop()
		running.Wait()
	})
	return f
}

// Of returns the events of one kind so far.
func (f *Following) Of(kind agent.EventKind) []agent.Event {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(f.events), func(e agent.Event) bool { return e.Kind != kind })
}

// Await returns the first event of a kind, waiting for it.
func (f *Following) Await(kind agent.EventKind) agent.Event {
	f.t.Helper()
	Until(f.t, "an event", func() bool { return f.hasReturned() || len(f.Of(kind)) > 0 })
	events := f.Of(kind)
	if len(events) == 0 {
		f.t.Fatalf("Follow returned with no event of kind %d: %+v", kind, f.events)
	}
	return events[0]
}

// Wait waits for Follow to return.
func (f *Following) Wait() *Following {
	f.t.Helper()
	Until(f.t, "Follow to return", f.hasReturned)
	return f
}

func (f *Following) hasReturned() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.returned
}

// Ends waits for the ending, which must have this state and these words in its reason.
func (f *Following) Ends(state request.State, words string) {
	f.t.Helper()
	if ended := f.Await(agent.Ended); ended.State != state || !strings.Contains(ended.Why.EN, words) {
		f.t.Fatalf("ended %s (%s), want %s (%s)", ended.State, ended.Why.EN, state, words)
	}
}

// ReadsWhole checks that a stored ticket is valid, and that no field of it is lost.
func ReadsWhole[T agent.TicketForm](t testing.TB, stored string) {
	t.Helper()
	ticket, err := agent.ReadTicket[T](agent.Ticket(stored))
	Must(t, err)
	again, err := json.Marshal(ticket)
	Must(t, err)
	if string(again) != stored {
		t.Errorf("read as %s", again)
	}
}

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Write writes a file, and the folders that it needs.
func Write(t testing.TB, path, content string) {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	Must(t, os.WriteFile(path, []byte(content), 0o700))
}

// Impersonate copies the test binary into dir under an agent's name, and returns its path.
func Impersonate(t testing.TB, dir, name string) string {
	self, err := os.Executable()
	Must(t, err)
	data, err := os.ReadFile(self)
	Must(t, err)
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	Write(t, filepath.Join(dir, name), string(data))
	return filepath.Join(dir, name)
}

// Impersonating reports whether this process is a copy that Impersonate made.
func Impersonating(name string) bool {
	return strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") == name
}
