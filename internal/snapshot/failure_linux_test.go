package snapshot

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aponta/internal/request"
)

// onSmallDisk runs the calling test again, with no privilege and a disk of 1 MB,
// whose path it returns there. In the first run it returns "".
func onSmallDisk(t *testing.T) string {
	if disk := os.Getenv("SMALL_DISK"); disk != "" {
		return disk
	}
	disk := t.TempDir()
	self, _ := os.Executable()
	output, err := exec.Command("bwrap", "--dev-bind", "/", "/", "--size", "1048576", "--tmpfs", disk, "--cap-drop", "ALL",
		"--setenv", "SMALL_DISK", disk, self, "-test.v", "-test.run=^"+t.Name()+"$").CombinedOutput()
	if err != nil || !strings.Contains(string(output), "--- PASS") {
		t.Fatalf("%v\n%s", err, output)
	}
	return ""
}

func TestAFullDisk(t *testing.T) {
	disk := onSmallDisk(t)
	if disk == "" {
		return
	}
	w := worldIn(t, disk, files{"a.ts": strings.Repeat(poem, 300), "b.ts": poem})
	before := w.picture()
	w.turn("a1", func() []request.Edit { return edits(w.agentReplaces("a.ts", "two", "2"), w.agentWrites("b.ts", "b")) })
	w.write("c.ts", "c")
	filler := filepath.Join(disk, "filler")
	if os.WriteFile(filler, make([]byte, 2<<20), 0o600) == nil {
		t.Fatal("the disk is not full")
	}
	w.wantError(w.Begin("b2"), "no space left")
	w.remove("c.ts")
	after := w.picture()

	// Each page that is freed takes the undo one write further.
	info, err := os.Stat(filler)
	w.must(err)
	failures := 0
	for size := info.Size(); ; size -= 4096 {
		w.must(os.Truncate(filler, size))
		_, err = w.Undo("a1", Options{})
		if err == nil {
			break
		}
		failures++
		w.wantError(err, "no space left")
		w.wantPicture(after)
		w.must(os.RemoveAll(w.displacedRoot()))
	}
	w.wantPicture(before)
	if failures < 5 {
		t.Fatalf("only %d failures", failures)
	}
}

func TestMissingPermissions(t *testing.T) {
	disk := onSmallDisk(t)
	if disk == "" {
		return
	}
	w := worldIn(t, disk, files{"a.ts": poem, "src/b.ts": poem, "secret.ts": "secret\n", "closed/c.ts": "c\n"})
	w.must(os.Chmod(w.abs("secret.ts"), 0))
	w.must(os.Chmod(w.abs("closed"), 0))
	changes := w.shell("a1", func() {
		w.must(os.Chmod(w.abs("secret.ts"), 0o644))
		w.must(os.Chmod(w.abs("closed"), 0o755))
		w.write("a.ts", "a")
		w.write("src/b.ts", "b")
	})
	w.wantChanges(changes, "modified a.ts?", "modified src/b.ts?")
	w.wantNames("uncaptured", changes.Uncaptured, "closed/c.ts", "secret.ts")

	w.must(os.Chmod(w.abs("src"), 0o555))
	after := w.picture()
	_, err := w.Undo("a1", everything)
	w.wantError(err, "Cannot write src/b.ts: permission denied")
	w.wantPicture(after)
}

func TestAWriteThroughAnOpenFileIsKept(t *testing.T) {
	w, before, _ := busyTurn(t)
	editor, err := os.OpenFile(w.abs("a.ts"), os.O_WRONLY|os.O_APPEND, 0)
	w.must(err)
	defer editor.Close()
	want := w.read("a.ts") + "mine\n"
	w.checkpoint = func(step string) (err error) {
		if step == "applied" {
			_, err = editor.WriteString("mine\n")
		}
		return err
	}
	w.undo("a1", everything)
	w.wantPicture(before)
	if !slices.Contains(w.displaced(), want) {
		t.Fatalf("the copies are %q", w.displaced())
	}
}
