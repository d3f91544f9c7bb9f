package dispatch

import (
	"testing"
	"time"

	"aponta/internal/request"
	"aponta/internal/wire"
)

func TestWhenTheNamedConversationClosesWhileTheUserTypesTheyAreAsked(t *testing.T) {
	for _, chosen := range []bool{false, true} {
		inFixture(t, func(f *fixture) {
			a := f.talk("a", ".", idle)
			if chosen {
				f.check(f.Choose(wire.Choose{To: a}, ""))
			}
			pick := f.pick(request.Element{})
			f.Agents()
			if target := f.View("", "").Target; target != a {
				t.Fatalf("the box names %q", target)
			}
			f.hangUp(a)
			b := f.talk("b", ".", idle)
			f.Agents()
			if view := f.View("", ""); view.Target != "" || view.Closed == nil || view.Closed.ID != a {
				t.Fatalf("the box names %q, and as closed %v", view.Target, view.Closed)
			}

			id := f.submit(wire.Submit{Draft: request.Draft{Text: "green", PickID: pick}})
			f.restart()
			f.is(id, waiting, "choose a conversation")
			_, err := f.Amend(wire.Amend{ID: id, To: b})
			f.check(err)
			f.pass(time.Second)
			f.is(id, claimed, "")
		})
	}
}
