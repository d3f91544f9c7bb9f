package dispatch

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"aponta/internal/drafts"
	"aponta/internal/request"
	"aponta/internal/wire"
)

const threeTags = "<main>\n  <b>one</b>\n  <i>two</i>\n  <u>three</u>\n</main>\n"

var desktop = request.Setting{Route: "/", Width: 1280, Height: 800, ColorScheme: "light"}

// noteOn returns the body that keeps a note on a line of threeTags.
func (f *fixture) noteOn(line int, words string) wire.KeepNote {
	tag := []string{"b", "i", "u"}[line-2]
	selection := request.Selection{
		Elements: []request.Element{{Tag: tag, Place: &request.Place{File: appFile, Line: line, Column: 3}}},
		Page:     request.Page{Route: "/", Width: 1280, Height: 800, ColorScheme: "light"},
	}
	pick, err := f.Select(wire.Select{Selection: selection})
	f.check(err)
	before, err := f.Upload(wire.Upload{Kind: request.PictureKindBefore, Data: []byte(somePNG)})
	f.check(err)
	return wire.KeepNote{
		Draft:    request.Draft{Text: words, PickID: pick.ID, Pictures: []request.Picture{before}},
		Key:      "key of " + words,
		Setting:  desktop,
		Bookmark: request.Bookmark{Address: "/?token=private", Traits: "[]", Appearance: int64(line)},
	}
}

func (f *fixture) keep(keep wire.KeepNote) request.Note {
	f.t.Helper()
	note, err := f.KeepNote(keep, "")
	f.check(err)
	return note
}

func pageNote(words string) wire.KeepNote {
	return wire.KeepNote{Draft: request.Draft{Text: words}, Key: words[:min(len(words), 20)], Setting: desktop}
}

func (f *fixture) notes() []request.Note { return f.View("", "").Notes }

func idsOf(notes []request.Note) (ids []string) {
	for _, note := range notes {
		ids = append(ids, note.ID)
	}
	return ids
}

func (f *fixture) sendNotes() string {
	f.t.Helper()
	return f.submit(wire.Submit{Notes: idsOf(f.notes())})
}

func (f *fixture) hasNotes(want string) {
	f.t.Helper()
	if got := request.TextOfNotes(f.notes()); got != want {
		f.t.Fatalf("the notes are %q, want %q", got, want)
	}
}

func TestNotesOutliveARestartAndGoAsOneRequestWithFreshPlaces(t *testing.T) {
	inFixture(t, func(f *fixture) {
		f.write(appFile, threeTags)
		f.keep(f.noteOn(2, "bolder"))
		removed := f.keep(f.noteOn(3, "never mind"))
		edited := f.keep(f.noteOn(4, "smaler"))
		_, err := f.RemoveNote(wire.NoteRef{ID: removed.ID}, "")
		f.check(err)
		_, err = f.EditNote(wire.EditNote{NoteRef: wire.NoteRef{ID: edited.ID}, Text: "smaller"}, "")
		f.check(err)
		f.restart()
		f.prune()
		f.hasNotes("1. bolder\n3. smaller")
		if other := f.View("", "/another/app"); len(other.Notes) != 0 {
			t.Fatalf("another app has %v", other.Notes)
		}

		f.write(appFile, "// New.\n"+threeTags)
		f.talk("a", ".", idle)
		id := f.sendNotes()
		sent := f.delivered(1)[0].Text
		f.holds(sent, "Note 1: bolder\n  <b> written at src/App.tsx:3:3\n", "Note 3: smaller\n  <u> written at src/App.tsx:5:3\n")
		f.hasNotes("")
		if report := f.read(".aponta/" + id + "/report.md"); strings.Contains(report, "private") {
			t.Fatalf("the page's address is in the report:\n%s", report)
		}
	})
}

func TestARepeatedKeyMakesNeitherASecondNoteNorARequest(t *testing.T) {
	inFixture(t, func(f *fixture) {
		keep := pageNote("once")
		f.keep(keep)
		f.keep(keep)
		f.hasNotes("1. once")
		_, err := f.Submit(wire.Submit{Draft: keep.Draft, Key: keep.Key}, "")
		f.refused(err, "kept already, as note 1")

		review := wire.Submit{Notes: idsOf(f.notes()), Key: "review"}
		first := f.submit(review)
		if f.submit(review) != first {
			t.Fatal("a second try made a second review")
		}
		review.Key = "from another tab"
		_, err = f.Submit(review, "")
		f.refused(err, "sent or removed in another tab")
		f.keep(keep)
		f.hasNotes("")

		f.submit(wire.Submit{Draft: request.Draft{Text: "at once"}, Key: "at once"})
		_, err = f.KeepNote(pageNote("at once"), "")
		f.refused(err, "gone already")
	})
}

