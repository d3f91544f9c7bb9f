package agents

import (
	"errors"
	"testing"

	"aponta/internal/agent"
	"aponta/internal/text"
)

func TestEveryAdapterTreatsABadTicketAlike(t *testing.T) {
	why := text.T("agent.badTicket")
	for _, adapter := range Adapters() {
		for _, stored := range []string{``, `[]`, `{}`, `{"version":2,"format":2,"tag":"a"}`} {
			var events []agent.Event
			adapter.Follow(t.Context(), agent.Ticket(stored), func(e agent.Event) { events = append(events, e) })
			if len(events) != 1 || events[0].Kind != agent.Silent || events[0].Why != why {
				t.Errorf("%s followed %q with %+v", adapter.Name(), stored, events)
			}
			if err := adapter.Deliver(t.Context(), agent.Ticket(stored), agent.Message{}); !errors.Is(err, why) {
				t.Errorf("%s delivered %q with %v", adapter.Name(), stored, err)
			}
		}
	}
}

func TestEachDescriptorNamesItsAdapter(t *testing.T) {
	for _, known := range All {
		if got := known.New().Name(); got != known.Name || known.DisplayName == "" {
			t.Errorf("%+v makes the adapter %s", known, got)
		}
	}
}
