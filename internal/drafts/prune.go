package drafts

import (
	"maps"
	"time"

	"aponta/internal/request"
)

const (
	// BlobGrace covers a picture between its upload and the draft that names it.
	BlobGrace = time.Minute
	// leftKeptTime is how long the words of a closed tab are offered.
	leftKeptTime = 30 * 24 * time.Hour
)

// Prune forgets the closed tabs that left no words, and deletes the picks,
// pictures and source texts that nothing refers to.
func (d *Drafts) Prune() error {
	// A daemon that was killed may not have saved a draft's last change, which its tab has yet to report again.
	if time.Since(d.opened) < BlobGrace {
		return nil
	}
	d.pruneTabs()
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

func (d *Drafts) pruneTabs() {
	for tab, state := range d.states() {
		if state.gone() && (len(d.leftIn(tab, state)) == 0 || time.Since(state.Changed) > leftKeptTime) {
			d.dropIfGone(tab)
		}
	}
}

func (d *Drafts) dropIfGone(tab Tab) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.tabs[tab].gone() {
		delete(d.tabs, tab)
		d.unsaved.Send()
	}
}

// prunePicks waits for WithPick, which may have stored a pick whose request is not stored yet.
func (d *Drafts) prunePicks() (keep map[string]bool, err error) {
	d.pruning.Lock()
	defer d.pruning.Unlock()
	keep = d.inUse()
	return keep, d.config.Store.PrunePicks(keep)
}

// inUse returns the ids of the picks, and the hashes of the pictures, that the panel can still show or send.
func (d *Drafts) inUse() map[string]bool {
	// Words go from a draft to a note to a request, and are added there before they are cleared here. So those are
	// read in that order.
	states := d.states()
	used := map[string]bool{d.Selected(): true}
	use := func(pickID string, pictures []request.Picture) {
		used[pickID] = true
		for _, picture := range pictures {
			used[picture.Hash] = true
		}
	}
	for _, state := range states {
		use(state.PickID, state.Pictures)
		used[state.latestPick] = true
		for _, field := range state.Fields {
			use("", field.Pictures)
		}
	}
	for _, note := range d.allNotes() {
		use(note.PickID, note.Pictures)
	}
	for _, shown := range d.config.Shown() {
		use(shown.PickID, shown.Pictures)
		for _, note := range shown.Notes {
			use(note.PickID, note.Pictures)
		}
	}
	return used
}
