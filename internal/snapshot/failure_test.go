package snapshot

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"aponta/internal/attribution"
	"aponta/internal/project"
	"aponta/internal/request"
)

// busyTurn leaves a finished request whose undo needs every kind of step.
func busyTurn(t *testing.T) (w *world, before, after files) {
	w = newWorld(t, files{"a.ts": poem, "gone/b.ts": "b\n", "swap": "file\n"})
	before = w.picture()
	w.shell("a1", func() {
		w.swapText("a.ts", "two", "2")
		w.remove("gone")
		w.remove("swap")
		w.write("swap/c.ts", "c\n")
	})
	return w, before, w.picture()
}

// atStep runs act at the undo's step number n, and tells whether there was one.
func (w *world) atStep(n int, act func(step string) error) (reached *bool) {
	reached = new(bool)
	w.checkpoint = func(step string) error {
		n--
		if n != -1 {
			return nil
		}
		*reached = true
		return act(step)
	}
	return reached
}

// TestMain lets a test start this binary again as a daemon that dies mid-undo.
func TestMain(m *testing.M) {
	store, dying := os.LookupEnv("DYING_STORE")
	if !dying {
		os.Exit(m.Run())
	}
	s := Open(store, &project.Project{Root: os.Getenv("DYING_ROOT")})
	dieAt, _ := strconv.Atoi(os.Getenv("DYING_STEP"))
	s.checkpoint = func(step string) error {
		dieAt--
		if dieAt < 0 {
			// This is as abrupt as a kill. Under Wine, a process that kills itself may leave threads that keep its output open.
			os.Exit(1)
		}
		if step == os.Getenv("FAILING_STEP") {
			return errors.New("failing on purpose")
		}
		return nil
	}
	_, _ = s.Undo("a1", everything)
	os.Stdout.WriteString("survived")
}

func (w *world) undoAndDie(step int, failing string) (died bool) {
	self, err := os.Executable()
	w.must(err)
	child := exec.Command(self)
	child.Env = append(os.Environ(), "DYING_STORE="+w.dir, "DYING_ROOT="+w.root, "DYING_STEP="+strconv.Itoa(step),
		"FAILING_STEP="+failing, "GORACE=atexit_sleep_ms=0")
	output, _ := child.CombinedOutput()
	if len(output) > 0 && string(output) != "survived" {
		w.t.Fatalf("%s", output)
	}
	return len(output) == 0
}

func TestAKillAtEachStepIsFinishedOrReversed(t *testing.T) {
	// With a failure at the last step, the kills land in the reversal too.
	for _, failing := range []string{"", "applied"} {
		outcomes := map[bool]int{}
		for step, died := 0, true; died; step++ {
			w, before, after := busyTurn(t)
			died = w.undoAndDie(step, failing)
			w.restart()
			changes, err := w.Changes("a1")
			w.must(err)
			undone := changes.Files[0].Undone
			outcomes[undone]++
			if !undone {
				w.wantPicture(after)
				w.undo("a1", everything)
			}
			w.wantPicture(before)
			w.redo("a1")
			w.wantPicture(after)
		}
		if outcomes[false] < 10 || (outcomes[true] >= 2) != (failing == "") {
			t.Fatalf("failing at %q: %d reversed and %d finished", failing, outcomes[false], outcomes[true])
		}
	}
}

func TestASaveBetweenACrashAndTheNextStartIsKept(t *testing.T) {
	for step, died := 0, true; died; step++ {
		w, _, _ := busyTurn(t)
		died = w.undoAndDie(step, "")
		w.write("a.ts", "mine\n")
		w.restart()
		w.wantFile("a.ts", "mine\n")
		if !slices.Contains(w.displaced(), strings.Replace(poem, "two", "2", 1)) {
			t.Fatalf("step %d: no copy of the file as it was", step)
		}
	}
}

func TestAFailureAtEachStepLeavesTheProjectAsItWas(t *testing.T) {
	for step := 0; ; step++ {
		w, before, after := busyTurn(t)
		reached := w.atStep(step, func(string) error { return errors.New("no space left") })
		_, err := w.Undo("a1", everything)
		if err == nil {
			w.wantPicture(before)
			if !*reached {
				return
			}
			continue
		}
		w.wantError(err, "no space left")
		w.wantPicture(after)
	}
}

