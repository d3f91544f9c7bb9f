package dispatch

import (
	"slices"

	"aponta/internal/ledger"
	"aponta/internal/request"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// SendAgain queues an earlier request's words as a new request. dir is the app's folder.
func (d *Dispatcher) SendAgain(again wire.Again, dir string) (request.Request, error) {
	record, err := d.repeat(again, dir, wire.ActionSendAgain)
	if err != nil {
		return request.Request{}, err
	}
	d.retarget(&record)
	added, err := d.addRepeat(record, again.ID)
	return added.Request, err
}

// CopyAgain is SendAgain for the clipboard.
func (d *Dispatcher) CopyAgain(again wire.Again, dir string) (wire.Copied, error) {
	record, err := d.repeat(again, dir, wire.ActionCopyAgain)
	if err != nil {
		return wire.Copied{}, err
	}
	record.ForClipboard = true
	record.Target = nil
	record.ReplyTo = ""
	added, err := d.addRepeat(record, again.ID)
	if err != nil {
		return wire.Copied{}, err
	}
	return d.copyNew(added.ID)
}

// repeat returns a new record with what the user gave for an earlier one.
func (d *Dispatcher) repeat(again wire.Again, dir string, action wire.Action) (ledger.Record, error) {
	old, err := d.ledger.Get(again.ID)
	if err != nil {
		return old, err
	}
	if !slices.Contains(repeatActions(old), action) {
		return old, text.T("dispatch.cannotRepeat", old.ID)
	}
	for _, id := range old.PickIDs() {
		if _, err := d.drafts.Pick(id); err != nil {
			return old, err
		}
	}
	pictures := withoutKind(old.Pictures, request.PictureKindBefore, request.PictureKindAfter)
	repeated := ledger.Record{Key: again.Key, File: old.File, Dir: dir, MustChoose: old.MustChoose}
	repeated.Tab = old.Tab
	repeated.NeedsBefore = true
	repeated.ErrorPlaces = old.ErrorPlaces
	repeated.Fixing = old.Fixing
	repeated.Request = request.Request{
		Text: old.Text, Lang: old.Lang, Origin: again.Origin, PickID: old.PickID, Summaries: old.Summaries,
		All: old.All, Pictures: pictures, PageErrors: old.PageErrors, ReplyTo: old.ReplyTo, Target: old.Target,
	}
	repeated.Bookmarks = old.Bookmarks
	for _, note := range old.Notes {
		repeated.Notes = append(repeated.Notes, afresh(note))
	}
	return repeated, nil
}

// retarget keeps a repeated request's conversation only if that is open now.
// Otherwise it takes the one that the user has chosen since, or waits for a choice.
func (d *Dispatcher) retarget(record *ledger.Record) {
	if record.Target == nil {
		return
	}
	d.roster.Refresh(d.ctx)
	to, open := d.roster.Get(record.Target.ID)
	if !open {
		record.ReplyTo = ""
		to, open = d.roster.Chosen(subjectOf(*record))
	}
	record.Target = nil
	record.MustChoose = !open
	if open {
		record.Target = to.AsTarget()
	}
}

func (d *Dispatcher) addRepeat(record ledger.Record, original string) (added ledger.Record, err error) {
	defer d.schedule.Send()
	err = d.ledger.Commit(func(batch *ledger.Batch) error {
		earlier, repeated := d.ledger.WithKey(record.Key)
		if repeated {
			added = earlier
			return nil
		}
		id, err := batch.Add(record)
		if err != nil {
			return err
		}
		joinQueue(batch, id, original)
		added, err = batch.Get(id)
		return err
	})
	return added, err
}
