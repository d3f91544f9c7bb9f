package dispatch

import (
	"context"
	"slices"

	"aponta/internal/drafts"
	"aponta/internal/ledger"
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
	_, found := d.ledger.WithKey(key)
	return found
}

// Select checks a selection, and keeps it as a pick.
func (d *Dispatcher) Select(selected wire.Select) (request.Pick, error) {
	defer d.tidy.Send()
	return d.drafts.Select(selected)
}

// Pick returns a stored pick.
func (d *Dispatcher) Pick(id string) (*request.Pick, error) { return d.drafts.Pick(id) }

// Locate returns where one of a pick's spots stands now.
func (d *Dispatcher) Locate(open wire.Open) (request.Place, error) { return d.drafts.Locate(open) }

// Selection describes the element that the user picked last.
func (d *Dispatcher) Selection() (wire.Preview, error) {
	id := d.drafts.Selected()
	if id == "" {
		return wire.Preview{}, text.T("dispatch.noSelection")
	}
	return d.Preview(wire.Submit{Draft: request.Draft{PickID: id}})
}

// Picture returns a stored image.
func (d *Dispatcher) Picture(picture request.Picture) (wire.Image, error) {
	data, err := d.drafts.Blob(picture.Hash)
	return wire.Image{Data: data}, err
}

// Upload stores an image, and adds it to a request if one is named.
func (d *Dispatcher) Upload(upload wire.Upload) (request.Picture, error) {
	defer d.tidy.Send()
	picture, err := d.drafts.Upload(upload)
	if err != nil || upload.ID == "" {
		return picture, err
	}
	return picture, d.ledger.Commit(func(batch *ledger.Batch) error {
		record, err := batch.Get(upload.ID)
		if err != nil {
			return err
		}
		pictures := withPicture(record.Pictures, picture)
		// The picture taken after the turn does not count.
		if len(pictures) > wire.MaxPictures+1 {
			return text.T("dispatch.manyPictures", wire.MaxPictures)
		}
		batch.Edit(record.ID, func(record *ledger.Record) { record.Pictures = pictures })
		return nil
	})
}

// withPicture adds a reference, or replaces the picture of before or after.
func withPicture(pictures []request.Picture, picture request.Picture) []request.Picture {
	kept := slices.DeleteFunc(slices.Clone(pictures), func(old request.Picture) bool {
		return old.Kind == picture.Kind && old.Kind != request.PictureKindReference
	})
	return append(kept, picture)
}
