package dispatch

import (
	"slices"

	"aponta/internal/drafts"
	"aponta/internal/ledger"
	"aponta/internal/pages"
	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/wire"
)

// maxBlamed caps the errors that a request is remembered to have brought.
const maxBlamed = 50

// OpenPage notes that a tab has a panel, until leave is called.
func (m *cardMaker) OpenPage(tab drafts.Tab) (leave func()) { return m.pages.Open(tab.String()) }

// ReportPage takes the state of a tab's page, and finds the request that brought each new error.
func (m *cardMaker) ReportPage(report wire.PageReport) (wire.None, error) {
	tab := drafts.Tab{Origin: report.Origin, ID: report.Tab}
	arrivals := m.pages.Report(tab.String(), pages.Check(m.project, report.State))
	records := shownRecords(m.ledger)
	arrivals = slices.DeleteFunc(arrivals, func(arrival pages.Arrival) bool {
		return arrival.Continues && culpritOf(records, arrival.Key) >= 0
	})
	if len(arrivals) == 0 {
		return wire.None{}, nil
	}
	suspect := m.suspect()
	// An error that is older than the suspect's turn stays with the request that has it, if any.
	arrivals = slices.DeleteFunc(arrivals, func(arrival pages.Arrival) bool { return arrival.WasAmong(suspect.OldErrors) })
	return wire.None{}, m.ledger.Observe(func(batch *ledger.Batch) error {
		for _, arrival := range arrivals {
			blame(batch, suspect.ID, arrival.Key)
		}
		return nil
	})
}

// suspect returns the request whose work an error that arrives now comes from. There is none
// if someone has saved a file since the last turn.
func (m *cardMaker) suspect() ledger.Record {
	last, found := m.ledger.Latest(func(record ledger.Record) bool { return mayHaveEdited(record) && !isUndone(record) })
	if found && !source.WrittenSince(m.project, lastActed(last)) {
		return last
	}
	running, _ := m.ledger.Latest(isRunning)
	return running
}

// blame gives an error to the suspect, and takes it from any other request.
func blame(batch *ledger.Batch, suspect, key string) {
	for _, former := range batch.Where(func(record ledger.Record) bool { return slices.Contains(record.NewErrors, key) }) {
		batch.Edit(former.ID, func(record *ledger.Record) {
			record.NewErrors = slices.DeleteFunc(slices.Clone(record.NewErrors), func(other string) bool { return other == key })
		})
	}
	batch.Edit(suspect, func(record *ledger.Record) {
		kept := record.NewErrors[max(0, len(record.NewErrors)+1-maxBlamed):]
		record.NewErrors = append(slices.Clone(kept), key)
	})
}

// mayHaveEdited also fits a turn that had no snapshots.
func mayHaveEdited(record ledger.Record) bool {
	unknown := record.Changes == nil && touchedFiles(record) && !record.OnlyRead
	return changedFiles(record) || unknown
}

func isUndone(record ledger.Record) bool {
	return hasUndoneFiles(record) && !keepsChanges(record)
}

// isInUsersSave reports whether an error comes from a file that only the user changed during a turn.
func isInUsersSave(pageError request.PageError, record ledger.Record) bool {
	return pageError.Place != nil && record.Changes != nil && slices.ContainsFunc(record.Changes.Files, func(file request.FileChange) bool {
		return file.Yours && file.Path == pageError.Place.File
	})
}

// culpritOf returns the index of the request whose standing work brought an error, or -1.
func culpritOf(records []ledger.Record, key string) int {
	return slices.IndexFunc(records, func(record ledger.Record) bool {
		stands := record.State.Running() || mayHaveEdited(record) && !isUndone(record)
		return stands && slices.Contains(record.NewErrors, key)
	})
}

// lastReplyTo follows the ended replies to a request, such as a fix, and returns the index of the last one.
func lastReplyTo(records []ledger.Record, first int) int {
	last := first
	thread := map[string]bool{records[first].ID: true}
	for at, record := range records {
		if !thread[record.ReplyTo] {
			continue
		}
		thread[record.ID] = true
		if record.State == request.StateDone && !isUndone(record) {
			last = at
		}
	}
	return last
}

// showErrors puts a page's errors on the cards of records, which are in the same order.
func showErrors(cards []wire.Card, records []ledger.Record, page request.PageState) {
	// Undo has to wait for a running turn, which may also mend the page.
	broken := page.Broken && !slices.ContainsFunc(records, isRunning)
	for _, pageError := range page.Errors {
		key := pages.KeyOf(pageError)
		culprit := culpritOf(records, key)
		if culprit < 0 || !records[culprit].State.Ended() || isInUsersSave(pageError, records[culprit]) {
			continue
		}
		last := lastReplyTo(records, culprit)
		addError(&cards[last], pageError)
		if !broken {
			continue
		}
		cards[last].Breakage = key + records[last].ID + records[len(records)-1].ID
		if !mayHaveEdited(records[last]) {
			cards[culprit].Breakage = cards[last].Breakage
			markFaulty(&cards[culprit])
		}
	}
}

func addError(card *wire.Card, pageError request.PageError) {
	card.Errors = append(card.Errors, pageError)
	markFaulty(card)
}

func markFaulty(card *wire.Card) {
	if card.Outcome == wire.OutcomeDone || card.Outcome == wire.OutcomeFlawed {
		card.Outcome = wire.OutcomeDoneWithError
	}
}

// askForFix gives a reply the errors that its tab shows on the card that it answers.
func (m *cardMaker) askForFix(reply *ledger.Record) {
	for _, card := range m.cardsFor(reply.Tab) {
		if card.ID != reply.ReplyTo {
			continue
		}
		for _, pageError := range card.Errors {
			reply.PageErrors = append(reply.PageErrors, pageError.Message)
			if pageError.Place != nil {
				reply.ErrorPlaces = append(reply.ErrorPlaces, request.PageError{Place: pageError.Place, Source: pageError.Source})
			}
		}
	}
}

// errorPlaces returns where a fix's errors come from. A file that has changed since is given without its line.
func (m *cardMaker) errorPlaces(record ledger.Record) (places []request.Place) {
	for _, pageError := range record.ErrorPlaces {
		place, hash := source.CheckLine(m.project, pageError.Place)
		if place == nil {
			continue
		}
		if hash != pageError.Source {
			place.Line = 0
		}
		if !slices.Contains(places, *place) {
			places = append(places, *place)
		}
	}
	return places
}
