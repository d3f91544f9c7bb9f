// Package drafts keeps what the user has yet to send: each tab's draft and each
// app's notes, with their picks and pictures.
//
// A tab's panel owns its draft and sends each change here. This package never
// edits the draft of an open tab; it gives it back after a reload, and offers
// it to other tabs once its own has gone.
package drafts

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"aponta/internal/clock"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/store"
)

const (
	sectionKey = "drafts"
	// saveEvery makes one write of a run of keys.
	saveEvery = 200 * time.Millisecond
)

// Config is what Drafts needs from the daemon.
type Config struct {
	Project *project.Project
	Store   *store.Store
	// Changed is called after each change that a panel may show.
	Changed func()
	// Shown returns the requests whose picks and pictures must be kept too.
	Shown func() []request.Request
	// Sent reports whether a request was submitted, or a note kept, with a key.
	Sent func(key string) bool
}

// Drafts holds one draft for each tab, and the notes of each app.
type Drafts struct {
	config Config
	opened time.Time

	// pruning keeps a pick from being deleted between its check and its first
	// use, and orders the changes to notes. It is held across I/O, and readers never take it.
	pruning sync.Mutex
	// searching lets one search of the source run at a time.
	searching sync.Mutex
	unsaved   clock.Signal
	tasks     sync.WaitGroup
	// open ends at Close.
	open  context.Context
	close context.CancelFunc

	// mu is never held across I/O, or across a call to Config.
	mu   sync.Mutex
	tabs map[Tab]tabState
	// notes are by the app's folder. A list is replaced, and never changed.
	notes map[string][]store.Note
	// selected is the id of the latest pick of any tab.
	selected string
	// searches has a channel for each pick being searched for, which closes when that is done.
	searches map[string]chan struct{}
}

// saved is what outlives a daemon.
type saved struct {
	// The keys say nothing that the values do not.
	Drafts   map[string]savedDraft `json:"drafts"`
	Selected string                `json:"selected,omitempty"`
}

type savedDraft struct {
	request.Unsent
	Changed time.Time `json:"changed,omitzero"`
}

// Open loads the drafts and the notes.
func Open(config Config) (*Drafts, error) {
	var stored saved
	if err := config.Store.LoadSection(sectionKey, &stored); err != nil {
		return nil, err
	}
	apps, err := config.Store.AllNotes()
	if err != nil {
		return nil, err
	}
	d := &Drafts{
		config: config, opened: time.Now(), unsaved: clock.NewSignal(), selected: stored.Selected,
		tabs: map[Tab]tabState{}, notes: map[string][]store.Note{}, searches: map[string]chan struct{}{},
	}
	for _, notes := range apps {
		d.notes[notes.App] = notes.List
	}
	for _, draft := range stored.Drafts {
		d.tabs[TabOf(draft.Draft)] = loadedTab(draft)
	}
	d.open, d.close = context.WithCancel(context.Background())
	d.tasks.Go(d.saveLoop)
	time.AfterFunc(GoneAfter, config.Changed)
	return d, nil
}

// loadedTab gives a tab the time to find the new daemon.
func loadedTab(draft savedDraft) tabState {
	if draft.Tab != "" {
		return tabState{savedDraft: draft, seen: time.Now()}
	}
	// Release 0.1.0 named no tab, so none will come back for the draft. It kept
	// a reply in the place of the box's text, and no time.
	if draft.ReplyTo != "" {
		draft.Fields = map[string]request.Field{draft.ReplyTo: {Text: draft.Text}}
		draft.Draft = request.Draft{Origin: draft.Origin}
	}
	if draft.Changed.IsZero() {
		draft.Changed = time.Now()
	}
	return tabState{savedDraft: draft}
}

// Close waits for a search that is under way, and for the last changes to be written.
func (d *Drafts) Close() {
	d.close()
	d.tasks.Wait()
}

func (d *Drafts) saveLoop() {
	for stillOpen := true; stillOpen; {
		select {
		case <-d.unsaved:
		case <-d.open.Done():
		}
		stillOpen = clock.Sleep(d.open, saveEvery)
		// The words stay on the screen and in memory if the disk refuses them.
		if err := d.config.Store.Save(store.Section{Key: sectionKey, Value: d.toSave()}); err != nil {
			slog.Warn("cannot save the drafts", "error", err)
		}
	}
}

func (d *Drafts) toSave() saved {
	d.mu.Lock()
	defer d.mu.Unlock()
	all := saved{Drafts: map[string]savedDraft{}, Selected: d.selected}
	for tab, state := range d.tabs {
		state.Origin = tab.Origin
		state.Tab = tab.ID
		all.Drafts[tab.String()] = state.savedDraft
	}
	return all
}
