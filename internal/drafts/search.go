package drafts

import (
	"log/slog"
	"time"

	"aponta/internal/request"
	"aponta/internal/search"
)

// searchWait is how long a delivery waits for the search that its pick began.
const searchWait = 2 * time.Second

// startSearch looks for a pick's texts and rules in the source while the user types.
func (d *Drafts) startSearch(pick request.Pick) {
	done := make(chan struct{})
	d.mu.Lock()
	d.searches[pick.ID] = done
	d.mu.Unlock()
	d.tasks.Go(func() {
		if err := d.search(pick); err != nil {
			slog.Warn("cannot save findings", "error", err)
		}
		close(done)
		d.mu.Lock()
		delete(d.searches, pick.ID)
		d.mu.Unlock()
		d.config.Changed()
	})
}

func (d *Drafts) search(pick request.Pick) error {
	d.searching.Lock()
	defer d.searching.Unlock()
	// Walking through elements with the keys leaves picks that nothing refers to.
	if d.open.Err() != nil || !d.inUse()[pick.ID] {
		return nil
	}
	findings, sources := search.Run(d.config.Project, pick)
	if err := d.keepSources(sources); err != nil {
		return err
	}
	pick.Findings = findings
	return d.config.Store.Save(pick)
}

// AwaitSearches waits, though not for long, until these picks have their findings.
func (d *Drafts) AwaitSearches(pickIDs []string) {
	deadline := time.After(searchWait)
	for _, id := range pickIDs {
		d.mu.Lock()
		done := d.searches[id]
		d.mu.Unlock()
		if done == nil {
			continue
		}
		select {
		case <-done:
		case <-deadline:
			return
		}
	}
}
