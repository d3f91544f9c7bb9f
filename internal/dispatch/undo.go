package dispatch

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"time"

	"aponta/internal/clock"
	"aponta/internal/ledger"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/roster"
	"aponta/internal/snapshot"
	"aponta/internal/text"
	"aponta/internal/wire"
	"aponta/internal/workspace"
)

// undoer finds the request that an undo, a redo or a diff is about, and keeps its record in step with the snapshots.
type undoer struct {
	ctx       context.Context
	project   *project.Project
	ledger    *ledger.Ledger
	roster    *roster.Roster
	workspace *workspace.Workspace
	schedule  clock.Signal
}

// Undo puts back the files that a request changed.
func (u *undoer) Undo(reverse wire.Reverse) (wire.Reversed, error) {
	options := u.optionsOf(reverse)
	fits := func(record ledger.Record) bool { return canUndo(record, options) }
	if edit, found := u.editDuringTurn(reverse.ID, fits); found {
		return u.reverseDirect(edit, options, workspace.Reverser.Undo)
	}
	return u.reverse(func(reverser workspace.Reverser) (wire.Reversed, error) {
		if reverse.ID == "" {
			u.recheckUndone(fits)
		}
		record, err := u.withChanges(reverse.ID, fits, text.T("dispatch.nothingToUndo"))
		if err != nil {
			return wire.Reversed{}, err
		}
		reversal, err := u.undo(reverser, record, options)
		return u.reversed(record.ID, reversal), err
	})
}

func (u *undoer) undo(reverser workspace.Reverser, record ledger.Record, options snapshot.Options) (reversal request.Reversal, err error) {
	if touchedFiles(record) || len(record.WroteOutside) == 0 {
		reversal, err = reverser.Undo(record.ID, options)
	}
	if err != nil || reversal.NeedsChoice || reversal.HeadMoved || len(reversal.Conflicts) > 0 {
		return reversal, err
	}
	reversal.Outside = record.WroteOutside
	logFailure("save request "+record.ID, u.ledger.Observe(func(batch *ledger.Batch) error {
		batch.Edit(record.ID, func(record *ledger.Record) { record.RemainsNamed = true })
		return nil
	}))
	return reversal, nil
}

// Redo makes an undone request's changes again. With no id it takes the one
// undone last, so that undos and redos pair up as they do in an editor.
func (u *undoer) Redo(reverse wire.Reverse) (wire.Reversed, error) {
	options := u.optionsOf(reverse)
	if edit, found := u.editDuringTurn(reverse.ID, u.isUndoneLast(options)); found {
		return u.reverseDirect(edit, options, workspace.Reverser.Redo)
	}
	return u.reverse(func(reverser workspace.Reverser) (wire.Reversed, error) {
		record, err := u.withChanges(reverse.ID, u.isUndoneLast(options), text.T("dispatch.nothingToRedo"))
		if err != nil {
			return wire.Reversed{}, err
		}
		reversal, err := reverser.Redo(record.ID, options)
		return u.reversed(record.ID, reversal), err
	})
}

func (u *undoer) isUndoneLast(options snapshot.Options) func(ledger.Record) bool {
	last := undoneLast(u.ledger.Where(func(record ledger.Record) bool { return canRedo(record, options) }))
	return func(record ledger.Record) bool { return record.ID == last.ID }
}

// editDuringTurn returns the direct edit that an undo or a redo is about, which need not wait for a turn to end.
// With no id, that is one made since the running turn was sent; else the user may mean the turn.
func (u *undoer) editDuringTurn(id string, fits func(ledger.Record) bool) (_ string, found bool) {
	record, err := namedOrLatest(u.ledger, id, fits, text.Phrase{})
	if err != nil || !isDirect(record) {
		return "", false
	}
	turn, running := u.ledger.Latest(isRunning)
	return record.ID, id != "" || running && record.Created.After(turn.Sent)
}

type reverseFunc func(workspace.Reverser, string, snapshot.Options) (request.Reversal, error)

