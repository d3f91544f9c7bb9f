package dispatch

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/ledger"
	"aponta/internal/request"
	"aponta/internal/text"
	"aponta/internal/wire"
)

const (
	idle    = request.StatusIdle
	busy    = request.StatusBusy
	waiting = request.StateWaiting
	claimed = request.StateClaimed
)

func TestARequestWaitsForAnAgentToOpenAndToBeIdle(t *testing.T) {
	inFixture(t, func(f *fixture) {
		id := f.send("green", "")
		f.is(id, waiting, "Waiting for an agent")
		f.agent.change(func() {
			f.agent.open = []request.Conversation{{ID: "fake-a", Cwd: f.project.Root, Problem: text.Plain("no plugin")}}
		})
		f.pass(time.Second)
		f.is(id, waiting, "no plugin")
		f.talk("a", ".", busy)
		f.is(id, waiting, "your own turn")
		f.talk("a", ".", request.StatusNeedsYou)
		f.is(id, waiting, "waiting for you in the terminal")
		f.delivered(0)
		f.talk("a", ".", idle)
		f.is(id, claimed, "")
		f.delivered(1)
	})
}

func TestOneRequestRunsAtATimeAndABusyTargetBlocksNoOther(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a, b, c := f.talk("a", ".", busy), f.talk("b", ".", idle), f.talk("c", ".", idle)
		toBusy, first, second := f.send("1", a), f.send("2", b), f.send("3", c)
		f.is(first, claimed, "")
		f.is(second, waiting, "earlier request")
		f.edit(first, "x.txt", "x")
		f.is(second, claimed, "")
		f.is(toBusy, waiting, "")
	})
}

func TestARequestNeverMovesByItselfAndFailsAfterTenMinutes(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", busy)
		id := f.send("keep my words", "")
		f.pass(time.Hour)
		f.is(id, waiting, "your own turn")
		f.hangUp(a)
		f.talk("later", ".", idle)
		f.pass(9 * time.Minute)
		f.is(id, waiting, "no longer open")
		f.pass(time.Minute)
		if failed := f.is(id, request.StateFailed, "ten minutes"); failed.Text != "keep my words" {
			t.Fatalf("the text is now %q", failed.Text)
		}
		f.delivered(0)
	})
}

func TestChoosingUnasked(t *testing.T) {
	for name, test := range map[string]struct {
		folders []string
		want    string
	}{
		"the only one":                  {[]string{"."}, "0"},
		"the one whose folder holds it": {[]string{"other", "src"}, "1"},
		"not one of two":                {[]string{".", "src"}, ""},
		"not a sibling app":             {[]string{"other"}, ""},
		"not a nested worktree":         {[]string{"nested"}, ""},
		"not a folder above":            {[]string{".."}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			inFixture(t, func(f *fixture) {
				f.write("nested/.git", "gitdir: elsewhere")
				for at, folder := range test.folders {
					f.talk(fmt.Sprint(at), folder, idle)
				}
				id := f.submit(wire.Submit{Draft: request.Draft{Text: "green"}, At: &request.Place{File: "src/App.tsx", Line: 2}})
				if test.want == "" {
					f.is(id, waiting, "choose a conversation")
				} else if to := f.delivered(1)[0].To; to != "fake-"+test.want {
					t.Fatalf("went to %s", to)
				}
			})
		})
	}
}

func TestAChoiceIsRememberedForItsOriginWhileItStaysOpen(t *testing.T) {
	inFixture(t, func(f *fixture) {
		f.talk("a", ".", idle)
		b := f.talk("b", ".", idle)
		f.talk("c", ".", idle)
		f.check(f.Choose(wire.Choose{Origin: "http://one", To: b}, ""))
		f.restart()
		f.Agents()
		if one, two := f.View("http://one", "").Target, f.View("http://two", "").Target; one != b || two != "" {
			t.Fatalf("targets are %q and %q", one, two)
		}
		if sibling := f.View("http://one", f.project.Abs("sibling")).Target; sibling != "" {
			t.Fatalf("another app on the same port would go to %q", sibling)
		}
		f.hangUp(b)
		f.Agents()
		if target := f.View("http://one", "").Target; target != "" {
			t.Fatalf("the target is still %q", target)
		}
	})
}

