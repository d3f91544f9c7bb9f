package dispatch

// The calls about notes that have not been sent.

import (
	"cmp"
	"crypto/rand"
	"slices"
	"strings"

	"aponta/internal/drafts"
	"aponta/internal/ledger"
	"aponta/internal/redact"
	"aponta/internal/request"
	"aponta/internal/store"
	"aponta/internal/text"
	"aponta/internal/wire"
)

const (
	maxAddressBytes = 4 << 10
	maxTraitsBytes  = 64 << 10
)

// KeepNote makes a note of a draft. app is the app's folder.
func (d *Dispatcher) KeepNote(keep wire.KeepNote, app string) (kept request.Note, err error) {
	if err := request.CheckText(keep.Text); err != nil {
		return kept, err
	}
	keep.Key = cmp.Or(keep.Key, rand.Text())
	err = d.drafts.EditNotes(app, func(book *drafts.Notebook) error {
		earlier, repeated := d.noteWithKey(keep.Key)
		if repeated {
			kept = earlier
			return nil
		}
		note, err := d.newNote(keep)
		if err == nil {
			err = book.Add(note)
		}
		if err == nil {
			kept = book.List[len(book.List)-1].Note
		}
		return err
	})
	return kept, err
}

func (d *Dispatcher) newNote(keep wire.KeepNote) (store.Note, error) {
	if sent, found := d.ledger.WithKey(keep.Key); found {
		return store.Note{}, text.T("notes.alreadySent", sent.ID)
	}
	pictures, err := drafts.CheckPictures(keep.Pictures)
	if err != nil {
		return store.Note{}, err
	}
	note := store.Note{Bookmark: checkedBookmark(keep.Bookmark)}
	note.Note = request.Note{ID: keep.Key, Text: keep.Text, All: keep.All, Pictures: pictures, Page: redact.Setting(keep.Setting)}
	if keep.PickID == "" {
		note.Bookmark = request.Bookmark{Address: note.Bookmark.Address}
		return note, nil
	}
	pick, err := d.drafts.Pick(keep.PickID)
	if err != nil {
		return store.Note{}, err
	}
	// The window may have been resized between the pick and now.
	if !note.Page.LooksLike(pick.Selection.Page.Setting()) {
		note.Bookmark.Appearance = 0
	}
	note.PickID = pick.ID
	note.Summaries = pick.Summaries
	note.Page = pick.Selection.Page.Setting()
	return note, nil
}

// checkedBookmark drops what is too long or is no path. The note then has no pin, but it is kept.
func checkedBookmark(bookmark request.Bookmark) request.Bookmark {
	if !strings.HasPrefix(bookmark.Address, "/") || len(bookmark.Address) > maxAddressBytes {
		bookmark.Address = ""
	}
	if len(bookmark.Traits) > maxTraitsBytes {
		bookmark.Traits = ""
	}
	return bookmark
}

// noteWithKey returns the note that was kept with a key, whether or not it has been sent since.
func (d *Dispatcher) noteWithKey(key string) (request.Note, bool) {
	if note, _, found := d.drafts.FindNote(key); found {
		return note.Note, true
	}
	hasKey := func(note request.Note) bool { return note.ID == key }
	review, found := d.ledger.Latest(func(record ledger.Record) bool { return slices.ContainsFunc(record.Notes, hasKey) })
	if !found {
		return request.Note{}, false
	}
	return review.Notes[slices.IndexFunc(review.Notes, hasKey)], true
}

// EditNote replaces a note's words and references.
func (d *Dispatcher) EditNote(edit wire.EditNote, app string) (wire.None, error) {
	if err := request.CheckText(edit.Text); err != nil {
		return wire.None{}, err
	}
	return wire.None{}, d.drafts.EditNotes(app, func(book *drafts.Notebook) error {
		note, err := book.Get(edit.ID)
		if err != nil {
			return err
		}
		references := withoutKind(edit.References, request.PictureKindBefore, request.PictureKindAfter)
		note.Text = edit.Text
		note.Pictures, err = drafts.CheckPictures(append(withoutKind(note.Pictures, request.PictureKindReference), references...))
		return err
	})
}

// RemoveNote drops a note. One that is gone already is no error.
func (d *Dispatcher) RemoveNote(ref wire.NoteRef, app string) (wire.None, error) {
	return wire.None{}, d.drafts.EditNotes(app, func(book *drafts.Notebook) error {
		book.List = slices.DeleteFunc(book.List, func(note store.Note) bool { return note.ID == ref.ID })
		return nil
	})
}

// pinOf leaves out the measure, which only the daemon reads.
func pinOf(note request.Note, bookmark request.Bookmark) wire.Pin {
	bookmark.Measure = nil
	return wire.Pin{Bookmark: bookmark, Number: note.Number, PickID: note.PickID}
}

// showNotes gives a view its app's notes, and the pins that the page may be told.
func (d *Dispatcher) showNotes(view *wire.View, app string) {
	for _, note := range d.drafts.Notes(app) {
		view.Notes = append(view.Notes, note.Note)
		view.Pins = append(view.Pins, pinOf(note.Note, note.Bookmark))
	}
	view.NotesThatFit, _ = countThatFit(view.Notes)
}
