package dispatch

// A review is a request that is made of notes. This file moves notes into one, and back out.

import (
	"crypto/rand"
	"slices"

	"aponta/internal/drafts"
	"aponta/internal/ledger"
	"aponta/internal/request"
	"aponta/internal/store"
	"aponta/internal/text"
	"aponta/internal/wire"
)

func isReview(record ledger.Record) bool { return len(record.Notes) > 0 }

// addReview makes one request of the named notes, which leave their app in the same write.
func (d *Dispatcher) addReview(record ledger.Record, ids []string) (ledger.Record, error) {
	err := d.drafts.MoveNotes(record.Dir, func(book *drafts.Notebook) error {
		notes, err := book.Take(ids)
		if err != nil {
			return err
		}
		record = d.withNotes(record, notes)
		if err := d.checkReview(record.Notes); err != nil {
			return err
		}
		return d.ledger.Commit(func(batch *ledger.Batch) (err error) {
			batch.SaveWith(book.Notes)
			record, err = d.enqueue(batch, record)
			return err
		})
	})
	return record, err
}

func (d *Dispatcher) withNotes(record ledger.Record, notes []store.Note) ledger.Record {
	record.Bookmarks = map[string]request.Bookmark{}
	for _, note := range notes {
		record.Notes = append(record.Notes, note.Note)
		record.Bookmarks[note.ID] = note.Bookmark
	}
	record.Text = request.TextOfNotes(record.Notes)
	record.File = d.fileOfNotes(record.Notes)
	return record
}

// fileOfNotes returns the first file that the notes name, which decides the conversation as a pick's file does.
func (d *Dispatcher) fileOfNotes(notes []request.Note) string {
	var all request.Pick
	for _, note := range notes {
		all.Summaries = append(all.Summaries, note.Summaries...)
	}
	return d.fileOf(&all)
}

func (d *Dispatcher) checkReview(notes []request.Note) error {
	for _, note := range notes {
		if d.drafts.Correcting(note.ID) {
			return text.T("notes.beingEdited", note.Number)
		}
	}
	_, err := countThatFit(notes)
	return err
}

// countThatFit returns how many notes, from the first, one review can hold, and the limit that the next would pass.
func countThatFit(notes []request.Note) (int, error) {
	var wordBytes, elements, pictures, pictureBytes int
	for at, note := range notes {
		wordBytes += len(note.Text)
		elements += len(note.Summaries)
		pictures += len(note.Pictures)
		for _, picture := range note.Pictures {
			pictureBytes += picture.Size
		}
		switch {
		case wordBytes > request.MaxTextBytes:
			return at, text.T("notes.longReview", request.MaxTextBytes>>10)
		case elements > wire.MaxReviewElements:
			return at, text.T("notes.manyElements", wire.MaxReviewElements)
		case pictures > wire.MaxReviewPictures || pictureBytes > wire.MaxReviewPictureMB<<20:
			return at, text.T("notes.manyPictures", wire.MaxReviewPictures, wire.MaxReviewPictureMB)
		}
	}
	return len(notes), nil
}

// afresh returns a sent note as it was before its turn.
func afresh(note request.Note) request.Note {
	note.Pictures = withoutKind(note.Pictures, request.PictureKindAfter)
	note.Result = nil
	note.PutBack = false
	return note
}

// PutBack makes new notes of some of a review's.
func (d *Dispatcher) PutBack(put wire.PutBack, app string) (wire.None, error) {
	defer d.schedule.Send()
	return wire.None{}, d.drafts.MoveNotes(app, func(book *drafts.Notebook) error {
		return d.ledger.Commit(func(batch *ledger.Batch) error {
			notes, err := takeFromReview(batch, put, app)
			if err == nil {
				err = book.Add(notes...)
			}
			batch.SaveWith(book.Notes)
			return err
		})
	})
}

// takeFromReview marks notes as put back, and returns their copies. A second try finds none to copy.
func takeFromReview(batch *ledger.Batch, put wire.PutBack, app string) (copies []store.Note, err error) {
	review, err := batch.Get(put.ID)
	switch {
	case err != nil:
		return nil, err
	case review.Dir != app:
		return nil, text.T("notes.otherApp")
	case ledger.IsWaiting(review):
		err = batch.Apply(review.ID, request.EventRemove, text.T("notes.takenBack"))
	case !review.State.Ended():
		return nil, text.T("dispatch.notWaiting", review.ID)
	}
	notes := slices.Clone(review.Notes)
	for at, note := range notes {
		if note.PutBack || !slices.Contains(put.Notes, note.ID) && !ledger.IsWaiting(review) {
			continue
		}
		notes[at].PutBack = true
		copied := store.Note{Note: afresh(note), Bookmark: review.Bookmarks[note.ID]}
		copied.ID = rand.Text()
		copies = append(copies, copied)
	}
	batch.Edit(review.ID, func(record *ledger.Record) { record.Notes = notes })
	return copies, err
}

// notesToPutBack returns the ids of the notes that one click gives back: all of them if the review's work is not there,
// and otherwise those that it left unchanged.
func notesToPutBack(record ledger.Record) (ids []string) {
	if !ledger.IsWaiting(record) && !record.State.Ended() {
		return nil
	}
	hasWork := record.State == request.StateCopied || mayHaveEdited(record) && !isUndone(record)
	for _, note := range record.Notes {
		unchanged := note.Result != nil && note.Result.Unchanged
		if !note.PutBack && (unchanged || !hasWork) {
			ids = append(ids, note.ID)
		}
	}
	return ids
}

func hasNotesPutBack(record ledger.Record) bool {
	return slices.ContainsFunc(record.Notes, func(note request.Note) bool { return note.PutBack })
}
