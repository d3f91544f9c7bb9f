package snapshot

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aponta/internal/attribution"
	"aponta/internal/request"
	"aponta/internal/text"
)

func TestUndoAndRedoAreExact(t *testing.T) {
	w := newWorld(t, files{
		"src/a.ts": poem, "crlf.ts": "\uFEFFa\r\nb\r\n", "gone/deep/b.ts": "b\n", "old.ts": poem, "logo.png": "\x89\x00one",
	})
	before := w.picture()
	changes := w.turn("a1", func() []request.Edit {
		w.write("crlf.ts", "\uFEFFa\r\nB\r\nc\r\n")
		w.remove("gone")
		w.must(os.Rename(w.abs("old.ts"), w.abs("src/renamed.ts")))
		return edits(
			w.agentReplaces("src/a.ts", "two", "2"),
			w.agentWrites("new/deep/c.ts", ""),
			w.agentWrites("logo.png", "\x89\x00two"),
			request.Edit{Path: w.abs("crlf.ts"), Replace: &request.Replacement{Old: "a\nb\n", New: "a\nB\nc\n"}},
			request.Edit{Path: w.abs("gone/deep/b.ts"), Delete: true},
			request.Edit{Path: w.abs("old.ts"), MoveTo: w.abs("src/renamed.ts")},
		)
	})
	w.wantChanges(changes, "modified crlf.ts", "deleted gone/deep/b.ts", "modified logo.png", "added new/deep/c.ts",
		"deleted old.ts", "modified src/a.ts", "added src/renamed.ts")
	if crlf := changes.Files[0]; crlf.Added != 2 || crlf.Removed != 1 || crlf.Binary || !changes.Files[2].Binary {
		t.Fatalf("wrong counts: %+v", changes.Files)
	}
	after := w.picture()
	for range 2 {
		w.restart()
		if result := w.undo("a1", Options{}); len(result.Written) != 7 || len(result.Left) != 0 {
			t.Fatalf("got %+v", result)
		}
		w.wantPicture(before)
		_, err := w.Undo("a1", everything)
		w.wantError(err, "nothing left to undo")
		w.redo("a1")
		w.wantPicture(after)
		_, err = w.Redo("a1", Options{})
		w.wantError(err, "nothing to redo")
	}
}

func TestUserEditsAroundATurn(t *testing.T) {
	for name, c := range map[string]struct {
		before, after [2]string
		want          string
	}{
		"before, same line":   {before: [2]string{"two", "two!"}, want: "one\ntwo!\nthree\nfour\nfive\nsix\nseven\n"},
		"before, other line":  {before: [2]string{"six", "6"}, want: "one\ntwo\nthree\nfour\nfive\n6\nseven\n"},
		"after, other line":   {after: [2]string{"six", "6"}, want: "one\ntwo\nthree\nfour\nfive\n6\nseven\n"},
		"after, next line":    {after: [2]string{"three", "3"}, want: "one\ntwo\n3\nfour\nfive\nsix\nseven\n"},
		"after, lines above":  {after: [2]string{"one", "0\n0\none"}, want: "0\n0\n" + poem},
		"after, undone twice": {after: [2]string{"TWO", "two"}, want: poem},
		"after, same line":    {after: [2]string{"TWO", "TWO!"}},
		"after, line removed": {after: [2]string{"TWO\nthree\n", ""}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, files{"a.ts": poem, "b.ts": "b\n"})
			w.must(w.Warm(t.Context()))
			w.swapText("a.ts", c.before[0], c.before[1])
			w.turn("a1", func() []request.Edit {
				return edits(w.agentReplaces("a.ts", "two", "TWO"), w.agentWrites("b.ts", "B\n"))
			})
			w.swapText("a.ts", c.after[0], c.after[1])
			saved := w.picture()
			result := w.undo("a1", Options{})
			if c.want == "" {
				w.wantNames("conflicts", result.Conflicts, "a.ts")
				w.wantNames("written", result.Written)
			} else {
				w.wantFile("a.ts", c.want)
				w.wantFile("b.ts", "b\n")
				w.redo("a1")
			}
			w.wantPicture(saved)
		})
	}
}