func TestLimitsAreNamedAndEveryNoteStays(t *testing.T) {
	large := pageNote("")
	large.Pictures = []request.Picture{{Kind: request.PictureKindReference, Size: 5 << 20}}
	for limit, test := range map[string]struct {
		keep wire.KeepNote
		fit  int
	}{
		"32 KB": {pageNote(strings.Repeat("x", 1000)), 32},
		"20 MB": {large, 4},
	} {
		inFixture(t, func(f *fixture) {
			for at := range request.MaxNotes {
				keep := test.keep
				keep.Key = fmt.Sprint(at)
				keep.Text += keep.Key
				f.keep(keep)
			}
			_, err := f.KeepNote(pageNote("one more"), "")
			f.refused(err, "at most 50 notes")
			_, err = f.Submit(wire.Submit{Notes: idsOf(f.notes())}, "")
			f.refused(err, limit)
			f.restart()
			view := f.View("", "")
			if len(view.Notes) != request.MaxNotes || view.NotesThatFit != test.fit || len(view.Requests) != 0 {
				t.Fatalf("%d notes, of which %d fit, and %d requests", len(view.Notes), view.NotesThatFit, len(view.Requests))
			}
			f.submit(wire.Submit{Notes: idsOf(view.Notes[:test.fit])})
			if left := f.notes(); left[0].Number != test.fit+1 {
				t.Fatalf("note %d is the first that is left", left[0].Number)
			}
		})
	}
}

func TestAReviewWaitsForANoteThatIsBeingEdited(t *testing.T) {
	inFixture(t, func(f *fixture) {
		note := f.keep(pageNote("old words"))
		other := f.openTab("", "other")
		other.draft.Fields = map[string]request.Field{note.ID: {Text: "new wo"}}
		other.save()
		_, err := f.Submit(wire.Submit{Notes: []string{note.ID}}, "")
		f.refused(err, "Note 1 is being edited")
		f.hasNotes("1. old words")
	})
}

func TestAWaitingReviewGivesItsNotesBackOnce(t *testing.T) {
	inFixture(t, func(f *fixture) {
		f.keep(pageNote("first"))
		f.keep(pageNote("second"))
		id := f.sendNotes()
		_, err := f.Amend(wire.Amend{ID: id, Text: "other words"})
		f.refused(err, "words are in its notes")
		f.keep(pageNote("newer"))
		for range 2 {
			_, err = f.PutBack(wire.PutBack{ID: id}, "")
			f.check(err)
		}
		f.hasNotes("1. newer\n2. second\n3. first")
		f.is(id, request.StateCancelled, "back in the list")
		_, err = f.SendAgain(wire.Again{ID: id}, "")
		f.refused(err, id)
		f.talk("a", ".", idle)
		f.delivered(0)
	})
}

func (b browserTab) see(id string, number int, seen wire.NoteSeen) request.NoteResult {
	b.t.Helper()
	page, _ := b.pages.State(b.tab.String())
	seen.Origin, seen.Tab, seen.Request, seen.Number = b.tab.Origin, b.tab.ID, id, number
	seen.Updated += page.Updated
	seen.Data = []byte(somePNG)
	_, err := b.NoteSeen(seen, "")
	b.check(err)
	return *b.cardOf(id).Notes[number-1].Result
}