func TestASaveDuringAnUndoIsKept(t *testing.T) {
	saves := map[string]func(w *world, name string){
		"in place": func(w *world, name string) { w.write(name, "mine\n") },
		"by rename": func(w *world, name string) {
			w.write(name+"~", "mine\n")
			w.must(os.Rename(w.abs(name+"~"), w.abs(name)))
		},
	}
	for how, save := range saves {
		for _, name := range []string{"a.ts", "gone/b.ts"} {
			refused := 0
			for step, reached := 0, new(true); *reached; step++ {
				w, _, _ := busyTurn(t)
				reached = w.atStep(step, func(string) error { save(w, name); return nil })
				if _, err := w.Undo("a1", everything); err != nil {
					w.wantError(err, "saved it at the same moment")
					w.wantFile("swap/c.ts", "c\n")
					refused++
				}
				if *reached {
					w.wantFile(name, "mine\n")
				}
			}
			if refused == 0 {
				t.Fatalf("a save %s to %s never stopped the undo", how, name)
			}
		}
	}
}

func (w *world) poemPack() string {
	return w.blobs.path(w.blobs.index[hashOf([]byte(poem))].pack)
}

func TestADamagedStoreChangesNothing(t *testing.T) {
	flip := func(w *world, path string, at func(data string) int) {
		data, err := os.ReadFile(path)
		w.must(err)
		data[at(string(data))] ^= 1
		w.must(os.WriteFile(path, data, 0o600))
	}
	for name, c := range map[string]struct {
		damage func(w *world)
		words  string
	}{
		"missing pack":   {func(w *world) { w.must(os.Remove(w.poemPack())) }, "missing or damaged"},
		"truncated pack": {func(w *world) { w.must(os.Truncate(w.poemPack(), 50)) }, "missing or damaged"},
		"flipped bit": {func(w *world) {
			flip(w, w.poemPack(), func(data string) int { return strings.Index(data, poem) })
		}, "Cannot restore a.ts"},
		"damaged record": {func(w *world) {
			flip(w, w.records.path("a1"), func(data string) int { return len(data) - 5 })
		}, "is damaged at"},
		"store removed": {func(w *world) { w.must(os.RemoveAll(w.dir)) }, "has no snapshot"},
	} {
		t.Run(name, func(t *testing.T) {
			w, _, after := busyTurn(t)
			w.limits.statTrustAge = 0
			c.damage(w)
			_, err := w.Undo("a1", everything)
			w.wantError(err, c.words)
			w.wantPicture(after)

			// The store mends itself for later requests.
			w.write("a.ts", poem)
			w.must(w.Warm(t.Context()))
			w.shell("b2", func() { w.write("a.ts", "later\n") })
			w.restart()
			w.undo("b2", everything)
			w.wantFile("a.ts", poem)
		})
	}
}

func TestAMissingFirstSnapshotIsNotAnEmptyProject(t *testing.T) {
	w := newWorld(t, files{"a.ts": poem})
	w.must(w.Begin("a1"))
	w.must(os.Remove(w.poemPack()))
	edit := w.agentWrites("a.ts", "new\n")
	_, err := w.End("a1", attribution.Evidence{Edits: []request.Edit{edit}})
	w.wantError(err, "missing or damaged")
	if _, err := w.Undo("a1", everything); err == nil {
		t.Fatal("undid a request that has no snapshot")
	}
	w.wantFile("a.ts", "new\n")
}

func TestAnotherFormatIsRefusedUntouched(t *testing.T) {
	for format, words := range map[string]string{"2\n": "Update aponta", "?": "is damaged at"} {
		dir := t.TempDir()
		w := &world{t: t}
		w.must(os.WriteFile(filepath.Join(dir, "format"), []byte(format), 0o600))
		before := picture(t, dir)
		store := Open(dir, &project.Project{Root: t.TempDir()})
		w.wantError(store.Warm(t.Context()), words)
		w.wantError(store.Begin("a1"), words)
		_, err := store.Changes("a1")
		w.wantError(err, words)
		if !maps.Equal(picture(t, dir), before) {
			t.Fatal("the store was written to")
		}
	}
}
