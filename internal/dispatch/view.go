package dispatch

import (
	"aponta/internal/roster"
	"aponta/internal/wire"
)

// View returns what the panel of an origin shows. dir is its app's folder.
func (d *Dispatcher) View(origin, dir string) wire.View {
	view := wire.View{
		Root:          d.project.Root,
		Conversations: d.roster.Listed().Conversations,
		Requests:      d.cards(),
		Draft:         d.drafts.Get(origin),
	}
	view.Pick, _ = d.drafts.Pick(view.Draft.PickID)
	subject := roster.Subject{Origin: origin, Dir: dir, File: d.fileOf(view.Pick)}
	// A draft has a pick only while its box is open.
	if view.Pick == nil {
		d.roster.Withdraw(draftKey(view.Draft))
		target, _ := d.roster.Default(subject)
		view.Target = target.ID
		return view
	}
	view.Target, view.Closed = d.roster.Offer(draftKey(view.Draft), subject)
	return view
}
