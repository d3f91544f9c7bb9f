package claude

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/agent/follow"
	"aponta/internal/agent/jsonl"
)

func TestEndings(t *testing.T) {
	huge := `{"type":"user","message":{"content":"` + strings.Repeat("x", jsonl.MaxLineBytes) + `"},"origin":{"kind":"human"}}`
	junk := []string{`{"type":"new-in-3.0"}`, `{"type":"user","message":7}`, `[1]`, "\x00\xff", "", huge}
	for name, c := range map[string]struct {
		records []string
		want    string
	}{
		"done":                    {[]string{enqueued, started, editCall, editFailed, editCall, editResult, answer, turnEnd}, "received working working working edited said done"},
		"interrupted":             {[]string{started, interrupt, typed, editResult}, "received working cancelled"},
		"API error":               {[]string{started, apiError}, "received working failed"},
		"dropped":                 {[]string{dropNotice}, "silent"},
		"held, then released":     {[]string{heldNotice, enqueued, started, turnEnd}, "needs-you received working done"},
		"another's message":       {[]string{strings.Replace(started, "MSG_ID", "other", 1), strings.Replace(heldNotice, "7f3a", "0000", 1), turnEnd}, "silent"},
		"a turn ahead of ours":    {[]string{typed, enqueued, editCall, editResult, turnEnd, started, turnEnd}, "received overlap working done"},
		"a shared turn":           {[]string{started, typed, answer, turnEnd}, "received working overlap said done"},
		"typed during a subagent": {[]string{started, handedOver, typed, editResult, handedOver, notified, answer, turnEnd}, "received working overlap working said done"},
		"a workflow":              {[]string{started, inWorkflow, notified, answer, turnEnd}, "received working working said done"},
		"a limit, and no wait":    {[]string{started, limitError}, "received working failed"},
		"a limit, then resumed":   {[]string{started, limitError, willResume, turnEnd, resumed, answer, turnEnd}, "received working working said done"},
		"a wait called off":       {[]string{started, limitError, willResume, wontResume}, "received working failed"},
		"typed during a wait":     {[]string{started, willResume, limitError, typed, editResult}, "received working failed"},
		"a second limit":          {[]string{started, limitError, willResume, resumed, limitError}, "received working working failed"},
		"unknown and huge lines":  {append(append([]string{started}, junk...), answer, turnEnd), "received working said done"},
		"no end record":           {[]string{started, answer}, "received working said done"},
		"no end, then a new turn": {[]string{started, answer, typed, editResult}, "received working said done"},
		"cut mid-record":          {[]string{started, editCall, answer[:30]}, "received working working failed"},
		"queued and never run":    {[]string{enqueued}, "received failed"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.prepare()
			f.record(c.records...)
			f.expect(c.want, nil)
		})
	}
}

func TestHistoryIsNotRead(t *testing.T) {
	f := newFixture(t)
	f.record(heldNotice, enqueued)
	f.prepare()
	f.expect("silent", nil)
}

func TestLateReceipt(t *testing.T) {
	f := newFixture(t)
	f.save(filepath.Join(f.at.Home, "settings.json"), "\ufeff{\r\n \"crossSessionInbound\" : \"refuse\"\r\n}")
	f.prepare()
	// On Windows, Prepare makes a courier's ticket.
	f.changeTicket(func(*ticket) {})
	events := f.expect("silent received working done", map[string]func(){"silent": func() { f.record(started, turnEnd) }})
	if !strings.Contains(events[0].Why.EN, "settings.json") {
		t.Errorf("the setting is not named: %s", events[0].Why)
	}
}

func TestPromptComesAndGoes(t *testing.T) {
	f := newFixture(t)
	f.prepare()
	f.setStatus("waiting")
	f.record(started)
	reactions := map[string]func(){}
	reactions["needs-you"] = func() {
		f.setStatus("busy")
		reactions["working"] = func() { f.record(turnEnd) }
	}
	f.expect("received working needs-you working done", reactions)
}

func TestHeldMessageIsDeclined(t *testing.T) {
	f := newFixture(t)
	f.prepare()
	f.setStatus("waiting")
	f.record(heldNotice)
	f.expect("needs-you failed", map[string]func(){"needs-you": func() { f.setStatus("idle") }})
}

