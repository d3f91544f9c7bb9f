package linked

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/agent/agenttest"
	"aponta/internal/agent/follow"
	"aponta/internal/agent/jsonl"
	"aponta/internal/request"
)

const busy = `{"ses_1":{"type":"busy"}}`

func TestDeliverSendsOnlyTheChoiceAndTheParts(t *testing.T) {
	p, stored, _ := linked(t)
	picture := filepath.Join(t.TempDir(), "before.png")
	write(t, picture, "\x89PNG\r\n\x1a\n")
	must(t, p.Deliver(t.Context(), stored, agent.Message{Text: "hi", Images: []string{picture}}))
	read, _ := readTicket(stored)
	want := `{"session":"ses_1","directory":"/project","body":{"agent":"plan","messageID":"` + read.MessageID + `","parts":[` +
		`{"type":"text","text":"hi"},{"type":"file","mime":"image/png","filename":"before.png","url":"data:image/png;base64,iVBORw0KGgo="}]}}`
	if got := p.lastParams("prompt"); got != want {
		t.Fatalf("sent %s", got)
	}
}

func TestOnlyARefusalMeansNotSent(t *testing.T) {
	for reply, maybe := range map[string]bool{`!{"code":404}`: false, `!{"code":500}`: true, `!{"code":0}`: true, hangUp: true} {
		p, stored, _ := linked(t)
		p.set("prompt", reply)
		if err := p.Deliver(t.Context(), stored, greeting); err == nil || errors.Is(err, agent.ErrMaybeSent) != maybe || p.count("prompt") != 1 {
			t.Errorf("%s gave %v, after %d prompts", reply, err, p.count("prompt"))
		}
	}
}

func TestPrepareKeepsWaiting(t *testing.T) {
	for name, screen := range map[string]string{
		"another conversation": strings.Replace(idleScreen, "k1", "k2", 1),
		"busy":                 strings.Replace(idleScreen, "idle", "busy", 1),
		"no labels at home":    `{"key":"k1","status":"idle"}`,
	} {
		p, _, _ := linked(t)
		p.set("screen", screen)
		if _, err := p.prepare(t); err == nil || p.count("create") != 0 {
			t.Errorf("%s: prepared, or made a conversation", name)
		}
	}
}

func TestFollowReadsAnEndedTurn(t *testing.T) {
	const calls, stop = `"finish":"tool-calls"`, `"finish":"stop"`
	var long []string
	for i := range 100 {
		long = append(long, step(fmt.Sprint(i), calls))
	}
	unknown := []string{`{"id":"h","type":"hologram","state":7}`, `{"id":"t","type":"tool","tool":"new","state":{"status":"completed","input":{"content":[]}}}`}
	for name, c := range map[string]struct {
		after     []string
		state     request.State
		why, said string
		overlap   bool
	}{
		"a long turn":    {after: append(long, step("end", stop)), state: request.StateDone, said: "end"},
		"unknown parts":  {after: []string{`{"info":{"role":"oracle"}}`, step("end", stop, unknown...)}, state: request.StateDone, said: "end"},
		"then another":   {after: []string{step("end", stop), user("next", false), step("theirs", calls)}, state: request.StateDone, said: "end", overlap: true},
		"compacted":      {after: []string{step("a", calls), user("c", true), step("sum", stop+`,"mode":"compaction"`), user("go", true), step("end", stop)}, state: request.StateDone, said: "end"},
		"out of tokens":  {after: []string{step("a", `"finish":"length"`)}, state: request.StateFailed, why: "length", said: "a"},
		"an error":       {after: []string{step("a", `"error":{"name":"APIError","data":{"message":"no credit"}}`)}, state: request.StateFailed, why: "no credit", said: "a"},
		"idle and blank": {state: request.StateFailed, why: "without an answer"},
	} {
		t.Run(name, func(t *testing.T) {
			p, stored, ours := linked(t)
			p.add(`{"info":{"id":"old","role":"assistant","finish":"stop","time":{"created":1,"completed":2}}}`, ours)
			p.add(c.after...)
			f := agenttest.Follow(t, p, stored)
			f.Ends(c.state, c.why)
			said := append([]agent.Event{{}}, f.Of(agent.Said)...)
			if last, overlap := said[len(said)-1].Words, len(f.Of(agent.Overlap)) > 0; last != c.said || overlap != c.overlap {
				t.Errorf("said %q; overlap: %v", last, overlap)
			}
		})
	}
}

func TestAnErrorThatIsStoredNowhereEndsTheRequest(t *testing.T) {
	p, stored, _ := linked(t)
	f := agenttest.Follow(t, p, stored)
	p.tell(t, "event", `{"type":"session.error","properties":{"sessionID":"ses_2","error":{"name":"Theirs"}}}`)
	p.tell(t, "event", `{"type":"session.error","properties":{"sessionID":"ses_1","error":{"data":{"message":"Agent not found"}}}}`)
	f.Ends(request.StateFailed, "Agent not found")
}

func TestFollowWithNoReceiptSendsNothing(t *testing.T) {
	p, stored, ours := linked(t)
	p.add(user("theirs", false), step("their answer", `"finish":"stop"`))
	f := agenttest.Follow(t, p, stored)
	f.Await(agent.Silent)
	if p.count("prompt")+len(f.Of(agent.Received)) != 0 {
		t.Fatal("sent again, or took another turn for ours")
	}
	p.add(ours, step("end", `"finish":"stop"`))
	f.Ends(request.StateDone, "")
	f.Await(agent.Overlap)
}

