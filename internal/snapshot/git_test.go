//go:build unix

package snapshot

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"aponta/internal/request"
)

func TestGitIsOnlyRead(t *testing.T) {
	w := newWorld(t, files{".gitattributes": "* text=auto eol=lf\n", "a.ts": "a\r\nb\r\n", "nested/b.ts": "b\n"})
	w.git("-C", "nested", "init", "-q")
	w.git("init", "-q")
	w.git("add", "a.ts")
	w.git("commit", "-qm", "first")
	before, repository := w.picture(), picture(t, w.abs(".git")+"/.")
	w.wantChanges(w.shell("a1", func() { w.write("a.ts", "c\r\n"); w.write("nested/b.ts", "B\n") }),
		"modified a.ts?", "modified nested/b.ts?")
	w.undo("a1", everything)
	w.wantPicture(before)
	if len(repository) == 0 || !maps.Equal(picture(t, w.abs(".git")+"/."), repository) {
		t.Fatal(".git changed")
	}
}

func TestAChangedGitignore(t *testing.T) {
	w := newWorld(t, files{
		".gitignore": ".env\nprivate/\n", ".env": "KEY=1\n", "private/diary.md": "diary\n", "a.ts": poem,
	})
	w.commit()
	w.write("draft.ts", "draft\n")
	w.write("drafts/same.ts", "same\n")
	w.write("drafts/edited.ts", "old\n")
	w.write("drafts/removed.ts", "removed\n")
	before := w.picture()
	changes := w.shell("a1", func() {
		w.write(".gitignore", "draft*\n")
		w.write("drafts/edited.ts", "new\n")
		w.remove("drafts/removed.ts")
	})
	w.wantChanges(changes, "modified .gitignore?", "modified drafts/edited.ts?", "deleted drafts/removed.ts?")
	w.wantNames("uncaptured", changes.Uncaptured, ".env", "private/diary.md")
	w.undo("a1", everything)
	w.wantPicture(before)
}

func TestAReportedEditToAnIgnoredFileIsNamed(t *testing.T) {
	w := newWorld(t, files{".gitignore": ".env*\ndist\n", ".env": "A=1\n"})
	w.commit()
	changes := w.turn("a1", func() []request.Edit {
		w.write("dist/bundle.js", "built")
		return edits(w.agentWrites(".env", "A=2\n"), w.agentWrites(".env.local", "B=1\n"))
	})
	w.wantChanges(changes)
	w.wantNames("uncaptured", w.undo("a1", everything).Uncaptured, ".env", ".env.local")
	w.wantFile(".env", "A=2\n")
}

func TestAMovedHeadNeedsConfirming(t *testing.T) {
	w := newWorld(t, files{"a.ts": poem})
	w.commit()
	w.turn("a1", func() []request.Edit { return edits(w.agentWrites("a.ts", "new\n")) })
	w.commit()
	if result := w.undo("a1", Options{}); !result.HeadMoved || len(result.Written) > 0 {
		t.Fatalf("got %+v", result)
	}
	w.wantFile("a.ts", "new\n")
	w.undo("a1", Options{Confirmed: true})
	w.wantFile("a.ts", poem)
	w.wantNames("redone", w.redo("a1").Written, "a.ts")
}

