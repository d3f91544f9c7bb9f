package dispatch

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/direct"
	"aponta/internal/drafts"
	"aponta/internal/ledger"
	"aponta/internal/request"
	"aponta/internal/wire"
)

const (
	listFile   = "src/List.tsx"
	editedList = "<ul>\n  <b>one</b>\n  <i>two</i>\n  <u>three</u>\n</ul>\n"
)

var editingTab = drafts.Tab{Origin: "http://localhost:1", ID: "editing"}

// readText picks the tag that stands on a line of a file, and returns what the panel would send with its new words.
func (f *fixture) readText(file string, line int, words string) wire.Retype {
	f.t.Helper()
	tag := strings.Split(f.read(file), "\n")[line-1][3:4]
	holders := []request.Element{{Tag: tag, Texts: []string{words}, Place: &request.Place{File: file, Line: line, Column: 3}}}
	pick, err := f.Select(wire.Select{Origin: editingTab.Origin, Tab: editingTab.ID, Selection: request.Selection{Elements: holders}})
	f.check(err)
	shown := wire.ShownText{Holders: holders}
	found, err := f.ReadText(wire.ReadText{PickID: pick.ID, Shown: shown})
	f.check(err)
	asked := wire.DirectWrite{Origin: editingTab.Origin, Tab: editingTab.ID, PickID: pick.ID, Key: rand.Text()}
	return wire.Retype{DirectWrite: asked, Shown: shown, Version: found.Version}
}

func (f *fixture) retype(line int, from, to string) string {
	f.t.Helper()
	asked := f.readText(listFile, line, from)
	asked.Text = to
	written, err := f.Retype(asked)
	f.check(err)
	f.pass(100 * time.Millisecond)
	return written.Request.ID
}

func (f *fixture) listIs(replacements ...string) {
	f.t.Helper()
	if got, want := f.read(listFile), strings.NewReplacer(replacements...).Replace(editedList); got != want {
		f.t.Fatalf("the file is %q, want %q", got, want)
	}
}

func (f *fixture) checkIs(id string, state request.CheckState, why string) {
	f.t.Helper()
	if got := f.is(id, request.StateDone, why).Direct.Check; got != state {
		f.t.Fatalf("the check is %s, want %s", got, state)
	}
}

// sees has a tab report its page, and then what it shows of an edit.
func (f *fixture) sees(tab drafts.Tab, page request.PageState, id string, sight wire.Sight) {
	_, _ = f.ReportPage(wire.PageReport{Origin: tab.Origin, Tab: tab.ID, State: page})
	_, _ = f.Checked(wire.Checked{Origin: tab.Origin, Tab: tab.ID, ID: id, Sight: sight, Updated: page.Updated})
	f.pass(100 * time.Millisecond)
}

func updatedNow() request.PageState { return request.PageState{Updated: time.Now().UnixMilli()} }

func withList(t *testing.T, test func(*fixture)) {
	inFixture(t, func(f *fixture) {
		f.write(listFile, editedList)
		f.OpenPage(editingTab)
		test(f)
	})
}

func TestAnEditIsWrittenOnceForItsKeyEvenAcrossARestart(t *testing.T) {
	withList(t, func(f *fixture) {
		asked := f.readText(listFile, 2, "one")
		asked.Text = "one one"
		f.restart()
		first, err := f.Retype(asked)
		f.check(err)
		f.restart()
		second, err := f.Retype(asked)
		f.check(err)
		if first.Request.ID != second.Request.ID {
			t.Error("a second request was made")
		}
		f.listIs("one", "one one")
		f.checkIs(first.Request.ID, request.CheckStateUnchecked, "restarted")
	})
}

func TestOnlyATrueMismatchTakesAnEditBack(t *testing.T) {
	withList(t, func(f *fixture) {
		old := request.PageState{Updated: time.Now().UnixMilli() - 1}
		id := f.retype(2, "one", "1")
		other := drafts.Tab{Origin: editingTab.Origin, ID: "other"}
		f.OpenPage(other)
		f.sees(other, updatedNow(), id, wire.SightDiffers)
		f.sees(editingTab, old, id, wire.SightDiffers)
		f.checkIs(id, request.CheckStatePending, "")
		f.pass(announceTime)
		f.checkIs(id, request.CheckStateUnchecked, "has not updated")
		f.sees(editingTab, request.PageState{Updated: time.Now().UnixMilli(), Hidden: true}, id, wire.SightDiffers)
		f.checkIs(id, request.CheckStateUnchecked, "out of view")
		f.pass(time.Second)
		f.sees(editingTab, updatedNow(), id, wire.SightMissing)
		f.checkIs(id, request.CheckStateUnchecked, "no longer in the page")
		f.listIs("one", "1")

		f.sees(editingTab, updatedNow(), id, wire.SightDiffers)
		f.checkIs(id, request.CheckStateTakenBack, "did not show")
		f.listIs()
		_, err := f.Redo(wire.Reverse{ID: id})
		f.check(err)
		f.sees(editingTab, updatedNow(), id, wire.SightDiffers)
		f.checkIs(id, request.CheckStateUnchecked, "")
		f.listIs("one", "1")
	})
}

