package dispatch

import (
	"cmp"
	"path/filepath"
	"slices"
	"time"

	"aponta/internal/ledger"
	"aponta/internal/request"
	"aponta/internal/snapshot"
	"aponta/internal/text"
	"aponta/internal/wire"
	"aponta/internal/workspace"
)

// Undo puts back the files that a request changed.
func (d *Dispatcher) Undo(reverse wire.Reverse) (wire.Reversed, error) {
	return d.reverse(func(reverser workspace.Reverser) (wire.Reversed, error) {
		options := d.optionsOf(reverse)
		fits := func(record ledger.Record) bool { return canUndo(record, options) }
		if reverse.ID == "" {
			d.recheckUndone(fits)
		}
		record, err := d.withChanges(reverse.ID, fits, text.T("dispatch.nothingToUndo"))
		if err != nil {
			return wire.Reversed{}, err
		}
		reversal, err := d.undo(reverser, record, options)
		return d.reversed(record.ID, reversal), err
	})
}

func (d *Dispatcher) undo(reverser workspace.Reverser, record ledger.Record, options snapshot.Options) (reversal request.Reversal, err error) {
	if touchedFiles(record) || len(record.WroteOutside) == 0 {
		reversal, err = reverser.Undo(record.ID, options)
	}
	if err != nil || reversal.NeedsChoice || reversal.HeadMoved || len(reversal.Conflicts) > 0 {
		return reversal, err
	}
	reversal.Outside = record.WroteOutside
	logFailure("save request "+record.ID, d.ledger.Observe(func(batch *ledger.Batch) error {
		batch.Edit(record.ID, func(record *ledger.Record) { record.RemainsNamed = true })
		return nil
	}))
	return reversal, nil
}

// Redo makes an undone request's changes again. With no id it takes the one
// undone last, so that undos and redos pair up as they do in an editor.
func (d *Dispatcher) Redo(reverse wire.Reverse) (wire.Reversed, error) {
	return d.reverse(func(reverser workspace.Reverser) (wire.Reversed, error) {
		options := d.optionsOf(reverse)
		last := undoneLast(d.ledger.Where(func(record ledger.Record) bool { return canRedo(record, options) }))
		isLast := func(record ledger.Record) bool { return record.ID == last.ID }
		record, err := d.withChanges(reverse.ID, isLast, text.T("dispatch.nothingToRedo"))
		if err != nil {
			return wire.Reversed{}, err
		}
		reversal, err := reverser.Redo(record.ID, options)
		return d.reversed(record.ID, reversal), err
	})
}

// reverse runs do with the lease, so that two bare undos choose two requests.
func (d *Dispatcher) reverse(do func(workspace.Reverser) (wire.Reversed, error)) (reversed wire.Reversed, err error) {
	if err := d.checkNoTurnRuns(); err != nil {
		return wire.Reversed{}, err
	}
	defer d.schedule.Send()
	err = d.workspace.Reverse(func(reverser workspace.Reverser) error {
		reversed, err = do(reverser)
		return err
	})
	return reversed, err
}

func (d *Dispatcher) optionsOf(reverse wire.Reverse) snapshot.Options {
	options := snapshot.Options{All: reverse.All, Confirmed: reverse.Confirmed}
	for _, path := range reverse.Only {
		if filepath.IsAbs(path) {
			relative, _ := d.project.Rel(path)
			path = cmp.Or(relative, path)
		}
		options.Only = append(options.Only, path)
	}
	return options
}

// reversed brings the ledger up to date after an undo or a redo, and returns the result.
func (d *Dispatcher) reversed(id string, reversal request.Reversal) wire.Reversed {
	d.refreshChanges(id)
	if reversal.Clash != nil {
		other, _ := d.Request(reversal.Clash.ID)
		reversal.Clash.Text = other.Text
	}
	current, _ := d.Request(id)
	return wire.Reversed{Request: current, Reversal: reversal, Root: d.project.Root}
}

// recheckUndone asks the disk about the undone requests that a bare undo would pass over.
func (d *Dispatcher) recheckUndone(fits func(ledger.Record) bool) {
	for _, record := range slices.Backward(d.ledger.Where(touchedFiles)) {
		if fits(record) {
			return
		}
		if hasUndoneFiles(record) && d.workspace.Recheck(record.ID) == nil {
			d.refreshChanges(record.ID)
		}
	}
}

