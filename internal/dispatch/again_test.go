package dispatch

import (
	"testing"
	"time"

	"aponta/internal/request"
	"aponta/internal/wire"
)

func (f *fixture) sendAgain(id, key string) string {
	f.t.Helper()
	repeated, err := f.SendAgain(wire.Again{ID: id, Key: key}, "")
	f.check(err)
	f.pass(time.Second)
	return repeated.ID
}

func TestSendingAFailedRequestAgainGoesFirstAndReleasesTheRest(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", idle)
		first := f.send("1", a)
		f.send("2", a)
		f.emit(first, received, failed)
		f.shows(first, "failed [reply send-again copy-again]")
		once := f.sendAgain(first, "key")
		if f.sendAgain(first, "key") != once {
			t.Fatal("a repeated key made a second request")
		}
		f.deliversInOrder("1 1 2")
	})
}

func TestSendingAgainNeverGoesToAClosedConversation(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a, b := f.talk("a", ".", idle), f.talk("b", ".", idle)
		first := f.send("1", a)
		f.emit(first, received, failed)
		// Nothing waits, so nobody has looked since.
		f.hangUp(a)
		f.is(f.sendAgain(first, "one"), waiting, "choose a conversation")
		f.check(f.Choose(wire.Choose{To: b}, ""))
		if to := f.is(f.sendAgain(first, "two"), claimed, "").Target.ID; to != b {
			t.Fatalf("it went to %s", to)
		}
	})
}

func TestAnUnconfirmedRequestCanBeCopiedButNotSentAgain(t *testing.T) {
	inFixture(t, func(f *fixture) {
		id := f.send("green", f.talk("a", ".", idle))
		f.emit(id, silence)
		_, err := f.SendAgain(wire.Again{ID: id}, "")
		f.refused(err, "cannot be repeated")
		copied, err := f.CopyAgain(wire.Again{ID: id}, "")
		f.check(err)
		f.holds(copied.Message, "green")
		f.pass(time.Minute)
		f.is(id, request.StateUnconfirmed, "")
		f.delivered(1)
	})
}