func TestASlowUpdateStillEarnsItsTick(t *testing.T) {
	withList(t, func(f *fixture) {
		id := f.retype(2, "one", "1")
		f.pass(checkTime / 2)
		f.sees(editingTab, updatedNow(), id, wire.SightShown)
		f.checkIs(id, request.CheckStateShown, "")
		f.sees(editingTab, updatedNow(), id, wire.SightDiffers)
		f.listIs("one", "1")
	})
}

func TestAMismatchTakesNothingBackOnceSomethingElseWasWritten(t *testing.T) {
	withList(t, func(f *fixture) {
		first := f.retype(2, "one", "1")
		second := f.retype(3, "two", "2")
		f.sees(editingTab, updatedNow(), first, wire.SightDiffers)
		f.checkIs(first, request.CheckStateUnchecked, "Another change")
		f.write(listFile, strings.Replace(f.read(listFile), "three", "3", 1))
		f.sees(editingTab, updatedNow(), second, wire.SightDiffers)
		f.listIs("one", "1", "two", "2", "three", "3")
	})
}

func TestAnEditThatBreaksItsFileIsTakenBack(t *testing.T) {
	withList(t, func(f *fixture) {
		id := f.retype(2, "one", "1")
		failure := request.PageError{Message: "bad", Build: true, Place: &request.Place{File: listFile, Line: 2}}
		f.sees(editingTab, request.PageState{Broken: true, Errors: []request.PageError{failure}}, id, "")
		f.checkIs(id, request.CheckStateTakenBack, "stopped working")
		f.listIs()
	})
}

func TestAFileThatIsNotOursToWriteIsLeftAlone(t *testing.T) {
	withList(t, func(f *fixture) {
		asked := f.readText(listFile, 2, "one").DirectWrite
		write := func(file string) (wire.Written, error) {
			return f.writeDirect(asked, func(*request.Pick) (direct.Change, error) {
				return direct.Change{File: file, Hash: request.Hash([]byte(editedList)), Splices: []direct.Splice{{Text: "x"}}}, nil
			})
		}
		outside := filepath.Join(t.TempDir(), "List.tsx")
		f.check(os.WriteFile(outside, []byte(editedList), 0o644))
		f.write("node_modules/a/List.tsx", editedList)
		f.write(".env", editedList)
		for link, target := range map[string]string{"out.tsx": outside, "env.tsx": f.project.Abs(".env")} {
			f.check(os.Symlink(target, f.project.Abs(link)))
		}
		for file, why := range map[string]string{"out.tsx": "outside the project", "env.tsx": "env.tsx", "../List.tsx": "../List.tsx"} {
			_, err := write(file)
			f.refused(err, why)
		}
		written, err := write("node_modules/a/List.tsx")
		if err != nil || written.Declined.Cause != "dependency" {
			t.Errorf("got %+v, %v", written, err)
		}
		if f.read("out.tsx")+f.read(".env")+f.read("node_modules/a/List.tsx") != strings.Repeat(editedList, 3) || len(f.Requests()) > 0 {
			t.Error("something was written")
		}
	})
}

// replace is an edit that the agent makes and reports.
func (f *fixture) replace(id, from, to string) {
	f.write(listFile, strings.Replace(f.read(listFile), from, to, 1))
	f.emit(id, agent.Event{Kind: agent.Edited, Edit: request.Edit{Path: f.project.Abs(listFile), Replace: &request.Replacement{Old: from, New: to}}})
}

func duringTurn(t *testing.T, test func(f *fixture, id string)) {
	withList(t, func(f *fixture) {
		id := f.send("work", f.talk("a", ".", request.StatusIdle))
		f.emit(id, received)
		test(f, id)
	})
}

