package dispatch

import (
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
	return d.reverse(reverse, workspace.Reverser.Undo, func() (ledger.Record, error) {
		return d.withChanges(reverse.ID, canUndo, text.T("dispatch.nothingToUndo"))
	})
}

// Redo makes an undone request's changes again. With no id it takes the one
// undone last, so that undos and redos pair up as they do in an editor.
func (d *Dispatcher) Redo(reverse wire.Reverse) (wire.Reversed, error) {
	return d.reverse(reverse, workspace.Reverser.Redo, func() (ledger.Record, error) {
		last := undoneLast(d.ledger.Where(hasUndoneFiles))
		isLast := func(record ledger.Record) bool { return record.ID == last.ID }
		return d.withChanges(reverse.ID, isLast, text.T("dispatch.nothingToRedo"))
	})
}

type direction func(workspace.Reverser, string, snapshot.Options) (request.Reversal, error)

// reverse chooses the request only once it has the lease, so that two bare undos take two requests.
func (d *Dispatcher) reverse(reverse wire.Reverse, apply direction, choose func() (ledger.Record, error)) (wire.Reversed, error) {
	if err := d.checkNoTurnRuns(); err != nil {
		return wire.Reversed{}, err
	}
	defer d.schedule.Send()
	var reversed wire.Reversed
	err := d.workspace.Reverse(func(reverser workspace.Reverser) error {
		record, err := choose()
		if err != nil {
			return err
		}
		reversed.Reversal, err = apply(reverser, record.ID, snapshot.Options{All: reverse.All, Confirmed: reverse.Confirmed})
		d.refreshChanges(record.ID)
		reversed.Request, _ = d.Request(record.ID)
		return err
	})
	return reversed, err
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

func canUndo(record ledger.Record) bool {
	undone := undoneFiles(record)
	return touchedFiles(record) && (len(undone) == 0 || len(undone) < len(record.Changes.Files))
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
