package dispatch

import (
	"aponta/internal/drafts"
	"aponta/internal/pages"
	"aponta/internal/roster"
	"aponta/internal/wire"
)

// View returns what the panel of a tab shows. dir is its app's folder.
func (d *Dispatcher) View(tab drafts.Tab, dir string) wire.View {
	view := wire.View{
		Root:          d.project.Root,
		Conversations: d.roster.Listed().Conversations,
		Requests:      d.cardsFor(tab.String()),
		Captures:      pages.Questions[wire.Capture](d.pages, tab.String()),
		Measures:      pages.Questions[wire.MeasureQuestion](d.pages, tab.String()),
		LookQuestions: pages.Questions[wire.LookQuestion](d.pages, tab.String()),
		Checks:        d.pages.Checks(tab.String()),
		Left:          d.drafts.LeftAt(tab.Origin),
		Revisits:      d.revisitsFor(tab, dir),
	}
	d.showNotes(&view, dir)
	draft := d.drafts.Of(tab)
	view.Looks = d.pages.Looks(tab.String(), draft.LetsAgentLook)
	view.Pick, _ = d.drafts.Pick(draft.PickID)
	subject := roster.Subject{Origin: tab.Origin, Dir: dir, File: d.fileOf(view.Pick)}
	// A draft has a pick only while its box is open.
	if view.Pick == nil {
		d.roster.Withdraw(tab.String())
		subject.File = d.fileOfNotes(view.Notes)
		target, _ := d.roster.Default(subject)
		view.Target = target.ID
		return view
	}
	view.Target, view.Closed = d.roster.Offer(tab.String(), subject)
	return view
}