func TestAnEditAloneInAFileIsNoPartOfTheTurn(t *testing.T) {
	duringTurn(t, func(f *fixture, id string) {
		f.retype(2, "one", "1")
		undone := f.retype(3, "two", "2")
		_, err := f.Undo(wire.Reverse{})
		f.check(err)
		f.listIs("one", "1")
		_, err = f.Redo(wire.Reverse{ID: undone})
		f.check(err)
		f.emit(id, done)
		if changes := f.is(id, request.StateDone, "").Changes; len(changes.Files)+len(changes.Uncaptured) > 0 {
			t.Errorf("the turn has %+v", changes)
		}
	})
}

func TestAnEditBetweenTheAgentsStaysOutOfItsUndo(t *testing.T) {
	duringTurn(t, func(f *fixture, id string) {
		f.replace(id, "one", "ONE")
		edit := f.retype(3, "two", "2")
		f.replace(id, "three", "THREE")
		f.emit(id, done)
		reversed, err := f.Undo(wire.Reverse{ID: id})
		f.check(err)
		if file := reversed.Request.Changes.Files[0]; !file.Explained || file.Remains() || file.Added != 2 {
			t.Errorf("the turn has %+v", file)
		}
		f.listIs("two", "2")
		_, err = f.Undo(wire.Reverse{ID: edit})
		f.check(err)
		f.listIs()
	})
}

func TestAnEditStaysOutOfATurnThatOutlastsTheDaemon(t *testing.T) {
	duringTurn(t, func(f *fixture, id string) {
		f.retype(2, "one", "1")
		f.restart()
		f.retype(3, "two", "2")
		f.replace(id, "three", "THREE")
		f.emit(id, done)
		_, err := f.Undo(wire.Reverse{ID: id})
		f.check(err)
		f.listIs("one", "1", "two", "2")
	})
}

func TestAnEditOfTheAgentsOwnWordsHasToBeUndoneFirst(t *testing.T) {
	duringTurn(t, func(f *fixture, id string) {
		f.replace(id, "one", "ONE")
		edit := f.retype(2, "ONE", "First")
		f.emit(id, done)
		reversed, err := f.Undo(wire.Reverse{ID: id})
		if clash := reversed.Reversal.Clash; err != nil || clash == nil || clash.ID != edit {
			t.Fatalf("got %+v, %v", reversed.Reversal, err)
		}
		for range 2 {
			_, err = f.Undo(wire.Reverse{})
			f.check(err)
		}
		f.listIs()
	})
}

func TestAnEditBetweenTwoOfTheAgentsOnItsLineMakesUndoAsk(t *testing.T) {
	duringTurn(t, func(f *fixture, id string) {
		f.replace(id, "one", "ONE")
		f.retype(2, "ONE", "First")
		f.replace(id, "<b>", "<b hidden>")
		f.emit(id, done)
		if !f.is(id, request.StateDone, "").Changes.NeedsChoice() {
			t.Error("an undo would take the edit unasked")
		}
	})
}

func TestEachConversationIsToldOfAnEditAndOfItsUndoOnce(t *testing.T) {
	withList(t, func(f *fixture) {
		first := f.talk("a", ".", request.StatusIdle)
		second := f.talk("b", ".", request.StatusIdle)
		told := func(to string, want bool) {
			t.Helper()
			f.emit(f.send("next", to), received, done)
			all := f.agent.deliveries()
			if message := all[len(all)-1].Text; strings.Contains(message, "directly, so read them again before editing: "+listFile) != want {
				t.Errorf("the message is %q", message)
			}
		}
		edit := f.retype(2, "one", "1")
		told(first, true)
		told(first, false)
		told(second, true)
		_, err := f.Undo(wire.Reverse{ID: edit})
		f.check(err)
		told(first, true)
		told(first, false)
	})
}

func TestManyEditsPushNoTurnOutOfTheHistory(t *testing.T) {
	duringTurn(t, func(f *fixture, id string) {
		f.emit(id, done)
		f.check(f.ledger.Commit(func(batch *ledger.Batch) error {
			for range shownRequests + 1 {
				batch.AddDone(ledger.Record{Request: request.Request{ID: rand.Text(), Direct: &request.DirectEdit{}}})
			}
			return nil
		}))
		if shown := f.shown(); shown[0].ID != id || len(shown) != shownRequests+1 {
			t.Errorf("%d are shown, from %q", len(shown), shown[0].Text)
		}
	})
}
