package codex

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/agent/agenttest"
	"aponta/internal/request"
)

func TestDiscoverReadsAThread(t *testing.T) {
	thread := func(fields string) string {
		return `{"thread":{"id":"` + threadID + `","cwd":"/project","status":{"type":"idle"},` + fields + `}}`
	}
	for name, c := range map[string]struct{ method, reply, want string }{
		"idle":              {"thread/read", thread(`"preview":"first line\nsecond"`), "idle first line"},
		"begun by us":       {"thread/read", thread(`"preview":"aponta-7f3a: the user asks:\nmake it blue"`), "idle make it blue"},
		"after an error":    {"thread/read", threadReply(`{"type":"systemError"}`), "idle project"},
		"at a question":     {"thread/read", threadReply(`{"type":"active","activeFlags":["waitingOnUserInput"]}`), "needs-you project"},
		"unknown status":    {"thread/read", threadReply(`{"type":"dreaming"}`), "busy project problem"},
		"closing":           {"thread/read", threadReply(`{"type":"notLoaded"}`), ""},
		"title writer":      {"thread/read", thread(`"ephemeral":true`), ""},
		"sub-agent":         {"thread/read", thread(`"parentThreadId":"p","source":{"subAgent":{}}`), ""},
		"headless":          {"thread/read", thread(`"source":"exec"`), ""},
		"no terminal check": {"mcpServerStatus/list", `!{"code":-32600,"message":"unknown variant"}`, "idle project unsure"},
		"a named terminal":  {"mcpServerStatus/list", `{"data":[{"httpOrigin":"http://terminal.invalid:1"}]}`, "idle project unsure"},
		"unknown thread":    {"thread/read", `{"conversation":{}}`, "note"},
		"unknown list":      {"thread/loaded/list", `{"data":[{"id":"x"}]}`, "note"},
		"no list":           {"thread/loaded/list", `[]`, "note"},
		"refused greeting":  {"initialize", `!{"code":-32600,"message":"too old"}`, "note"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMock(t)
			m.set(c.method, c.reply)
			found, notes := m.Discover(t.Context(), agenttest.Project)
			got := strings.Repeat("note", len(notes))
			for _, one := range found {
				got += fmt.Sprint(one.Status, " ", one.Name)
				if !one.Problem.IsZero() {
					got += " problem"
				}
				if one.Unsure {
					got += " unsure"
				}
			}
			if got != c.want {
				t.Fatalf("got %q, want %q; notes %v", got, c.want, notes)
			}
		})
	}
}

func TestAThreadThatLosesItsTerminalIsNotListed(t *testing.T) {
	m := newMock(t)
	prepare(t, m.Adapter)
	m.terminal.Close()
	m.set("mcpServerStatus/list", `{"data":[]}`)
	if found, _ := m.Discover(t.Context(), agenttest.Project); found != nil {
		t.Fatalf("found %+v", found)
	}
}

func TestWithoutCodexNothingIsSaid(t *testing.T) {
	a, home := newHome(t)
	if found, notes := a.Discover(t.Context(), agenttest.Project); found != nil || notes != nil {
		t.Fatal(found, notes)
	}
	if _, err := os.Stat(home); err == nil {
		t.Fatal("looking made Codex's folder")
	}
}

func TestANewDaemonIsLeftToItsTerminal(t *testing.T) {
	m := newMock(t)
	must(t, m.lock.Close())
	m.Discover(t.Context(), agenttest.Project)
	if m.count("initialize") != 0 {
		t.Fatal("we were the first client")
	}
	hold(t, m.home)
	prepare(t, m.Adapter)
}