func TestAnUnconfirmedRequestHoldsTheSlotBrieflyAndIsNeverResent(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", idle)
		silent, next := f.send("1", a), f.send("2", a)
		f.emit(silent, agent.Event{Kind: agent.Silent})
		f.pass(8 * time.Second)
		f.is(next, waiting, "earlier request")
		f.pass(2 * time.Second)
		f.edit(next, "x.txt", "x")
		f.restart()
		f.pass(time.Hour)
		f.is(silent, request.StateUnconfirmed, "not confirmed")
		if f.Unfinished() {
			t.Fatal("an old unconfirmed request keeps the daemon alive")
		}
		f.emit(silent, received)
		f.is(silent, request.StateDelivered, "")
		f.delivered(2)
	})
}

func TestFailures(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", idle)
		f.agent.change(func() { f.agent.prepareErr, f.agent.deliverErr = errors.New("no inbox"), errors.New("refused") })
		id := f.send("1", a)
		f.is(id, waiting, "no inbox")
		f.agent.change(func() { f.agent.prepareErr = nil })
		f.pass(retryTime)
		f.is(id, request.StateFailed, "Not sent: refused")

		f.agent.change(func() { f.agent.deliverErr = agent.ErrMaybeSent })
		id = f.send("2", a)
		close(f.agent.eventsOf("aponta-" + id))
		f.pass(unconfirmedLease + time.Second)
		f.is(id, request.StateUnconfirmed, agent.ErrMaybeSent.Error())
		_, err := f.Dismiss(id)
		f.check(err)
		f.is(id, request.StateDismissed, "")

		f.agent.change(func() { f.agent.deliverErr = nil })
		id = f.send("3", a)
		f.emit(id, received)
		close(f.agent.eventsOf("aponta-" + id))
		f.pass(time.Second)
		f.is(id, request.StateFailed, "Lost track")
	})
}

func TestAHeldMessageNeedsTheUserAndCanBeDismissed(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", idle)
		held, next := f.send("1", a), f.send("2", a)
		f.emit(held, agent.Event{Kind: agent.NeedsYou, Why: text.Plain("held")}, agent.Event{Kind: agent.Silent})
		f.pass(time.Hour)
		f.is(held, request.StateNeedsYou, "held")
		_, err := f.Cancel(t.Context(), held)
		f.refused(err, "Press Esc")
		_, err = f.Dismiss(held)
		f.check(err)
		f.pass(time.Second)
		f.is(next, claimed, "")
	})
}

func TestOnlyAWaitingRequestCanBeEditedRemovedOrCopied(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", busy)
		edited, removed, copied := f.send("old", a), f.send("2", a), f.send("for the clipboard", a)
		_, err := f.Amend(wire.Amend{ID: edited, Text: "new"})
		f.check(err)
		_, err = f.Cancel(t.Context(), removed)
		f.check(err)
		clipboard, err := f.CopyWaiting(copied)
		f.check(err)
		f.talk("a", ".", idle)
		f.edit(edited, "x.txt", "x")
		if sent := f.delivered(1)[0].Text; !strings.Contains(sent, "new") || !strings.Contains(clipboard.Message, "for the clipboard") {
			t.Fatalf("sent %q and copied %q", sent, clipboard.Message)
		}
		_, err = f.Amend(wire.Amend{ID: edited, Text: "late"})
		f.refused(err, "left the queue")
		_, err = f.CopyWaiting(copied)
		f.refused(err, "left the queue")
	})
}

func TestACopyThatFailsLeavesNothingQueued(t *testing.T) {
	inFixture(t, func(f *fixture) {
		f.write(".aponta", "in the way")
		submit := wire.Submit{Draft: request.Draft{Text: "green"}, Key: "k"}
		_, err := f.Copy(submit, "")
		f.refused(err, ".aponta")
		failed := f.is(f.Requests()[0].ID, request.StateFailed, ".aponta")
		if again := f.submit(submit); again == failed.ID {
			t.Fatal("sending the same text gave the failed copy")
		}
	})
}