func TestANoteIsUnchangedOnlyIfItsSourceAndItsElementAre(t *testing.T) {
	inFixture(t, func(f *fixture) {
		f.write(appFile, threeTags)
		tab := f.openBrowserTab("a")
		f.talk("a", ".", idle)
		for line, words := range []string{"edited", "restyled from afar", "ignored"} {
			f.keep(f.noteOn(line+2, words))
		}
		id := f.sendNotes()
		tab.turn(id, "// New.\n"+strings.Replace(threeTags, "<b>", "<b title='x'>", 1))
		if revisits := tab.view().Revisits; len(revisits) != 0 {
			t.Fatalf("asked for %v before the page's update", revisits)
		}
		f.restart()
		tab = f.openBrowserTab("b")
		if revisits := tab.view().Revisits; len(revisits) != 3 || !revisits[0].Edited || revisits[1].Edited {
			t.Fatalf("asked for %+v", revisits)
		}

		phone := request.Setting{Width: 375, ColorScheme: "light"}
		for at, step := range []struct {
			number             int
			seen               wire.NoteSeen
			unchanged, settled bool
		}{
			{1, wire.NoteSeen{Setting: desktop, Appearance: 2}, false, true},
			{2, wire.NoteSeen{Setting: desktop, Appearance: 99, Unsure: true}, false, false},
			{2, wire.NoteSeen{Setting: desktop, Appearance: 99}, false, true},
			{2, wire.NoteSeen{Setting: desktop, Appearance: 3}, false, true},
			{3, wire.NoteSeen{Setting: desktop, Appearance: 4, Updated: -1}, false, false},
			{3, wire.NoteSeen{Setting: phone, Appearance: 4}, false, false},
			{3, wire.NoteSeen{Setting: desktop, Appearance: 4}, true, true},
		} {
			if got := tab.see(id, step.number, step.seen); got.Unchanged != step.unchanged || got.Settled != step.settled {
				t.Fatalf("step %d gave %+v", at, got)
			}
		}

		card := tab.cardOf(id)
		_, err := f.PutBack(wire.PutBack{ID: id, Notes: card.ToPutBack}, "")
		f.check(err)
		f.hasNotes("3. ignored")
		_, err = f.Undo(wire.Reverse{})
		f.check(err)
		card = tab.cardOf(id)
		if f.read(appFile) != threeTags || len(card.ToPutBack) != 2 {
			t.Fatalf("after the undo, %v can be put back", card.ToPutBack)
		}
	})
}

func TestATurnThatChangesNothingLeavesEveryNoteUnchanged(t *testing.T) {
	inFixture(t, func(f *fixture) {
		tab := f.openBrowserTab("a")
		f.talk("a", ".", idle)
		f.keep(pageNote("warmer"))
		id := f.sendNotes()
		f.emit(id, received, said("It is warm enough."), done)
		if card := tab.cardOf(id); !card.Notes[0].Result.Unchanged || !slices.Contains(card.Actions, wire.ActionPutBack) {
			t.Fatalf("the card is %+v", card)
		}
	})
}

func TestTheFirstReleasesStoreTakesNotes(t *testing.T) {
	inFixture(t, func(f *fixture) {
		ids := f.useOldQueue()
		f.keep(pageNote("after the upgrade"))
		f.restart()
		f.hasNotes("1. after the upgrade")
		view := f.Dispatcher.View(drafts.Tab{Origin: "http://app"}, "")
		if len(view.Requests) != len(ids) || len(ids) != 7 {
			t.Fatalf("%d of %d requests are left", len(view.Requests), len(ids))
		}
	})
}

// Every call may lose its answer to a restart, and is then made again with the same key.
func TestNoNoteIsLostOrDoubled(t *testing.T) {
	for seed := range seeds(12) {
		inFixture(t, func(f *fixture) {
			random := rand.New(rand.NewPCG(seed, 0))
			var meant []string
			for step := range 40 {
				call := f.randomNoteCall(random, step, &meant)
				call()
				if random.IntN(3) == 0 {
					f.restart()
					call()
				}
				f.pass(time.Second)
				if got := f.liveNotes(); !slices.Equal(got, slices.Sorted(slices.Values(meant))) {
					t.Fatalf("seed %d, step %d: there are %v, want %v", seed, step, got, meant)
				}
			}
		})
	}
}

func (f *fixture) randomNoteCall(random *rand.Rand, step int, meant *[]string) func() {
	notes, reviews := f.notes(), f.Requests()
	switch choice := random.IntN(8); {
	case choice == 0 && len(notes) > 0:
		review := wire.Submit{Notes: idsOf(notes[:1+random.IntN(len(notes))]), Key: fmt.Sprint("send ", step)}
		return func() { f.submit(review) }
	case choice == 1 && len(notes) > 0:
		note := notes[random.IntN(len(notes))]
		*meant = slices.DeleteFunc(*meant, func(words string) bool { return words == note.Text })
		return func() { _, _ = f.RemoveNote(wire.NoteRef{ID: note.ID}, "") }
	case choice == 2 && len(reviews) > 0:
		review := reviews[random.IntN(len(reviews))]
		return func() { _, _ = f.PutBack(wire.PutBack{ID: review.ID, Notes: idsOf(review.Notes)}, "") }
	}
	keep := pageNote(fmt.Sprint("note ", step))
	*meant = append(*meant, keep.Text)
	return func() { f.keep(keep) }
}

// liveNotes returns the words of the notes that are in the list, or in a review and not put back.
func (f *fixture) liveNotes() (words []string) {
	notes := f.notes()
	for _, review := range f.Requests() {
		notes = append(notes, review.Notes...)
	}
	for _, note := range notes {
		if !note.PutBack {
			words = append(words, note.Text)
		}
	}
	slices.Sort(words)
	return words
}
