package claude

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/request"
)

func TestWhatIsListed(t *testing.T) {
	for name, c := range map[string]struct {
		change        func(*entry)
		status        request.Status
		problem, note string
	}{
		"idle":               {func(*entry) {}, request.StatusIdle, "", ""},
		"background command": {func(e *entry) { e.Status = "shell" }, request.StatusIdle, "", ""},
		"at a prompt":        {func(e *entry) { e.Status = "waiting" }, request.StatusNeedsYou, "", ""},
		"unknown status":     {func(e *entry) { e.Status = "pondering" }, request.StatusBusy, "", "pondering"},
		"no inbox":           {func(e *entry) { e.Socket = "" }, request.StatusIdle, "no outside messages", ""},
		"nameless, courier":  {func(e *entry) { e.Name, e.Protocol = "", 2 }, request.StatusIdle, "/rename", ""},
		"headless":           {func(e *entry) { e.Entrypoint = "sdk-cli" }, "", "", ""},
		"parked":             {func(e *entry) { e.ParkedJob = "356b7704" }, "", "", ""},
		"spare":              {func(e *entry) { e.Kind, e.Spare = "bg", true }, "", "", ""},
		"another project":    {func(e *entry) { e.Cwd = "elsewhere" }, "", "", ""},
		"pid reused":         {func(e *entry) { e.ProcStart, e.StartedAt = "1", 1 }, "", "", ""},
		"a path as its id":   {func(e *entry) { e.SessionID = "../x" }, "", "", "Cannot understand"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			c.change(&f.entry)
			f.register()
			found, notes := f.discover()
			got := append(found, request.Conversation{})[0]
			says := func(words, want string) bool { return strings.Contains(words, want) && (want != "" || len(words) <= 2) }
			if got.Status != c.status || !says(got.Problem.EN, c.problem) || !says(notes, c.note) {
				t.Errorf("found %+v, with the notes %s", found, notes)
			}
		})
	}
}

func TestAListingHasTheLastPromptAndTheStart(t *testing.T) {
	f := newFixture(t)
	pushed := strings.Replace(started, "…", `Another Claude session sent a message:\naponta-7f3a: the user asks:\nmake it green\n\nThis came from…`, 1)
	relayed := strings.Replace(started, "…", `Another Claude session sent a message:\n<cross-session-message from=\"x\">\nhello\n</cross-session-message>`, 1)
	for _, c := range []struct{ record, want string }{
		{typed, "mine"}, {editResult, "mine"}, {pushed, "make it green"}, {notified, "make it green"}, {relayed, "hello"},
	} {
		f.record(c.record)
		found, _ := f.discover()
		if found[0].LastPrompt != c.want || found[0].Started.UnixMilli() != f.entry.StartedAt {
			t.Errorf("after %s: %+v", c.record, found[0])
		}
	}
}

func TestWithNoStatusTheTranscriptGivesOne(t *testing.T) {
	f := newFixture(t)
	f.setStatus("")
	// Left by an earlier process.
	f.record(typed)
	f.clock = time.Now()
	const idle, busy = request.StatusIdle, request.StatusBusy
	for _, c := range []struct {
		record string
		want   request.Status
	}{
		{"{}", idle}, {typed, busy}, {editCall, busy}, {editResult, busy}, {answer, idle}, {handedOver, busy},
		{turnEnd, idle}, {typed, busy}, {interrupt, idle}, {typed, busy}, {apiError, idle},
	} {
		f.record(c.record)
		found, _ := f.discover()
		if found[0].Status != c.want || !found[0].PartlySeen {
			t.Errorf("after %s: %+v", c.record, found[0])
		}
	}
}

func TestPrepareTakesTheCurrentSession(t *testing.T) {
	f := newFixture(t)
	found, _ := f.discover()
	f.entry.SessionID = "after-clear"
	f.register()
	stored, err := f.adapter.Prepare(t.Context(), found[0], agent.Message{Tag: tag})
	if got, _ := readTicket(stored); err != nil || got.Entry.SessionID != "after-clear" {
		t.Errorf("got %s, %v", stored, err)
	}
}

func TestClosedInboxIsNotSent(t *testing.T) {
	f := newFixture(t)
	f.prepare()
	f.changeTicket(func(*ticket) {})
	if err := f.adapter.Deliver(t.Context(), f.ticket, agent.Message{Text: tag}); err == nil || errors.Is(err, agent.ErrMaybeSent) {
		t.Errorf("got %v", err)
	}
}

func TestCourierPromptHoldsNoUserTextOrBackslash(t *testing.T) {
	got := courierPrompt(ticket{Tag: tag, Entry: entry{Name: "shop"}}, agent.Message{Text: "typed", Report: filepath.Join("a & b", "new", "report.md")})
	if strings.Contains(got, "typed") || strings.Contains(got, `\`) || !strings.Contains(got, "a & b/new/report.md") {
		t.Error(got)
	}
}

func TestCourierOutcome(t *testing.T) {
	const (
		call   = `{"type":"assistant","message":{"content":[{"type":"tool_use","name":"SendMessage"}]}}` + "\n"
		sent   = `{"type":"user","tool_use_result":{"success":true}}` + "\n"
		failed = `{"type":"user","tool_use_result":{"success":false,"message":"no such session"}}` + "\n"
		odd    = `{"type":"user","tool_use_result":"something new"}` + "\n"
		result = `{"type":"result","result":"Not logged in"}` + "\n"
	)
	if err := courierOutcome([]byte(call+sent), ""); err != nil {
		t.Error(err)
	}
	for output, want := range map[string]struct {
		reason string
		maybe  bool
	}{
		result:                 {"Not logged in", false},
		call + failed + result: {"no such session", false},
		call + odd + result:    {"", true},
		call:                   {"killed", true},
		"":                     {"killed", true},
	} {
		err := courierOutcome([]byte(output), "killed")
		if err == nil || !strings.Contains(err.Error(), want.reason) || errors.Is(err, agent.ErrMaybeSent) != want.maybe {
			t.Errorf("%q gave %v", output, err)
		}
	}
}
