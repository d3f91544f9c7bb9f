package dispatch

// An unconfirmed request keeps the next one back only for a while, and its
// agent may still take it up later. This file keeps the two turns' changes apart.

import (
	"slices"

	"aponta/internal/agent"
	"aponta/internal/attribution"
	"aponta/internal/ledger"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/text"
)

func isUnconfirmed(record ledger.Record) bool { return record.State == request.StateUnconfirmed }

// markOvertaken runs in a claim, whose turn puts the snapshot of every unconfirmed request out of date.
func markOvertaken(batch *ledger.Batch) {
	for _, record := range batch.Where(isUnconfirmed) {
		batch.Edit(record.ID, func(record *ledger.Record) { record.Overtaken = true })
	}
}

// showsReceipt reports whether an event takes a request out of "unconfirmed".
func showsReceipt(event agent.Event) bool {
	if event.Kind == agent.Ended {
		return request.StateUnconfirmed.Allows(endings[event.State])
	}
	return event.Kind == agent.Received || event.Kind == agent.NeedsYou || event.Kind == agent.Working
}

// resumeLate gives the lease back to an unconfirmed request whose agent has it
// after all, and returns the request as that leaves it.
func (t *turn) resumeLate(record ledger.Record) ledger.Record {
	t.d.workspace.Assume(t.id)
	// With the lease taken, no claim can follow this batch.
	t.observe(func(batch *ledger.Batch) (err error) {
		for _, other := range batch.Where(isRunning) {
			batch.Edit(other.ID, markOverlapped)
			batch.Edit(t.id, markOverlapped)
		}
		record, err = batch.Get(t.id)
		return err
	})
	if !record.Overtaken {
		return record
	}
	record.NoUndo = t.d.workspace.Begin(t.id)
	t.observe(func(batch *ledger.Batch) error {
		batch.Edit(t.id, func(stored *ledger.Record) { stored.NoUndo = record.NoUndo })
		return nil
	})
	return record
}

func markOverlapped(record *ledger.Record) { record.Overlapped = true }

// takeChanges takes the snapshot after the turn, and returns what changed or why that is unknown.
func (t *turn) takeChanges(record ledger.Record, evidence attribution.Evidence) (_ *request.Changes, noUndo text.Phrase) {
	changes, noUndo := t.d.workspace.End(t.id, evidence)
	if changes != nil && record.Overtaken && !coversEdits(t.d.project, *changes, t.edits) {
		t.d.workspace.Forget(t.id)
		return nil, text.T("dispatch.lateSnapshot")
	}
	return changes, noUndo
}

// coversEdits reports whether a snapshot that was taken at a late receipt came before the agent's first write.
func coversEdits(p *project.Project, changes request.Changes, edits []request.Edit) bool {
	for _, edit := range edits {
		path, inside := p.Rel(project.Real(edit.Path))
		covered := slices.ContainsFunc(changes.Files, func(file request.FileChange) bool {
			return file.Path == path && (file.Explained || !changes.Doubt.IsZero())
		})
		if inside && !covered && !slices.Contains(changes.Uncaptured, path) {
			return false
		}
	}
	return len(changes.Files) > 0
}
