package dispatch

import (
	"errors"
	"slices"
	"time"

	"aponta/internal/ledger"
	"aponta/internal/message"
	"aponta/internal/request"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// Copy claims a new request for the clipboard.
func (d *Dispatcher) Copy(submit wire.Submit, dir string) (wire.Copied, error) {
	submit.To = ""
	created, err := d.add(submit, ledger.Record{Dir: dir, ForClipboard: true})
	if err != nil {
		return wire.Copied{}, err
	}
	return d.copyNew(created.ID)
}

// copyNew claims a request that was made for the clipboard, or gives it up.
func (d *Dispatcher) copyNew(id string) (wire.Copied, error) {
	copied, err := d.CopyWaiting(id)
	if err != nil {
		d.abandon(id, text.Of(err))
	}
	return copied, err
}

// abandon fails a request if it still waits, and frees its key for another attempt.
func (d *Dispatcher) abandon(id string, why text.Phrase) {
	err := d.ledger.Observe(func(batch *ledger.Batch) error {
		batch.Edit(id, func(record *ledger.Record) { record.Key = "" })
		return batch.Apply(id, request.EventAbandon, why)
	})
	logUnlessWrongMove(id, err)
}

// CopyWaiting claims a waiting request for the clipboard.
func (d *Dispatcher) CopyWaiting(id string) (wire.Copied, error) {
	for {
		copied, err := d.tryCopy(id)
		if !errors.Is(err, ledger.ErrChanged) {
			return copied, err
		}
	}
}

func (d *Dispatcher) tryCopy(id string) (wire.Copied, error) {
	record, err := d.ledger.Get(id)
	if err != nil {
		return wire.Copied{}, err
	}
	if !ledger.IsWaiting(record) {
		return wire.Copied{}, text.T("dispatch.notWaiting", id)
	}
	d.drafts.AwaitSearches(record.PickIDs())
	unlock, err := d.lockHandover(record)
	if err != nil {
		return wire.Copied{}, err
	}
	defer unlock()
	record = d.withTruePictures(record)
	record.Target = nil
	written, err := message.Write(d.project, d.messageInput(record, d.project.Root))
	if err != nil {
		return wire.Copied{}, err
	}
	copied, err := d.ledger.Claim(record, request.EventCopy, func(*ledger.Batch) error { return nil })
	if err != nil {
		return wire.Copied{}, err
	}
	return wire.Copied{Request: copied.Request, Message: written.Message}, nil
}

// Preview returns what the agent would get, and changes nothing. app is the app's folder, if known.
func (d *Dispatcher) Preview(submit wire.Submit, app string) (wire.Preview, error) {
	record, err := d.compose(submit, ledger.Record{})
	if err != nil {
		return wire.Preview{}, err
	}
	for _, note := range d.drafts.Notes(app) {
		if slices.Contains(submit.Notes, note.ID) {
			record.Notes = append(record.Notes, note.Note)
		}
	}
	record.Notes = d.withOldPictures(record.Notes)
	if record.PickID != "" {
		pick, err := d.drafts.Pick(record.PickID)
		if err != nil {
			return wire.Preview{}, err
		}
		record = d.withPick(record, pick)
	}
	record.ID = "xxxx"
	record.Created = time.Now()
	cwd := d.project.Root
	to, open := d.roster.Get(submit.To)
	if open {
		cwd = to.Cwd
	}
	d.drafts.AwaitSearches(record.PickIDs())
	input := d.messageInput(record, cwd)
	input.CanLook = open && d.canLook(record, to.Agent)
	var preview wire.Preview
	preview.Message, preview.Report = message.Render(d.project, input)
	return preview, nil
}