// changeEveryWay makes each kind of change that a patch can express.
func changeEveryWay(t *testing.T) (w *world, before files) {
	var long, longEdited strings.Builder
	for i := range 2000 {
		fmt.Fprintln(&long, i)
		fmt.Fprintln(&longEdited, i+5000*(i%7/6))
	}
	start := files{
		"run.sh": "true\n", "to-link": "x\n", "no newline": "a\nb", "crlf.ts": "a\r\nb\r\n", "empty": "", "emptied": "x\n",
		"logo.png": "\x00" + long.String(), "latin1.txt": "caf\xe9\n", "gone.png": "\x00", "long.txt": long.String(),
	}
	names := []string{"ação.ts", `quo"te\.ts`, "tab\tand\nline", "-dash", "trailing "}
	if runtime.GOOS == "linux" {
		names = append(names, "not-utf8-\xff")
	}
	for _, name := range names {
		start[name] = poem
	}
	w = newWorld(t, start)
	w.must(os.Symlink("run.sh", w.abs("link")))
	w.must(os.Symlink("missing", w.abs("to-file")))
	w.commit()
	before = w.picture()
	w.shell("a1", func() {
		w.must(os.Chmod(w.abs("run.sh"), 0o755))
		for _, name := range []string{"to-link", "link", "to-file", "empty", "gone.png"} {
			w.remove(name)
		}
		w.must(os.Symlink("run.sh", w.abs("to-link")))
		w.must(os.Symlink("/outside", w.abs("link")))
		for name, data := range (files{
			"to-file": "x\n", "no newline": "a\nc", "crlf.ts": "a\r\nc\r\n", "new/empty": "", "emptied": "", "new.png": "\x00\x01",
			"logo.png": "\x00" + longEdited.String(), "latin1.txt": "th\xe9\n", "long.txt": longEdited.String(),
		}) {
			w.write(name, data)
		}
		for _, name := range names {
			w.swapText(name, "two", "2")
		}
	})
	return w, before
}

func TestModesLinksAndOddNamesComeBack(t *testing.T) {
	w, before := changeEveryWay(t)
	after := w.picture()
	w.restart()
	w.undo("a1", everything)
	w.wantPicture(before)
	w.redo("a1")
	w.wantPicture(after)
}

func TestGitAppliesTheDiff(t *testing.T) {
	w, before := changeEveryWay(t)
	after := w.picture()
	var patch strings.Builder
	w.must(w.WritePatch(&patch, "a1"))
	path := filepath.Join(t.TempDir(), "turn.patch")
	w.must(os.WriteFile(path, []byte(patch.String()), 0o600))
	w.undo("a1", everything)
	w.wantPicture(before)
	w.git("apply", path)
	w.wantPicture(after)
}

func TestALaterChmodIsKept(t *testing.T) {
	w := newWorld(t, files{"a.sh": poem, "b.sh": poem})
	changes := w.turn("a1", func() []request.Edit {
		w.must(os.Chmod(w.abs("b.sh"), 0o400))
		return edits(w.agentReplaces("a.sh", "two", "2"), request.Edit{Path: w.abs("b.sh")})
	})
	w.wantChanges(changes, "modified a.sh", "modified b.sh?")
	w.must(os.Chmod(w.abs("a.sh"), 0o750))
	w.undo("a1", everything)
	w.wantPicture(files{"a.sh": "-rwxr-x--- " + poem, "b.sh": "-rw-r--r-- " + poem})
}

func TestLinksAreNeverWrittenThrough(t *testing.T) {
	outside := t.TempDir()
	w := newWorld(t, files{"src/a.ts": poem, "AGENTS.md": poem})
	w.must(os.Symlink("AGENTS.md", w.abs("CLAUDE.md")))
	w.must(syscall.Mkfifo(w.abs("pipe"), 0o600))
	changes := w.turn("a1", func() []request.Edit {
		return edits(w.agentDeletes("src/a.ts"), w.agentReplaces("CLAUDE.md", "two", "2"))
	})
	w.wantChanges(changes, "modified AGENTS.md", "deleted src/a.ts")
	w.remove("src")
	w.must(os.Symlink(outside, w.abs("src")))
	w.wantNames("conflicts", w.undo("a1", Options{}).Conflicts, "src/a.ts")
	if found := picture(t, outside); len(found) > 0 {
		t.Fatalf("wrote outside the project: %q", found)
	}
}

func TestTheStoreIsOwnerOnly(t *testing.T) {
	w := newWorld(t, files{"src/a.ts": poem})
	w.shell("a1", func() { w.write("src/a.ts", "new") })
	w.undo("a1", everything)
	for name, entry := range picture(t, w.dir) {
		if entry[4:10] != "------" {
			t.Errorf("%s is %s", name, entry[:10])
		}
	}
}
