package dispatch

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/request"
	"aponta/internal/wire"
)

// start sends a request and has the agent receive it.
func (f *fixture) start(words string) string {
	id := f.send(words, f.talk("a", ".", idle))
	f.emit(id, received)
	return id
}

// act plays a stretch of a turn, with its writes in the middle.
func (f *fixture) act(id string, activity request.Activity, lasts time.Duration, write func()) {
	activity.Start = time.Now()
	f.pass(lasts / 2)
	write()
	f.pass(lasts / 2)
	activity.End = time.Now()
	f.emit(id, agent.Event{Kind: agent.Acted, Activity: activity})
}

func commandLine(line string) request.Activity {
	return request.Activity{Kind: request.ActivityKindCommand, Command: line}
}

func (f *fixture) turnThatWrites(words, name, content string) string {
	id := f.start(words)
	f.emit(id, f.rewrite(name, content), done)
	return id
}

func (f *fixture) undo(reverse wire.Reverse) wire.Reversed {
	f.t.Helper()
	reversed, err := f.Undo(reverse)
	f.check(err)
	return reversed
}

func (f *fixture) redo(reverse wire.Reverse) wire.Reversed {
	f.t.Helper()
	reversed, err := f.Redo(reverse)
	f.check(err)
	return reversed
}

func (f *fixture) wantFile(name, want string) {
	f.t.Helper()
	if got := f.read(name); got != want {
		f.t.Fatalf("%s is %q, want %q", name, got, want)
	}
}

func (f *fixture) wantNames(got []string, want ...string) {
	f.t.Helper()
	if !slices.Equal(got, want) {
		f.t.Fatalf("got %q, want %q", got, want)
	}
}

func TestASaveUnderALaterShellEditStays(t *testing.T) {
	inFixture(t, func(f *fixture) {
		f.write("a.txt", "one\ntwo\n")
		id := f.start("1")
		f.write("a.txt", "mine\ntwo\n")
		f.pass(time.Second)
		f.act(id, commandLine("sed -i s/two/2/ a.txt"), time.Second, func() { f.write("a.txt", "mine\n2\n") })
		f.emit(id, done)
		f.shows(id, "done [reply choose-undo]")
		f.wantNames(f.undo(wire.Reverse{}).Reversal.Written)

		f.wantNames(f.undo(wire.Reverse{Only: []string{f.project.Abs("a.txt")}}).Reversal.Yours, "a.txt")
		f.wantFile("a.txt", "mine\ntwo\n")
		f.shows(id, "undone [reply redo]")
		f.redo(wire.Reverse{})
		f.undo(wire.Reverse{Only: []string{"a.txt"}})
		f.undo(wire.Reverse{All: true})
		f.wantFile("a.txt", "one\ntwo\n")
		f.redo(wire.Reverse{})
		f.wantFile("a.txt", "mine\n2\n")
	})
}

func TestWhatWasWrittenWhileNoDaemonWatchedIsInDoubt(t *testing.T) {
	inFixture(t, func(f *fixture) {
		id := f.start("1")
		f.check(f.Close())
		sed := commandLine("sed -i s/two/2/ a.txt")
		sed.Start = time.Now()
		sed.End = sed.Start.Add(time.Second)
		f.write("a.txt", "mine\n2\n")
		f.open(f.project)
		f.emit(id, received, agent.Event{Kind: agent.Acted, Activity: sed}, done)
		f.shows(id, "done [reply choose-undo]")
	})
}

func TestAnEditOutsideTheProjectIsNamed(t *testing.T) {
	inFixture(t, func(f *fixture) {
		outside := t.TempDir()
		f.check(os.WriteFile(filepath.Join(outside, "out.html"), nil, 0o644))
		f.check(os.Symlink(outside, f.project.Abs("shared")))
		first := f.start("1")
		f.emit(first, f.rewrite("a.txt", "a"), f.rewrite("shared/out.html", "1"), done)
		second := f.turnThatWrites("2", "shared/out.html", "2")

		for _, id := range []string{second, first} {
			f.wantFile("a.txt", "a")
			reversed := f.undo(wire.Reverse{})
			f.wantNames(append(reversed.Reversal.Outside, reversed.Request.ID), f.project.Abs("shared/out.html"), id)
		}
		f.shows(first, "partly-undone [reply redo]")
	})
}

