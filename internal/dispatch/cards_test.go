package dispatch

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/ledger"
	"aponta/internal/request"
	"aponta/internal/wire"
)

func (f *fixture) card(id string) wire.Card {
	f.t.Helper()
	cards := f.cardsFor("")
	at := slices.IndexFunc(cards, func(card wire.Card) bool { return card.ID == id })
	if at < 0 {
		f.t.Fatalf("request %s has no card", id)
	}
	return cards[at]
}

// shows checks a card's outcome and actions, and whether its timer runs.
func (f *fixture) shows(id, want string) {
	f.t.Helper()
	card := f.card(id)
	got := fmt.Sprint(card.Outcome, " ", card.Actions)
	if !card.TimerFrom.IsZero() {
		got += " timer"
	}
	if got != want {
		f.t.Fatalf("%q shows %q, want %q", card.Text, got, want)
	}
}

func TestACardThroughItsStates(t *testing.T) {
	inFixture(t, func(f *fixture) {
		id := f.send("1", f.talk("a", ".", busy))
		f.shows(id, "waiting [edit move copy remove]")
		f.pass(time.Hour)
		f.talk("a", ".", idle)
		f.shows(id, "sending []")
		f.emit(id, silence)
		f.shows(id, "unconfirmed [dismiss copy-again]")
		f.emit(id, received, thinking)
		f.shows(id, "working [dismiss] timer")
		if elapsed := time.Since(f.card(id).TimerFrom); elapsed > time.Minute {
			t.Fatalf("the timer says %v", elapsed)
		}
		f.emit(id, agent.Event{Kind: agent.NeedsYou})
		f.shows(id, "needs-you [dismiss]")
		f.write("mine.txt", "saved")
		f.emit(id, f.rewrite("a.txt", "a"), done)
		f.shows(id, "done [reply undo]")
		_, err := f.Undo(wire.Reverse{})
		f.check(err)
		f.shows(id, "undone [reply redo]")
	})
}

func TestACardJudgesByWhatTheAgentDid(t *testing.T) {
	outside := agent.Event{Kind: agent.Edited, Edit: request.Edit{Path: filepath.Join(t.TempDir(), "notes.md")}}
	for name, test := range map[string]struct {
		userSaves, edits bool
		events           []agent.Event
		want             string
	}{
		"an answer":                       {want: "nothing-changed [reply]"},
		"an answer while the user saves":  {userSaves: true, want: "answered [reply]"},
		"a command that may have written": {userSaves: true, events: []agent.Event{ranCommand}, want: "done [reply choose-undo]"},
		"a question while the user saves": {userSaves: true, events: []agent.Event{question}, want: "asked [reply]"},
		"a question after an edit":        {edits: true, events: []agent.Event{question}, want: "done-and-asked [reply undo]"},
		"a write outside the project":     {events: []agent.Event{outside}, want: "wrote-outside [reply]"},
		"a failure":                       {events: []agent.Event{failed}, want: "failed [send-again copy-again]"},
	} {
		t.Run(name, func(t *testing.T) {
			inFixture(t, func(f *fixture) {
				id := f.send("1", f.talk("a", ".", idle))
				f.emit(id, received)
				if test.userSaves {
					f.write("mine.txt", "saved")
				}
				if test.edits {
					f.emit(id, f.rewrite("a.txt", "a"))
				}
				f.emit(id, append(test.events, done)...)
				f.restart()
				f.shows(id, test.want)
			})
		})
	}
}

func TestNoTimerRunsWhereAPromptWouldGoUnseen(t *testing.T) {
	for target, want := range map[request.Target]wire.Outcome{
		{PartlySeen: true}:  wire.OutcomeWithAgent,
		{PartlySeen: false}: wire.OutcomeWorking,
	} {
		var record ledger.Record
		record.Request = request.Request{State: request.StateWorking, Target: &target, Sent: time.Now()}
		card := surroundings{}.card(record)
		if card.Outcome != want || card.TimerFrom.IsZero() != (want == wire.OutcomeWithAgent) {
			t.Errorf("%+v gives %s, timed from %v", target, card.Outcome, card.TimerFrom)
		}
	}
}

func TestAHeldCardOffersTheGoAheadOnlyWhileItsConversationIsOpen(t *testing.T) {
	inFixture(t, func(f *fixture) {
		_, held := f.hold()
		f.shows(held[1], "held [go-ahead edit move copy remove]")
		f.hangUp("fake-a")
		f.pass(time.Minute)
		f.shows(held[1], "waiting [edit move copy remove]")
		if !f.card(held[1]).NeedsTarget {
			t.Fatal("the card does not ask for a conversation")
		}
	})
}

func TestAQuestionStaysUntilItHasAReplyOrIsClosed(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", idle)
		asked := f.submit(wire.Submit{Draft: request.Draft{Origin: "http://app", Text: "green"}})
		f.emit(asked, received, said(strings.Repeat("Some words.\n\n", 3000)+"Which **green**?"), done)
		f.talk("a", ".", busy)
		for range shownRequests {
			f.send("later", a)
		}
		f.restart()
		answer, _ := json.Marshal(f.card(asked).Answer[len(f.card(asked).Answer)-1])
		f.holds(string(answer), `{"kind":"strong","children":[{"kind":"text","text":"green"}]}`)
		f.shows(asked, "asked [reply]")

		reply := f.submit(wire.Submit{Draft: request.Draft{Text: "dark", ReplyTo: asked}})
		f.shows(asked, "nothing-changed [reply]")
		_, err := f.Cancel(t.Context(), reply)
		f.check(err)
		f.shows(asked, "asked [reply]")
		_, err = f.MarkSeen(asked)
		f.check(err)
		if f.cardsFor("")[0].ID == asked {
			t.Fatal("the closed question is still in the view")
		}
	})
}

func TestACardTellsTwoTerminalsOfOneAgentApart(t *testing.T) {
	inFixture(t, func(f *fixture) {
		id := f.send("1", f.talk("a", ".", busy))
		if f.card(id).Ambiguous {
			t.Fatal("the only terminal is ambiguous")
		}
		f.agent.change(func() { f.agent.open[0].LastPrompt = "fix the tests" })
		f.talk("b", ".", idle)
		if card := f.card(id); !card.Ambiguous || card.Target.LastPrompt != "fix the tests" {
			t.Fatalf("the card's target is %+v", card.Target)
		}
	})
}

func TestAPickIsSentWithItsSpotsNumbered(t *testing.T) {
	pick := request.Pick{Summaries: []request.Summary{{}, {Spots: []request.Spot{{Role: request.SpotRoleInside}}}}}
	pick.Findings.List = []request.Finding{{Element: 1, Kind: request.FindingKindTag, Matches: make([]request.Match, 2)}}
	encoded, _ := json.Marshal(&pick)
	var sent request.Pick
	err := json.Unmarshal(encoded, &sent)
	if err != nil || sent.Listed[0] == nil || len(sent.Listed[1]) != 3 || sent.Listed[1][1].Role != request.SpotRoleCandidate {
		t.Fatalf("sent %s (%v)", encoded, err)
	}
}
