package dispatch

import (
	"context"

	"aponta/internal/drafts"
	"aponta/internal/request"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// OwnDraft makes a panel the owner of its tab's draft.
func (d *Dispatcher) OwnDraft(ctx context.Context, tab drafts.Tab) *drafts.Owner {
	return d.drafts.Own(ctx, tab)
}

// DraftOf returns what was typed in a tab and not sent.
func (d *Dispatcher) DraftOf(tab drafts.Tab) request.Unsent { return d.drafts.Of(tab) }

// ForgetLeft drops words that a closed tab left. They may have been a correction that kept a request waiting.
func (d *Dispatcher) ForgetLeft(origin string, left request.Left) {
	d.drafts.Forget(origin, left)
	d.schedule.Send()
}

func (d *Dispatcher) wasSent(key string) bool {
	if key == "" {
		return false
	}
	_, isRequest := d.ledger.WithKey(key)
	_, isNote := d.noteWithKey(key)
	return isRequest || isNote
}

// Select checks a selection, and keeps it as a pick.
func (d *Dispatcher) Select(selected wire.Select) (request.Pick, error) {
	defer d.tidy.Send()
	return d.drafts.Select(selected)
}

// Locate returns where one of a pick's spots stands now.
func (d *Dispatcher) Locate(open wire.Open) (request.Place, error) { return d.drafts.Locate(open) }

// Selection describes the element that the user picked last.
func (d *Dispatcher) Selection() (wire.Preview, error) {
	id := d.drafts.Selected()
	if id == "" {
		return wire.Preview{}, text.T("dispatch.noSelection")
	}
	return d.Preview(wire.Submit{Draft: request.Draft{PickID: id}}, "")
}
