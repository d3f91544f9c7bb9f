package dispatch

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/request"
	"aponta/internal/text"
	"aponta/internal/wire"
)

var silence = agent.Event{Kind: agent.Silent}

func (f *fixture) prepares() (count int) {
	f.agent.change(func() { count = f.agent.prepares })
	return count
}

func (f *fixture) changedFiles(id string) (paths []string) {
	for _, file := range f.is(id, request.StateDone, "").Changes.Files {
		paths = append(paths, file.Path)
	}
	return paths
}

func TestABareDismissTakesTheStuckRequestAndNotTheQueue(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", idle)
		stuck, queued := f.send("1", a), f.send("2", a)
		f.emit(stuck, received)
		_, err := f.Dismiss("")
		f.check(err)
		f.pass(time.Second)
		f.is(stuck, request.StateDismissed, "")
		f.is(queued, claimed, "")
	})
}

func TestARequestThatCannotBePreparedTakesNoSnapshotAndBacksOff(t *testing.T) {
	for name, spoil := range map[string]func(*fixture){
		"the adapter": func(f *fixture) { f.agent.change(func() { f.agent.prepareErr = errors.New("no inbox") }) },
		"the report":  func(f *fixture) { f.write(".aponta", "in the way") },
	} {
		t.Run(name, func(t *testing.T) {
			inFixture(t, func(f *fixture) {
				a := f.talk("a", ".", idle)
				f.pass(time.Minute)
				spoil(f)
				// A snapshot would make this folder again.
				snapshots := filepath.Join(f.dir, "snapshots")
				f.check(os.RemoveAll(snapshots))
				id := f.send("1", a)
				f.pass(10 * time.Minute)
				f.is(id, waiting, "Not sent yet")
				_, err := os.Stat(snapshots)
				if err == nil || f.prepares() > 80 {
					t.Fatalf("%d tries, and the snapshots' folder gives %v", f.prepares(), err)
				}

				f.agent.change(func() { f.agent.prepareErr = nil })
				f.check(os.RemoveAll(f.project.Abs(".aponta")))
				f.pass(10 * time.Second)
				f.is(id, claimed, "")
			})
		})
	}
}

func TestAnAdapterCanAskForAPause(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", idle)
		notYet := agent.NotYet{Until: time.Now().Add(time.Minute), Why: text.Plain("Too many at once.")}
		f.agent.change(func() { f.agent.prepareErr = notYet })
		first := f.send("1", a)
		f.agent.change(func() { f.agent.prepareErr = nil })
		second := f.send("2", a)
		f.pass(time.Until(notYet.Until) - time.Second)
		if why := f.is(first, waiting, "").Why; why != notYet.Why || f.prepares() != 1 {
			t.Fatalf("after %d tries it waits because %q", f.prepares(), why.EN)
		}
		f.pass(2 * time.Second)
		f.is(first, claimed, "")
		f.is(second, waiting, "earlier request")
	})
}

func TestAPromptTypedWhileADeliveryIsPreparedComesFirst(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", idle)
		f.agent.change(func() { f.agent.prepareTime = 1500 * time.Millisecond })
		id := f.send("1", a)
		f.talk("a", ".", busy)
		f.pass(time.Second)
		f.is(id, waiting, "your own turn")
		f.talk("a", ".", idle)
		f.pass(5 * time.Second)
		f.delivered(1)
	})
}

func TestAPromptTypedWhileADeliveryWaitsToStartComesFirst(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", busy)
		id := f.send("1", a)
		// A slow search delays a delivery at the same point.
		unlock := f.handovers.lock(id)
		f.talk("a", ".", idle)
		f.talk("a", ".", busy)
		unlock()
		f.pass(time.Second)
		f.is(id, waiting, "your own turn")
	})
}

// overtake returns an unconfirmed request, and one that was claimed after it in another conversation.
func (f *fixture) overtake() (late, next string) {
	a, b := f.talk("a", ".", idle), f.talk("b", ".", idle)
	late, next = f.send("late", a), f.send("next", b)
	f.emit(late, silence)
	f.pass(unconfirmedLease)
	f.is(next, claimed, "")
	return late, next
}

func TestALateReceiptLeavesOutWhatAnotherRequestChangedBeforeIt(t *testing.T) {
	inFixture(t, func(f *fixture) {
		late, next := f.overtake()
		f.edit(next, "b.txt", "b")
		f.restart()
		f.edit(late, "a.txt", "a")
		if files := f.changedFiles(late); !slices.Equal(files, []string{"a.txt"}) {
			t.Fatalf("the late request changed %v", files)
		}
		_, err := f.Undo(wire.Reverse{ID: late, All: true})
		f.check(err)
		f.holds(f.read("b.txt"), "b")
	})
}

func TestALateReceiptDuringAnotherTurnMarksBothAndLetsNoThirdGo(t *testing.T) {
	inFixture(t, func(f *fixture) {
		late, next := f.overtake()
		third := f.send("third", "fake-b")
		f.emit(late, received)
		f.edit(next, "b.txt", "b")
		f.restart()
		f.is(third, waiting, "earlier request")
		f.edit(late, "a.txt", "a")
		for _, id := range []string{late, next} {
			f.holds(f.is(id, request.StateDone, "").Changes.Doubt.EN, "at the same time")
		}
		f.is(third, claimed, "")
	})
}

func TestALateRequestThatWroteBeforeItsReceiptSaysThatItHasNoUndo(t *testing.T) {
	inFixture(t, func(f *fixture) {
		late, next := f.overtake()
		f.edit(next, "b.txt", "b")
		f.emit(late, received, f.rewrite("a.txt", "a"), done)
		f.is(late, request.StateDone, "")
		_, err := f.Undo(wire.Reverse{ID: late, All: true})
		f.refused(err, "no snapshot")
	})
}

func TestAClosedTargetMakesUsLookAtEveryAgent(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", busy)
		f.send("1", a)
		f.hangUp(a)
		f.other.change(func() { f.other.open = []request.Conversation{{ID: "other-b", Agent: "other"}} })
		f.pass(time.Second)
		if listed := f.View("", "").Conversations; len(listed) != 1 || listed[0].ID != "other-b" {
			t.Fatalf("the list is %v", listed)
		}
	})
}