func TestChangesInDoubtAreLeftUntilAskedFor(t *testing.T) {
	w := newWorld(t, files{"agent.ts": poem, "both.ts": poem, "line.ts": poem, "user.ts": poem})
	before := w.picture()
	changes := w.turn("a1", func() []request.Edit {
		reported := edits(w.agentReplaces("agent.ts", "two", "2"), w.agentReplaces("both.ts", "two", "2"),
			w.agentReplaces("line.ts", "two", "2"))
		w.swapText("both.ts", "six", "mine")
		w.swapText("line.ts", "2", "2 mine")
		w.swapText("user.ts", "one", "mine")
		w.write("notes.md", "my notes\n")
		return reported
	})
	w.wantChanges(changes, "modified agent.ts", "modified both.ts?", "modified line.ts?", "added notes.md?", "modified user.ts?")
	after := w.picture()

	rest := []string{"both.ts", "line.ts", "notes.md", "user.ts"}
	if !w.undo("a1", Options{}).NeedsChoice {
		t.Fatal("the undo did not ask")
	}
	w.wantPicture(after)
	result := w.undo("a1", Options{Only: []string{"agent.ts"}})
	w.wantNames("written", result.Written, "agent.ts")
	w.wantNames("left", result.Left, rest...)
	w.wantFile("notes.md", "my notes\n")
	if now, _ := w.Changes("a1"); !now.Files[0].Undone || now.Files[1].Undone {
		t.Fatalf("wrong flags: %+v", now.Files)
	}

	result = w.undo("a1", everything)
	w.wantNames("written", result.Written, rest...)
	w.wantPicture(before)
	if copied, _ := os.ReadFile(filepath.Join(result.Saved, "notes.md")); string(copied) != "my notes\n" {
		t.Fatalf("the copy in %q is %q", result.Saved, copied)
	}
	w.redo("a1")
	w.wantPicture(after)
}

func TestADoubtExplainsNothing(t *testing.T) {
	w := newWorld(t, files{"a.ts": poem})
	w.must(w.Begin("a1"))
	edit := w.agentReplaces("a.ts", "two", "2")
	w.restart()
	changes, err := w.End("a1", attribution.Evidence{Edits: edits(edit), Doubt: text.Plain("late")})
	w.must(err)
	w.wantChanges(changes, "modified a.ts?")
	if changes.Doubt.EN != "late" {
		t.Fatalf("the doubt is %q", changes.Doubt)
	}
	w.write("later.ts", "x")
	again, err := w.End("a1", attribution.Evidence{})
	w.must(err)
	w.wantChanges(again, "modified a.ts?")
}

func TestUndoOfAnOlderRequestKeepsNewerOnes(t *testing.T) {
	w := newWorld(t, files{"a.ts": poem})
	w.turn("a1", func() []request.Edit { return edits(w.agentReplaces("a.ts", "two", "2")) })
	w.turn("b2", func() []request.Edit { return edits(w.agentReplaces("a.ts", "six", "6")) })
	w.turn("c3", func() []request.Edit { return edits(w.agentReplaces("a.ts", "6", "666")) })
	w.undo("a1", Options{})
	w.wantFile("a.ts", strings.Replace(poem, "six", "666", 1))
	w.wantNames("conflicts", w.undo("b2", Options{}).Conflicts, "a.ts")
	w.undo("c3", Options{})
	w.undo("b2", Options{})
	w.wantFile("a.ts", poem)
	w.redo("a1")
	w.wantFile("a.ts", strings.Replace(poem, "two", "2", 1))
}

