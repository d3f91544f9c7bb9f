package request

import (
	"errors"
	"strings"
	"testing"
	"time"

	"aponta/internal/text"
)

// Each row is a state, each column an event, and "-" a wrong move.
const table = `
             claim   copy   remove    abandon receipt   silence     prompt    work    finish fail   interrupt dismiss   nonsense
waiting      claimed copied cancelled failed  -         -           -         -       -      -      -         -         -
claimed      -       -      -         -       delivered unconfirmed needs-you working done   failed cancelled -         -
unconfirmed  -       -      -         -       delivered -           needs-you working done   -      cancelled dismissed -
delivered    -       -      -         -       delivered -           needs-you working done   failed cancelled dismissed -
working      -       -      -         -       working   -           needs-you working done   failed cancelled dismissed -
needs-you    -       -      -         -       delivered -           needs-you working done   failed cancelled dismissed -
done         -       -      -         -       -         -           -         -       -      -      -         -         -
failed       -       -      -         -       -         -           -         -       -      -      -         -         -
cancelled    -       -      -         -       -         -           -         -       -      -      -         -         -
copied       -       -      -         -       -         -           -         -       -      -      -         -         -
dismissed    -       -      -         -       -         -           -         -       -      -      -         -         -
nonsense     -       -      -         -       -         -           -         -       -      -      -         -         -`

func TestEveryStateAndEvent(t *testing.T) {
	rows := strings.Split(strings.TrimSpace(table), "\n")
	events := strings.Fields(rows[0])
	for _, row := range rows[1:] {
		cells := strings.Fields(row)
		from := State(cells[0])
		for column, want := range cells[1:] {
			event := Event(events[column])
			next, err := from.After(event)
			got := string(next)
			if errors.Is(err, WrongMove{From: from, Event: event}) && next == from {
				got = "-"
			}
			if got != want || from.Allows(event) != (want != "-") {
				t.Errorf("%s + %s gives %s (%v), want %s", from, event, got, err, want)
			}
		}
	}
}

func TestTheStatesStartMovesOnlyWithTheState(t *testing.T) {
	first, later := time.Unix(100, 0), time.Unix(200, 0)
	working, err := Request{State: StateClaimed}.Apply(EventWork, text.Plain("one"), first)
	if err != nil || !working.StateSince.Equal(first) {
		t.Fatalf("got %+v (%v)", working, err)
	}
	still, err := working.Apply(EventWork, text.Plain("two"), later)
	if err != nil || !still.StateSince.Equal(first) || still.Why.EN != "two" {
		t.Fatalf("got %+v (%v)", still, err)
	}
	refused, err := still.Apply(EventClaim, text.Plain("three"), later)
	if err == nil || refused.State != StateWorking || refused.Why.EN != "two" {
		t.Fatalf("a wrong move gave %+v (%v)", refused, err)
	}
}
