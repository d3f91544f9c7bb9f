package dispatch

// The check of a result: the page is measured again after a change, and what is new and wrong goes on the card.

import (
	"context"
	"slices"
	"time"

	"aponta/internal/ledger"
	"aponta/internal/look"
	"aponta/internal/pages"
	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// flawWatchTime is how long the page is measured again at each update, so that a flaw that the user mends leaves the card.
const flawWatchTime = 30 * time.Minute

// Measured takes a tab's answer to a measure.
func (p *pictureTaker) Measured(measured wire.Measured) (wire.None, error) {
	p.pages.Answer(measured.Serial, measured)
	return wire.None{}, nil
}

// checkResult measures the elements of a request that has changed files, once its tab has applied that.
func (p *pictureTaker) checkResult(id string) {
	record, err := p.ledger.Get(id)
	if err != nil || record.Tab == "" || record.PickID == "" || !mayHaveEdited(record) {
		return
	}
	question := wire.MeasureQuestion{PickID: record.PickID}
	comparison, measured := p.measure(record, question, afterWait, p.hasApplied(record))
	if !measured || source.WrittenSince(p.project, record.StateSince) {
		return
	}
	flaws := p.flawsOf(record, record.PickID, comparison)
	question.AtRest = true
	// The pointer usually still lies where it picked, and a button's hover colours hide those that were changed.
	if comparison.Hovered {
		p.setFlaws(id, flaws)
		comparison, measured = p.measure(record, question, flawWatchTime, p.hasApplied(record))
		now := p.flawsOf(record, record.PickID, comparison)
		if source.WrittenSince(p.project, record.StateSince) {
			now = remaining(flaws, now)
		}
		flaws = now
	}
	for measured && p.setFlaws(id, flaws) {
		last, _ := p.pages.AtRest(record.Tab)
		comparison, measured = p.measure(record, question, flawWatchTime, func(updated time.Time) bool { return updated.After(last) })
		flaws = remaining(flaws, p.flawsOf(record, record.PickID, comparison))
	}
}

// remaining returns the present state of the flaws that are still there. Any other has another cause.
func remaining(old, now []request.Flaw) []request.Flaw {
	return slices.DeleteFunc(now, func(flaw request.Flaw) bool {
		return !slices.ContainsFunc(old, func(other request.Flaw) bool { return other.Kind == flaw.Kind })
	})
}

func (p *pictureTaker) measure(record ledger.Record, question wire.MeasureQuestion, wait time.Duration, upToDate func(time.Time) bool) (request.Comparison, bool) {
	ctx, cancel := context.WithTimeout(p.ctx, wait)
	defer cancel()
	return p.pages.Measure(ctx, pages.Moment{Tab: record.Tab, UpToDate: upToDate}, question)
}

// setFlaws reports whether the request now has any that are worth watching.
func (p *pictureTaker) setFlaws(id string, flaws []request.Flaw) (watch bool) {
	logFailure("save request "+id, p.ledger.Observe(func(batch *ledger.Batch) error {
		batch.Edit(id, func(record *ledger.Record) {
			if !hasUndoneFiles(*record) {
				record.Flaws = flaws
				watch = len(flaws) > 0 && !record.Seen
			}
		})
		return nil
	}))
	return watch
}

// flawsOf judges a comparison of one of a request's picks.
func (p *pictureTaker) flawsOf(record ledger.Record, pickID string, comparison request.Comparison) []request.Flaw {
	pick, err := p.drafts.Pick(pickID)
	if err != nil {
		return nil
	}
	files := source.NewFiles(p.project, source.Quotable)
	change := look.Change{
		Pick: pick, Words: record.Text, OnlyThis: isOnlyThis(record.All), Fixing: record.Fixing,
		MustShow:     record.State.Ended() && !isDirect(record) && !isReview(record),
		EditedSource: len(source.EditedSince(pick, files, p.drafts.Blob)) > 0,
	}
	number := 0
	for _, note := range record.Notes {
		if note.PickID == pickID {
			number = note.Number
			change.Words = note.Text
			change.OnlyThis = isOnlyThis(note.All)
			comparison.Before = record.Bookmarks[note.ID].Measure
			// Any tab may show a note's page, in any state.
			comparison.Reloaded = true
		}
	}
	if comparison.Before == nil {
		return nil
	}
	flaws := look.Flaws(source.NewParts(p.project), comparison, change)
	for at := range flaws {
		flaws[at].Note = number
		p.placeAtElement(&flaws[at], pick, files)
	}
	return flaws
}

func isOnlyThis(all *bool) bool { return all != nil && !*all }

// placeAtElement gives a flaw whose element has left the page the place that was picked, as that stands now.
func (p *pictureTaker) placeAtElement(flaw *request.Flaw, pick *request.Pick, files *source.Files) {
	spots := pick.Spots(flaw.Element)
	if flaw.Place != nil || len(spots) == 0 || spots[0].Role != request.SpotRoleWritten {
		return
	}
	place, _ := source.NewRemapper(files, pick.Sources, p.drafts.Blob).Locate(spots[0].Place)
	if file := files.Get(place.File); file != nil {
		flaw.Place = &place
		flaw.Source = file.Hash()
	}
}

// askToMend gives a reply its words, its element and its place, from a flaw on the card that it answers.
func (d *Dispatcher) askToMend(reply *ledger.Record, index int) error {
	answered, err := d.ledger.Get(reply.ReplyTo)
	if err != nil {
		return err
	}
	if index < 0 || index >= len(answered.Flaws) {
		return text.T("flaw.mended")
	}
	flaw := answered.Flaws[index]
	reply.Text = text.T("flaw.fixRequest", flaw.Says).In(reply.Lang)
	reply.Fixing = flaw.Kind
	reply.ErrorPlaces = []request.PageError{{Place: flaw.Place, Source: flaw.Source}}
	for _, note := range answered.Notes {
		if note.Number == flaw.Note {
			reply.PickID = note.PickID
			reply.All = note.All
			reply.NeedsBefore = true
		}
	}
	if isDirect(answered) {
		// No agent knows of that request.
		reply.Text = text.T("flaw.fixEdit", answered.Text, flaw.Says).In(reply.Lang)
		reply.PickID = answered.PickID
		reply.NeedsBefore = true
		reply.ReplyTo = ""
	}
	return nil
}