func TestConflictsWriteNothing(t *testing.T) {
	for name, later := range map[string]func(w *world){
		"new.ts":      func(w *world) { w.write("new.ts", "new\nmine\n") },
		"logo.png":    func(w *world) { w.write("logo.png", "\x00\nb\nc\nmine\n") },
		"dir/gone.ts": func(w *world) { w.remove("dir"); w.write("dir", "now a file") },
		"a.ts":        func(w *world) { w.remove("a.ts") },
		"back.ts":     func(w *world) { w.write("back.ts", "mine\n") },
		"taken":       func(w *world) { w.write("taken/mine.ts", "mine\n") },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, files{"a.ts": poem, "logo.png": "\x00\na\nc\n", "dir/gone.ts": "x", "back.ts": "x", "taken": "x"})
			w.turn("a1", func() []request.Edit {
				return edits(w.agentWrites("new.ts", "new\n"), w.agentWrites("logo.png", "\x00\nb\nc\n"), w.agentDeletes("taken"),
					w.agentDeletes("dir/gone.ts"), w.agentDeletes("back.ts"), w.agentReplaces("a.ts", "two", "2"))
			})
			later(w)
			saved := w.picture()
			w.wantNames("conflicts", w.undo("a1", everything).Conflicts, name)
			w.wantPicture(saved)
		})
	}
}

func TestFilesAndFoldersTradePlaces(t *testing.T) {
	w := newWorld(t, files{"was-file": "file\n", "was-folder/inner/a.ts": "a\n", "Card.tsx": poem})
	w.must(os.Mkdir(w.abs("empty"), 0o755))
	before := w.picture()
	changes := w.shell("a1", func() {
		w.remove("was-file")
		w.write("was-file/inner/b.ts", "b\n")
		w.remove("was-folder")
		w.write("was-folder", "file\n")
		w.write("empty/first.ts", "first\n")
		w.must(os.Rename(w.abs("Card.tsx"), w.abs("moving")))
		w.must(os.Rename(w.abs("moving"), w.abs("card.tsx")))
	})
	w.wantChanges(changes, "deleted Card.tsx?", "added card.tsx?", "added empty/first.ts?", "deleted was-file?",
		"added was-file/inner/b.ts?", "added was-folder?", "deleted was-folder/inner/a.ts?")
	after := w.picture()
	w.undo("a1", everything)
	w.wantPicture(before)
	w.redo("a1")
	w.wantPicture(after)
}

func TestANewFolderStaysForTheUsersFile(t *testing.T) {
	w := newWorld(t, files{"a.ts": poem})
	w.turn("a1", func() []request.Edit { return edits(w.agentWrites("new/agent.ts", "x")) })
	w.write("new/mine.ts", "mine")
	w.wantNames("written", w.undo("a1", everything).Written, "new/agent.ts")
	w.wantFile("new/mine.ts", "mine")
}

func TestASameSizeEditInOneClockTickIsSeen(t *testing.T) {
	for _, trusted := range []bool{false, true} {
		w := newWorld(t, files{"a.ts": "aaa\n"})
		info, err := os.Stat(w.abs("a.ts"))
		w.must(err)
		if trusted {
			w.limits.statTrustAge = 0
		}
		changes := w.shell("a1", func() {
			cached := w.latest.Entries[0].Stat
			if (cached != stat{}) != trusted {
				t.Fatalf("trusted is %v, and the stat kept is %+v", trusted, cached)
			}
			// With a trusted stat, only the change time shows the write, so the clock must have moved.
			for seen := cached; seen == cached; seen = w.stat("a.ts") {
				w.write("a.ts", "bbb\n")
				w.must(os.Chtimes(w.abs("a.ts"), info.ModTime(), info.ModTime()))
			}
		})
		w.wantChanges(changes, "modified a.ts?")
	}
}

