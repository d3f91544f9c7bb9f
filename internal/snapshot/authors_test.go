//go:build unix

package snapshot

import (
	"os"
	"testing"
	"time"

	"aponta/internal/attribution"
	"aponta/internal/request"
)

// nextTick waits until a file written now would have a later time than anything before.
func (w *world) nextTick() {
	start := time.Now().Add(longestClockTick)
	for time.Unix(0, w.stat(".").Changed).Before(start) {
		w.must(os.Chmod(w.root, 0o755))
	}
}

// command plays a brief command that names no file.
func (w *world) command(act func()) request.Activity {
	w.nextTick()
	activity := request.Activity{Kind: request.ActivityKindCommand, Start: time.Now()}
	w.nextTick()
	act()
	activity.End = time.Now()
	w.nextTick()
	return activity
}

func (w *world) look(id string) {
	_, err := w.Look(id)
	w.must(err)
}

func (w *world) endTimed(id string, activities ...request.Activity) request.Changes {
	changes, err := w.End(id, attribution.Evidence{Activities: activities, Timed: true})
	w.must(err)
	return changes
}

func TestWritesBetweenTwoLooksAreToldApartByTheirTimes(t *testing.T) {
	w := newWorld(t, files{
		"copied.ts": "1", "moved/a.ts": "2", "old/folder/b.ts": "3", "gone/c.ts": "4", "gone/stays.ts": "5",
		"mine/d.ts": "6", "mine/e.ts": "7",
	})
	w.nextTick()
	w.must(w.Begin("a1"))
	w.write("mine/d.ts", "saved")
	w.remove("mine/e.ts")
	command := w.command(func() {
		// As `cp -p` does.
		w.write("copied.ts", "copy")
		w.must(os.Chtimes(w.abs("copied.ts"), time.Unix(1, 0), time.Unix(1, 0)))
		w.must(os.Rename(w.abs("moved/a.ts"), w.abs("moved/z.ts")))
		w.must(os.Rename(w.abs("old/folder"), w.abs("old/renamed")))
		w.remove("gone/c.ts")
	})
	w.endTimed("a1", command)
	result := w.undo("a1", Options{})
	w.wantNames("written", result.Written, "copied.ts", "gone/c.ts", "moved/a.ts", "moved/z.ts", "old/folder/b.ts", "old/renamed/b.ts")
	w.wantNames("yours", result.Yours, "mine/d.ts", "mine/e.ts")
}

func TestTheAgentsPartOfACRLFFileComesOutAlone(t *testing.T) {
	w := newWorld(t, files{"a.ts": "\uFEFFone\r\ntwo\r\nthree\r\n"})
	w.turn("a1", func() []request.Edit {
		w.swapText("a.ts", "three", "mine")
		return edits(w.agentReplaces("a.ts", "one", "1"))
	})
	// With no times, the rest may be the agent's too.
	w.undo("a1", Options{Only: []string{"a.ts"}})
	w.wantFile("a.ts", "\uFEFFone\r\ntwo\r\nthree\r\n")

	w.must(w.Begin("b2"))
	edit := w.agentReplaces("a.ts", "one", "1")
	w.swapText("a.ts", "three", "mine")
	_, err := w.End("b2", attribution.Evidence{Edits: edits(edit), Timed: true})
	w.must(err)
	w.restart()
	w.must(w.Warm(t.Context()))
	w.undo("b2", Options{Only: []string{"a.ts"}})
	w.wantFile("a.ts", "\uFEFFone\r\ntwo\r\nmine\r\n")
}

func TestASmallIgnoredFileIsNamedAndNotCopied(t *testing.T) {
	w := newWorld(t, files{".gitignore": ".env*\n*.log\n", ".env": "A=1", ".env.gone": "B=1", ".env.same": "C=1", ".env.mine": "D=1"})
	w.commit()
	w.must(w.Begin("a1"))
	w.write(".env.mine", "D=2")
	w.look("a1")
	changes := w.endTimed("a1", w.command(func() {
		w.write(".env", "A=2")
		w.write(".env.local", "E=1")
		w.write(".env.same", "C=1")
		w.write("dev.log", "noise")
		w.remove(".env.gone")
	}))
	w.wantNames("uncaptured", changes.Uncaptured, ".env", ".env.gone", ".env.local")
	if w.blobs.has(hashOf([]byte("A=1"))) || w.blobs.has(hashOf([]byte("A=2"))) {
		t.Fatal("the store has a copy of .env")
	}
}

func TestAFileMadeWhileGitListsTheProjectKeepsItsTime(t *testing.T) {
	w := newWorld(t, files{".gitignore": "", "a.ts": poem})
	w.commit()
	// Git leaves the file out of one list, as if it had been made a moment later.
	w.write(".git/info/exclude", "new.ts\n")
	w.must(w.Begin("a1"))
	command := w.command(func() { w.write("new.ts", "new") })
	w.look("a1")
	w.write(".git/info/exclude", "")
	w.wantChanges(w.endTimed("a1", command), "added new.ts")
}

func TestACommitInANestedRepositoryNeedsConfirming(t *testing.T) {
	for name, nest := range map[string][]string{
		"worktree":  {"worktree", "add", "-q", "trees/one"},
		"submodule": {"-c", "protocol.file.allow=always", "submodule", "add", "-q", "./", "trees/one"},
	} {
		t.Run(name, func(t *testing.T) { undoNestedCommit(t, nest) })
	}
}

func undoNestedCommit(t *testing.T, nest []string) {
	w := newWorld(t, files{"a.ts": poem})
	w.commit()
	w.git(nest...)
	w.shell("a1", func() { w.write("trees/one/a.ts", "uncommitted\n") })
	w.wantNames("written", w.undo("a1", everything).Written, "trees/one/a.ts")

	w.shell("b2", func() {
		w.write("a.ts", "new\n")
		w.write("trees/one/a.ts", "committed\n")
		w.git("-C", "trees/one", "commit", "-qam", "work")
	})
	if !w.undo("b2", everything).HeadMoved {
		t.Fatal("the undo did not ask")
	}
	w.wantNames("written", w.undo("b2", Options{Only: []string{"a.ts"}}).Written, "a.ts")
	w.wantFile("trees/one/a.ts", "committed\n")
	w.undo("b2", Options{All: true, Confirmed: true})
	w.wantFile("trees/one/a.ts", poem)
}
