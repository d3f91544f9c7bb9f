package snapshot

import (
	"encoding/hex"
	"errors"
	"strings"
	"testing"
)

func (w *world) retype(id, old, with string) error {
	const name = "a.ts"
	sum := hashOf([]byte(w.read(name)))
	_, err := w.Write(id, name, hex.EncodeToString(sum[:]), func(data []byte) ([]byte, error) {
		return []byte(strings.Replace(string(data), old, with, 1)), nil
	})
	return err
}

func TestADirectEditNeedsNoScan(t *testing.T) {
	w := newWorld(t, files{"a.ts": "one\n", "b.ts": "other\n"})
	w.must(w.retype("edit", "one", "two"))
	w.undo("edit", Options{})
	w.wantFile("a.ts", "one\n")
	w.redo("edit")
	w.wantFile("a.ts", "two\n")
	if w.blobs.has(hashOf([]byte("other\n"))) {
		t.Error("another file was read")
	}
}

func TestADirectEditThatFailsAtAnyStepLeavesTheProjectAsItWas(t *testing.T) {
	for _, failing := range []string{"journalled", "staged", "set aside", "placed", "applied", "copied"} {
		w := newWorld(t, files{"a.ts": "one\n"})
		before := w.picture()
		w.checkpoint = func(step string) error {
			if step == failing {
				return errors.New("no room")
			}
			return nil
		}
		w.wantError(w.retype("edit", "one", "two"), "Nothing was written")
		w.wantPicture(before)
	}
}

func TestASaveDuringADirectEditWins(t *testing.T) {
	w := newWorld(t, files{"a.ts": "one\n"})
	w.checkpoint = func(step string) error {
		if step == "staged" {
			w.write("a.ts", "mine\n")
		}
		return nil
	}
	w.wantError(w.retype("edit", "one", "two"), "Nothing was written")
	w.wantFile("a.ts", "mine\n")
}

func TestDirectEditsPushOutNoTurn(t *testing.T) {
	w := newWorld(t, files{"a.ts": "0"})
	w.shell("turn", func() { w.write("a.ts", "1") })
	w.must(w.retype("first", "1", "2"))
	w.must(w.retype("second", "2", "3"))
	w.limits.requests = 1
	w.must(w.prune())
	w.wantNames("kept", w.kept("turn", "first", "second"), "turn", "second")
}
