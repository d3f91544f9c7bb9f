package drafts

import (
	"maps"
	"time"

	"aponta/internal/request"
)

// BlobGrace covers a picture between its upload and the draft that names it.
const BlobGrace = time.Minute

// Prune deletes the picks, pictures and source texts that nothing refers to.
func (d *Drafts) Prune() error {
	keep, err := d.prunePicks()
	if err != nil {
		return err
	}
	for id := range maps.Clone(keep) {
		pick, _ := d.config.Store.Pick(id)
		if pick == nil {
			continue
		}
		for _, hash := range pick.Sources {
			keep[hash] = true
		}
		for _, hash := range pick.Findings.Sources {
			keep[hash] = true
		}
	}
	return d.config.Store.PruneBlobs(keep, time.Now().Add(-BlobGrace))
}

// prunePicks waits for Send, which may have stored a pick whose request is not stored yet.
func (d *Drafts) prunePicks() (keep map[string]bool, err error) {
	d.writing.Lock()
	defer d.writing.Unlock()
	keep = d.inUse()
	return keep, d.config.Store.PrunePicks(keep)
}

// inUse returns the ids of the picks, and the hashes of the pictures, that the panel can still show or send.
func (d *Drafts) inUse() map[string]bool {
	// Drafts are read first, because Send adds a request before it clears its draft.
	current := d.current()
	used := map[string]bool{current.Selected: true}
	use := func(pickID string, pictures []request.Picture) {
		used[pickID] = true
		for _, picture := range pictures {
			used[picture.Hash] = true
		}
	}
	for _, draft := range current.Drafts {
		use(draft.PickID, draft.Pictures)
	}
	for _, shown := range d.config.Shown() {
		use(shown.PickID, shown.Pictures)
	}
	return used
}
