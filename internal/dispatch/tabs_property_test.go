package dispatch

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"aponta/internal/ledger"
	"aponta/internal/request"
	"aponta/internal/wire"
)

// meant is a request as the user means it.
type meant struct {
	id, words, element string
}

// user types in two tabs, and remembers what they mean apart from what the daemon keeps.
type user struct {
	f      *fixture
	random *rand.Rand
	tabs   [2]*panel
	// typing is what each tab's box should hold, and correcting what its open correction should.
	typing, correcting [2]meant
	queued             []meant
	count              int
}

func (u *user) fresh(kind string) string {
	u.count++
	return fmt.Sprintf("%s%dx", kind, u.count)
}

func (u *user) pick(tab int) {
	u.typing[tab].element = u.fresh("element")
	u.tabs[tab].pick(request.Element{ID: u.typing[tab].element})
}

func (u *user) typeWord(tab int) {
	if u.typing[tab].element == "" {
		u.pick(tab)
	}
	word := u.fresh("word")
	u.typing[tab].words += word
	u.tabs[tab].write(word)
}

// send loses the answer to a reload, so that only the daemon can know that the draft has gone.
func (u *user) send(tab int) {
	u.typeWord(tab)
	u.typing[tab].id = u.tabs[tab].submit()
	u.queued = append(u.queued, u.typing[tab])
	u.typing[tab] = meant{}
	u.reload(tab)
}

func (u *user) reload(tab int) {
	u.tabs[tab].reload()
	draft, correction := u.tabs[tab].draft, u.correcting[tab]
	if draft.Text != u.typing[tab].words || draft.Fields[correction.id].Text != correction.words {
		u.f.t.Fatalf("tab %d came back with %+v, want %+v and %+v", tab, draft, u.typing[tab], correction)
	}
}

func (u *user) correct(tab int) {
	correction := &u.correcting[tab]
	if correction.id == "" {
		free := u.f.ledger.Where(func(r ledger.Record) bool { return ledger.IsWaiting(r) && r.ID != u.correcting[1-tab].id })
		if len(free) == 0 {
			return
		}
		chosen := free[u.random.IntN(len(free))]
		*correction = meant{id: chosen.ID, words: chosen.Text}
	}
	correction.words += u.fresh("fix")
	u.tabs[tab].setField(correction.id, &request.Field{Text: correction.words})
}

func (u *user) saveCorrection(tab int) {
	correction := u.correcting[tab]
	if correction.id == "" {
		return
	}
	_, err := u.f.Amend(wire.Amend{ID: correction.id, Text: correction.words})
	u.f.check(err)
	u.queued[slices.IndexFunc(u.queued, func(m meant) bool { return m.id == correction.id })].words = correction.words
	u.tabs[tab].setField(correction.id, nil)
	u.correcting[tab] = meant{}
}

func (u *user) restartDaemon(int) {
	u.f.restart()
	for _, tab := range u.tabs {
		tab.owner = u.f.OwnDraft(u.f.t.Context(), tab.tab)
	}
}

// endTurn ends the running turn, every other time with a question that holds the queue.
func (u *user) endTurn(asks int) {
	running, found := u.f.ledger.Latest(isRunning)
	switch {
	case !found:
	case asks == 1:
		u.f.emit(running.ID, received, question, done)
	default:
		u.f.edit(running.ID, "x.txt", running.Text)
	}
}

func (u *user) goAhead(int) {
	if _, held := u.f.ledger.Latest(isHeld); held {
		_, err := u.f.Release("")
		u.f.check(err)
	}
}

func TestNoWordsAreLostReorderedOrSentWithAnotherElement(t *testing.T) {
	for seed := range seeds(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			inFixture(t, func(f *fixture) {
				f.talk("a", ".", idle)
				u := &user{f: f, random: rand.New(rand.NewPCG(seed, 0))}
				u.tabs = [2]*panel{f.openTab(appOrigin, "a"), f.openTab(appOrigin, "b")}
				steps := []func(int){
					u.pick, u.typeWord, u.typeWord, u.send, u.send, u.send, u.reload, u.correct, u.correct,
					u.saveCorrection, u.restartDaemon, u.endTurn, u.endTurn, u.goAhead, func(int) { f.prune() },
				}
				for range 60 {
					steps[u.random.IntN(len(steps))](u.random.IntN(2))
					f.pass(pollEvery)
				}
				for tab := range 2 {
					u.saveCorrection(tab)
					u.send(tab)
				}
				u.goAhead(0)
				f.pass(pollEvery)
				f.finishAll()
				u.checkDeliveries()
			})
		})
	}
}

func (u *user) checkDeliveries() {
	for at, sent := range u.f.delivered(len(u.queued)) {
		want := u.queued[at]
		report := u.f.read(".aponta/" + want.id + "/report.md")
		if !strings.Contains(sent.Text, "\n"+want.words+"\n") || !strings.Contains(report, want.element) {
			u.f.t.Fatalf("delivery %d should be %+v, and is:\n%s\n%s", at, want, sent.Text, report)
		}
	}
}
