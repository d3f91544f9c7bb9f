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

func TestTheNextMessageSaysWhenOnlyAPartWasReversed(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", idle)
		id := f.send("1", a)
		f.emit(id, received)
		f.emit(id, f.rewrite("x.txt", "x"), f.rewrite("y.txt", "y"), done)
		for i, step := range []struct {
			reverse func(wire.Reverse) (wire.Reversed, error)
			only    string
			want    string
		}{
			{f.Undo, "x.txt", "undid the changes of request " + id + " (in part), so read these again before editing: x.txt"},
			{f.Undo, "y.txt", "undid the changes of request " + id + ", so read these again before editing: y.txt"},
			{f.Redo, "x.txt", "redid the changes of request " + id + " (in part), so read these again before editing: x.txt"},
		} {
			_, err := step.reverse(wire.Reverse{ID: id, Only: []string{step.only}})
			f.check(err)
			f.emit(f.send("next", a), received, done)
			if got := f.delivered(i + 2)[i+1].Text; !strings.HasSuffix(got, step.want) {
				t.Fatalf("got %q, want it to end in %q", got, step.want)
			}
		}
	})
}
