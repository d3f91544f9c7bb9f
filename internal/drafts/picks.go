package drafts

import (
	"crypto/rand"

	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// Select checks a selection against the source as it is now, and keeps it as the tab's latest pick.
func (d *Drafts) Select(selected wire.Select) (request.Pick, error) {
	pick, err := d.namePick(source.Anchor(d.config.Project, selected.Selection))
	if err != nil {
		return pick, err
	}
	d.pruning.Lock()
	defer d.pruning.Unlock()
	if err := d.config.Store.Save(pick); err != nil {
		return pick, err
	}
	d.change(Tab{Origin: selected.Origin, ID: selected.Tab}, func(state *tabState) {
		state.latestPick = pick.ID
		d.selected = pick.ID
	})
	d.unsaved.Send()
	d.startSearch(pick)
	return pick, nil
}

// Selected returns the id of the pick that the user made last, or "".
func (d *Drafts) Selected() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.selected
}

// WithPick calls queue with a submission's pick, if it has one, which is not pruned meanwhile.
func (d *Drafts) WithPick(submit wire.Submit, queue func(*request.Pick) error) error {
	d.pruning.Lock()
	defer d.pruning.Unlock()
	pick, err := d.pickOf(submit)
	if err != nil {
		return err
	}
	return queue(pick)
}

// Pick returns a stored pick.
func (d *Drafts) Pick(id string) (*request.Pick, error) {
	pick, err := d.config.Store.Pick(id)
	if pick == nil && err == nil {
		err = text.T("dispatch.noPick")
	}
	return pick, err
}

// pickOf returns a submission's pick, which is made now if it names a place, or nil if it has none.
func (d *Drafts) pickOf(submit wire.Submit) (*request.Pick, error) {
	if submit.At != nil {
		pick, err := d.namePick(source.AnchorPlace(d.config.Project, *submit.At))
		if err != nil {
			return nil, err
		}
		return &pick, d.config.Store.Save(pick)
	}
	if submit.PickID == "" {
		return nil, nil
	}
	return d.Pick(submit.PickID)
}

// namePick gives a fresh pick its id, and stores the source texts that it is pinned to.
func (d *Drafts) namePick(pick request.Pick, sources map[string][]byte, err error) (request.Pick, error) {
	if err != nil {
		return pick, err
	}
	pick.ID = rand.Text()
	return pick, d.keepSources(sources)
}

func (d *Drafts) keepSources(sources map[string][]byte) error {
	for _, content := range sources {
		if _, err := d.config.Store.PutBlob(content); err != nil {
			return err
		}
	}
	return nil
}

// Locate returns where one of a pick's spots stands now.
func (d *Drafts) Locate(open wire.Open) (request.Place, error) {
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
	remapper := source.NewRemapper(source.NewFiles(d.config.Project, source.Quotable), hashes, d.Blob)
	return remapper.Nearest(spot.Place), nil
}