func (u *undoer) reverseDirect(id string, options snapshot.Options, do reverseFunc) (reversed wire.Reversed, err error) {
	err = u.workspace.ReverseDirect(func(reverser workspace.Reverser) error {
		reversal, err := do(reverser, id, options)
		reversed = u.reversed(id, reversal)
		return err
	})
	return reversed, err
}

// reverse runs do with the lease, so that two bare undos choose two requests.
func (u *undoer) reverse(do func(workspace.Reverser) (wire.Reversed, error)) (reversed wire.Reversed, err error) {
	if err := u.checkNoTurnRuns(); err != nil {
		return wire.Reversed{}, err
	}
	defer u.schedule.Send()
	err = u.workspace.Reverse(func(reverser workspace.Reverser) error {
		reversed, err = do(reverser)
		return err
	})
	return reversed, err
}

func (u *undoer) optionsOf(reverse wire.Reverse) snapshot.Options {
	options := snapshot.Options{All: reverse.All, Confirmed: reverse.Confirmed}
	for _, path := range reverse.Only {
		if filepath.IsAbs(path) {
			relative, _ := u.project.Rel(path)
			path = cmp.Or(relative, path)
		}
		options.Only = append(options.Only, path)
	}
	return options
}

// reversed brings the ledger up to date after an undo or a redo, and returns the result.
func (u *undoer) reversed(id string, reversal request.Reversal) wire.Reversed {
	u.refreshChanges(id)
	if reversal.Clash != nil {
		other, _ := u.ledger.Get(reversal.Clash.ID)
		reversal.Clash.Text = other.Text
	}
	current, _ := u.ledger.Get(id)
	return wire.Reversed{Request: current.Request, Reversal: reversal, Root: u.project.Root}
}

// recheckUndone asks the disk about the undone requests that a bare undo would pass over.
func (u *undoer) recheckUndone(fits func(ledger.Record) bool) {
	for _, record := range slices.Backward(u.ledger.Where(touchedFiles)) {
		if fits(record) {
			return
		}
		if hasUndoneFiles(record) && u.workspace.Recheck(record.ID) == nil {
			u.refreshChanges(record.ID)
		}
	}
}

// recheckLatestUndos keeps a card from saying "Undone" of a change that has come back.
func (u *undoer) recheckLatestUndos() {
	u.workspace.BetweenReversals(func() {
		// A running turn may be making the same change anew.
		if !u.workspace.Busy() {
			u.recheckUndone(func(record ledger.Record) bool { return canUndo(record, snapshot.Options{}) })
		}
	})
}

// checkNoTurnRuns refuses while a turn, ours or one that the user began, may be writing files.
func (u *undoer) checkNoTurnRuns() error {
	if _, running := u.ledger.Latest(isRunning); running {
		return workspace.ErrBusy
	}
	var name string
	// An agent's status trails the end of its turn by a moment.
	for range 10 {
		u.roster.Discover(u.ctx)
		conversation, found := u.roster.MidTurn()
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
func (u *undoer) withChanges(id string, fits func(ledger.Record) bool, none text.Phrase) (ledger.Record, error) {
	record, err := namedOrLatest(u.ledger, id, fits, none)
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
func (u *undoer) refreshChanges(id string) {
	changes, err := u.workspace.Changes(id)
	if err != nil {
		return
	}
	logFailure("save request "+id, u.ledger.Observe(func(batch *ledger.Batch) error {
		order := undoneLast(batch.Where(hasUndoneFiles)).UndoOrder + 1
		known, _ := batch.Get(id)
		if known.Changes == nil || slices.Equal(known.Changes.Files, changes.Files) {
			return nil
		}
		batch.Edit(id, func(record *ledger.Record) {
			record.Changes = &changes
			record.UndoOrder = order
		})
		noteReversed(batch, id)
		return nil
	}))
}

// recordFinishedUndos learns of an undo that a crash cut short and this start finished.
func (u *undoer) recordFinishedUndos() {
	for _, record := range shownRecords(u.ledger) {
		if record.Changes != nil && len(record.Changes.Files) > 0 {
			u.workspace.BetweenReversals(func() { u.refreshChanges(record.ID) })
		}
	}
}