func TestAFolderWhoseTimesNeverChange(t *testing.T) {
	w := newWorld(t, files{"a.ts": poem, "b.ts": poem})
	w.must(w.Warm(t.Context()))
	w.write("mine.ts", "mine\n")
	w.latest.Stat = w.stat(".")
	changes := w.shell("a1", func() {
		w.write("mine.ts", "edited\n")
		w.remove("b.ts")
		w.latest.Stat = w.stat(".")
	})
	w.wantChanges(changes, "deleted b.ts?", "modified mine.ts?")
}

func (w *world) stat(name string) stat {
	dir, err := openFolder(w.root)
	w.must(err)
	defer dir.close()
	found, err := dir.stat(name)
	w.must(err)
	return found
}

func TestWhatWasNotCapturedIsNeverTouched(t *testing.T) {
	large := strings.Repeat("x", 101)
	w := newWorld(t, files{"shrinks.bin": large, "grows.bin": "x", "same.bin": large, "node_modules/m/i.js": "old", "a.ts": poem})
	w.limits.fileBytes = 100
	changes := w.turn("a1", func() []request.Edit {
		w.write("node_modules/m/noise.js", "noise")
		return edits(w.agentWrites("shrinks.bin", "small"), w.agentWrites("grows.bin", large), w.agentWrites("new.bin", large),
			w.agentWrites("node_modules/m/i.js", "new"), w.agentReplaces("a.ts", "two", "2"),
			request.Edit{Path: filepath.Join(filepath.Dir(w.root), "plan.md"), Delete: true})
	})
	uncaptured := []string{"grows.bin", "new.bin", "node_modules/m/i.js", "shrinks.bin"}
	w.wantChanges(changes, "modified a.ts")
	w.wantNames("uncaptured", changes.Uncaptured, uncaptured...)
	w.wantNames("uncaptured", w.undo("a1", everything).Uncaptured, uncaptured...)
	w.wantFile("shrinks.bin", "small")
	w.wantFile("new.bin", large)
}

func TestHalfARenameIsNeverUndoneUnasked(t *testing.T) {
	w := newWorld(t, files{"old.ts": poem})
	changes := w.turn("a1", func() []request.Edit {
		w.write("new.ts", poem)
		w.write("old.ts", "mine\n")
		return edits(request.Edit{Path: w.abs("old.ts"), MoveTo: w.abs("new.ts")})
	})
	w.wantChanges(changes, "added new.ts", "modified old.ts?")
	saved := w.picture()
	w.undo("a1", Options{})
	w.wantPicture(saved)
}

func TestAReadOnlyFileStopsTheUndo(t *testing.T) {
	w := newWorld(t, files{"a.ts": poem, "b.ts": poem})
	w.turn("a1", func() []request.Edit { return edits(w.agentWrites("a.ts", "a"), w.agentWrites("b.ts", "b")) })
	w.must(os.Chmod(w.abs("b.ts"), 0o444))
	saved := w.picture()
	_, err := w.Undo("a1", Options{})
	w.wantError(err, "b.ts is read-only")
	w.wantPicture(saved)
	w.must(os.Chmod(w.abs("b.ts"), 0o644))
	w.undo("a1", Options{})
	w.wantFile("b.ts", poem)
}

func TestRequestsWithoutSnapshots(t *testing.T) {
	w := newWorld(t, files{"a.ts": poem})
	w.must(w.Begin("a1"))
	_, err := w.Undo("a1", Options{})
	w.wantError(err, "still running")
	w.Forget("a1")
	_, err = w.End("a1", attribution.Evidence{})
	w.wantError(err, "has no snapshot")
	_, err = w.Diff("../format", "a.ts")
	w.wantError(err, "has no snapshot")

	w.limits.projectBytes = 10
	w.wantError(w.Begin("b2"), "undo covers up to")
	w.limits = defaultLimits
	w.limits.projectFiles = 0
	w.wantError(w.Begin("b2"), "has 1 files")
	_, err = w.End("b2", attribution.Evidence{})
	w.wantError(err, "has no snapshot")
}
