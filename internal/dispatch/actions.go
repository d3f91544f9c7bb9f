package dispatch

import (
	"slices"

	"aponta/internal/ledger"
	"aponta/internal/request"
	"aponta/internal/wire"
)

// actionsOf returns what the user can do with a request. holding says that it holds a queue.
func actionsOf(record ledger.Record, card wire.Card, holding bool) []wire.Action {
	if isDirect(record) {
		return directActions(card)
	}
	actions := []wire.Action{}
	if card.Outcome == wire.OutcomeHeld {
		actions = append(actions, wire.ActionGoAhead)
	}
	if len(card.ToPutBack) > 0 {
		actions = append(actions, wire.ActionPutBack)
	}
	if ledger.IsWaiting(record) && !isReview(record) {
		actions = append(actions, wire.ActionEdit)
	}
	if ledger.IsWaiting(record) {
		return append(actions, wire.ActionMove, wire.ActionCopy, wire.ActionRemove)
	}
	if record.State.Running() && !record.State.AwaitsReceipt() && record.Target.CanCancel {
		actions = append(actions, wire.ActionCancel)
	}
	if canDismiss(record) {
		actions = append(actions, wire.ActionDismiss)
	}
	if record.State == request.StateDone || holding {
		actions = append(actions, wire.ActionReply)
	}
	actions = append(actions, repeatActions(record)...)
	return append(actions, undoActions(card.Changes)...)
}

// repeatActions lets an unconfirmed request be copied, which is the remedy when
// an agent refuses messages. Sending it again takes a Dismiss first.
func repeatActions(record ledger.Record) []wire.Action {
	// Those notes would go twice.
	if hasNotesPutBack(record) {
		return nil
	}
	switch record.State {
	case request.StateFailed, request.StateCancelled, request.StateDismissed:
		return []wire.Action{wire.ActionSendAgain, wire.ActionCopyAgain}
	case request.StateUnconfirmed:
		return []wire.Action{wire.ActionCopyAgain}
	}
	return nil
}

func undoActions(changes *request.Changes) (actions []wire.Action) {
	if changes == nil {
		return nil
	}
	agentsLeft := slices.ContainsFunc(changes.Files, isAgentsInPlace)
	anyUndone := slices.ContainsFunc(changes.Files, func(file request.FileChange) bool { return file.Undone })
	if changes.NeedsChoice() {
		actions = append(actions, wire.ActionChooseUndo)
	} else if agentsLeft {
		actions = append(actions, wire.ActionUndo)
	}
	if anyUndone {
		actions = append(actions, wire.ActionRedo)
	}
	return actions
}

func isAgentsInPlace(file request.FileChange) bool { return file.Explained && !file.Undone }
