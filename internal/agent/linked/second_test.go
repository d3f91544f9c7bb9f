package linked

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"aponta/internal/agent"
	"aponta/internal/agent/agenttest"
	"aponta/internal/request"
)

const secondScreen = `{"key":"k1","session":"ses_1","directory":"/project","status":"idle","labels":["Plan","·"],` +
	`"modes":[{"id":"build","name":"Build"},{"id":"plan","name":"Plan"}],"picked":{"providerID":"p","modelID":"m","variant":"high"}}`

func linkedSecond(t *testing.T) (*plugin, agent.Ticket, ticket) {
	p := newPlugin(testAdapter(t, opencode), os.Getpid())
	p.set("hello", helloWith("2.2.5", `"second":true`))
	p.set("screen", secondScreen)
	p.dial(t)
	stored, err := p.prepare(t)
	must(t, err)
	read, err := readTicket(stored)
	must(t, err)
	return p, stored, read
}

func TestOpencode2RunsOnlyInTheModeOnScreen(t *testing.T) {
	p, _, read := linkedSecond(t)
	if want := (choice{"plan", model{"p", "m"}, "high"}); read.Choice != want {
		t.Errorf("chose %+v", read.Choice)
	}
	for _, labels := range []string{`[]`, `["Unheard Of","·"]`} {
		p.set("screen", strings.Replace(secondScreen, `["Plan","·"]`, labels, 1))
		if _, err := p.prepare(t); err == nil {
			t.Errorf("%s: fell back on the stored mode", labels)
		}
	}
}

// newestFirst is a page of opencode 2's messages.
func newestFirst(entries ...string) string {
	slices.Reverse(entries)
	return `{"data":[` + strings.Join(entries, ",") + `]}`
}

func entry(id, fields string) string {
	return fmt.Sprintf(`{"id":%q,"time":{"created":%d,"completed":%[2]d},%s}`, id, soon(), fields)
}

func TestHowATurnOfOpencode2Ends(t *testing.T) {
	const calls, stop = `"type":"assistant","finish":"tool-calls"`, `"type":"assistant","finish":"stop"`
	const failed = `"type":"idle","outcome":"failed"`
	for name, c := range map[string]struct {
		after []string
		state request.State
		why   string
	}{
		"unknown entries":       {[]string{`"type":"hologram","content":7`, stop + `,"content":[{"type":"tool","state":{"input":"x"}}]`}, request.StateDone, ""},
		"stopped between steps": {[]string{calls, `"type":"idle","outcome":"interrupted"`}, request.StateCancelled, "interrupted"},
		"failed between steps":  {[]string{calls, failed}, request.StateFailed, "shows the cause"},
		"a failed step":         {[]string{calls + `,"error":{"type":"provider","message":"no credit"}`, failed}, request.StateFailed, "no credit"},
		// The mock gives the subagent the same messages, so its record names itself too.
		"a result that is lost": {[]string{stop + `,"content":[{"type":"tool","name":"subagent","state":{"status":"completed","metadata":{"status":"running","sessionID":"ses_2"}}}]`}, request.StateDone, ""},
	} {
		t.Run(name, func(t *testing.T) {
			p, stored, read := linkedSecond(t)
			entries := []string{entry(read.MessageID, `"type":"user"`)}
			for i, fields := range c.after {
				entries = append(entries, entry(strconv.Itoa(i), fields))
			}
			p.set("messages", newestFirst(entries...))
			agenttest.Follow(t, p, stored).Ends(c.state, c.why)
		})
	}
}

func TestAChangeOfModeBeforeOurMessageIsNotAnotherTurn(t *testing.T) {
	p, stored, read := linkedSecond(t)
	p.set("messages", newestFirst(
		entry("mode", `"type":"agent-switched"`),
		entry(read.MessageID, `"type":"user"`),
		entry("end", `"type":"assistant","finish":"stop"`),
	))
	f := agenttest.Follow(t, p, stored)
	f.Ends(request.StateDone, "")
	if len(f.Of(agent.Overlap)) > 0 {
		t.Error("reported an overlap")
	}
}

// longConversation gives numbered messages from the newest, as many as opencode 2 allows.
type longConversation struct{ connection }

func (longConversation) call(_ context.Context, _ string, args arguments, result any) error {
	got := result.(*page[[]secondMessage])
	from, _ := strconv.Atoi(args.Cursor)
	for i := range min(args.Limit, maxPage) {
		got.Data = append(got.Data, secondMessage{ID: strconv.Itoa(from + i)})
	}
	got.Cursor.Next = strconv.Itoa(from + len(got.Data))
	return nil
}

func TestALongTurnOfOpencode2IsReadInPages(t *testing.T) {
	var got []message
	must(t, second{longConversation{}}.call(t.Context(), "messages", arguments{Limit: 450}, &got))
	if len(got) != 450 || got[0].Info.ID != "449" || got[449].Info.ID != "0" {
		t.Fatalf("got %d messages", len(got))
	}
}

func TestTheServicesPasswordGoesOnlyToTheService(t *testing.T) {
	var passwords atomic.Int32
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password == "dummy" {
			passwords.Add(1)
		}
		fmt.Fprint(w, `{"data":{}}`)
	}))
	defer api.Close()
	afterListen(api.Listener)
	dir := t.TempDir()
	other := start(t, agenttest.Impersonate(t, dir, opencode.name), dir, "")
	file := filepath.Join(dir, "service.json")
	for pid, want := range map[int]int32{other: 0, os.Getpid(): 1} {
		passwords.Store(0)
		registered, _ := json.Marshal(registration{URL: api.URL, Password: "dummy", Pid: int32(pid)})
		write(t, file, string(registered))
		if c := testAdapter(t, opencode).serviceAt(t.Context(), file); c != nil {
			_, err := statusesOf(t.Context(), c, address{})
			must(t, err)
		}
		if passwords.Load() != want {
			t.Errorf("the password was sent %d times, want %d", passwords.Load(), want)
		}
	}
}
