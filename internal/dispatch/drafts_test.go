package dispatch

import (
	"crypto/rand"
	"reflect"
	"testing"
	"time"

	"aponta/internal/drafts"
	"aponta/internal/request"
	"aponta/internal/wire"
)

const appOrigin = "http://app"

// View is what a panel with no draft of its own shows.
func (f *fixture) View(origin, dir string) wire.View {
	return f.Dispatcher.View(drafts.Tab{Origin: origin}, dir)
}

// panel does for one tab what its frame does.
type panel struct {
	f     *fixture
	tab   drafts.Tab
	owner *drafts.Owner
	draft request.Unsent
}

func (f *fixture) openTab(origin, id string) *panel {
	p := &panel{f: f, tab: drafts.Tab{Origin: origin, ID: id}}
	p.load()
	return p
}

func (p *panel) load() {
	p.owner = p.f.OwnDraft(p.f.t.Context(), p.tab)
	p.draft = p.f.DraftOf(p.tab)
}

func (p *panel) reload() {
	p.owner.Leave()
	p.load()
}

func (p *panel) save() { p.f.check(p.owner.Save(p.draft)) }

func (p *panel) view() wire.View { return p.f.Dispatcher.View(p.tab, "") }

func (p *panel) selectElement(element request.Element) string {
	element.Tag = "b"
	element.Place = &request.Place{File: "src/App.tsx", Line: 2, Column: 3}
	selection := request.Selection{Elements: []request.Element{element}}
	pick, err := p.f.Select(wire.Select{Origin: p.tab.Origin, Tab: p.tab.ID, Selection: selection})
	p.f.check(err)
	return pick.ID
}

func (p *panel) pick(element request.Element) {
	p.draft.PickID = p.selectElement(element)
	p.save()
}

func (p *panel) write(words string) {
	p.draft.Text += words
	if p.draft.Key == "" {
		p.draft.Key = rand.Text()
	}
	p.save()
}

// submit does not clear the draft, as if the answer were lost.
func (p *panel) submit() string {
	return p.f.submit(wire.Submit{Draft: p.draft.Draft, Key: p.draft.Key})
}

// setField replaces the map, since a real panel's draft comes to the daemon as JSON.
func (p *panel) setField(id string, field *request.Field) {
	fields := map[string]request.Field{}
	for other, kept := range p.draft.Fields {
		if other != id {
			fields[other] = kept
		}
	}
	if field != nil {
		fields[id] = *field
	}
	p.draft.Fields = fields
	p.save()
}

func (p *panel) offers(want ...request.Left) {
	p.f.t.Helper()
	if got := p.view().Left; !reflect.DeepEqual(got, want) {
		p.f.t.Fatalf("tab %s offers %+v, want %+v", p.tab.ID, got, want)
	}
}

func (f *fixture) prune() {
	f.pass(drafts.BlobGrace)
	f.tidy.Send()
	f.pass(time.Minute)
}

func TestEachTabKeepsItsOwnWordsAndPick(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a, b := f.openTab(appOrigin, "a"), f.openTab(appOrigin, "b")
		a.pick(request.Element{ID: "first"})
		a.write("words of a")
		unnamed := f.openTab(appOrigin, "c").selectElement(request.Element{})
		b.pick(request.Element{ID: "second"})
		b.write("words of b")
		f.prune()
		_, err := f.drafts.Pick(unnamed)
		f.check(err)

		f.restart()
		a.load()
		if a.draft.Text != "words of a" || a.view().Pick.Selection.Elements[0].ID != "first" {
			t.Fatalf("tab a has %+v", a.draft)
		}
		a.offers()
		a.submit()
		b.load()
		if b.draft.Text != "words of b" || b.view().Pick.Selection.Elements[0].ID != "second" {
			t.Fatalf("tab b has %+v", b.draft)
		}
	})
}

func TestANewDaemonKeepsAPickUntilItsTabHasHadTimeToReturn(t *testing.T) {
	inFixture(t, func(f *fixture) {
		// No draft names this pick on disk, as when the daemon is killed just after it.
		pick := f.openTab(appOrigin, "a").selectElement(request.Element{})
		f.openTab(appOrigin, "b").pick(request.Element{})
		f.restart()
		f.pass(drafts.GoneAfter)
		_, err := f.drafts.Pick(pick)
		f.check(err)
		f.prune()
		_, err = f.drafts.Pick(pick)
		f.refused(err, "no longer kept")
	})
}

