package dispatch

import (
	"slices"

	"aponta/internal/ledger"
	"aponta/internal/message"
	"aponta/internal/request"
)

// untold returns the undos, redos and direct edits that a conversation has not heard of.
func (d *Dispatcher) untold(target *request.Target) []message.Undone {
	if target == nil {
		return nil
	}
	var untold []message.Undone
	for _, record := range d.ledger.Where(func(record ledger.Record) bool { return record.GoesTo(target.ID) }) {
		undone := undoneFiles(record)
		if files := without(undone, record.Told); len(files) > 0 {
			untold = append(untold, message.Undone{ID: record.ID, Files: files, Partly: keepsChanges(record)})
		}
		if files := without(record.Told, undone); len(files) > 0 {
			untold = append(untold, message.Undone{ID: record.ID, Files: files, Redone: true, Partly: len(undone) > 0})
		}
	}
	return append(untold, d.untoldEdits(*target)...)
}

// untoldEdits passes over the edits that are older than the conversation, which has never read their files without them.
func (d *Dispatcher) untoldEdits(target request.Target) (untold []message.Undone) {
	for _, record := range d.ledger.Where(isDirect) {
		stands := !hasUndoneFiles(record)
		known := record.Created.Before(target.Started) != slices.Contains(record.ToldTo, target.ID)
		if stands != known && lastActed(record).After(target.Started) {
			untold = append(untold, message.Undone{ID: record.ID, Files: []string{record.Changes.Files[0].Path}, DirectFor: target.ID})
		}
	}
	return untold
}

// keepsChanges reports whether some of the agent's work on a request is, or may be, still in place.
func keepsChanges(record ledger.Record) bool {
	beyondUndo := len(record.Changes.Uncaptured) + len(record.WroteOutside)
	return beyondUndo > 0 || slices.ContainsFunc(record.Changes.Files, request.FileChange.Remains)
}

func markTold(batch *ledger.Batch, told []message.Undone) {
	for _, item := range told {
		batch.Edit(item.ID, func(record *ledger.Record) {
			if item.DirectFor != "" {
				record.ToldTo = toggled(record.ToldTo, item.DirectFor)
				return
			}
			record.Told = without(record.Told, item.Files)
			if !item.Redone {
				record.Told = append(record.Told, item.Files...)
			}
		})
	}
}

func toggled(ids []string, id string) []string {
	if slices.Contains(ids, id) {
		return without(ids, []string{id})
	}
	return append(slices.Clone(ids), id)
}

func without(all, some []string) []string {
	some = slices.Sorted(slices.Values(some))
	return slices.DeleteFunc(slices.Clone(all), func(path string) bool {
		_, found := slices.BinarySearch(some, path)
		return found
	})
}
