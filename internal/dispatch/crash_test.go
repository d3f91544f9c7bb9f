package dispatch

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"aponta/internal/agent"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// diskAgent keeps its record in a file, so that it outlives a killed daemon.
type diskAgent struct {
	root, record string
	// dieAt is the step at which the whole process is killed.
	dieAt string
}

func (a diskAgent) step(name string) {
	if name == a.dieAt {
		// This is as abrupt as a kill. Under Wine, a process that kills itself may leave threads that keep its output open.
		os.Exit(1)
	}
}

func (diskAgent) Name() string { return "fake" }

func (a diskAgent) Discover(context.Context, agent.Scope) ([]request.Conversation, []text.Phrase) {
	a.step("stored")
	return []request.Conversation{{ID: "fake-a", Agent: "fake", Cwd: a.root, Status: idle}}, nil
}

func (a diskAgent) Prepare(_ context.Context, _ request.Conversation, m agent.Message) (agent.Ticket, error) {
	a.step("prepared")
	return json.Marshal(delivery{Tag: m.Tag})
}

func (a diskAgent) Deliver(_ context.Context, _ agent.Ticket, m agent.Message) error {
	a.step("claimed")
	earlier, _ := os.ReadFile(a.record)
	err := errors.Join(
		os.WriteFile(a.record, append(earlier, m.Tag+"\n"...), 0o600),
		os.WriteFile(filepath.Join(a.root, "a.txt"), []byte("after"), 0o600),
	)
	a.step("sent")
	return err
}

func (a diskAgent) Follow(_ context.Context, ticket agent.Ticket, emit func(agent.Event)) {
	if record, _ := os.ReadFile(a.record); !strings.Contains(string(record), deliveryOf(ticket).Tag) {
		emit(agent.Event{Kind: agent.Silent})
		return
	}
	emit(received)
	a.step("delivered")
	emit(agent.Event{Kind: agent.Working})
	emit(agent.Event{Kind: agent.Edited, Edit: request.Edit{Path: filepath.Join(a.root, "a.txt"), Content: new("after")}})
	a.step("working")
	emit(done)
	a.step("done")
}

func openOnDisk(t *testing.T, dir, dieAt string) *Dispatcher {
	p, err := project.At(filepath.Join(dir, "project"))
	if err != nil {
		t.Fatal(err)
	}
	d, err := Open(dir, p, []agent.Adapter{diskAgent{root: p.Root, record: filepath.Join(dir, "record"), dieAt: dieAt}})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestAKillAtEachStepOfADeliveryNeitherRepeatsNorLosesIt(t *testing.T) {
	if os.Getenv("DIE_AT") != "" {
		synctest.Test(t, submitAndDie)
		return
	}
	for _, dieAt := range []string{"stored", "prepared", "claimed", "sent", "delivered", "working", "done"} {
		t.Run(dieAt, func(t *testing.T) {
			dir := t.TempDir()
			runUntilKilled(t, dir, dieAt)
			synctest.Test(t, func(t *testing.T) { checkNextDaemon(t, dir, dieAt) })
		})
	}
}

func submitAndDie(t *testing.T) {
	d := openOnDisk(t, os.Getenv("STATE"), os.Getenv("DIE_AT"))
	_, err := d.Submit(wire.Submit{Draft: request.Draft{Text: "green"}}, "")
	time.Sleep(time.Minute)
	t.Fatalf("still alive (%v)", err)
}

func editedFile(dir string) string { return filepath.Join(dir, "project", "a.txt") }

func runUntilKilled(t *testing.T, dir, dieAt string) {
	file := editedFile(dir)
	if err := errors.Join(os.Mkdir(filepath.Dir(file), 0o700), os.WriteFile(file, []byte("before"), 0o600)); err != nil {
		t.Fatal(err)
	}
	victim := exec.Command(os.Args[0], "-test.run=^TestAKillAtEachStep")
	victim.Env = append(os.Environ(), "DIE_AT="+dieAt, "STATE="+dir)
	output, err := victim.CombinedOutput()
	if err == nil || len(output) > 0 {
		t.Fatalf("the first daemon was not killed: %v\n%s", err, output)
	}
}

func checkNextDaemon(t *testing.T, dir, dieAt string) {
	d := openOnDisk(t, dir, "")
	defer d.Close()
	// A second delivery would have come within the hour.
	time.Sleep(time.Hour)
	all := d.Requests()
	record, _ := os.ReadFile(filepath.Join(dir, "record"))
	sends := strings.Count(string(record), "\n")
	// Killed between the claim and the send, nobody can know that nothing was sent.
	wantState, wantSends := request.StateDone, 1
	if dieAt == "claimed" {
		wantState, wantSends = request.StateUnconfirmed, 0
	}
	if len(all) != 1 || all[0].State != wantState || all[0].Text != "green" || sends != wantSends {
		t.Fatalf("sent %d times, and ended as %+v", sends, all)
	}
	if wantSends == 0 {
		return
	}
	// The agent wrote the whole file, perhaps while no daemon watched, so it is named.
	_, err := d.Undo(wire.Reverse{Only: []string{"a.txt"}})
	now, _ := os.ReadFile(editedFile(dir))
	if err != nil || string(now) != "before" {
		t.Fatalf("the undo left %q (%v)", now, err)
	}
}
