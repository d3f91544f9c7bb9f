package dispatch

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"regexp"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"aponta/internal/agent"
	"aponta/internal/agent/pull"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/wire"
)

// eagerAgent ends each turn at once.
type eagerAgent struct{ *fakeAgent }

func (eagerAgent) Follow(_ context.Context, _ agent.Ticket, emit func(agent.Event)) {
	emit(received)
	emit(done)
}

// race has every way out compete for the same requests.
type race struct {
	*Dispatcher
	pushed *fakeAgent
	links  *pipeListener

	mu        sync.Mutex
	submitted []string
	// exits has the ways by which each request left, by its tag.
	exits map[string][]string
}

var tagPattern = regexp.MustCompile(`aponta-[0-9a-f]+`)

func (r *race) left(message, way string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	tag := tagPattern.FindString(message)
	r.exits[tag] = append(r.exits[tag], way)
}

func (r *race) anyRecent(random *rand.Rand) string {
	all := r.Requests()
	if len(all) == 0 {
		return "none"
	}
	return all[max(0, len(all)-1-random.IntN(4))].ID
}

func (r *race) anyConversation(random *rand.Rand) string {
	open := append(r.roster.Listed().Conversations, request.Conversation{})
	return open[random.IntN(len(open))].ID
}

func (r *race) submit(random *rand.Rand) {
	if created, err := r.Submit(wire.Submit{Draft: request.Draft{Text: "go"}, To: r.anyConversation(random)}, ""); err == nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.submitted = append(r.submitted, created.ID)
	}
}

func (r *race) meddle(random *rand.Rand) {
	switch id := r.anyRecent(random); random.IntN(8) {
	case 0:
		if copied, err := r.CopyWaiting(id); err == nil {
			r.left(copied.Message, "copy")
		}
	case 1:
		r.cancel(id)
	case 2, 3, 4:
		_, _ = r.Amend(wire.Amend{ID: id, To: r.anyConversation(random)})
	default:
		_, _ = r.Release("")
	}
}

func (r *race) comeAndGo(random *rand.Rand) {
	r.pushed.change(func() {
		r.pushed.open = nil
		for range random.IntN(3) {
			status := []request.Status{idle, idle, busy}[random.IntN(3)]
			id := fmt.Sprint("fake-", len(r.pushed.open)*2+random.IntN(2))
			r.pushed.open = append(r.pushed.open, request.Conversation{ID: id, Agent: "fake", Cwd: r.project.Root, Status: status})
		}
	})
	r.Agents()
}

// pullAWhile is the whole life of an MCP agent.
func (r *race) pullAWhile(random *rand.Rand) {
	life, end := context.WithCancel(context.Background())
	defer end()
	client := &http.Client{Transport: &http.Transport{DialContext: r.links.dial}}
	dial := func(ctx context.Context, _ bool) (*websocket.Conn, error) {
		conn, _, err := websocket.Dial(ctx, "http://daemon", &websocket.DialOptions{HTTPClient: client})
		return conn, err
	}
	puller := pull.NewPuller(life, dial, pull.Identity{ID: fmt.Sprint(random.Int()), Cwd: r.project.Root})
	for range 1 + random.IntN(10) {
		// Most waits are short, so that their end races with the claim.
		patience := []time.Duration{10, 20, 40, 500}[random.IntN(4)] * time.Millisecond
		message, _ := puller.Wait(life, patience)
		if message != "" {
			r.left(message, "pull")
			_ = puller.Finish(life, "done", false)
		}
	}
}

// pipeListener connects in memory, since the fake clock stands still while a real socket is read.
type pipeListener struct {
	conns  chan net.Conn
	closed chan struct{}
}

func (l *pipeListener) dial(ctx context.Context, _, _ string) (net.Conn, error) {
	client, server := net.Pipe()
	select {
	case l.conns <- server:
		return client, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error {
	close(l.closed)
	return nil
}

func (*pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

func startRace(t *testing.T) *race {
	r := &race{pushed: &fakeAgent{}, exits: map[string][]string{}}
	p, err := project.At(t.TempDir())
	if err == nil {
		r.Dispatcher, err = Open(t.TempDir(), p, []agent.Adapter{eagerAgent{r.pushed}, pull.New()})
	}
	if err != nil {
		t.Fatal(err)
	}
	r.links = &pipeListener{conns: make(chan net.Conn), closed: make(chan struct{})}
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if conn, err := websocket.Accept(w, req, nil); err == nil {
			r.Linker("mcp")(t.Context(), conn)
		}
	})}
	go func() { _ = server.Serve(r.links) }()
	t.Cleanup(func() {
		server.Close()
		r.Close()
	})
	return r
}

// run lets the actors loose until every way out has been taken a few times.
func (r *race) run(t *testing.T, seed uint64) {
	deadline := time.Now().Add(5 * time.Minute)
	enough := func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		count := map[string]int{"push": len(r.pushed.deliveries())}
		for _, ways := range r.exits {
			count[ways[0]]++
		}
		return min(count["push"], count["pull"], count["copy"], count["cancel"]) >= 10
	}
	var actors sync.WaitGroup
	for at, act := range []func(*rand.Rand){r.submit, r.meddle, r.meddle, r.comeAndGo, r.pullAWhile, r.pullAWhile} {
		actors.Go(func() {
			random := rand.New(rand.NewPCG(seed, uint64(at)))
			for !enough() && time.Now().Before(deadline) {
				// Only actors that wake at the same instant run at once, so there are few instants.
				time.Sleep(time.Duration(1+random.IntN(2)) * 10 * time.Millisecond)
				r.trim()
				act(random)
			}
		})
	}
	actors.Wait()
	if !enough() {
		t.Fatal("some way out was hardly taken")
	}
}

// trim keeps requests for conversations that have gone from filling the queue.
func (r *race) trim() {
	queued := slices.DeleteFunc(r.Requests(), func(q request.Request) bool { return q.State != waiting })
	if len(queued) > 20 {
		r.cancel(queued[0].ID)
	}
}

func (r *race) cancel(id string) {
	if cancelled, err := r.Cancel(context.Background(), id); err == nil {
		r.left("aponta-"+cancelled.ID, "cancel")
	}
}

func TestNoRequestLeavesTwiceOrDisappears(t *testing.T) {
	for seed := range seeds(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			synctest.Test(t, func(t *testing.T) {
				r := startRace(t)
				r.run(t, seed)
				r.stop()
				r.tasks.Wait()
				r.checkExits(t)
			})
		})
	}
}

func (r *race) checkExits(t *testing.T) {
	for _, sent := range r.pushed.deliveries() {
		r.left(sent.Tag, "push")
	}
	for _, id := range r.submitted {
		final, err := r.Request(id)
		ways := r.exits["aponta-"+id]
		allowed := map[request.State][][]string{
			waiting: {nil}, request.StateCopied: {{"copy"}}, request.StateCancelled: {{"cancel"}},
			request.StateDone: {{"push"}, {"pull"}},
		}[final.State]
		if allowed == nil {
			allowed = [][]string{nil, {"push"}, {"pull"}}
		}
		if err != nil || !slices.ContainsFunc(allowed, func(one []string) bool { return slices.Equal(one, ways) }) {
			t.Errorf("request %s is %s and left by %v (%v)", id, final.State, ways, err)
		}
	}
}
