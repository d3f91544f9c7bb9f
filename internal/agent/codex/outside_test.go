package codex

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"aponta/internal/agent"
	"aponta/internal/agent/agenttest"
	"aponta/internal/agent/follow"
	"aponta/internal/agent/jsonl"
	"aponta/internal/request"
)

// TestMain also plays the codex command, when the test binary is run under that name.
func TestMain(m *testing.M) {
	if !agenttest.Impersonating(name) {
		os.Exit(m.Run())
	}
	if os.Args[1] != "queue" || os.Getenv("REFUSE") != "" {
		fmt.Fprintln(os.Stderr, "no rollout found")
		os.Exit(1)
	}
	data, _ := json.Marshal(os.Args[1:])
	_ = os.WriteFile(filepath.Join(os.Getenv("CODEX_HOME"), "arguments"), data, 0o600)
}

func rolloutPath(home string) string {
	return filepath.Join(home, "sessions", "2027", "01", "02", "rollout-2027-01-02T12-00-00-"+threadID+".jsonl")
}

func head(source string) string {
	return `{"type":"session_meta","payload":{"cwd":"/project","source":"` + source + `"}}` + "\n"
}

func event(kind, turn, fields string) string {
	if fields != "" {
		fields = "," + fields
	}
	at := time.Now().Add(time.Hour).Format(time.RFC3339)
	return fmt.Sprintf(`{"timestamp":%q,"type":"event_msg","payload":{"type":%q,"turn_id":%q%s}}`+"\n", at, kind, turn, fields)
}

func said(turn, kind, words string) string {
	return event("item_completed", turn, fmt.Sprintf(`"item":{"type":%q,"id":%q,"content":[{"text":%q}]}`, kind, words, words))
}

func grow(t *testing.T, home string, lines ...string) {
	file, err := os.OpenFile(rolloutPath(home), os.O_APPEND|os.O_WRONLY, 0)
	must(t, err)
	defer file.Close()
	_, err = file.WriteString(strings.Join(lines, ""))
	must(t, err)
}

func TestDiscoverOutside(t *testing.T) {
	started, done := event("task_started", "T", ""), event("task_complete", "T", "")
	crashed := `{"timestamp":"2020-01-01T00:00:00Z","type":"event_msg","payload":{"type":"task_started"}}` + "\n"
	for name, c := range map[string]struct{ rollout, want string }{
		"idle":             {head("cli") + started + done + "{cut sho", "idle false"},
		"busy":             {head("cli") + done + started + said("T", "AgentMessage", `"type":"task_complete"`), "busy false"},
		"a long turn":      {head("cli") + done + started + strings.Repeat(strings.Repeat(" ", 1<<20)+"{}\n", 5), "busy false"},
		"resumed a crash":  {head("cli") + crashed, "idle false"},
		"paused":           {head("cli") + event("turn_aborted", "T", ""), "needs-you false"},
		"maybe an editor":  {head("vscode") + done, "idle true"},
		"headless":         {head("exec") + started, ""},
		"an unknown start": {"something new\n", "note"},
		"empty":            {"", "note"},
	} {
		t.Run(name, func(t *testing.T) {
			a, home := newHome(t)
			write(t, rolloutPath(home), c.rollout)
			lock := hold(t, home)
			found, notes := a.Discover(t.Context(), agenttest.Project)
			got := strings.Repeat("note", len(notes))
			for _, one := range found {
				got += fmt.Sprint(one.Status, " ", one.Unsure)
			}
			if got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			lock.Close()
			if found, notes := a.Discover(t.Context(), agenttest.Project); found != nil || notes != nil {
				t.Errorf("a lock file that nobody holds gave %v, %v", found, notes)
			}
		})
	}
}

func TestAListingHasTheLastPromptAndTheStart(t *testing.T) {
	a, home, _, _ := openOutside(t)
	for _, words := range []string{"first", "second"} {
		grow(t, home, said("T", "UserMessage", words), said("T", "AgentMessage", "UserMessage"))
		found, _ := a.Discover(t.Context(), agenttest.Project)
		if found[0].LastPrompt != words || found[0].Started.IsZero() {
			t.Errorf("after %s: %+v", words, found[0])
		}
	}
}

func TestAThreadIsInDoubtWhileANewerOneBegins(t *testing.T) {
	a, home, _, _ := openOutside(t)
	newer := strings.Replace(threadID, "abcd", "ffff", 1)
	lock := flock.New(lockPath(home, newer))
	must(t, lock.Lock())
	defer lock.Close()
	write(t, strings.Replace(rolloutPath(home), threadID, newer, 1), "")
	if found, _ := a.Discover(t.Context(), agenttest.Project); len(found) != 1 || !found[0].Unsure {
		t.Fatalf("found %+v", found)
	}
}

func openOutside(t *testing.T) (a *Adapter, home string, stored agent.Ticket, quit func() error) {
	a, home = newHome(t)
	agenttest.Impersonate(t, os.Getenv("PATH"), name)
	write(t, rolloutPath(home), head("cli")+said("old", "UserMessage", greeting.Text)+event("task_complete", "old", ""))
	quit = hold(t, home).Close
	return a, home, prepare(t, a), quit
}

