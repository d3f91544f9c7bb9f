package dispatch

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"aponta/internal/ledger"
	"aponta/internal/request"
	"aponta/internal/store"
	"aponta/internal/wire"
)

// In testdata/0.1.0-queue, "one", "two" and "three" each made a file, and were
// undone in the order three, one, two. "silent" is unconfirmed in conversation b.
// "asked" asked a question in a, which paused "first held" and "second held".
// The page http://app has a draft, and chose b.
func (f *fixture) useOldQueue() (ids map[string]string) {
	f.pass(time.Hour)
	f.talk("a", ".", idle)
	f.talk("b", ".", idle)
	f.useOldStore("0.1.0-queue")
	f.pass(time.Second)
	ids = map[string]string{}
	for _, stored := range f.Requests() {
		ids[stored.Text] = stored.ID
	}
	return ids
}

func TestTheFirstReleasesStoreOpensWhole(t *testing.T) {
	inFixture(t, func(f *fixture) {
		ids := f.useOldQueue()
		// Each of these saves its own section, which must not hide what the others have yet to save.
		f.AddHome("CODEX_HOME", "/another")
		f.restart()
		f.openTab("http://other", "a").write("new")
		f.restart()

		f.Agents()
		view := f.View("http://app", "")
		if len(view.Requests) != 7 || len(view.Left) != 1 || view.Left[0].Text != "half typed" || view.Target != "fake-b" {
			t.Fatalf("the view is %+v", view)
		}
		f.is(ids["silent"], request.StateUnconfirmed, "not confirmed")
		f.holds(f.is(ids["asked"], request.StateDone, "").Said, "Which green?")
		f.is(ids["first held"], waiting, "go-ahead")
		f.is(ids["second held"], waiting, "go-ahead")
		f.delivered(0)

		_, err := f.Release("")
		f.check(err)
		f.pass(time.Second)
		// The message of "asked" has told the conversation of the undos.
		if sent := f.delivered(1)[0].Text; !strings.Contains(sent, "first held") || strings.Contains(sent, "one.txt") {
			t.Fatalf("sent %q", sent)
		}
	})
}

func TestTheFirstReleasesUndosAreRedoneLastFirst(t *testing.T) {
	inFixture(t, func(f *fixture) {
		ids := f.useOldQueue()
		// Any change used to put a request first in line.
		_, err := f.Upload(wire.Upload{ID: ids["three"], Kind: request.PictureKindReference, Data: []byte("\x89PNG\r\n\x1a\n")})
		f.check(err)
		redo := func(want string) {
			reversed, err := f.Redo(wire.Reverse{})
			f.check(err)
			if reversed.Request.Text != want || f.read(want+".txt") != want {
				t.Fatalf("redid %q, want %q", reversed.Request.Text, want)
			}
		}
		redo("two")
		redo("one")
		// The store was made on Linux. No file on Windows has the mode that it recorded, so an undo would see a later change.
		if runtime.GOOS != "windows" {
			_, err = f.Undo(wire.Reverse{ID: ids["one"]})
			f.check(err)
			f.restart()
			redo("one")
		}
		redo("three")
	})
}

func TestEveryChangeRaisesTheRevision(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", busy)
		id := f.send("old", a)
		var seen []int64
		for _, change := range []func(){
			func() { _, _ = f.Amend(wire.Amend{ID: id, Text: "new"}) },
			func() { f.talk("a", ".", request.StatusNeedsYou) },
			func() { f.talk("a", ".", idle) },
			func() { f.emit(id, received) },
			func() { f.emit(id, thinking) },
			func() { f.emit(id, said("Hello")) },
			f.restart,
			func() { f.edit(id, "x.txt", "x") },
			func() { _, _ = f.Undo(wire.Reverse{}) },
			func() { _, _ = f.MarkSeen(id) },
		} {
			change()
			current, err := f.Request(id)
			f.check(err)
			if len(seen) > 0 && current.Revision <= slices.Max(seen) {
				t.Fatalf("change %d left the revision at %d, after %v", len(seen), current.Revision, seen)
			}
			seen = append(seen, current.Revision)
		}
	})
}

// slowValue keeps a write to the store open until it is closed.
type slowValue chan struct{}

func (s slowValue) MarshalJSON() ([]byte, error) {
	<-s
	return []byte("0"), nil
}

func TestAViewDoesNotWaitForAnAgent(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", idle)
		f.agent.change(func() { f.agent.prepareTime = 5 * time.Second })
		f.send("1", a)
		f.agent.change(func() { f.agent.discoverTime = 4 * time.Second })
		defer f.Watch()()
		f.pass(time.Second)
		asked := time.Now()
		view := f.View("", "")
		if time.Since(asked) > 0 || len(view.Requests) != 1 || len(view.Conversations) != 1 {
			t.Fatalf("after %v the view is %+v", time.Since(asked), view)
		}
	})
}

func TestAViewDoesNotWaitForTheDisk(t *testing.T) {
	inFixture(t, func(f *fixture) {
		pick := f.pick(request.Element{})
		f.pass(time.Minute)
		disk := make(slowValue)
		defer close(disk)
		// As in a submission, the drafts and the ledger are both in the middle of a write.
		f.tasks.Go(func() {
			_ = f.drafts.WithPick(wire.Submit{}, func(*request.Pick) error {
				return f.ledger.Commit(func(batch *ledger.Batch) error {
					_, err := batch.Add(ledger.Record{})
					return errors.Join(err, f.store.Save(store.Section{Key: "slow", Value: disk}))
				})
			})
		})
		f.pass(time.Second)
		if view := f.View("", ""); view.Pick.ID != pick || len(view.Requests) != 0 {
			t.Fatalf("the view is %+v", view)
		}
	})
}
