package dispatch

import (
	"crypto/rand"
	"net/http"
	"slices"
	"time"

	"aponta/internal/request"
	"aponta/internal/search"
	"aponta/internal/source"
	"aponta/internal/store"
	"aponta/internal/text"
	"aponta/internal/wire"
)

const (
	maxPictures     = 10
	maxPictureBytes = 5 << 20
)

var pictureTypes = []string{"image/png", "image/jpeg", "image/gif", "image/webp"}

// Select checks a selection against the source as it is now, and makes it the
// pick of the origin's draft.
func (d *Dispatcher) Select(selected wire.Select) (request.Pick, error) {
	pick, err := d.keepPick(source.Anchor(d.project, selected.Selection))
	if err != nil {
		return pick, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	draft := d.settings.Drafts[selected.Origin]
	draft.Origin, draft.PickID = selected.Origin, pick.ID
	d.settings.Drafts[selected.Origin], d.settings.Selected = draft, pick.ID
	if err := d.store.Save(pick, d.settings); err != nil {
		return pick, err
	}
	done := make(chan struct{})
	d.searches[pick.ID] = done
	d.tasks.Go(func() { d.search(pick, done) })
	d.announce()
	d.tidy.send()
	return pick, nil
}

// keepPick names a fresh pick and stores the source texts that it is pinned to.
func (d *Dispatcher) keepPick(pick request.Pick, sources map[string][]byte, err error) (request.Pick, error) {
	pick.ID = rand.Text()
	if err != nil {
		return pick, err
	}
	return pick, d.keepSources(sources)
}

func (d *Dispatcher) keepSources(sources map[string][]byte) error {
	for _, content := range sources {
		if _, err := d.store.PutBlob(content); err != nil {
			return err
		}
	}
	return nil
}

func (d *Dispatcher) keepFindings(pick request.Pick) error {
	findings, sources := search.Run(d.project, pick)
	if err := d.keepSources(sources); err != nil {
		return err
	}
	pick.Findings = findings
	return d.store.Save(pick)
}

// search looks for a pick's texts and rules in the source while the user types.
func (d *Dispatcher) search(pick request.Pick, done chan struct{}) {
	d.searching.Lock()
	defer d.searching.Unlock()
	d.mu.Lock()
	// Walking through elements with the keys leaves picks that nothing refers to.
	wanted := d.ctx.Err() == nil && d.inUse()[pick.ID]
	d.mu.Unlock()
	if wanted {
		logFailure("save findings", d.keepFindings(pick))
	}
	close(done)
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.searches, pick.ID)
	d.announce()
}

func (d *Dispatcher) awaitSearch(pickID string) {
	d.mu.Lock()
	done := d.searches[pickID]
	d.mu.Unlock()
	if done != nil {
		select {
		case <-done:
		case <-time.After(searchWait):
		}
	}
}

// attachPick fills in what a record keeps of its pick, or of the place at.
func (d *Dispatcher) attachPick(record *store.Record, at *request.Place) error {
	if at != nil {
		pick, err := d.keepPick(source.AnchorPlace(d.project, *at))
		if err == nil {
			err = d.store.Save(pick)
		}
		if err != nil {
			return err
		}
		record.PickID = pick.ID
	}
	if record.PickID == "" {
		return nil
	}
	pick, err := d.Pick(record.PickID)
	if err != nil {
		return err
	}
	record.Summaries, record.File = pick.Summaries, d.fileOf(pick)
	return nil
}

func (d *Dispatcher) fileOf(pick *request.Pick) string {
	if pick == nil || pick.File() == "" {
		return ""
	}
	return d.project.Abs(pick.File())
}

// Pick returns a stored pick.
func (d *Dispatcher) Pick(id string) (*request.Pick, error) {
	pick, err := d.store.Pick(id)
	if pick == nil && err == nil {
		err = text.T("dispatch.noPick")
	}
	return pick, err
}

// Locate returns where one of a pick's spots stands now.
func (d *Dispatcher) Locate(open wire.Open) (request.Place, error) {
	pick, err := d.Pick(open.PickID)
	if err != nil {
		return request.Place{}, err
	}
	spots := pick.Spots(open.Element)
	if open.Spot < 0 || open.Spot >= len(spots) {
		return request.Place{}, text.T("dispatch.noPick")
	}
	spot := spots[open.Spot]
	hashes := pick.Sources
	if spot.Role == request.SpotRoleCandidate {
		hashes = pick.Findings.Sources
	}
	remapper := source.NewRemapper(source.NewFiles(d.project, source.Quotable), hashes, d.store.Blob)
	return remapper.Nearest(spot.Place), nil
}

// Selection describes the element that the user picked last.
func (d *Dispatcher) Selection() (wire.Preview, error) {
	d.mu.Lock()
	id := d.settings.Selected
	d.mu.Unlock()
	if id == "" {
		return wire.Preview{}, text.T("dispatch.noSelection")
	}
	return d.Preview(wire.Submit{Draft: request.Draft{PickID: id}})
}

// SaveDraft keeps what the user has typed, through reloads and restarts.
func (d *Dispatcher) SaveDraft(draft request.Draft) error {
	if len(draft.Pictures) > maxPictures {
		return text.T("dispatch.manyPictures", maxPictures)
	}
	draft.Pictures = checked(draft.Pictures)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.settings.Drafts[draft.Origin] = draft
	d.announce()
	return d.store.Save(d.settings)
}

func checked(pictures []request.Picture) (all []request.Picture) {
	for _, picture := range pictures {
		all = append(all, picture.Checked())
	}
	return all
}

// Upload stores an image, and adds it to a request if one is named.
func (d *Dispatcher) Upload(upload wire.Upload) (picture request.Picture, err error) {
	picture = request.Picture{Kind: upload.Kind, Type: http.DetectContentType(upload.Data), Caveats: upload.Caveats}.Checked()
	if len(upload.Data) > maxPictureBytes {
		return picture, text.T("dispatch.largePicture", maxPictureBytes>>20)
	}
	if !slices.Contains(pictureTypes, picture.Type) {
		return picture, text.T("dispatch.notPicture")
	}
	d.tidy.send()
	if picture.Hash, err = d.store.PutBlob(upload.Data); err != nil || upload.ID == "" {
		return picture, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	record, err := d.find(upload.ID)
	if err != nil {
		return picture, err
	}
	record.Pictures = append(slices.DeleteFunc(slices.Clone(record.Pictures), func(old request.Picture) bool {
		return old.Kind == picture.Kind && old.Kind != request.PictureKindReference
	}), picture)
	if len(record.Pictures) > maxPictures+1 {
		return picture, text.T("dispatch.manyPictures", maxPictures)
	}
	return picture, d.commit(&record)
}

// Picture returns a stored image.
func (d *Dispatcher) Picture(picture request.Picture) (wire.Image, error) {
	data, err := d.store.Blob(picture.Hash)
	return wire.Image{Data: data}, err
}
