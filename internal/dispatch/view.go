package dispatch

import (
	"context"
	"slices"
	"time"

	"aponta/internal/request"
	"aponta/internal/store"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// shownRequests is the length of the panel's history.
const shownRequests = 50

// View returns what the panel of an origin shows. dir is its app's folder.
func (d *Dispatcher) View(origin, dir string) wire.View {
	d.mu.Lock()
	defer d.mu.Unlock()
	view := wire.View{
		Root: d.project.Root, Conversations: d.conversations(),
		Requests: requestsOf(d.shown()), Draft: d.settings.Drafts[origin],
	}
	view.Draft.Origin = origin
	view.Pick, _ = d.store.Pick(view.Draft.PickID)
	if chosen, found := d.choose(origin, d.fileOf(view.Pick), dir); found {
		view.Target = chosen.ID
	}
	return view
}

// shown returns the latest records and any older unfinished one. It needs d.mu.
func (d *Dispatcher) shown() (records []store.Record) {
	for at, record := range d.records {
		if at >= len(d.records)-shownRequests || !record.State.Ended() {
			records = append(records, record)
		}
	}
	return records
}

func requestsOf(records []store.Record) []request.Request {
	requests := make([]request.Request, len(records))
	for at, record := range records {
		requests[at] = record.Request
	}
	return requests
}

// Requests returns every request kept, oldest first.
func (d *Dispatcher) Requests() []request.Request {
	d.mu.Lock()
	defer d.mu.Unlock()
	return requestsOf(d.records)
}

// Request returns one request.
func (d *Dispatcher) Request(id string) (request.Request, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	record, err := d.find(id)
	return record.Request, err
}

// MarkSeen notes that the user closed a request's card. It leaves Updated alone,
// which orders the redos.
func (d *Dispatcher) MarkSeen(id string) (request.Request, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	record, err := d.find(id)
	if err != nil {
		return record.Request, err
	}
	record.Seen = true
	d.replace(record)
	return record.Request, d.store.Save(record)
}

// Await returns a request once it has changed after the time seen.
func (d *Dispatcher) Await(ctx context.Context, await wire.Await) (request.Request, error) {
	for {
		changed := d.Changed()
		current, err := d.Request(await.ID)
		if err != nil || current.Updated.After(await.Seen) {
			return current, err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return current, context.Cause(ctx)
		}
	}
}

// Unfinished reports whether a request still needs the daemon. One that has long
// been unconfirmed does not: the next daemon looks for its receipt again.
func (d *Dispatcher) Unfinished() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.ContainsFunc(d.records, func(record store.Record) bool {
		return !record.State.Ended() &&
			(record.State != request.StateUnconfirmed || time.Since(record.Updated) < noTargetTime)
	})
}

// NoUndo says why no request can be undone; it is zero when they can.
func (d *Dispatcher) NoUndo() text.Phrase { return d.noUndo }