func TestTurnNeverStaysWorking(t *testing.T) {
	for name, c := range map[string]struct {
		happen func(*fixture)
		ending string
	}{
		"transcript emptied":  {func(f *fixture) { f.must(os.Truncate(f.transcript(), 0)); f.setStatus("idle") }, "failed"},
		"transcript removed":  {func(f *fixture) { f.must(os.Remove(f.transcript())); f.setStatus("shell") }, "failed"},
		"unknown status":      {func(f *fixture) { f.setStatus("pondering") }, "failed"},
		"registry unreadable": {func(f *fixture) { f.save(f.at.file(), "{") }, "failed"},
		"cleared":             {func(f *fixture) { f.entry.SessionID = "second"; f.register() }, "cancelled"},
		"transcript rewritten shorter": {func(f *fixture) {
			all, err := os.ReadFile(f.transcript())
			f.must(err)
			f.save(f.transcript(), string(all[bytes.IndexByte(all, '\n')+1:]))
			f.record(turnEnd)
		}, "done"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.prepare()
			f.setStatus("busy")
			f.record(started, editResult)
			f.expect("received working edited "+c.ending, map[string]func(){"edited": func() { c.happen(f) }})
		})
	}
}

func TestProcessGone(t *testing.T) {
	f := newFixture(t)
	f.prepare()
	f.changeTicket(func(t *ticket) { t.Entry.ProcStart, t.Entry.StartedAt = "1", 1 })
	f.expect("silent", nil)
	f.record(started)
	f.expect("received working failed", nil)
	f.record(answer, turnEnd)
	f.expect("received working said done", nil)
}

func TestAWaitThatOutlastsTheResetNeedsTheUser(t *testing.T) {
	f := newFixture(t)
	f.prepare()
	f.record(started, strings.Replace(limitError, "4102444800", "1", 1), willResume)
	f.expect("received working needs-you working done", map[string]func(){"needs-you": func() { f.record(resumed, turnEnd) }})
}

func TestATurnThatEndedInTheBackgroundIsReadOnce(t *testing.T) {
	f := newFixture(t)
	f.prepare()
	began := f.clock
	f.record(started, editResult, movedOn)
	job := filepath.Join(filepath.Dir(f.transcript()), "job.jsonl")
	// A new call's start can be written ahead of the copy.
	f.recordIn(job, starts("a"))
	f.clock = began
	f.recordIn(job, started, editResult, `{"type":"mode"}`, answer, turnEnd)
	f.expect("received working edited said done", nil)
}

func TestWithNoStatusAnAnswerEndsTheTurn(t *testing.T) {
	f := newFixture(t)
	f.adapter.waits.lost = time.Hour
	f.setStatus("")
	f.prepare()
	f.record(started, answer)
	f.expect("received working said done", nil)
}

func TestSubagentEditsKeepTheirOrder(t *testing.T) {
	f := newFixture(t)
	subagent := filepath.Join(strings.TrimSuffix(f.transcript(), ".jsonl"), "subagents", "agent-1.jsonl")
	edit := func(to string) string { return strings.Replace(editResult, "green", to, 1) }
	f.recordIn(subagent, edit("earlier"))
	f.prepare()
	f.record(started, edit("1"), handedOver)
	f.recordIn(subagent, edit("2"), answer)
	f.record(notified, edit("3"), turnEnd)
	f.recordIn(subagent, edit("later"))

	var order string
	for _, event := range f.expect("received working edited edited working edited done", nil) {
		if event.Kind == agent.Edited {
			order += event.Edit.Replace.New
		}
	}
	if order != "123" {
		t.Errorf("edits came as %q", order)
	}
}

// FuzzTranscript checks that no bytes crash the reader or break the order of
// events.
func FuzzTranscript(f *testing.F) {
	for _, line := range []string{enqueued, editCall, editResult, editFailed, answer, handedOver, interrupt, apiError, heldNotice} {
		f.Add([]byte(line + "\n" + started + "\n" + line + "\n" + notified + "\n" + turnEnd + "\n"))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var received, over bool
		cwd := filepath.Join(os.TempDir(), "project")
		progress := follow.NewProgress(func(event agent.Event) {
			received = received || event.Kind == agent.Received
			if over || event.Kind == agent.Edited && (!received || !filepath.IsAbs(event.Edit.Path)) {
				t.Fatalf("out of order or malformed: %+v", event)
			}
			over = event.Kind == agent.Ended
		})
		followed := newInterpreter(progress, ticket{Tag: tag, MessageID: "MSG_ID", Entry: entry{Cwd: cwd}})
		for line := range bytes.Lines(data) {
			if r, known := parseRecord(line); known {
				followed.apply(r)
			}
		}
		_ = courierOutcome(data, "")
	})
}
