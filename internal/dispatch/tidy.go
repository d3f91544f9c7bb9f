package dispatch

import (
	"maps"
	"slices"
	"time"

	"aponta/internal/report"
	"aponta/internal/request"
	"aponta/internal/store"
)

const (
	keptRequests = 1000
	keptTime     = 30 * 24 * time.Hour
	// tidyEvery spaces out the tidying, which reads the whole project.
	tidyEvery = 5 * time.Second
	// blobGrace covers a picture between its upload and the draft that names it.
	blobGrace = time.Minute
)

// tidyLoop keeps the snapshot baseline warm, so that a delivery has little left
// to read, and prunes what is no longer needed.
func (d *Dispatcher) tidyLoop() {
	d.catchUp()
	for {
		if d.snapshots != nil {
			logFailure("take the baseline", d.snapshots.Warm(d.ctx))
		}
		logFailure("prune the store", d.prune())
		report.Prune(d.project)
		select {
		case <-d.ctx.Done():
			return
		case <-time.After(tidyEvery):
		}
		select {
		case <-d.ctx.Done():
			return
		case <-d.tidy:
		}
	}
}

// catchUp learns of an undo that was cut short and finished at this start.
func (d *Dispatcher) catchUp() {
	d.mu.Lock()
	shown := d.shown()
	d.mu.Unlock()
	for _, record := range shown {
		if d.snapshots != nil && record.Changes != nil && len(record.Changes.Files) > 0 {
			d.tree.Lock()
			d.refreshChanges(record.ID)
			d.tree.Unlock()
		}
	}
}

func (d *Dispatcher) prune() error {
	keep, err := d.pruneRecords()
	if err != nil {
		return err
	}
	for id := range maps.Clone(keep) {
		if pick, _ := d.store.Pick(id); pick != nil {
			for _, hash := range pick.Sources {
				keep[hash] = true
			}
			for _, hash := range pick.Findings.Sources {
				keep[hash] = true
			}
		}
	}
	return d.store.PruneBlobs(keep, time.Now().Add(-blobGrace))
}

func (d *Dispatcher) pruneRecords() (keep map[string]bool, err error) {
	d.composing.Lock()
	defer d.composing.Unlock()
	d.mu.Lock()
	defer d.mu.Unlock()
	var old, kept []store.Record
	for at, record := range d.records {
		expired := at < len(d.records)-keptRequests || time.Since(record.Updated) > keptTime
		if expired && record.State != request.StateWaiting && d.turns[record.ID] == nil {
			old = append(old, record)
		} else {
			kept = append(kept, record)
		}
	}
	d.records = slices.Clip(kept)
	keep = d.inUse()
	return keep, d.store.Prune(old, keep)
}

// inUse returns the ids of the picks, and the hashes of the pictures, that the
// panel can still show or send. It needs d.mu.
func (d *Dispatcher) inUse() map[string]bool {
	used := map[string]bool{d.settings.Selected: true}
	use := func(pickID string, pictures []request.Picture) {
		used[pickID] = true
		for _, picture := range pictures {
			used[picture.Hash] = true
		}
	}
	for _, record := range d.shown() {
		use(record.PickID, record.Pictures)
	}
	for _, draft := range d.settings.Drafts {
		use(draft.PickID, draft.Pictures)
	}
	return used
}
