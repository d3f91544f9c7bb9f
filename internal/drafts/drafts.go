// Package drafts keeps what the user is typing, with its picks and pictures.
package drafts

import (
	"context"
	"maps"
	"sync"

	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/store"
	"aponta/internal/wire"
)

const sectionKey = "drafts"

// Config is what Drafts needs from the daemon.
type Config struct {
	Project *project.Project
	Store   *store.Store
	// Changed is called after each change to a draft or a pick.
	Changed func()
	// Shown returns the requests whose picks and pictures must be kept too.
	Shown func() []request.Request
}

// Drafts holds one draft for each origin.
type Drafts struct {
	config Config

	// writing orders changes and pruning, and is held across their I/O. Readers never take it.
	writing sync.Mutex
	// searching lets one search of the source run at a time.
	searching sync.Mutex
	searchers sync.WaitGroup
	// open ends at Close.
	open  context.Context
	close context.CancelFunc

	// mu is never held across I/O.
	mu    sync.Mutex
	saved saved
	// searches has a channel for each pick being searched for, which closes when that is done.
	searches map[string]chan struct{}
}

// saved is what outlives a daemon. Its map is replaced and never changed.
type saved struct {
	Drafts map[string]request.Draft `json:"drafts"`
	// Selected is the id of the latest pick.
	Selected string `json:"selected,omitempty"`
}

// Open loads the drafts.
func Open(config Config) (*Drafts, error) {
	d := &Drafts{config: config, searches: map[string]chan struct{}{}}
	if err := config.Store.LoadSection(sectionKey, &d.saved); err != nil {
		return nil, err
	}
	d.open, d.close = context.WithCancel(context.Background())
	return d, nil
}

// Close waits for a search that is under way.
func (d *Drafts) Close() {
	d.close()
	d.searchers.Wait()
}

// Get returns an origin's draft, which may be empty.
func (d *Drafts) Get(origin string) request.Draft {
	draft := d.current().Drafts[origin]
	draft.Origin = origin
	return draft
}

// Save keeps what the user has typed, through reloads and restarts.
func (d *Drafts) Save(draft request.Draft) error {
	pictures, err := CheckPictures(draft.Pictures)
	if err != nil {
		return err
	}
	draft.Pictures = pictures
	d.writing.Lock()
	defer d.writing.Unlock()
	next := d.current().with(draft)
	// Typed words are still shown if the disk refuses them.
	d.publish(next)
	return d.config.Store.Save(next.section())
}

// Send has queue make a request of a submission, and clears the draft that it
// came from. queue gets the submission's pick, if any, and values that it must
// save in the same write as the request, so that a crash cannot leave both.
func (d *Drafts) Send(submit wire.Submit, queue func(pick *request.Pick, alsoSave ...any) error) error {
	d.writing.Lock()
	defer d.writing.Unlock()
	pick, err := d.pickOf(submit)
	if err != nil {
		return err
	}
	draft, exists := d.current().Drafts[submit.Origin]
	// A reply or a request for a fix is sent beside a draft, not from it.
	if !exists || draft.ReplyTo != submit.ReplyTo {
		return queue(pick)
	}
	next := d.current().without(submit.Origin)
	if err := queue(pick, next.section()); err != nil {
		return err
	}
	d.publish(next)
	return nil
}

func (d *Drafts) current() saved {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.saved
}

func (d *Drafts) publish(next saved) {
	d.mu.Lock()
	d.saved = next
	d.mu.Unlock()
	d.config.Changed()
}

func (s saved) with(draft request.Draft) saved {
	s = s.without(draft.Origin)
	s.Drafts[draft.Origin] = draft
	return s
}

func (s saved) without(origin string) saved {
	drafts := map[string]request.Draft{}
	maps.Copy(drafts, s.Drafts)
	delete(drafts, origin)
	s.Drafts = drafts
	return s
}

func (s saved) section() store.Section { return store.Section{Key: sectionKey, Value: s} }
