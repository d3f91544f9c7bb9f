package dispatch

import (
	"slices"
	"time"

	"aponta/internal/message"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/snapshot"
	"aponta/internal/store"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// begin takes the first snapshot, or says why the request cannot be undone.
func (d *Dispatcher) begin(id string) text.Phrase {
	if d.snapshots == nil {
		return d.noUndo
	}
	if err := d.snapshots.Begin(id); err != nil {
		return text.Of(err)
	}
	return text.Phrase{}
}

// finish takes the second snapshot, or says why the request cannot be undone.
func (d *Dispatcher) finish(t *turn) (*request.Changes, text.Phrase) {
	if d.snapshots == nil {
		return nil, d.noUndo
	}
	changes, err := d.snapshots.End(t.id, t.edits, t.doubt)
	if err != nil {
		return nil, text.Of(err)
	}
	return &changes, text.Phrase{}
}

func (d *Dispatcher) forget(id string) {
	if d.snapshots != nil {
		d.snapshots.Forget(id)
	}
}

// changedFiles returns the files of a request that are undone, or those that are not.
func changedFiles(record store.Record, undone bool) (paths []string) {
	if record.Changes != nil {
		for _, file := range record.Changes.Files {
			if file.Undone == undone {
				paths = append(paths, file.Path)
			}
		}
	}
	return paths
}

// withChanges returns the named request, or the latest that fits, if it has snapshots.
func (d *Dispatcher) withChanges(id string, fits func(store.Record) bool, none text.Phrase) (store.Record, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	record, err := d.findOrLatest(id, fits, none)
	switch {
	case err != nil:
	case d.snapshots == nil:
		err = d.noUndo
	case !record.NoUndo.IsZero():
		err = text.T("dispatch.noUndo", record.ID, record.NoUndo)
	case record.Changes == nil:
		err = text.T("dispatch.noChanges", record.ID)
	}
	return record, err
}

// touchedFiles also fits a request with no snapshots, so that a bare "undo"
// says why it cannot be undone rather than undo an older one in its place.
func touchedFiles(record store.Record) bool {
	if record.Changes == nil {
		return record.State.Ended() && !record.NoUndo.IsZero()
	}
	return len(record.Changes.Files)+len(record.Changes.Uncaptured) > 0
}

// Diff returns what a request changed.
func (d *Dispatcher) Diff(id string) (wire.Diff, error) {
	record, err := d.withChanges(id, touchedFiles, text.T("dispatch.nothingToDiff"))
	if err != nil {
		return wire.Diff{}, err
	}
	files, err := d.snapshots.Diff(record.ID)
	return wire.Diff{ID: record.ID, Files: append([]request.FileDiff{}, files...)}, err
}

// Undo puts back the files that a request changed.
func (d *Dispatcher) Undo(reverse wire.Reverse) (wire.Reversed, error) {
	fits := func(record store.Record) bool {
		return touchedFiles(record) && (changedFiles(record, true) == nil || changedFiles(record, false) != nil)
	}
	return d.reverse(reverse, fits, text.T("dispatch.nothingToUndo"), (*snapshot.Store).Undo)
}

// Redo makes an undone request's changes again. With no id it takes the one
// undone last, so that undos and redos pair up as they do in an editor.
func (d *Dispatcher) Redo(reverse wire.Reverse) (wire.Reversed, error) {
	var last store.Record
	d.mu.Lock()
	for _, record := range d.records {
		if changedFiles(record, true) != nil && record.Updated.After(last.Updated) {
			last = record
		}
	}
	d.mu.Unlock()
	fits := func(record store.Record) bool { return record.ID == last.ID }
	return d.reverse(reverse, fits, text.T("dispatch.nothingToRedo"), (*snapshot.Store).Redo)
}

type reverser func(*snapshot.Store, string, snapshot.Options) (request.Reversal, error)

func (d *Dispatcher) reverse(reverse wire.Reverse, fits func(store.Record) bool, none text.Phrase, apply reverser) (wire.Reversed, error) {
	if err := d.checkQuiet(); err != nil {
		return wire.Reversed{}, err
	}
	d.tree.Lock()
	defer d.tree.Unlock()
	record, err := d.withChanges(reverse.ID, fits, none)
	if err != nil {
		return wire.Reversed{}, err
	}
	if err := d.checkSlotFree(); err != nil {
		return wire.Reversed{}, err
	}
	reversal, err := apply(d.snapshots, record.ID, snapshot.Options{All: reverse.All, Confirmed: reverse.Confirmed})
	d.refreshChanges(record.ID)
	reversed, _ := d.Request(record.ID)
	return wire.Reversed{Request: reversed, Reversal: reversal}, err
}

func (d *Dispatcher) checkSlotFree() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.slotTaken() {
		return text.T("dispatch.undoWhileRunning")
	}
	return nil
}

// checkQuiet refuses while a turn that the user began may be writing files. An
// agent that pulls is "busy" whenever it is not asking, which tells us nothing.
func (d *Dispatcher) checkQuiet() error {
	if err := d.checkSlotFree(); err != nil {
		return err
	}
	var working string
	// An agent's status trails the end of its turn by a moment.
	for range 10 {
		d.discover()
		if working = d.working(); working == "" {
			return nil
		}
		time.Sleep(pollEvery / 2)
	}
	return text.T("dispatch.undoWhileBusy", working)
}

// working returns the name of a conversation in the project that is mid-turn.
func (d *Dispatcher) working() string {
	for _, conversation := range d.listed().Conversations {
		if conversation.Status == request.StatusBusy && conversation.Problem.IsZero() &&
			conversation.Agent != request.AgentMCP && d.fits(project.Real(conversation.Cwd), "", "") {
			return conversation.Name
		}
	}
	return ""
}

// refreshChanges copies from the snapshot store which of a request's files are
// undone. That store has the truth: it also finishes undos after a crash.
func (d *Dispatcher) refreshChanges(id string) {
	changes, err := d.snapshots.Changes(id)
	d.mu.Lock()
	defer d.mu.Unlock()
	record, missing := d.find(id)
	if err != nil || missing != nil || record.Changes == nil || slices.Equal(record.Changes.Files, changes.Files) {
		return
	}
	record.Changes = &changes
	if d.commit(&record) != nil {
		d.note(&record)
	}
}

// untold returns the undos and redos that a conversation has not heard of.
func (d *Dispatcher) untold(target *request.Target) (news []message.Undone) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, record := range d.records {
		if target == nil || record.Target == nil || record.Target.ID != target.ID {
			continue
		}
		undone := changedFiles(record, true)
		if files := without(undone, record.Told); len(files) > 0 {
			news = append(news, message.Undone{ID: record.ID, Files: files})
		}
		if files := without(record.Told, undone); len(files) > 0 {
			news = append(news, message.Undone{ID: record.ID, Files: files, Redone: true})
		}
	}
	return news
}

// markTold needs d.mu. It leaves Updated alone, which orders the redos.
func (d *Dispatcher) markTold(news []message.Undone) {
	for _, item := range news {
		if at := d.indexOf(item.ID); at >= 0 {
			record := &d.records[at]
			if record.Told = without(record.Told, item.Files); !item.Redone {
				record.Told = append(record.Told, item.Files...)
			}
			logFailure("save request "+record.ID, d.store.Save(*record))
		}
	}
}

func without(all, some []string) []string {
	some = slices.Sorted(slices.Values(some))
	return slices.DeleteFunc(slices.Clone(all), func(path string) bool {
		_, found := slices.BinarySearch(some, path)
		return found
	})
}
