package dispatch

import (
	"strings"
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/request"
	"aponta/internal/wire"
)

var (
	question    = said("Which green?")
	ranCommand  = agent.Event{Kind: agent.Working, Step: request.Step{Kind: request.StepKindRunning, Detail: "rg green"}}
	interrupted = agent.Event{Kind: agent.Ended, State: request.StateCancelled}
	failed      = agent.Event{Kind: agent.Ended, State: request.StateFailed}
)

// finishAll ends each delivery with an edit, and returns the words of all so far.
func (f *fixture) finishAll() string {
	for {
		running, found := f.ledger.Latest(isRunning)
		if !found {
			break
		}
		f.edit(running.ID, "x.txt", running.Text)
	}
	var order []string
	for _, sent := range f.agent.deliveries() {
		delivered, err := f.Request(strings.TrimPrefix(sent.Tag, "aponta-"))
		f.check(err)
		order = append(order, delivered.Text)
	}
	return strings.Join(order, " ")
}

func (f *fixture) deliversInOrder(want string) {
	f.t.Helper()
	f.pass(time.Second)
	if got := f.finishAll(); got != want {
		f.t.Fatalf("delivered %q, want %q", got, want)
	}
}

func TestWhichTurnsHoldTheQueue(t *testing.T) {
	for name, test := range map[string]struct {
		turn func(*fixture) []agent.Event
		why  string
	}{
		"a question": {func(*fixture) []agent.Event { return []agent.Event{question, done} }, "asked"},
		"a question while the user saves": {func(f *fixture) []agent.Event {
			f.write("mine.txt", "saved")
			return []agent.Event{question, done}
		}, "asked"},
		"a command and a question while the user saves": {func(f *fixture) []agent.Event {
			f.write("mine.txt", "saved")
			return []agent.Event{ranCommand, question, done}
		}, "asked"},
		"a question at the end of a long answer": {func(*fixture) []agent.Event {
			return []agent.Event{said(strings.Repeat("Some words.\n\n", 3000) + "Which green?"), done}
		}, "asked"},
		"an interruption": {func(*fixture) []agent.Event { return []agent.Event{interrupted} }, "interrupted"},
		"a failure":       {func(f *fixture) []agent.Event { return []agent.Event{f.rewrite("a.txt", "a"), failed} }, "failed"},
		"a plain answer":  {func(*fixture) []agent.Event { return []agent.Event{said("It is already green."), done} }, ""},
		"a question after an edit": {func(f *fixture) []agent.Event {
			return []agent.Event{f.rewrite("a.txt", "a"), question, done}
		}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			inFixture(t, func(f *fixture) {
				a := f.talk("a", ".", idle)
				first, queued := f.send("1", a), f.send("2", a)
				f.emit(first, received)
				f.emit(first, test.turn(f)...)
				if test.why == "" {
					f.is(queued, claimed, "")
					return
				}
				f.restart()
				f.holds(f.is(queued, waiting, "go-ahead").Why.EN, test.why)
			})
		})
	}
}

// hold returns a request that asked a question in conversation a, where "1" and "2" now wait.
func (f *fixture) hold() (asked string, held []string) {
	a := f.talk("a", ".", idle)
	asked = f.send("asked", a)
	held = []string{f.send("1", a), f.send("2", a)}
	f.emit(asked, received, question, done)
	return asked, held
}

func TestOneGoAheadReleasesAllInOrderAndNothingOvertakes(t *testing.T) {
	inFixture(t, func(f *fixture) {
		_, held := f.hold()
		f.is(f.send("3", "fake-a"), waiting, "go-ahead")
		f.is(f.send("4", ""), waiting, "go-ahead")
		f.edit(f.send("elsewhere", f.talk("b", ".", idle)), "b.txt", "b")
		_, err := f.Release(held[1])
		f.check(err)
		f.deliversInOrder("asked elsewhere 1 2 3 4")
	})
}

func TestAReplyGoesFirstAndReleasesAll(t *testing.T) {
	inFixture(t, func(f *fixture) {
		asked, held := f.hold()
		reply := f.submit(wire.Submit{Draft: request.Draft{Text: "dark", ReplyTo: asked}})
		f.emit(reply, received, said("How dark?"), done)
		f.is(held[0], waiting, "go-ahead")

		f.talk("a", ".", busy)
		f.submit(wire.Submit{Draft: request.Draft{Text: "very", ReplyTo: reply}})
		f.restart()
		f.talk("a", ".", idle)
		f.deliversInOrder("asked dark very 1 2")
	})
}

func TestAFollowUpOnAnotherRequestAnswersNothing(t *testing.T) {
	inFixture(t, func(f *fixture) {
		earlier := f.send("earlier", f.talk("a", ".", idle))
		f.edit(earlier, "a.txt", "a")
		f.hold()
		f.is(f.submit(wire.Submit{Draft: request.Draft{Text: "more", ReplyTo: earlier}}), waiting, "go-ahead")
	})
}

func TestAQuestionWithNothingQueuedHoldsNoLaterRequest(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", idle)
		f.emit(f.send("1", a), received, question, done)
		f.is(f.send("2", a), claimed, "")
	})
}

func TestAMovedRequestLeavesOneHoldAndJoinsAnother(t *testing.T) {
	inFixture(t, func(f *fixture) {
		_, held := f.hold()
		b := f.talk("b", ".", busy)
		move := func(id, to string) {
			_, err := f.Amend(wire.Amend{ID: id, To: to})
			f.check(err)
			f.pass(time.Second)
		}
		move(held[0], "fake-a")
		f.is(held[0], waiting, "go-ahead")
		move(held[0], b)
		f.is(held[0], waiting, "your own turn in b")
		move(held[0], "fake-a")
		f.is(held[0], waiting, "go-ahead")
		move(held[1], b)
		f.talk("b", ".", idle)
		f.deliversInOrder("asked 2")
	})
}

func TestABareGoAheadWorksAfterAHeldRequestWasGivenUp(t *testing.T) {
	inFixture(t, func(f *fixture) {
		_, lost := f.hold()
		f.hangUp("fake-a")
		f.pass(noTargetTime + time.Minute)
		f.is(lost[0], request.StateFailed, "ten minutes")
		_, held := f.hold()
		_, err := f.Release("")
		f.check(err)
		f.pass(time.Second)
		f.is(held[0], claimed, "")
	})
}