func TestABareUndoGetsPastWhatIsLeftOfATurn(t *testing.T) {
	inFixture(t, func(f *fixture) {
		f.write("routeTree.gen.ts", "home\n")
		first := f.turnThatWrites("1", "a.txt", "a")
		withRoute := f.start("2")
		f.emit(withRoute, f.rewrite("about.tsx", "about"))
		f.write("routeTree.gen.ts", "home\nabout\n")
		f.emit(withRoute, done)
		withDoubt := f.start("3")
		f.emit(withDoubt, f.rewrite("b.txt", "b"))
		f.act(withDoubt, commandLine("npm test"), time.Minute, func() { f.write("mine.txt", "mine") })
		f.emit(withDoubt, done)
		onlySaved := f.start("4")
		f.write("notes.txt", "mine")
		f.emit(onlySaved, done)

		f.wantNames(f.undo(wire.Reverse{ID: withDoubt, Only: []string{"b.txt"}}).Reversal.Left, "mine.txt")
		f.wantNames(f.undo(wire.Reverse{}).Reversal.Written, "about.tsx", "routeTree.gen.ts")
		f.wantNames([]string{f.undo(wire.Reverse{}).Request.ID}, first)
		f.wantFile("routeTree.gen.ts", "home\n")
	})
}

func TestUndoGoesByWhatTheDiskHolds(t *testing.T) {
	for name, redoFirst := range map[string]bool{"undo": false, "redo, then undo": true} {
		t.Run(name, func(t *testing.T) {
			inFixture(t, func(f *fixture) {
				f.write("a.txt", "old\n")
				f.turnThatWrites("1", "b.txt", "b")
				f.turnThatWrites("2", "a.txt", "new\n")
				// The two writes are those of `git stash` and `git stash pop`.
				f.write("a.txt", "old\n")
				f.wantNames(f.undo(wire.Reverse{}).Reversal.Written)
				f.write("a.txt", "new\n")
				if redoFirst {
					f.wantNames(f.redo(wire.Reverse{}).Reversal.Written)
				}
				f.wantNames(f.undo(wire.Reverse{}).Reversal.Written, "a.txt")
				f.wantFile("a.txt", "old\n")
			})
		})
	}
}

func TestADeletionJustAfterASlowReceiptIsTheAgents(t *testing.T) {
	inFixture(t, func(f *fixture) {
		f.write("a.txt", "old\n")
		id := f.send("delete it", f.talk("a", ".", idle))
		f.pass(8 * time.Second)
		f.check(os.Remove(f.project.Abs("a.txt")))
		f.emit(id, received, agent.Event{Kind: agent.Edited, Edit: request.Edit{Path: f.project.Abs("a.txt"), Delete: true}}, done)
		f.wantNames(f.undo(wire.Reverse{}).Reversal.Written, "a.txt")
	})
}

func TestACardLearnsThatItsChangeIsBackWhenThePanelOpens(t *testing.T) {
	inFixture(t, func(f *fixture) {
		f.write("a.txt", "old\n")
		f.turnThatWrites("1", "a.txt", "new\n")
		f.undo(wire.Reverse{})
		for _, step := range []struct {
			content string
			want    wire.Outcome
		}{{"old\n", wire.OutcomeUndone}, {"new\n", wire.OutcomeDone}} {
			f.write("a.txt", step.content)
			f.Watch()()
			f.pass(time.Second)
			if got := f.View("", "").Requests[0].Outcome; got != step.want {
				t.Fatalf("with %q on disk the card says %s", step.content, got)
			}
		}
	})
}

func TestAConflictNamesTheRequestThatClashes(t *testing.T) {
	inFixture(t, func(f *fixture) {
		wantClash := func(reversed wire.Reversed, want *request.Clash) {
			t.Helper()
			got := reversed.Reversal.Clash
			f.wantNames(reversed.Reversal.Conflicts, "a.txt")
			if got != want && (got == nil || want == nil || *got != *want) {
				t.Fatalf("got the clash %+v, want %+v", got, want)
			}
		}
		f.write("a.txt", "red\n-\nsmall\n")
		green := f.turnThatWrites("green", "a.txt", "green\n-\nsmall\n")
		teal := f.turnThatWrites("teal", "a.txt", "teal\n-\nsmall\n")
		f.turnThatWrites("large", "a.txt", "teal\n-\nlarge\n")
		wantClash(f.undo(wire.Reverse{ID: green}), &request.Clash{ID: teal, Text: "teal"})

		f.undo(wire.Reverse{ID: teal})
		f.undo(wire.Reverse{ID: green})
		wantClash(f.redo(wire.Reverse{ID: teal}), &request.Clash{ID: green, Text: "green", Undone: true})

		f.write("a.txt", "mine\n-\nlarge\n")
		wantClash(f.redo(wire.Reverse{ID: teal}), nil)
	})
}
