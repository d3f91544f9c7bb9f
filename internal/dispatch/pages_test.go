package dispatch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/drafts"
	"aponta/internal/request"
	"aponta/internal/wire"
)

const (
	appFile = "src/App.tsx"
	somePNG = "\x89PNG\r\n\x1a\n"
)

// browserTab plays a tab's panel and picker.
type browserTab struct {
	*fixture
	tab   drafts.Tab
	close func()
}

func (f *fixture) openBrowserTab(id string) browserTab {
	b := browserTab{fixture: f, tab: drafts.Tab{Origin: "http://localhost:5173", ID: id}}
	b.close = f.OpenPage(b.tab)
	// The file system's clock is far ahead of the test's.
	f.touch(appFile)
	b.report(request.PageState{})
	return b
}

func (f *fixture) touch(name string) {
	f.check(os.Chtimes(f.project.Abs(name), time.Now(), time.Now()))
}

// report says that the page was updated just now.
func (b browserTab) report(state request.PageState) {
	state.Updated = time.Now().UnixMilli()
	_, err := b.ReportPage(wire.PageReport{Origin: b.tab.Origin, Tab: b.tab.ID, State: state})
	b.check(err)
	b.pass(time.Second)
}

func (b browserTab) ask(words string) string {
	selection := request.Selection{Elements: []request.Element{{Tag: "b"}}}
	pick, err := b.Select(wire.Select{Origin: b.tab.Origin, Tab: b.tab.ID, Selection: selection})
	b.check(err)
	before, err := b.Upload(wire.Upload{Kind: request.PictureKindBefore, Data: []byte(somePNG)})
	b.check(err)
	draft := request.Draft{Origin: b.tab.Origin, Tab: b.tab.ID, Text: words, PickID: pick.ID, Pictures: []request.Picture{before}}
	return b.submit(wire.Submit{Draft: draft})
}

func (b browserTab) turn(id, content string) {
	b.emit(id, received)
	edited := b.rewrite(appFile, content)
	b.touch(appFile)
	b.emit(id, edited, done)
}

func (b browserTab) view() wire.View { return b.Dispatcher.View(b.tab, "") }

func (b browserTab) cardOf(id string) wire.Card {
	cards := b.view().Requests
	return cards[slices.IndexFunc(cards, func(card wire.Card) bool { return card.ID == id })]
}

func (b browserTab) answer(serial int64) {
	_, err := b.Captured(wire.Captured{Serial: serial, Data: []byte(somePNG)})
	b.check(err)
	b.pass(time.Second)
}

