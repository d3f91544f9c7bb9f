package snapshot

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

// spoil overwrites one byte of a stored copy, and returns its pack.
func (w *world) spoil(content string) string {
	path := w.blobs.path(w.blobs.index[hashOf([]byte(content))].pack)
	data, err := os.ReadFile(path)
	w.must(err)
	data[bytes.Index(data, []byte(content))] ^= 1
	w.must(os.WriteFile(path, data, 0o600))
	return path
}

func TestALaterRequestReliesOnNoDamagedCopy(t *testing.T) {
	for name, damage := range map[string]func(w *world){
		"that nobody has read": func(w *world) { w.spoil(poem) },
		"damaged while no daemon ran": func(w *world) {
			w.spoil(poem)
			w.restart()
		},
		"in a pack of which another copy was read": func(w *world) {
			w.spoil(poem)
			w.spoil("other\n")
			_, err := w.blobs.get(hashOf([]byte("other\n")))
			w.wantError(err, "missing or damaged")
		},
		"damaged with no trace in the pack's times": func(w *world) {
			seal(w.spoil(poem))
			w.restart()
			w.must(w.Warm(t.Context()))
			w.must(w.Scrub(t.Context()))
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, files{"a.ts": poem, "b.ts": "other\n"})
			w.limits.statTrustAge = 0
			w.must(w.Warm(t.Context()))
			damage(w)
			w.shell("a1", func() { w.write("a.ts", "later\n") })
			w.restart()
			w.undo("a1", everything)
			w.wantFile("a.ts", poem)
		})
	}
}

func TestPruningReplacesADamagedPackAndKeepsItsSoundCopies(t *testing.T) {
	long := strings.Repeat(poem, 100)
	w := newWorld(t, files{"a.ts": long, "b.ts": "other\n"})
	w.shell("a1", func() { w.write("a.ts", "new\n") })
	pack := w.spoil("other\n")
	w.restart()
	w.must(w.Warm(t.Context()))
	if exists(pack) {
		t.Fatal("the damaged pack is still there, to be read through at every start")
	}
	w.undo("a1", everything)
	w.wantFile("a.ts", long)
}

func TestUndoComesBackOnceTheCauseIsGone(t *testing.T) {
	for name, pathOf := range map[string]func(*Store) string{"journal": (*Store).journalPath, "format": (*Store).formatPath} {
		t.Run(name, func(t *testing.T) {
			w, before, _ := busyTurn(t)
			w.must(os.WriteFile(pathOf(w.Store), []byte("junk"), 0o600))
			w.restart()
			w.wantError(w.Coverage().NoUndo, "Remove that")
			_, err := w.Undo("a1", everything)
			w.wantError(err, pathOf(w.Store))

			w.must(os.Remove(pathOf(w.Store)))
			if reason := w.Coverage().NoUndo; !reason.IsZero() {
				t.Fatalf("undo is still off: %v", reason)
			}
			w.undo("a1", everything)
			w.wantPicture(before)
		})
	}
}
