package dispatch

// A hold keeps a conversation's queue back until the user has seen how a turn
// ended. It is a mark on every request that waits for that conversation, so it
// lasts through a restart and ends with the last of them.

import (
	"aponta/internal/ledger"
	"aponta/internal/request"
	"aponta/internal/text"
)

// holdsQueue reports whether a turn's ending leaves the user something to decide.
func holdsQueue(ended ledger.Record) bool {
	if ended.State == request.StateDone {
		return ended.Asked && !ended.EditedProject
	}
	return ended.State == request.StateFailed || ended.State == request.StateCancelled
}

// holdReason says why a request is held, from the state of the one that caused the hold.
func holdReason(cause request.State, name string) text.Phrase {
	switch cause {
	case request.StateFailed:
		return text.T("dispatch.heldFailed", name)
	case request.StateCancelled:
		return text.T("dispatch.heldInterrupted", name)
	}
	return text.T("dispatch.heldAsked", name)
}

func isHeld(record ledger.Record) bool { return record.Paused }

func queueOf(batch *ledger.Batch, conversation string) []ledger.Record {
	return batch.Where(func(record ledger.Record) bool { return ledger.IsWaiting(record) && record.GoesTo(conversation) })
}

func holdQueue(batch *ledger.Batch, cause ledger.Record) {
	for _, record := range queueOf(batch, cause.Target.ID) {
		batch.Edit(record.ID, func(record *ledger.Record) {
			record.Paused = true
			record.HeldBy = cause.ID
			record.Why = holdReason(cause.State, cause.Target.Name)
		})
	}
}

func releaseQueue(batch *ledger.Batch, conversation string) {
	for _, record := range queueOf(batch, conversation) {
		batch.Edit(record.ID, clearHold)
	}
}

func clearHold(record *ledger.Record) {
	if record.Paused {
		record.Paused = false
		record.HeldBy = ""
		record.Why = text.Phrase{}
	}
}

// joinQueue settles how a request that has just got its conversation stands to
// a hold there. If it answers the request that caused the hold, by a reply or by
// sending that one again, it goes first and releases the rest. Otherwise it is held too.
func joinQueue(batch *ledger.Batch, id, answers string) {
	joining, err := batch.Waiting(id)
	if err != nil || joining.Target == nil || joining.ForClipboard {
		return
	}
	held := batch.Where(func(record ledger.Record) bool { return isHeld(record) && record.GoesTo(joining.Target.ID) })
	if len(held) == 0 {
		return
	}
	cause := held[0].HeldBy
	// Release 0.1.0 did not note the cause.
	if answers != "" && (answers == cause || cause == "") {
		releaseQueue(batch, joining.Target.ID)
		batch.Edit(id, func(record *ledger.Record) { record.GoesFirst = true })
		return
	}
	batch.Edit(id, func(record *ledger.Record) {
		record.Paused = true
		record.HeldBy = cause
	})
}

// moveTo gives a waiting request a conversation, and with it that conversation's hold.
func moveTo(batch *ledger.Batch, record ledger.Record, target *request.Target) {
	if record.GoesTo(target.ID) {
		return
	}
	batch.Edit(record.ID, func(record *ledger.Record) {
		clearHold(record)
		record.GoesFirst = false
		record.Target = target
	})
	joinQueue(batch, record.ID, "")
}

// Release gives the go-ahead to the queue that a request is in; with no id, to that of the oldest held request.
func (d *Dispatcher) Release(id string) (request.Request, error) {
	if id == "" {
		held := d.ledger.Where(isHeld)
		if len(held) == 0 {
			return request.Request{}, text.T("dispatch.nonePaused")
		}
		id = held[0].ID
	}
	return d.commit(id, func(batch *ledger.Batch) error {
		record, err := batch.Waiting(id)
		if err == nil && isHeld(record) {
			releaseQueue(batch, record.Target.ID)
		}
		return err
	})
}