func TestAnErrorsPlaceIsCheckedAndItsWordsCleaned(t *testing.T) {
	inFixture(t, func(f *fixture) {
		f.talk("one", "", request.StatusIdle)
		f.write(".env", "KEY=1\n")
		b := f.openBrowserTab("a")
		id := b.ask("break it")
		b.turn(id, "one\ntwo\n")
		b.report(request.PageState{Errors: []request.PageError{
			{Message: "\x1b[31mred\x1b[0m\u202e", Place: &request.Place{File: appFile, Line: 2}},
			{Message: "red", Place: &request.Place{File: appFile, Line: 1}},
			{Message: "past the end", Place: &request.Place{File: appFile, Line: 3}},
			{Message: "private", Place: &request.Place{File: ".env", Line: 1}},
			{Message: "outside", Place: &request.Place{File: "../App.tsx", Line: 1}},
		}})
		var got []string
		for _, shown := range b.cardOf(id).Errors {
			got = append(got, shown.Message)
			if shown.Place != nil {
				got = append(got, shown.Place.String())
			}
		}
		if want := []string{"red", appFile + ":2", "past the end", appFile, "private", "outside"}; !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestAnErrorStaysOnACardThatIsOnlyPartlyUndone(t *testing.T) {
	inFixture(t, func(f *fixture) {
		f.talk("one", "", request.StatusIdle)
		b := f.openBrowserTab("a")
		id := b.ask("break it")
		b.emit(id, agent.Event{Kind: agent.Edited, Edit: request.Edit{Path: filepath.Join(t.TempDir(), "api.ts")}})
		b.turn(id, "one\ntwo\n")
		b.report(crashed)
		f.undo(wire.Reverse{})
		if card := b.cardOf(id); card.Outcome != wire.OutcomePartlyUndone || len(card.Errors) != 1 {
			t.Fatalf("the card says %s, with the errors %v", card.Outcome, card.Errors)
		}
	})
}

var crashed = request.PageState{Broken: true, Errors: []request.PageError{{Message: "boom"}}}

// crash runs a turn that breaks the tab's page, and returns its request.
func (b browserTab) crash() string {
	id := b.ask("break it")
	b.turn(id, "broken\n")
	b.report(crashed)
	return id
}

func (b browserTab) hasErrors(id string, want int) {
	b.t.Helper()
	if card := b.cardOf(id); len(card.Errors) != want {
		b.t.Fatalf("%q says %s with %d errors, want %d", card.Text, card.Outcome, len(card.Errors), want)
	}
}

func TestAnErrorOfAClosedTabIsNewWhenARequestBringsItBack(t *testing.T) {
	inFixture(t, func(f *fixture) {
		f.talk("one", "", request.StatusIdle)
		closed := f.openBrowserTab("a")
		first := closed.crash()
		closed.close()
		f.write(appFile, "mended\n")
		b := f.openBrowserTab("b")
		second := b.ask("break it again")
		b.turn(second, "broken again\n")
		b.report(crashed)
		b.hasErrors(first, 0)
		b.hasErrors(second, 1)
	})
}

func TestAnErrorOfAReloadingTabIsNotBlamedOnTheNextRequest(t *testing.T) {
	inFixture(t, func(f *fixture) {
		f.talk("one", "", request.StatusIdle)
		slow, b := f.openBrowserTab("a"), f.openBrowserTab("b")
		first := b.ask("break the other route")
		b.turn(first, "broken\n")
		slow.report(crashed)
		slow.close()
		second := b.ask("make it green")
		b.turn(second, "broken and green\n")
		f.OpenPage(slow.tab)
		slow.report(request.PageState{})
		f.pass(5 * time.Second)
		slow.report(crashed)
		slow.hasErrors(first, 1)
		slow.hasErrors(second, 0)
	})
}

func TestAnErrorKeepsItsCardInANewTab(t *testing.T) {
	inFixture(t, func(f *fixture) {
		f.talk("one", "", request.StatusIdle)
		closed := f.openBrowserTab("a")
		first := closed.crash()
		second := closed.ask("make it green")
		closed.turn(second, "broken and green\n")
		closed.close()
		f.pass(time.Minute)
		b := browserTab{fixture: f, tab: drafts.Tab{Origin: closed.tab.Origin, ID: "b"}}
		f.OpenPage(b.tab)
		b.report(crashed)
		b.hasErrors(first, 1)
		b.hasErrors(second, 0)
	})
}

func TestAFixNamesNoLineOfAFileThatHasChanged(t *testing.T) {
	inFixture(t, func(f *fixture) {
		f.talk("one", "", request.StatusIdle)
		b := f.openBrowserTab("a")
		id := b.ask("break it")
		b.turn(id, "one\ntwo\n")
		b.report(request.PageState{Broken: true, Errors: []request.PageError{{Message: "boom", Place: &request.Place{File: appFile, Line: 2}}}})
		f.write(appFile, "zero\none\ntwo\n")
		f.submit(wire.Submit{Draft: request.Draft{Origin: b.tab.Origin, Tab: b.tab.ID, Text: "fix it", ReplyTo: id}, Fix: true})
		if sent := f.delivered(2)[1].Text; !strings.Contains(sent, "The error comes from "+appFile+"\n") {
			t.Fatalf("sent %q", sent)
		}
	})
}

func TestAfterIsAskedOfOneTabAndKeptOnlyIfThePageStoodStill(t *testing.T) {
	inFixture(t, func(f *fixture) {
		f.talk("one", "", request.StatusIdle)
		b, other := f.openBrowserTab("a"), f.openBrowserTab("b")
		id := b.ask("make it green")
		b.turn(id, "green\n")
		f.pass(2 * announceTime)
		if len(b.view().Captures) > 0 {
			t.Fatal("asked of a page that has had no update")
		}
		other.report(request.PageState{})
		b.report(request.PageState{})
		first := b.view().Captures[0].Serial
		b.report(request.PageState{Updating: true})
		b.answer(first)
		if len(b.cardOf(id).Pictures) != 1 || len(other.view().Captures) > 0 {
			t.Fatal("kept the picture of a page that was changing, or asked another tab")
		}
		b.report(request.PageState{})
		b.answer(b.view().Captures[0].Serial)
		b.report(request.PageState{})
		if len(b.cardOf(id).Pictures) != 2 || len(b.view().Captures) > 0 {
			t.Fatalf("want one picture of after and no more asking: %+v", b.view())
		}
		_, err := f.Upload(wire.Upload{ID: id, Kind: request.PictureKindAfter, Data: []byte(somePNG)})
		f.refused(err, "only when the daemon asks")
	})
}

func TestAQueuedRequestGoesWithoutItsOldPictureIfTheTabDrawsNoNewOne(t *testing.T) {
	inFixture(t, func(f *fixture) {
		f.talk("one", "", request.StatusIdle)
		b := f.openBrowserTab("a")
		first, second := b.ask("first"), b.ask("second")
		b.turn(first, "green\n")
		f.pass(beforeWait + time.Second)
		f.delivered(2)
		if pictures := b.cardOf(second).Pictures; len(pictures) > 0 {
			t.Fatalf("kept %v", pictures)
		}
	})
}