func TestDeliver(t *testing.T) {
	const noQueue = `!{"code":-32600,"message":"thread/queue/add requires experimentalApi capability"}`
	for name, c := range map[string]struct {
		after                func(*mock)
		adds, starts, direct int
		outcome              string
	}{
		"queued and started": {func(*mock) {}, 1, 1, 0, "sent"},
		"start refused":      {func(m *mock) { m.set("thread/queue/start", `!{"message":"already active"}`) }, 1, 1, 0, "sent"},
		"too large":          {func(m *mock) { m.set("thread/queue/add", `!{"code":-32602,"message":"too large"}`) }, 1, 0, 0, "not sent"},
		"reply lost":         {func(m *mock) { m.set("thread/queue/add", hangUp) }, 1, 0, 0, "maybe"},
		"terminal gone":      {func(m *mock) { m.terminal.Close() }, 0, 0, 0, "not sent"},
		"no queue":           {func(m *mock) { m.set("thread/queue/add", noQueue) }, 1, 0, 1, "sent"},
		"no queue, and busy": {func(m *mock) { m.set("thread/queue/add", noQueue); m.run(nil) }, 1, 0, 0, "not sent"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMock(t)
			stored := prepare(t, m.Adapter)
			c.after(m)
			outcome := "sent"
			if err := m.Deliver(t.Context(), stored, greeting); errors.Is(err, agent.ErrMaybeSent) {
				outcome = "maybe"
			} else if err != nil {
				outcome = "not sent"
			}
			got := fmt.Sprint(outcome, m.count("thread/queue/add"), m.count("thread/queue/start"), m.count("turn/start"))
			if want := fmt.Sprint(c.outcome, c.adds, c.starts, c.direct); got != want {
				t.Fatalf("got %s, want %s", got, want)
			}
		})
	}
}

func TestFollowNeverAnswersARequest(t *testing.T) {
	m := newMock(t)
	stored := prepare(t, m.Adapter)
	m.run(stored)
	f := agenttest.Follow(t, m, stored)
	f.Await(agent.Received)
	// Their ids overlap those of our calls.
	for id := range 300 {
		m.broadcast(fmt.Sprintf(`{"id":%d,"method":"item/commandExecution/requestApproval","params":{"threadId":%q}}`, id, threadID))
	}
	m.broadcast(`not JSON`)
	m.broadcast(`{"method":"item/started","params":[1]}`)
	m.set("thread/read", threadReply(`{"type":"active","activeFlags":["waitingOnApproval"]}`))
	f.Await(agent.NeedsYou)
	m.looks(t)
	if answers := m.count(""); answers != 0 {
		t.Fatalf("sent %d answers", answers)
	}
	// Any other field would change the thread's settings.
	if got, want := m.lastParams("thread/resume"), `{"excludeTurns":true,"threadId":"`+threadID+`"}`; got != want {
		t.Fatalf("resumed with %s", got)
	}
}

func TestFollowLetsTheThreadGo(t *testing.T) {
	m := newMock(t)
	stored := prepare(t, m.Adapter)
	m.run(stored)
	f := agenttest.Follow(t, m, stored)
	f.Await(agent.Received)
	m.turns(turnReply(stored, `"status":"completed"`))
	m.broadcast(`{"method":"turn/completed","params":{"threadId":"` + threadID + `"}}`)
	f.Ends(request.StateDone, "")
	agenttest.Until(t, "the subscription to end", func() bool { return m.closed.Load() == 1 })
}

func TestFollowWithNoReceiptSendsNothing(t *testing.T) {
	m := newMock(t)
	stored := prepare(t, m.Adapter)
	m.turns(`{"id":"theirs","status":"completed","items":[{"type":"userMessage","clientId":"x","content":[{"text":"` + greeting.Text + `"}]}]}`)
	f := agenttest.Follow(t, m, stored)
	f.Await(agent.Silent)
	m.looks(t)
	if m.count("thread/queue/add")+m.count("turn/start")+m.count("thread/resume")+len(f.Of(agent.Received)) != 0 {
		t.Fatal("sent again, resumed an idle thread, or took another turn for ours")
	}
	m.turns(turnReply(stored, `"status":"completed"`))
	f.Ends(request.StateDone, "")
}

