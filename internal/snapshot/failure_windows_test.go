package snapshot

import (
	"os"
	"strings"
	"testing"

	"aponta/internal/request"
)

func TestALockedFile(t *testing.T) {
	w, before, after := busyTurn(t)
	// Go opens a file without letting others rename it, as many editors do.
	editor, err := os.Open(w.abs("a.ts"))
	w.must(err)
	_, err = w.Undo("a1", everything)
	w.wantError(err, "Cannot write a.ts")
	w.wantPicture(after)

	w.checkpoint = func(step string) error {
		if step == "staged" {
			go editor.Close()
		}
		return nil
	}
	w.undo("a1", everything)
	w.wantPicture(before)
}

func TestAnAgentsPathInAnotherCase(t *testing.T) {
	w := newWorld(t, files{"src/Card.tsx": poem})
	changes := w.turn("a1", func() []request.Edit {
		edit := w.agentReplaces("src/Card.tsx", "two", "2")
		edit.Path = strings.ReplaceAll(strings.ToLower(edit.Path), `\`, "/")
		return edits(edit)
	})
	w.wantChanges(changes, "modified src/Card.tsx")
}
