package claude

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/request"
)

const tag = "aponta-7f3a"

// Records in the shapes that Claude Code 2.1.358 writes. MSG_ID stands for the ticket's.
const (
	enqueued   = `{"type":"queue-operation","operation":"enqueue","content":"aponta-7f3a: make it green"}`
	started    = `{"type":"user","isMeta":true,"message":{"content":"…"},"origin":{"kind":"peer","msg_id":"MSG_ID"}}`
	typed      = `{"type":"user","message":{"content":"mine"},"origin":{"kind":"human"}}`
	editCall   = `{"type":"assistant","message":{"content":[{"type":"tool_use","name":"Edit","input":{"file_path":"a.tsx"}}],"stop_reason":"tool_use"}}`
	editResult = `{"type":"user","message":{"content":[{"type":"tool_result","content":"ok"}]},"toolUseResult":{"filePath":"a.tsx","oldString":"red","newString":"green"}}`
	editFailed = `{"type":"user","message":{"content":[{"type":"tool_result","is_error":true}]},"toolUseResult":"Error: not found"}`
	answer     = `{"type":"assistant","message":{"content":[{"type":"text","text":"Green."}],"stop_reason":"end_turn"}}`
	turnEnd    = `{"type":"system","subtype":"turn_duration","durationMs":357}`
	handedOver = `{"type":"system","subtype":"turn_duration","pendingBackgroundAgentCount":1}`
	notified   = `{"type":"user","message":{"content":"<task-notification>"},"origin":{"kind":"task-notification"}}`
	interrupt  = `{"type":"user","message":{"content":[{"type":"text","text":"[Request interrupted by user]"}]}}`
	apiError   = `{"type":"assistant","isApiErrorMessage":true,"message":{"content":[{"type":"text","text":"API Error: 500"}]}}`
	inWorkflow = `{"type":"system","subtype":"turn_duration","pendingWorkflowCount":1}`
	limitError = `{"type":"assistant","isApiErrorMessage":true,"quotaLimits":{"status":"rejected","resetsAt":4102444800},"message":{"content":"You've hit your 5-hour limit"}}`
	willResume = `{"type":"system","subtype":"informational","content":"Usage limit reached · set to continue automatically at 4:35pm"}`
	wontResume = `{"type":"system","subtype":"informational","content":"Automatic continue cancelled · /rate-limit-options to wait again"}`
	resumed    = `{"type":"user","isMeta":true,"message":{"content":"Your claude.ai usage limit has reset."},"origin":{"kind":"auto-continuation"}}`
	movedOn    = `{"type":"continued-in","continuedInSessionId":"job"}`
	heldNotice = `{"type":"system","subtype":"informational","content":"Held peer message — preview: «aponta-7f3a: make»"}`
	dropNotice = `{"type":"system","subtype":"informational","content":"Dropped a peer message from unknown: identical to the previous message from this sender."}`
)

// fixture is a Claude Code home in which this test's own process is the conversation.
type fixture struct {
	*testing.T
	adapter adapter
	at      address
	entry   entry
	ticket  agent.Ticket
	clock   time.Time
}

func newFixture(t *testing.T) *fixture {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	// A courier's program must exist, on Windows, for a ticket to be made.
	t.Setenv("PATH", home)
	f := &fixture{
		T: t, at: address{Home: filepath.Join(home, ".claude"), Pid: os.Getpid()},
		adapter: newAdapter(waits{poll: time.Millisecond, flush: 5 * time.Millisecond, quiet: 20 * time.Millisecond, lost: 50 * time.Millisecond}),
		entry: entry{
			Pid: os.Getpid(), StartedAt: time.Now().UnixMilli(), SessionID: "first", Cwd: home, Name: "shop",
			Kind: "interactive", Entrypoint: "cli", Protocol: 1, Socket: filepath.Join(home, "inbox"), Status: "idle",
		},
	}
	f.save(filepath.Join(home, "claude.exe"), "")
	f.register()
	return f
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) save(path, content string) {
	f.must(os.MkdirAll(filepath.Dir(path), 0o700))
	f.must(os.WriteFile(path, []byte(content), 0o600))
}

func (f *fixture) register() {
	data, err := json.Marshal(f.entry)
	f.must(err)
	f.save(f.at.file(), string(data))
}

func (f *fixture) setStatus(status string) {
	f.entry.Status = status
	f.register()
}

func (f *fixture) discover() ([]request.Conversation, string) {
	found, notes := f.adapter.Discover(f.Context(), agent.Scope{Covers: func(dir string) bool { return dir != "elsewhere" }})
	return found, fmt.Sprint(notes)
}

func (f *fixture) prepare() {
	found, _ := f.discover()
	var err error
	f.ticket, err = f.adapter.Prepare(f.Context(), found[0], agent.Message{Tag: tag})
	f.must(err)
	f.clock = time.Now()
}

// changeTicket edits the ticket, which makes it a socket's on every system.
func (f *fixture) changeTicket(change func(*ticket)) {
	t, err := readTicket(f.ticket)
	f.must(err)
	t.Courier = false
	change(&t)
	f.ticket, err = json.Marshal(t)
	f.must(err)
}

func (f *fixture) transcript() string {
	return filepath.Join(f.at.Home, "projects", "a-hashed-name", f.entry.SessionID+".jsonl")
}

func (f *fixture) record(lines ...string) { f.recordIn(f.transcript(), lines...) }

// recordIn adds lines to a transcript, each a millisecond after the last.
func (f *fixture) recordIn(path string, lines ...string) {
	f.must(os.MkdirAll(filepath.Dir(path), 0o700))
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	f.must(err)
	defer file.Close()
	if f.ticket != nil {
		f.changeTicket(func(*ticket) {})
	}
	t, _ := readTicket(f.ticket)
	for _, line := range lines {
		f.clock = f.clock.Add(time.Millisecond)
		line = strings.Replace(line, "{", `{"timestamp":"`+f.clock.Format(time.RFC3339Nano)+`",`, 1)
		_, err := file.WriteString(strings.Replace(line, "MSG_ID", t.MessageID, 1) + "\n")
		f.must(err)
	}
}

var kindNames = map[agent.EventKind]string{
	agent.Received: "received", agent.Silent: "silent", agent.NeedsYou: "needs-you", agent.Working: "working",
	agent.Edited: "edited", agent.Said: "said", agent.Overlap: "overlap",
}

// expect follows the ticket to its end and compares the events' names. Each of
// reactions runs once, at the first event of its name.
func (f *fixture) expect(want string, reactions map[string]func()) (events []agent.Event) {
	f.Helper()
	ctx, cancel := context.WithTimeout(f.Context(), time.Minute)
	defer cancel()
	var names []string
	f.adapter.Follow(ctx, f.ticket, func(event agent.Event) {
		if event.Kind == agent.Acted {
			return
		}
		name := kindNames[event.Kind] + string(event.State)
		events, names = append(events, event), append(names, name)
		if react := reactions[name]; react != nil {
			delete(reactions, name)
			react()
		} else if name == "silent" {
			cancel()
		}
	})
	if got := strings.Join(names, " "); got != want {
		f.Fatalf("events: %s\n  want: %s", got, want)
	}
	return events
}
