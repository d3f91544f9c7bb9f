package dispatch

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"aponta/internal/agent"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// fakeAgent is an agent whose conversations and turns the test controls.
type fakeAgent struct {
	mu         sync.Mutex
	open       []request.Conversation
	got        []delivery
	events     map[string]chan agent.Event
	prepareErr error
	deliverErr error
	// prepares counts the calls of Prepare, which takes prepareTime.
	prepares     int
	prepareTime  time.Duration
	discoverTime time.Duration
}

type delivery struct{ To, Tag, Text string }

// take lets one of the agent's times pass.
func (a *fakeAgent) take(duration *time.Duration) {
	var pause time.Duration
	a.change(func() { pause = *duration })
	time.Sleep(pause)
}

func (*fakeAgent) Name() string { return "fake" }

func (a *fakeAgent) Discover(context.Context, agent.Scope) ([]request.Conversation, []text.Phrase) {
	a.take(&a.discoverTime)
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.open), nil
}

func (a *fakeAgent) Prepare(_ context.Context, to request.Conversation, m agent.Message) (agent.Ticket, error) {
	a.take(&a.prepareTime)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.prepares++
	ticket, _ := json.Marshal(delivery{To: to.ID, Tag: m.Tag})
	return ticket, a.prepareErr
}

func (a *fakeAgent) Deliver(_ context.Context, ticket agent.Ticket, m agent.Message) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.deliverErr == nil {
		a.got = append(a.got, delivery{To: deliveryOf(ticket).To, Tag: m.Tag, Text: m.Text})
	}
	return a.deliverErr
}

func (a *fakeAgent) Follow(ctx context.Context, ticket agent.Ticket, emit func(agent.Event)) {
	events := a.eventsOf(deliveryOf(ticket).Tag)
	for {
		select {
		case <-ctx.Done():
			return
		case event, more := <-events:
			if !more {
				return
			}
			emit(event)
			if event.Kind == agent.Ended {
				return
			}
		}
	}
}

func deliveryOf(ticket agent.Ticket) (d delivery) {
	_ = json.Unmarshal(ticket, &d)
	return d
}

func (a *fakeAgent) eventsOf(tag string) chan agent.Event {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.events[tag] == nil {
		a.events[tag] = make(chan agent.Event, 64)
	}
	return a.events[tag]
}

func (a *fakeAgent) change(do func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	do()
}

func (a *fakeAgent) deliveries() []delivery {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.got)
}

type otherAgent struct{ *fakeAgent }

func (otherAgent) Name() string { return "other" }

type fixture struct {
	*Dispatcher
	t     *testing.T
	agent *fakeAgent
	// other is a second kind of agent, which only lists conversations.
	other otherAgent
	dir   string
}

func (f *fixture) open(p *project.Project) {
	loaded, err := load(f.dir, p, []agent.Adapter{f.agent, f.other})
	f.check(err)
	loaded.start()
	f.Dispatcher = loaded
}

// inFixture runs a test on a real store and project, with a clock of its own.
func inFixture(t *testing.T, test func(*fixture)) {
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{t: t, agent: &fakeAgent{events: map[string]chan agent.Event{}}, dir: t.TempDir()}
		f.other = otherAgent{&fakeAgent{}}
		p, err := project.At(t.TempDir())
		f.check(err)
		f.open(p)
		defer func() { f.check(f.Close()) }()
		f.write("src/App.tsx", "<main>\n  <b>red</b>\n</main>\n")
		test(f)
	})
}

func (f *fixture) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) refused(err error, words string) {
	f.t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		f.t.Fatalf("got the error %v, want one with %q", err, words)
	}
}

func (f *fixture) restart() {
	f.check(f.Close())
	f.open(f.project)
	f.pass(time.Second)
}

func (f *fixture) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (f *fixture) write(name, content string) {
	f.check(os.MkdirAll(filepath.Dir(f.project.Abs(name)), 0o755))
	f.check(os.WriteFile(f.project.Abs(name), []byte(content), 0o644))
}

func (f *fixture) read(name string) string {
	data, err := os.ReadFile(f.project.Abs(name))
	f.check(err)
	return string(data)
}

// talk opens a conversation in a folder of the project, or sets its status.
func (f *fixture) talk(name, folder string, status request.Status) string {
	id := "fake-" + name
	f.hangUp(id)
	f.agent.change(func() {
		f.agent.open = append(f.agent.open, request.Conversation{
			ID: id, Agent: "fake", Name: name, Cwd: f.project.Abs(folder), Status: status,
		})
	})
	f.pass(time.Second)
	return id
}

func (f *fixture) hangUp(id string) {
	f.agent.change(func() {
		f.agent.open = slices.DeleteFunc(f.agent.open, func(c request.Conversation) bool { return c.ID == id })
	})
}

func (f *fixture) submit(submit wire.Submit) string {
	f.t.Helper()
	created, err := f.Submit(submit, "")
	f.check(err)
	f.pass(time.Second)
	return created.ID
}

func (f *fixture) send(words, to string) string {
	f.t.Helper()
	return f.submit(wire.Submit{Draft: request.Draft{Text: words}, To: to})
}

func (f *fixture) emit(id string, events ...agent.Event) {
	for _, event := range events {
		f.agent.eventsOf("aponta-" + id) <- event
	}
	f.pass(time.Second)
}

var (
	received = agent.Event{Kind: agent.Received}
	done     = agent.Event{Kind: agent.Ended, State: request.StateDone}
	thinking = agent.Event{Kind: agent.Working, Step: request.Step{Kind: request.StepKindThinking}}
)

func said(words string) agent.Event { return agent.Event{Kind: agent.Said, Words: words} }

// edit plays a turn that rewrites one file.
func (f *fixture) edit(id, name, content string) {
	f.emit(id, received)
	f.emit(id, f.rewrite(name, content), done)
}

// rewrite writes a file, and returns the agent's report of that.
func (f *fixture) rewrite(name, content string) agent.Event {
	f.write(name, content)
	return agent.Event{Kind: agent.Edited, Edit: request.Edit{Path: f.project.Abs(name), Content: &content}}
}

func (f *fixture) is(id string, state request.State, why string) request.Request {
	f.t.Helper()
	found, err := f.Request(id)
	f.check(err)
	if found.State != state || !strings.Contains(found.Why.EN, why) {
		f.t.Fatalf("%q is %s (%s), want %s (%s)", found.Text, found.State, found.Why.EN, state, why)
	}
	return found
}

func (f *fixture) delivered(count int) []delivery {
	f.t.Helper()
	got := f.agent.deliveries()
	if len(got) != count {
		f.t.Fatalf("%d deliveries, want %d: %v", len(got), count, got)
	}
	return got
}
