package dispatch

import (
	"slices"

	"aponta/internal/ledger"
	"aponta/internal/request"
	"aponta/internal/wire"
)

var outcomes = map[request.State]wire.Outcome{
	request.StateWaiting:     wire.OutcomeWaiting,
	request.StateClaimed:     wire.OutcomeSending,
	request.StateDelivered:   wire.OutcomeDelivered,
	request.StateWorking:     wire.OutcomeWorking,
	request.StateNeedsYou:    wire.OutcomeNeedsYou,
	request.StateUnconfirmed: wire.OutcomeUnconfirmed,
	request.StateFailed:      wire.OutcomeFailed,
	request.StateCancelled:   wire.OutcomeCancelled,
	request.StateCopied:      wire.OutcomeCopied,
	request.StateDismissed:   wire.OutcomeDismissed,
}

func outcomeOf(record ledger.Record, card wire.Card) wire.Outcome {
	received := record.State == request.StateDelivered || record.State == request.StateWorking
	switch {
	case isDirect(record):
		return directOutcome(record)
	case record.State == request.StateDone:
		return resultOf(record, card.Question)
	case isHeld(record) && !card.NeedsTarget:
		return wire.OutcomeHeld
	case received && record.Target.PartlySeen:
		return wire.OutcomeWithAgent
	}
	return outcomes[record.State]
}

// resultOf judges a finished turn by what the agent did, whatever else changed meanwhile.
func resultOf(record ledger.Record, question bool) wire.Outcome {
	switch {
	case question && record.EditedProject && !hasUndoneFiles(record):
		return wire.OutcomeDoneAndAsked
	case question:
		return wire.OutcomeAsked
	case hasUndoneFiles(record):
		return undoneOutcome(record)
	case changedFiles(record) || record.Changes == nil && !record.OnlyRead:
		return wire.OutcomeDone
	case len(record.WroteOutside) > 0:
		return wire.OutcomeWroteOutside
	case record.Changes == nil || touchedFiles(record):
		return wire.OutcomeAnswered
	}
	return wire.OutcomeNothingChanged
}

// changedFiles reports whether the project holds a change that is, or may be, the agent's.
func changedFiles(record ledger.Record) bool {
	if record.Changes == nil || record.OnlyRead {
		return false
	}
	notYours := slices.ContainsFunc(record.Changes.Files, func(file request.FileChange) bool { return !file.Yours })
	return notYours || len(record.Changes.Uncaptured) > 0
}

func undoneOutcome(record ledger.Record) wire.Outcome {
	if keepsChanges(record) {
		return wire.OutcomePartlyUndone
	}
	return wire.OutcomeUndone
}

func isAtWork(outcome wire.Outcome) bool {
	return outcome == wire.OutcomeDelivered || outcome == wire.OutcomeWorking
}

func stageOf(card wire.Card) wire.Stage {
	switch {
	case card.State.Ended():
		return wire.StageEnded
	case card.Outcome == wire.OutcomeNeedsYou || card.Outcome == wire.OutcomeHeld:
		return wire.StageNeedsYou
	}
	return wire.StageWorking
}
