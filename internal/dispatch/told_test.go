package dispatch

import (
	"strings"
	"testing"

	"aponta/internal/wire"
)

func TestTheNextMessageTellsOfSeveralUndosInOneLine(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", idle)
		first := f.send("1", a)
		f.edit(first, "x.txt", "x")
		second := f.send("2", a)
		f.edit(second, "y.txt", "y")
		for range 2 {
			_, err := f.Undo(wire.Reverse{})
			f.check(err)
		}
		f.send("3", a)
		want := "\n\nThe user undid the changes of requests " + first + ", " + second + ", so read these again before editing: x.txt, y.txt"
		if got := f.delivered(3)[2].Text; !strings.HasSuffix(got, want) {
			t.Fatalf("got %q", got)
		}
	})
}