func TestDeliverOutside(t *testing.T) {
	a, home, stored, quit := openOutside(t)
	awkward := "-x \"quoted\" & %PATH% $HOME \\\" ação\n" + strings.Repeat("y", 9000)
	pointer := "aponta-7f3a: the user's request is in /report.md. Read it and do what it asks."
	for _, words := range []string{"short", awkward} {
		must(t, a.Deliver(t.Context(), stored, agent.Message{Tag: greeting.Tag, Text: words, Report: "/report.md"}))
		var got []string
		data, _ := os.ReadFile(filepath.Join(home, "arguments"))
		must(t, json.Unmarshal(data, &got))
		if !slices.Equal(got, []string{"queue", "--thread", threadID, "--message=" + pointer}) {
			t.Errorf("ran %.200q", got)
		}
	}

	t.Setenv("REFUSE", "1")
	if err := a.Deliver(t.Context(), stored, greeting); err == nil || errors.Is(err, agent.ErrMaybeSent) || !strings.Contains(err.Error(), "no rollout found") {
		t.Errorf("a refusal gave %v", err)
	}
	must(t, quit())
	if err := a.Deliver(t.Context(), stored, greeting); err == nil || !strings.Contains(err.Error(), "has closed") {
		t.Errorf("a closed terminal gave %v", err)
	}
}

func TestFollowOutside(t *testing.T) {
	adds := func(lines ...string) func(*testing.T, string, func() error) {
		return func(t *testing.T, home string, _ func() error) { grow(t, home, lines...) }
	}
	done := event("task_complete", "T", "")
	for name, c := range map[string]struct {
		then  func(t *testing.T, home string, quit func() error)
		state request.State
		why   string
	}{
		"unknown records": {adds("{broken\n", "[]\n", event("new_kind", "T", `"item":3`), done), request.StateDone, ""},
		"a huge line":     {adds(strings.Repeat("x", jsonl.MaxLineBytes+1)+event("turn_aborted", "T", ""), done), request.StateDone, ""},
		"another's end":   {adds(event("turn_aborted", "other", ""), done), request.StateDone, ""},
		"an error":        {adds(event("task_complete", "T", `"error":{"message":"no credit"}`)), request.StateFailed, "no credit"},
		"an unknown end":  {adds(event("task_over", "T", ""), event("task_started", "next", "")), request.StateFailed, "does not say"},
		"truncated": {func(t *testing.T, home string, _ func() error) {
			must(t, os.Truncate(rolloutPath(home), 10))
		}, request.StateFailed, "Cannot read"},
		"terminal killed": {func(t *testing.T, _ string, quit func() error) { must(t, quit()) }, request.StateFailed, "terminal closed"},
	} {
		t.Run(name, func(t *testing.T) {
			a, home, stored, quit := openOutside(t)
			f := agenttest.Follow(t, a, stored)
			ours := said("T", "UserMessage", greeting.Text)
			grow(t, home, ours[:40])
			f.Await(agent.Silent)
			grow(t, home, ours[40:])
			f.Await(agent.Received)
			c.then(t, home, quit)
			f.Ends(c.state, c.why)
		})
	}
}

func TestFollowOutsideGivesUpOnASilentRecord(t *testing.T) {
	a, home, stored, _ := openOutside(t)
	a.waits.silence = 50 * time.Millisecond
	grow(t, home, said("T", "UserMessage", greeting.Text))
	agenttest.Follow(t, a, stored).Ends(request.StateFailed, "does not say")
}

func checked(t *testing.T) *itemReporter {
	ended := false
	return newItemReporter(follow.NewProgress(func(e agent.Event) {
		if ended || e.Kind == agent.Edited && !filepath.IsAbs(e.Edit.Path) {
			t.Fatalf("%+v came after the end, or names no file", e)
		}
		ended = e.Kind == agent.Ended
	}))
}

func FuzzRollout(f *testing.F) {
	f.Add(event("item_completed", "T", `"item":{"type":"FileChange","status":"completed","changes":{"/a":{"type":"update","unified_diff":"@@"}}}`))
	f.Add(event("item_completed", "T", `"item":{"type":"CommandExecution","parsed_cmd":[{"type":"list_files"}]}`))
	f.Add(event("function_call", "", `"name":"exec_command","arguments":"{}"`) + event("task_complete", "T", `"error":{}`))
	f.Fuzz(func(t *testing.T, lines string) {
		record := rolloutReader{itemReporter: checked(t), turnID: "T"}
		record.work = newWork(record.itemReporter, t.TempDir(), os.TempDir(), "T")
		for line := range strings.Lines(lines) {
			if !record.read([]byte(line)) {
				return
			}
		}
	})
}

func FuzzNotice(f *testing.F) {
	f.Add(`{"turnId":"T","item":{"type":"fileChange","status":"completed","changes":[{"path":"/a","kind":{"type":"add"},"diff":"x"}]}}`)
	f.Add(`{"turnId":"T","willRetry":true,"error":{"message":"{}"},"item":{"type":"commandExecution","commandActions":[{"type":"read"}]}}`)
	f.Fuzz(func(t *testing.T, data string) {
		var n notice
		if jsonl.Decode([]byte(data), &n) != nil {
			return
		}
		observer := &daemonObserver{itemReporter: checked(t), turnID: "T"}
		for _, n.method = range []string{"item/started", "item/completed", "error"} {
			observer.applyNotice(n)
		}
		observer.finish(ticket{}, n.Item)
		observer.End(request.StateFailed, n.Error.why())
	})
}
