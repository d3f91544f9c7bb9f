package dispatch

import (
	"context"
	"slices"
	"time"

	"aponta/internal/clock"
	"aponta/internal/drafts"
	"aponta/internal/ledger"
	"aponta/internal/pages"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// pictureTaker gets a request's pictures from its tab, and keeps only those that are true of their moment. It has
// the tab measure the result too.
type pictureTaker struct {
	ctx     context.Context
	project *project.Project
	ledger  *ledger.Ledger
	drafts  *drafts.Drafts
	pages   *pages.Pages
	tidy    clock.Signal
}

const (
	// afterWait is how long a tab has to apply a turn's update and to be in view.
	afterWait = 2 * time.Minute
	// beforeWait is how long a request is kept back for a new picture.
	beforeWait = 3 * time.Second
	// announceTime is how long a dev server may take to announce an update. After that, a file that brought none is
	// taken not to be part of the page.
	announceTime = 5 * time.Second
)

// Picture returns a stored image.
func (p *pictureTaker) Picture(picture request.Picture) (wire.Image, error) {
	data, err := p.drafts.Blob(picture.Hash)
	return wire.Image{Data: data}, err
}

// Upload stores a reference or the picture of a pick, and adds it to a request or a note if one is named.
func (p *pictureTaker) Upload(upload wire.Upload) (request.Picture, error) {
	defer p.tidy.Send()
	if upload.Kind == request.PictureKindAfter {
		return request.Picture{}, text.T("dispatch.unaskedPicture")
	}
	picture, err := p.drafts.Upload(upload)
	if upload.Kind == request.PictureKindBefore {
		picture.AsOf = p.upToDateAsOf(drafts.Tab{Origin: upload.Origin, ID: upload.Tab})
	}
	if err != nil || upload.ID == "" {
		return picture, err
	}
	if _, app, isNote := p.drafts.FindNote(upload.ID); isNote {
		return picture, p.addToNote(app, upload.ID, picture)
	}
	return picture, p.addPicture(upload.ID, picture)
}

// upToDateAsOf returns the time until which a tab's page is known to have every edit.
func (p *pictureTaker) upToDateAsOf(tab drafts.Tab) time.Time {
	page, _ := p.pages.State(tab.String())
	if page.Updating {
		return time.UnixMilli(page.Updated)
	}
	return time.Now()
}

// Captured takes a tab's answer to a capture.
func (p *pictureTaker) Captured(captured wire.Captured) (wire.None, error) {
	p.pages.Answer(captured.Serial, captured)
	return wire.None{}, nil
}

func (p *pictureTaker) addPicture(id string, picture request.Picture) error {
	return p.ledger.Commit(func(batch *ledger.Batch) error {
		record, err := batch.Get(id)
		if err != nil {
			return err
		}
		pictures, err := withPicture(record.Pictures, picture)
		batch.Edit(id, func(record *ledger.Record) { record.Pictures = pictures })
		return err
	})
}

func (p *pictureTaker) addToNote(app, id string, picture request.Picture) error {
	return p.drafts.EditNotes(app, func(book *drafts.Notebook) error {
		note, err := book.Get(id)
		if err == nil {
			note.Pictures, err = withPicture(note.Pictures, picture)
		}
		return err
	})
}

// withPicture adds a reference, or replaces the picture of before or after.
func withPicture(pictures []request.Picture, picture request.Picture) ([]request.Picture, error) {
	pictures = slices.Clone(pictures)
	if picture.Kind != request.PictureKindReference {
		pictures = withoutKind(pictures, picture.Kind)
	}
	// The picture taken after the turn does not count.
	if len(pictures) > wire.MaxPictures {
		return nil, text.T("dispatch.manyPictures", wire.MaxPictures)
	}
	return append(pictures, picture), nil
}

func hasKind(pictures []request.Picture, kind request.PictureKind) bool {
	return slices.ContainsFunc(pictures, func(picture request.Picture) bool { return picture.Kind == kind })
}

func withoutKind(pictures []request.Picture, kinds ...request.PictureKind) []request.Picture {
	return slices.DeleteFunc(slices.Clone(pictures), func(picture request.Picture) bool {
		return slices.Contains(kinds, picture.Kind)
	})
}

// lastActed returns when an ended request last wrote files: in its turn, or in an undo or a redo.
func lastActed(record ledger.Record) time.Time {
	if record.UndoOrder != 0 {
		return record.Updated
	}
	return record.StateSince
}

// hasStaleBefore reports whether a request has changed files since the screenshot among these pictures was drawn.
func (p *pictureTaker) hasStaleBefore(pictures []request.Picture) bool {
	at := slices.IndexFunc(pictures, func(picture request.Picture) bool { return picture.Kind == request.PictureKindBefore })
	if at < 0 {
		return false
	}
	_, stale := p.ledger.Latest(func(other ledger.Record) bool {
		return mayHaveEdited(other) && lastActed(other).After(pictures[at].AsOf)
	})
	return stale
}

// withTruePictures returns a waiting request with no picture that is out of date, unless it says so.
func (p *pictureTaker) withTruePictures(record ledger.Record) ledger.Record {
	if p.hasStaleBefore(record.Pictures) {
		record.Pictures = withoutKind(record.Pictures, request.PictureKindBefore)
	}
	record.Notes = p.withOldPictures(record.Notes)
	return record
}

// renewBefore draws the picture of a request that is about to go, if it has none of its own or one that is out of
// date. It then returns ledger.ErrChanged, since time has passed.
func (p *pictureTaker) renewBefore(record ledger.Record) error {
	if !record.NeedsBefore && !p.hasStaleBefore(record.Pictures) {
		return nil
	}
	err := p.ledger.Commit(func(batch *ledger.Batch) error {
		batch.Edit(record.ID, func(record *ledger.Record) {
			record.NeedsBefore = false
			record.Pictures = withoutKind(record.Pictures, request.PictureKindBefore)
		})
		return nil
	})
	if err != nil {
		return err
	}
	if record.PickID != "" && p.pages.CanShow(record.Tab) {
		p.takeBefore(record)
	}
	return ledger.ErrChanged
}

func (p *pictureTaker) takeBefore(record ledger.Record) {
	last, _ := p.ledger.Latest(mayHaveEdited)
	captured := p.capture(record, request.PictureKindBefore, beforeWait, p.hasApplied(last))
	p.keepCaptured(record.ID, request.PictureKindBefore, captured)
}

// takeAfter gets the one picture of what a turn did, from the tab that sent its request.
func (p *pictureTaker) takeAfter(id string) {
	record, err := p.ledger.Get(id)
	if err != nil || record.Tab == "" || record.PickID == "" || !mayHaveEdited(record) {
		return
	}
	applied := p.hasApplied(record)
	captured := p.capture(record, request.PictureKindAfter, afterWait, func(updated time.Time) bool {
		return updated.After(record.Sent) && applied(updated)
	})
	if len(captured.Data) == 0 || source.WrittenSince(p.project, record.StateSince) {
		return
	}
	// An undo may only have deleted files.
	now, err := p.ledger.Get(id)
	if err == nil && !hasUndoneFiles(now) {
		p.keepCaptured(id, request.PictureKindAfter, captured)
	}
}

// hasApplied returns a test of whether a page that was last updated at some time has all of a request's edits.
func (p *pictureTaker) hasApplied(record ledger.Record) func(updated time.Time) bool {
	written := p.lastWrittenBy(record)
	return func(updated time.Time) bool { return hasAllWrites(updated, written) }
}

func hasAllWrites(updated, lastWritten time.Time) bool {
	return !updated.Before(lastWritten) || time.Since(lastWritten) >= announceTime
}

func (p *pictureTaker) lastWrittenBy(record ledger.Record) time.Time {
	var names []string
	if record.Changes != nil {
		for _, file := range record.Changes.Files {
			names = append(names, file.Path)
		}
	}
	return source.LastWritten(p.project, names).Truncate(time.Millisecond)
}

func (p *pictureTaker) capture(record ledger.Record, kind request.PictureKind, wait time.Duration, upToDate func(time.Time) bool) wire.Captured {
	ctx, cancel := context.WithTimeout(p.ctx, wait)
	defer cancel()
	return p.pages.Capture(ctx, pages.Moment{Tab: record.Tab, UpToDate: upToDate}, record.PickID, kind)
}

func (p *pictureTaker) keepCaptured(id string, kind request.PictureKind, captured wire.Captured) {
	for _, picture := range p.storeCaptured(kind, captured.Data, captured.Caveats) {
		logFailure("keep a picture of request "+id, p.addPicture(id, picture))
	}
}

// storeCaptured returns the picture that a tab has just drawn, or none if there is no data or it cannot be stored.
func (p *pictureTaker) storeCaptured(kind request.PictureKind, data []byte, caveats []request.Caveat) []request.Picture {
	if len(data) == 0 {
		return nil
	}
	picture, err := p.drafts.Upload(wire.Upload{Kind: kind, Data: data, Caveats: caveats})
	if err != nil {
		logFailure("store a picture", err)
		return nil
	}
	picture.AsOf = time.Now()
	return []request.Picture{picture}
}
