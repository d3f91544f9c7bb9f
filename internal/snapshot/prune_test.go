package snapshot

import (
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"aponta/internal/attribution"
)

func (w *world) kept(ids ...string) (kept []string) {
	for _, id := range ids {
		if err := w.WritePatch(io.Discard, id); err == nil {
			kept = append(kept, id)
		}
	}
	return kept
}

func TestPruningByCountAndAge(t *testing.T) {
	w := newWorld(t, files{"a.ts": poem})
	for _, id := range []string{"a1", "b2", "c3"} {
		w.shell(id, func() { w.write("a.ts", id) })
	}
	w.undo("c3", everything)
	w.limits.requests = 2
	w.must(w.prune())
	w.wantNames("kept", w.kept("a1", "b2", "c3"), "b2", "c3")
	w.limits.requestAge = -time.Second
	w.must(w.prune())
	w.wantNames("kept", w.kept("a1", "b2", "c3"))
	w.wantNames("copies", w.displaced(), "c3")
	w.limits.displacedAge = -time.Second
	w.must(w.prune())
	w.wantNames("copies", w.displaced())
}

func TestPruningBySizeDropsOldTurnsBeforeDisplacedCopies(t *testing.T) {
	noise := func() string { return strings.Repeat(rand.Text(), 400) }
	w := newWorld(t, files{"a.ts": noise(), "b.ts": noise()})
	w.limits.storeBytes = 90_000
	w.shell("first", func() { w.write("b.ts", noise()) })
	mine := w.read("b.ts")
	w.undo("first", everything)
	w.must(w.Begin("open"))
	for i := range 20 {
		w.shell(fmt.Sprint(i), func() { w.write("a.ts", noise()) })
		if size := w.blobs.size() + folderSize(w.displacedRoot()); size > w.limits.storeBytes+int64(len(mine)) {
			t.Fatalf("the store takes %d bytes", size)
		}
	}
	w.wantNames("kept", w.kept("5", "18", "19"), "18", "19")
	w.wantNames("copies", w.displaced(), mine)
	changes, err := w.End("open", attribution.Evidence{})
	w.must(err)
	w.wantChanges(changes, "modified a.ts?")
}

func TestSmallPacksAreMerged(t *testing.T) {
	w := newWorld(t, files{"a.ts": poem})
	for i := range maxPacks {
		w.shell(fmt.Sprint(i), func() { w.write("a.ts", strings.Repeat(fmt.Sprintln(i), 200)) })
	}
	w.must(w.prune())
	if packs, _ := os.ReadDir(w.blobs.dir); len(packs) == 0 || len(packs) > maxPacks/2 {
		t.Fatalf("%d packs remain", len(packs))
	}
	for i := range maxPacks {
		w.undo(fmt.Sprint(maxPacks-1-i), everything)
	}
	w.wantFile("a.ts", poem)
}

func TestANewProcessReadsOnlyWhatChanged(t *testing.T) {
	start := files{}
	for i := range 300 {
		start[fmt.Sprintf("src/%d/%d.ts", i%10, i)] = fmt.Sprint(i)
	}
	w := newWorld(t, start)
	w.limits.statTrustAge = -time.Minute
	w.must(w.Warm(t.Context()))
	w.write("src/0/0.ts", "edited while the daemon was down")
	w.restart()
	w.shell("a1", func() { w.write("src/0/0.ts", "agent"); w.remove("src/1") })
	if w.unsaved != 2 {
		t.Fatalf("read %d files", w.unsaved)
	}
	w.undo("a1", everything)
	w.wantFile("src/0/0.ts", "edited while the daemon was down")
	w.wantFile("src/1/1.ts", "1")

	w.must(os.WriteFile(w.dir+"/cache", []byte("damaged"), 0o600))
	w.restart()
	w.wantChanges(w.shell("b2", func() {}))
}

func TestConcurrentUse(t *testing.T) {
	w, before, _ := busyTurn(t)
	var users sync.WaitGroup
	for i := range 8 {
		users.Go(func() {
			id := fmt.Sprint(i)
			diffErr := w.WritePatch(io.Discard, "a1")
			_, changesErr := w.Changes("a1")
			for _, err := range []error{w.Warm(t.Context()), w.Begin(id), diffErr, changesErr} {
				if err != nil {
					t.Error(err)
				}
			}
			w.Forget(id)
		})
	}
	w.undo("a1", everything)
	users.Wait()
	w.wantPicture(before)
	w.must(w.Close())
	w.wantError(w.Begin("b2"), "stopping")
}
