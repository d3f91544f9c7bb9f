package dispatch

// What a review's turn did about each note. Its source is judged when the turn ends, and its elements when a tab next
// shows its page. What is still to be seen is read from the stored request, so it outlives the daemon.

import (
	"slices"
	"time"

	"aponta/internal/drafts"
	"aponta/internal/ledger"
	"aponta/internal/look"
	"aponta/internal/redact"
	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/wire"
)

// revisitTime is how long after its turn a note's page is looked for.
const revisitTime = 24 * time.Hour

// judgeSources returns the notes of a review whose turn has the given result, each with what became of its source.
func (p *pictureTaker) judgeSources(review ledger.Record) []request.Note {
	notes := slices.Clone(review.Notes)
	files := source.NewFiles(p.project, source.Quotable)
	for at, note := range notes {
		switch {
		case !mayHaveEdited(review):
			notes[at].Result = &request.NoteResult{Unchanged: true, Settled: true}
		case note.PickID == "":
			notes[at].Result = &request.NoteResult{Settled: true}
		default:
			notes[at].Result = &request.NoteResult{SourceChanged: p.changedSourceOf(note, review, files)}
		}
	}
	return notes
}

func (p *pictureTaker) changedSourceOf(note request.Note, review ledger.Record, files *source.Files) bool {
	pick, err := p.drafts.Pick(note.PickID)
	if err != nil {
		return true
	}
	edited := source.EditedSince(pick, files, p.drafts.Blob)
	if review.Changes == nil {
		return len(edited) > 0
	}
	return slices.ContainsFunc(review.Changes.Files, func(file request.FileChange) bool {
		return !file.Yours && slices.Contains(edited, file.Path)
	})
}

func awaitsRevisits(record ledger.Record) bool {
	return isReview(record) && record.State.Ended() && !hasUndoneFiles(record) && time.Since(record.StateSince) < revisitTime
}

// revisitsFor returns the notes that a tab is to look for now.
func (p *pictureTaker) revisitsFor(tab drafts.Tab, app string) (revisits []wire.Revisit) {
	updated, atRest := p.pages.AtRest(tab.String())
	if !atRest {
		return nil
	}
	for _, review := range p.ledger.Where(func(record ledger.Record) bool { return record.Dir == app && awaitsRevisits(record) }) {
		for _, note := range review.Notes {
			if wantsRevisit(review, note, updated) {
				revisits = append(revisits, revisitOf(review, note))
			}
		}
	}
	return revisits
}

// wantsRevisit reports whether a note has more to learn from a page that was last updated at some time.
func wantsRevisit(review ledger.Record, note request.Note, updated time.Time) bool {
	if note.Result == nil || note.Result.Settled || review.Bookmarks[note.ID].Traits == "" {
		return false
	}
	// A page that shows an edited file must have had an update. Any other may have none coming.
	if note.Result.SourceChanged && !updated.After(review.Sent) {
		return false
	}
	return hasAllWrites(updated, review.LastWritten)
}

func revisitOf(review ledger.Record, note request.Note) wire.Revisit {
	return wire.Revisit{
		Pin:          pinOf(note, review.Bookmarks[note.ID]),
		Request:      review.ID,
		Setting:      note.Page,
		Edited:       note.Result.SourceChanged,
		OnlyToSettle: hasKind(note.Pictures, request.PictureKindAfter),
	}
}

// NoteSeen takes a tab's answer to a revisit. One that is no longer wanted, or no longer true, is dropped.
func (p *pictureTaker) NoteSeen(seen wire.NoteSeen, app string) (wire.None, error) {
	updated, atRest := p.pages.AtRest(drafts.Tab{Origin: seen.Origin, ID: seen.Tab}.String())
	review, err := p.ledger.Get(seen.Request)
	if err != nil || review.Dir != app || !atRest || updated.UnixMilli() != seen.Updated {
		return wire.None{}, err
	}
	defer p.tidy.Send()
	after := p.storeCaptured(request.PictureKindAfter, seen.Data, seen.Caveats)
	savedSince := source.WrittenSince(p.project, review.StateSince)
	flaws := p.flawsOfNote(review, seen)
	return wire.None{}, p.ledger.Commit(func(batch *ledger.Batch) error {
		batch.Edit(review.ID, func(review *ledger.Record) {
			review.Notes = slices.Clone(review.Notes)
			for at, note := range review.Notes {
				if note.Number == seen.Number && awaitsRevisits(*review) && wantsRevisit(*review, note, updated) {
					result := judgeSight(note, review.Bookmarks[note.ID], seen)
					result.SavedSince = savedSince
					review.Notes[at] = withSight(note, result, after)
					review.Flaws = withFlawsOfNote(review.Flaws, note.Number, flaws)
				}
			}
		})
		return nil
	})
}

// flawsOfNote finds none in a page that may still be loading.
func (p *pictureTaker) flawsOfNote(review ledger.Record, seen wire.NoteSeen) []request.Flaw {
	at := slices.IndexFunc(review.Notes, func(note request.Note) bool { return note.Number == seen.Number })
	if at < 0 || seen.Unsure {
		return nil
	}
	return p.flawsOf(review, review.Notes[at].PickID, seen.Comparison)
}

// withFlawsOfNote replaces a note's flaws. One that another note has too, such as a page that scrolls sideways, is left out.
func withFlawsOfNote(all []request.Flaw, number int, flaws []request.Flaw) []request.Flaw {
	all = slices.DeleteFunc(slices.Clone(all), func(flaw request.Flaw) bool { return flaw.Note == number })
	for _, flaw := range flaws {
		isSaid := func(other request.Flaw) bool {
			return other.Says == flaw.Says && flaw.ID != 0 && look.IsSame(flaw, other)
		}
		if !slices.ContainsFunc(all, isSaid) {
			all = append(all, flaw)
		}
	}
	return all
}

func judgeSight(note request.Note, bookmark request.Bookmark, seen wire.NoteSeen) request.NoteResult {
	result := request.NoteResult{SourceChanged: note.Result.SourceChanged, Gone: seen.Gone}
	setting := redact.Setting(seen.Setting)
	if !setting.LooksLike(note.Page) {
		result.SeenAt = &setting
		return result
	}
	looksSame := !seen.Gone && bookmark.Appearance != 0 && seen.Appearance == bookmark.Appearance
	result.Unchanged = looksSame && !result.SourceChanged
	// An element that is gone may yet load.
	result.Settled = looksSame || !seen.Gone && !seen.Unsure
	return result
}

// withSight keeps a note's first After until one comes that settles it.
func withSight(note request.Note, result request.NoteResult, after []request.Picture) request.Note {
	if result.Settled || len(after) > 0 && !hasKind(note.Pictures, request.PictureKindAfter) {
		note.Pictures = append(withoutKind(note.Pictures, request.PictureKindAfter), after...)
		note.Result = &result
	}
	return note
}

// withOldPictures marks the notes whose screenshot is older than another request's changes. Such a picture is kept,
// since a note's page may not be open to draw a new one.
func (p *pictureTaker) withOldPictures(notes []request.Note) []request.Note {
	notes = slices.Clone(notes)
	for at, note := range notes {
		notes[at].OldPicture = p.hasStaleBefore(note.Pictures)
	}
	return notes
}