func TestBadSubmissionsAreRefusedAndKeepTheDraft(t *testing.T) {
	inFixture(t, func(f *fixture) {
		tab := f.openTab(appOrigin, "a")
		tab.draft.Key = "k"
		tab.write("typed")
		draft := tab.draft.Draft
		for words, why := range map[string]string{" \n": "empty", strings.Repeat("x", 40000): "32 KB", "a\x00": "plain text"} {
			_, err := f.Submit(wire.Submit{Draft: request.Draft{Origin: draft.Origin, Text: words}, Key: "k"}, "")
			f.refused(err, why)
		}
		_, err := f.Submit(wire.Submit{Draft: draft, To: "fake-gone", Key: "k"}, "")
		f.refused(err, "No open conversation")
		f.restart()
		if kept := f.DraftOf(tab.tab).Text; kept != "typed" {
			t.Fatalf("the draft is %q", kept)
		}
		first, again := f.submit(wire.Submit{Draft: draft, Key: "k"}), f.submit(wire.Submit{Draft: draft, Key: "k"})
		if first != again || len(f.Requests()) != 1 || f.DraftOf(tab.tab).Text != "" {
			t.Fatalf("a repeated key made %v", f.Requests())
		}
		for range ledger.MaxWaiting - 1 {
			_, err = f.Submit(wire.Submit{Draft: draft}, "")
			f.check(err)
		}
		_, err = f.Submit(wire.Submit{Draft: draft}, "")
		f.refused(err, "100 requests")
	})
}

func TestUndoWaitsForQuietAndTheNextMessageTellsOfItOnce(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", idle)
		before := f.read("src/App.tsx")
		id := f.send("1", a)
		_, err := f.Undo(wire.Reverse{})
		f.refused(err, "working on a request")
		f.edit(id, "src/App.tsx", "green\n")
		f.talk("a", ".", busy)
		_, err = f.Undo(wire.Reverse{})
		f.refused(err, "middle of a turn")
		f.talk("a", ".", idle)
		_, err = f.Undo(wire.Reverse{})
		f.check(err)
		if now := f.read("src/App.tsx"); now != before {
			t.Fatalf("after the undo the file is %q", now)
		}
		f.restart()
		f.emit(f.send("2", a), received, done)
		f.emit(f.send("3", a), received, done)
		_, err = f.Redo(wire.Reverse{})
		f.check(err)
		f.send("4", a)
		for at, sent := range f.delivered(4)[1:] {
			if told := strings.Contains(sent.Text, "src/App.tsx"); told != (at != 1) {
				t.Errorf("message %d: %s", at+2, sent.Text)
			}
		}
	})
}

func TestARequestGoesWithoutASnapshotAndSaysSo(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", idle)
		f.edit(f.send("1", a), "x.txt", "x")
		f.check(f.Close())
		f.check(os.Rename(filepath.Join(f.dir, "snapshots"), filepath.Join(f.dir, "moved")))
		f.check(os.WriteFile(filepath.Join(f.dir, "snapshots"), nil, 0o600))
		f.restart()
		id := f.send("2", a)
		f.edit(id, "y.txt", "y")
		if ended := f.is(id, request.StateDone, ""); ended.NoUndo.IsZero() {
			t.Fatal("the request does not say that it cannot be undone")
		}
		_, err := f.Undo(wire.Reverse{})
		f.refused(err, "snapshots")
	})
}

func TestOldRequestsArePrunedAndUnfinishedOnesKept(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", idle)
		f.edit(f.send("old", a), "x.txt", "x")
		silent := f.send("never confirmed", a)
		f.emit(silent, agent.Event{Kind: agent.Silent})
		f.pass(unconfirmedLease)
		close(f.agent.eventsOf("aponta-" + silent))
		held := f.send("held", a)
		f.emit(held, agent.Event{Kind: agent.NeedsYou})
		f.pass(ledger.KeptTime + time.Hour)
		f.restart()
		f.restart()
		if kept := f.Requests(); len(kept) != 1 || kept[0].ID != held {
			t.Fatalf("kept %v", kept)
		}
	})
}