func TestFollowOutlastsABrokenLink(t *testing.T) {
	p, stored, ours := linked(t)
	p.set("status", busy)
	p.add(ours)
	f := agenttest.Follow(t, p, stored)
	f.Await(agent.Received)
	p.socket.Close()
	agenttest.Until(t, "the link to drop", func() bool { return len(p.survey().links) == 0 })
	p.add(step("end", `"finish":"stop"`))
	p.set("status", `{}`)
	p.dial(t)
	f.Ends(request.StateDone, "")
}

func TestARunningTurnIsNotFollowedForEver(t *testing.T) {
	for reply, why := range map[string]string{`!{"code":404}`: "deleted", `[]`: "deleted", `{"new":"form"}`: "no answer that aponta understands"} {
		p, stored, ours := linked(t)
		p.waits.away = 50 * time.Millisecond
		p.set("status", busy)
		p.add(ours)
		f := agenttest.Follow(t, p, stored)
		f.Await(agent.Received)
		p.set("messages", reply)
		f.Ends(request.StateFailed, why)
	}
}

func TestAnotherTerminalShowsHowAClosedOnesTurnEnded(t *testing.T) {
	for finish, state := range map[string]request.State{"stop": request.StateDone, "tool-calls": request.StateFailed} {
		p, stored, ours := linked(t)
		read, _ := readTicket(stored)
		read.Terminal.Started -= time.Hour.Milliseconds() // The process id has been given out again.
		stored, _ = json.Marshal(read)
		if p.Deliver(t.Context(), stored, greeting) == nil {
			t.Fatal("delivered to another terminal")
		}
		p.add(ours, step("end", `"finish":"`+finish+`"`))
		agenttest.Follow(t, p, stored).Ends(state, "")
	}
}

func TestCancelLeavesALaterTurnAlone(t *testing.T) {
	p, stored, ours := linked(t)
	p.set("status", busy)
	p.add(ours)
	must(t, p.Cancel(t.Context(), stored))
	p.add(step("end", `"finish":"stop"`), user("next", false))
	must(t, p.Cancel(t.Context(), stored))
	if got := p.count("abort"); got != 1 {
		t.Fatalf("%d aborts", got)
	}
}

func TestReindent(t *testing.T) {
	const header = "Index: a\n===\n--- a\n+++ a\n"
	for name, c := range map[string]struct{ patch, file, want string }{
		"cut":           {"@@ -2,3 +2,3 @@\n a\n-  b\n+  c\n \n", "<p>\n    a\n      c\n  \n", "@@ -2,3 +2,3 @@\n     a\n-      b\n+      c\n   \n"},
		"tabs and CRLF": {"@@ -1 +1 @@\n-a\n+b\n", "\uFEFF\tb\r\n", "@@ -1 +1 @@\n-\ta\n+\tb\n"},
		"not cut":       {"@@ -1,2 +1,2 @@\n a\n-b\n+c\n\\ No newline at end of file\n", "a\nc", "@@ -1,2 +1,2 @@\n a\n-b\n+c\n\\ No newline at end of file\n"},
		"changed again": {"@@ -1,2 +1,2 @@\n a\n-b\n+c\n", "  a\n  d\n", ""},
		"shorter now":   {"@@ -9 +9 @@\n-b\n+c\n", "c\n", ""},
	} {
		got, ok := reindentFrom(header+c.patch, c.file)
		if ok != (c.want != "") || got != cmp.Or(c.want, header+c.patch) {
			t.Errorf("%s: got %q, %v", name, got, ok)
		}
	}
}

func FuzzReindent(f *testing.F) {
	f.Add("@@ -2,3 +2,3 @@\n a\n-  b\n+  c\n \n", "<p>\n    a\n      c\n  \n")
	f.Fuzz(func(t *testing.T, patch, file string) {
		if got, ok := reindentFrom(patch, file); !ok && got != patch || ok && !strings.HasPrefix(got, "@@") {
			t.Fatalf("got %q, %v", got, ok)
		}
	})
}

// silentConnection is a connection that has nothing to tell.
type silentConnection struct{ connection }

func FuzzMessages(f *testing.F) {
	f.Add(`[` + step("a", `"finish":"stop"`, `{"id":"p","type":"tool","tool":"write","state":{"status":"completed","input":{"filePath":"a","content":""}}}`) + `,` + user("u", false) + `]`)
	f.Add(`[` + step("a", `"error":{}`, `{"id":"p","type":"tool","tool":"apply_patch","state":{"status":"completed","metadata":{"files":[{"filePath":"a","type":"delete"}]}}}`) + `]`)
	f.Fuzz(func(t *testing.T, data string) {
		var messages []message
		if jsonl.Decode([]byte(data), &messages) != nil {
			return
		}
		ended := false
		progress := follow.NewProgress(func(e agent.Event) {
			if ended || e.Kind == agent.Edited && !filepath.IsAbs(e.Edit.Path) {
				t.Fatalf("%+v came after the end, or names no file", e)
			}
			ended = e.Kind == agent.Ended
		})
		o := newAdapter(opencode).newObserver(ticket{address: address{Directory: os.TempDir()}}, progress)
		o.take(t.Context(), silentConnection{}, nil, messages)
		o.reportIdle(nil)
	})
}

func (silentConnection) call(context.Context, string, arguments, any) error { return nil }