// recheckLatestUndos keeps a card from saying "Undone" of a change that has come back.
func (d *Dispatcher) recheckLatestUndos() {
	d.workspace.BetweenReversals(func() {
		// A running turn may be making the same change anew.
		if !d.workspace.Busy() {
			d.recheckUndone(func(record ledger.Record) bool { return canUndo(record, snapshot.Options{}) })
		}
	})
}

// checkNoTurnRuns refuses while a turn, ours or one that the user began, may be writing files.
func (d *Dispatcher) checkNoTurnRuns() error {
	if _, running := d.ledger.Latest(isRunning); running {
		return workspace.ErrBusy
	}
	var name string
	// An agent's status trails the end of its turn by a moment.
	for range 10 {
		d.roster.Discover(d.ctx)
		conversation, found := d.roster.MidTurn()
		if !found {
			return nil
		}
		name = conversation.Name
		time.Sleep(pollEvery / 2)
	}
	return text.T("dispatch.undoWhileBusy", name)
}

func isRunning(record ledger.Record) bool { return record.State.Running() }

// withChanges returns the named request, or the latest that fits, if it has snapshots.
func (d *Dispatcher) withChanges(id string, fits func(ledger.Record) bool, none text.Phrase) (ledger.Record, error) {
	record, err := d.namedOrLatest(id, fits, none)
	switch {
	case err != nil:
	case !record.NoUndo.IsZero():
		err = text.T("dispatch.noUndo", record.ID, record.NoUndo)
	case record.Changes == nil:
		err = text.T("dispatch.noChanges", record.ID)
	}
	return record, err
}

// touchedFiles also fits a request with no snapshots, so that a bare "undo"
// says why it cannot be undone rather than undo an older one in its place.
func touchedFiles(record ledger.Record) bool {
	if record.Changes == nil {
		return record.State.Ended() && !record.NoUndo.IsZero()
	}
	return len(record.Changes.Files)+len(record.Changes.Uncaptured) > 0
}

// canUndo reports whether an undo with no id stops at a request. It passes over
// the user's own saves, and over what an earlier undo has named and left.
func canUndo(record ledger.Record, options snapshot.Options) bool {
	if record.Changes == nil {
		return touchedFiles(record)
	}
	has := func(fits func(request.FileChange) bool) bool { return slices.ContainsFunc(record.Changes.Files, fits) }
	switch {
	case len(options.Only) > 0:
		return has(func(file request.FileChange) bool { return !file.Undone && slices.Contains(options.Only, file.Path) })
	case options.All && has(func(file request.FileChange) bool { return !file.Undone || file.Partial }):
		return true
	case has(isAgentsInPlace):
		return true
	case hasUndoneFiles(record) || record.OnlyRead:
		return false
	}
	outOfReach := len(record.Changes.Uncaptured)+len(record.WroteOutside) > 0
	return record.Changes.NeedsChoice() || outOfReach && !record.RemainsNamed
}

func canRedo(record ledger.Record, options snapshot.Options) bool {
	return slices.ContainsFunc(undoneFiles(record), func(path string) bool {
		return len(options.Only) == 0 || slices.Contains(options.Only, path)
	})
}

func hasUndoneFiles(record ledger.Record) bool { return len(undoneFiles(record)) > 0 }

func undoneFiles(record ledger.Record) []string {
	if record.Changes == nil {
		return nil
	}
	var paths []string
	for _, file := range record.Changes.Files {
		if file.Undone {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

func undoneLast(undone []ledger.Record) ledger.Record {
	var last ledger.Record
	for _, record := range undone {
		if record.UndoOrder >= last.UndoOrder {
			last = record
		}
	}
	return last
}

// refreshChanges copies from the snapshots which of a request's files are
// undone. They have the truth, since they also finish undos after a crash.
func (d *Dispatcher) refreshChanges(id string) {
	changes, err := d.workspace.Changes(id)
	if err != nil {
		return
	}
	logFailure("save request "+id, d.ledger.Observe(func(batch *ledger.Batch) error {
		order := undoneLast(batch.Where(hasUndoneFiles)).UndoOrder + 1
		batch.Edit(id, func(record *ledger.Record) {
			if record.Changes != nil && !slices.Equal(record.Changes.Files, changes.Files) {
				record.Changes = &changes
				record.UndoOrder = order
			}
		})
		return nil
	}))
}
