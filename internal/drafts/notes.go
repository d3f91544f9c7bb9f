package drafts

import (
	"cmp"
	"slices"

	"aponta/internal/request"
	"aponta/internal/store"
	"aponta/internal/text"
)

// Notes returns an app's unsent notes. The caller must not change them.
func (d *Drafts) Notes(app string) []store.Note {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.notes[app]
}

// FindNote returns the unsent note with an id, and its app.
func (d *Drafts) FindNote(id string) (note store.Note, app string, found bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for app, notes := range d.notes {
		if at := indexOfNote(notes, id); at >= 0 {
			return notes[at], app, true
		}
	}
	return store.Note{}, "", false
}

func indexOfNote(notes []store.Note, id string) int {
	return slices.IndexFunc(notes, func(note store.Note) bool { return note.ID == id })
}

// Notebook is a copy of an app's notes that is being changed.
type Notebook struct{ store.Notes }

// EditNotes changes an app's notes. The change is on disk when it returns.
func (d *Drafts) EditNotes(app string, edit func(*Notebook) error) error {
	return d.MoveNotes(app, func(book *Notebook) error {
		if err := edit(book); err != nil {
			return err
		}
		return d.config.Store.Save(book.Notes)
	})
}

// MoveNotes is EditNotes for notes that go into a request or come out of one. move must save them in the same write as
// that request, so that a crash can neither lose nor double one. No pick is pruned meanwhile.
func (d *Drafts) MoveNotes(app string, move func(*Notebook) error) error {
	d.pruning.Lock()
	defer d.pruning.Unlock()
	book := &Notebook{store.Notes{App: app, List: slices.Clone(d.Notes(app))}}
	if err := move(book); err != nil {
		return err
	}
	d.mu.Lock()
	d.notes[app] = book.List
	d.mu.Unlock()
	d.config.Changed()
	return nil
}

// Get returns a note, to be changed in place.
func (b *Notebook) Get(id string) (*store.Note, error) {
	at := indexOfNote(b.List, id)
	if at < 0 {
		return nil, text.T("notes.noNote")
	}
	return &b.List[at], nil
}

// Add adds notes, all or none. One keeps its number if it has one that is free.
func (b *Notebook) Add(notes ...store.Note) error {
	if len(b.List)+len(notes) > request.MaxNotes {
		return text.T("notes.tooMany", request.MaxNotes)
	}
	next := 1
	for _, note := range slices.Concat(b.List, notes) {
		next = max(next, note.Number+1)
	}
	for _, note := range notes {
		taken := slices.ContainsFunc(b.List, func(other store.Note) bool { return other.Number == note.Number })
		if note.Number == 0 || taken {
			note.Number = next
			next++
		}
		b.List = append(b.List, note)
	}
	slices.SortFunc(b.List, func(a, b store.Note) int { return cmp.Compare(a.Number, b.Number) })
	return nil
}

// Take removes notes and returns them, all or none.
func (b *Notebook) Take(ids []string) ([]store.Note, error) {
	var taken, left []store.Note
	for _, note := range b.List {
		if slices.Contains(ids, note.ID) {
			taken = append(taken, note)
		} else {
			left = append(left, note)
		}
	}
	if len(taken) != len(ids) {
		return nil, text.T("notes.changed")
	}
	b.List = left
	return taken, nil
}

func (d *Drafts) allNotes() (all []store.Note) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, notes := range d.notes {
		all = append(all, notes...)
	}
	return all
}