func TestSentWordsNeverComeBack(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.openTab(appOrigin, "a")
		a.pick(request.Element{})
		a.write("green")
		id := a.submit()
		a.setField(id, &request.Field{Text: "darker", Key: "reply"})
		f.submit(wire.Submit{Draft: request.Draft{Text: "darker", ReplyTo: id}, Key: "reply"})
		a.owner.Leave()
		f.pass(drafts.GoneAfter)
		f.openTab(appOrigin, "b").offers()
		a.load()
		if a.draft.Text != "" || a.draft.PickID != "" || len(a.draft.Fields) > 0 {
			t.Fatalf("the tab still has %+v", a.draft)
		}
	})
}

func TestAReloadedPageGetsTheLastKeysOfThePageBefore(t *testing.T) {
	inFixture(t, func(f *fixture) {
		old := f.openTab(appOrigin, "a")
		old.write("gre")
		time.AfterFunc(100*time.Millisecond, func() {
			old.write("en")
			old.owner.Leave()
		})
		reloaded := f.openTab(appOrigin, "a")
		if reloaded.draft.Text != "green" {
			t.Fatalf("the draft is %q", reloaded.draft.Text)
		}

		// A socket that never closes is not waited for, and no longer counts.
		f.openTab(appOrigin, "a").write("er")
		reloaded.write(" and stale")
		reloaded.owner.Leave()
		f.pass(time.Minute)
		f.openTab(appOrigin, "b").offers()
		if kept := f.DraftOf(old.tab).Text; kept != "greener" {
			t.Fatalf("the draft is %q", kept)
		}
	})
}

func TestAClosedTabsWordsAreOfferedToTheOthersOfItsApp(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a, b := f.openTab(appOrigin, "a"), f.openTab(appOrigin, "b")
		a.write("green")
		a.setField("1234", &request.Field{Text: "darker"})
		inBox, onCard := request.Left{Tab: "a", Text: "green"}, request.Left{Tab: "a", Request: "1234", Text: "darker"}
		f.ForgetLeft(appOrigin, inBox)
		a.owner.Leave()
		b.offers()

		changed := f.Changed()
		f.pass(drafts.GoneAfter)
		<-changed
		f.prune()
		b.offers(inBox, onCard)
		f.openTab("http://other", "c").offers()
		f.ForgetLeft(appOrigin, inBox)

		f.restart()
		b.load()
		f.pass(drafts.GoneAfter)
		b.offers(onCard)
		f.pass(31 * 24 * time.Hour)
		f.prune()
		b.offers()
	})
}

func TestARequestBeingCorrectedWaitsAndIsNotOvertaken(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a, b := f.talk("a", ".", busy), f.talk("b", ".", idle)
		edited, behind := f.send("old", a), f.send("2", a)
		tab := f.openTab(appOrigin, "tab")
		tab.setField(edited, &request.Field{Text: "old", Untouched: true})
		f.restart()
		f.talk("a", ".", idle)
		tab.load()
		f.is(edited, waiting, "while you edit")
		f.is(behind, waiting, "earlier request")
		f.edit(f.send("elsewhere", b), "x.txt", "x")

		_, err := f.Amend(wire.Amend{ID: edited, Text: "corrected"})
		f.check(err)
		tab.setField(edited, nil)
		f.pass(time.Second)
		f.holds(f.delivered(2)[1].Text, "corrected")
	})
}

func TestAClosedTabKeepsARequestWaitingOnlyForWordsOfTheUsers(t *testing.T) {
	inFixture(t, func(f *fixture) {
		a := f.talk("a", ".", busy)
		opened, changed := f.send("1", a), f.send("2", a)
		tab := f.openTab(appOrigin, "tab")
		tab.setField(opened, &request.Field{Text: "1", Untouched: true})
		tab.setField(changed, &request.Field{Text: "two"})
		tab.owner.Leave()
		f.talk("a", ".", idle)
		f.pass(drafts.GoneAfter)
		f.deliversInOrder("1")

		f.ForgetLeft(appOrigin, f.View(appOrigin, "").Left[0])
		f.deliversInOrder("1 2")
	})
}
