package dispatch

import (
	"aponta/internal/drafts"
	"aponta/internal/ledger"
	"aponta/internal/request"
	"aponta/internal/roster"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// Submit queues a request. dir is the app's folder, if known.
func (d *Dispatcher) Submit(submit wire.Submit, dir string) (request.Request, error) {
	record, err := d.add(submit, ledger.Record{Dir: dir})
	return record.Request, err
}

// add makes a request of a submission, starting from blank. A repeated key
// returns the first attempt's request, whatever has become of its pick or target.
func (d *Dispatcher) add(submit wire.Submit, blank ledger.Record) (ledger.Record, error) {
	if err := d.checkWords(submit); err != nil {
		return ledger.Record{}, err
	}
	added, err := d.addNew(submit, blank)
	if err == nil {
		d.schedule.Send()
		return added, nil
	}
	if earlier, repeated := d.ledger.WithKey(submit.Key); repeated {
		return earlier, nil
	}
	return ledger.Record{}, err
}

func (d *Dispatcher) checkWords(submit wire.Submit) error {
	if len(submit.Notes) > 0 || submit.Flaw != nil {
		return nil
	}
	// The answer to Ctrl+Enter may have been lost.
	if note, kept := d.noteWithKey(submit.Key); kept {
		return text.T("notes.alreadyKept", note.Number)
	}
	return request.CheckText(submit.Text)
}

func (d *Dispatcher) addNew(submit wire.Submit, blank ledger.Record) (ledger.Record, error) {
	record, err := d.compose(submit, blank)
	if err != nil {
		return record, err
	}
	if len(submit.Notes) > 0 {
		return d.addReview(record, submit.Notes)
	}
	submit.PickID = record.PickID
	err = d.drafts.WithPick(submit, func(pick *request.Pick) error {
		record = d.withPick(record, pick)
		return d.ledger.Commit(func(batch *ledger.Batch) (err error) {
			record, err = d.enqueue(batch, record)
			return err
		})
	})
	return record, err
}

func (d *Dispatcher) enqueue(batch *ledger.Batch, record ledger.Record) (ledger.Record, error) {
	if _, repeated := d.ledger.WithKey(record.Key); repeated {
		return record, ledger.ErrChanged
	}
	id, err := batch.Add(record)
	if err != nil {
		return record, err
	}
	joinQueue(batch, id, record.ReplyTo)
	return batch.Get(id)
}

// compose fills in a record from a submission, all but its id and what its pick gives.
func (d *Dispatcher) compose(submit wire.Submit, record ledger.Record) (ledger.Record, error) {
	pictures, err := drafts.CheckPictures(submit.Pictures)
	if err != nil {
		return record, err
	}
	record.Key = submit.Key
	record.Request = request.Request{
		Text: submit.Text, Lang: text.LangOf(string(submit.Lang)), Origin: submit.Origin,
		PickID: submit.PickID, All: submit.All, Pictures: pictures, ReplyTo: submit.ReplyTo,
	}
	if submit.Tab != "" {
		record.Tab = drafts.TabOf(submit.Draft).String()
	}
	if submit.Fix {
		d.askForFix(&record)
	}
	if submit.Flaw != nil {
		if err := d.askToMend(&record, *submit.Flaw); err != nil {
			return record, err
		}
	}
	switch {
	case record.ReplyTo != "":
		err = d.inherit(&record)
	case submit.To == "":
		record.MustChoose = d.roster.ClosedUnder(drafts.TabOf(submit.Draft).String(), subjectOf(record)) != nil
	}
	if err == nil && submit.To != "" && record.Target == nil {
		record.Target, err = d.roster.Target(d.ctx, submit.To)
	}
	return record, err
}

// inherit gives a reply the conversation and the element of what it answers.
func (d *Dispatcher) inherit(reply *ledger.Record) error {
	answered, err := d.ledger.Get(reply.ReplyTo)
	reply.Target = answered.Target
	if reply.PickID == "" {
		reply.PickID = answered.PickID
		reply.All = answered.All
		reply.NeedsBefore = true
	}
	return err
}

func (d *Dispatcher) withPick(record ledger.Record, pick *request.Pick) ledger.Record {
	if pick != nil {
		record.PickID = pick.ID
		record.Summaries = pick.Summaries
		record.File = d.fileOf(pick)
	}
	return record
}

func (d *Dispatcher) fileOf(pick *request.Pick) string {
	if pick == nil || pick.File() == "" {
		return ""
	}
	return d.project.Abs(pick.File())
}

func subjectOf(record ledger.Record) roster.Subject {
	return roster.Subject{Origin: record.Origin, Dir: record.Dir, File: record.File}
}