func TestFollowReadsAnEndedTurn(t *testing.T) {
	later := fmt.Sprintf(`{"id":"later","status":"completed","startedAt":%d}`, time.Now().Unix()+100)
	for name, c := range map[string]struct {
		fields, newer string
		state         request.State
		why           string
	}{
		"done":             {`"status":"completed"`, "", request.StateDone, ""},
		"then another":     {`"status":"completed"`, later + ",", request.StateDone, ""},
		"raw error":        {`"status":"failed","error":{"message":"{\"error\":{\"message\":\"no credit\"}}"}`, "", request.StateFailed, "failed: no credit"},
		"no error":         {`"status":"failed"`, "", request.StateFailed, "no reason"},
		"interrupted":      {`"status":"interrupted","completedAt":1`, "", request.StateCancelled, "interrupted"},
		"daemon restarted": {`"status":"interrupted"`, "", request.StateFailed, "daemon stopped"},
		"unknown status":   {`"status":"paused"`, "", request.StateFailed, "does not say"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMock(t)
			stored := prepare(t, m.Adapter)
			m.turns(c.newer+turnReply(stored, c.fields,
				`{"type":"hologram","id":"h","content":"of another type","changes":7}`,
				`{"type":"imageView","id":"i","result":"`+strings.Repeat("x", 100_000)+`"}`,
				`{"type":"agentMessage","id":"a","text":"Last words."}`,
			), `{"id":"earlier","status":"completed","startedAt":1,"completedAt":2}`)
			f := agenttest.Follow(t, m, stored)
			f.Ends(c.state, c.why)
			if said := f.Of(agent.Said); len(said) != 1 || said[0].Words != "Last words." {
				t.Errorf("said %+v", said)
			}
			if overlap := len(f.Of(agent.Overlap)) > 0; overlap != (c.newer != "") {
				t.Errorf("overlap: %v", overlap)
			}
		})
	}
}

func TestAQueuedMessage(t *testing.T) {
	follow := func(t *testing.T, status string) (*mock, agent.Ticket, *agenttest.Following) {
		m := newMock(t)
		stored := prepare(t, m.Adapter)
		m.set("thread/read", threadReply(status))
		m.queue(stored)
		f := agenttest.Follow(t, m, stored)
		f.Await(agent.Received)
		return m, stored, f
	}
	t.Run("is started when the queue stalls", func(t *testing.T) {
		m, _, _ := follow(t, `{"type":"idle"}`)
		agenttest.Until(t, "the start", func() bool { return strings.Contains(m.lastParams("thread/queue/start"), `"q1"`) })
	})
	t.Run("is withdrawn when the terminal goes", func(t *testing.T) {
		m, _, f := follow(t, `{"type":"active"}`)
		m.terminal.Close()
		f.Ends(request.StateFailed, "did not run")
		if !strings.Contains(m.lastParams("thread/queue/delete"), `"q1"`) || m.count("thread/queue/start") != 0 {
			t.Fatal("ours was not the one deleted, or it was started")
		}
	})
	t.Run("is cancelled without touching the user's turn", func(t *testing.T) {
		m, stored, f := follow(t, `{"type":"active"}`)
		must(t, m.Cancel(t.Context(), stored))
		m.set("thread/queue/list", `{"data":[]}`)
		f.Ends(request.StateCancelled, "before it ran")
		if m.count("turn/interrupt") != 0 {
			t.Fatal("interrupted")
		}
	})
}

func TestCancelLeavesALaterTurnAlone(t *testing.T) {
	m := newMock(t)
	stored := prepare(t, m.Adapter)
	m.turns(fmt.Sprintf(`{"id":"later","status":"inProgress","startedAt":%d}`, time.Now().Unix()), turnReply(stored, `"status":"completed"`))
	must(t, m.Cancel(t.Context(), stored))
	if m.count("turn/interrupt") != 0 {
		t.Fatal("interrupted the user's turn")
	}
}

func TestATurnEndsWhenCodexGoes(t *testing.T) {
	for name, c := range map[string]struct {
		goes       func(*mock)
		why        string
		interrupts int
	}{
		"terminal": {func(m *mock) { m.terminal.Close() }, "terminal closed", 1},
		"daemon":   {(*mock).stop, "daemon stopped", 0},
		"history": {func(m *mock) {
			m.set("thread/turns/list", `"new form"`)
			m.set("thread/read", threadReply(`{"type":"idle"}`))
		}, "", 0},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMock(t)
			stored := prepare(t, m.Adapter)
			m.run(stored)
			f := agenttest.Follow(t, m, stored)
			f.Await(agent.Received)
			c.goes(m)
			f.Ends(request.StateFailed, c.why)
			if got := m.count("turn/interrupt"); got != c.interrupts {
				t.Fatalf("%d interrupts", got)
			}
		})
	}
}

func TestATurnThatEndedBeforeTheDaemonIsReadFromDisk(t *testing.T) {
	m := newMock(t)
	stored := prepare(t, m.Adapter)
	m.stop()
	write(t, rolloutPath(m.home), head("vscode")+
		event("item_completed", "T", `"item":{"type":"UserMessage","id":"u","client_id":"`+clientID(stored)+`"}`)+
		event("task_complete", "T", ""))
	agenttest.Follow(t, m, stored).Ends(request.StateDone, "")
}
