// Package roster knows which conversations are open, and which one the user means.
package roster

import (
	"context"
	"reflect"
	"slices"
	"sync"
	"time"

	"aponta/internal/agent"
	"aponta/internal/clock"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/store"
	"aponta/internal/text"
	"aponta/internal/wire"
)

const (
	discoverTime = 5 * time.Second
	// redialTime is how long an agent that dials us may take to find a new daemon.
	redialTime = 1200 * time.Millisecond
)

// Roster holds each adapter's latest list of conversations, and the user's choices.
type Roster struct {
	project  *project.Project
	store    *store.Store
	adapters []agent.Adapter
	changed  func()
	started  time.Time
	// look wakes Run.
	look clock.Signal

	// writing orders the changes to settings, and is held while they are saved. Readers never take it.
	writing sync.Mutex

	// mu is never held across I/O.
	mu       sync.Mutex
	settings settings
	listings map[string]listing
	// offers are the conversations last named to the user, by draft.
	offers   map[string]request.Target
	watchers int
}

// listing is one adapter's latest answer.
type listing struct {
	asked         time.Time
	conversations []request.Conversation
	notes         []text.Phrase
}

// Open loads the choices in db. changed is called when the list or a choice changes.
func Open(db *store.Store, p *project.Project, adapters []agent.Adapter, changed func()) (*Roster, error) {
	r := &Roster{
		project: p, store: db, adapters: adapters, changed: changed, started: time.Now(),
		look: clock.NewSignal(), listings: map[string]listing{}, offers: map[string]request.Target{},
	}
	return r, db.LoadSection(sectionKey, &r.settings)
}

// Adapter returns the named agent's adapter, or nil.
func (r *Roster) Adapter(name string) agent.Adapter {
	for _, adapter := range r.adapters {
		if adapter.Name() == name {
			return adapter
		}
	}
	return nil
}

// Discover asks the named adapters, or all of them, for their conversations.
func (r *Roster) Discover(ctx context.Context, names ...string) {
	ctx, cancel := context.WithTimeout(ctx, discoverTime)
	defer cancel()
	var asking sync.WaitGroup
	for _, adapter := range r.adapters {
		if len(names) == 0 || slices.Contains(names, adapter.Name()) {
			asking.Go(func() { r.ask(ctx, adapter) })
		}
	}
	asking.Wait()
}

func (r *Roster) ask(ctx context.Context, adapter agent.Adapter) {
	scope := agent.Scope{Covers: r.project.Covers, Homes: r.currentSettings().Homes}
	fresh := listing{asked: time.Now()}
	fresh.conversations, fresh.notes = adapter.Discover(ctx, scope)
	if r.replace(adapter.Name(), fresh) {
		r.changed()
	}
}

// replace keeps a listing unless a newer one came first, and reports whether the list changed.
func (r *Roster) replace(name string, fresh listing) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	old := r.listings[name]
	if old.asked.After(fresh.asked) {
		return false
	}
	r.listings[name] = fresh
	return !reflect.DeepEqual(old.conversations, fresh.conversations)
}

// Listed returns the conversations as they were last seen.
func (r *Roster) Listed() wire.Agents {
	r.mu.Lock()
	defer r.mu.Unlock()
	found := wire.Agents{Conversations: []request.Conversation{}}
	for _, adapter := range r.adapters {
		latest := r.listings[adapter.Name()]
		found.Conversations = append(found.Conversations, latest.conversations...)
		found.Notes = append(found.Notes, latest.notes...)
	}
	return found
}

// Refresh looks for conversations now. Just after the daemon starts, it gives
// those that cannot be reached a moment to dial in.
func (r *Roster) Refresh(ctx context.Context) wire.Agents {
	for {
		r.Discover(ctx)
		found := r.Listed()
		allReachable := !slices.ContainsFunc(found.Conversations, func(c request.Conversation) bool {
			return !c.Problem.IsZero()
		})
		if allReachable || time.Since(r.started) > redialTime || !clock.Sleep(ctx, redialTime/10) {
			return found
		}
	}
}

// Get returns a conversation that was open when last seen.
func (r *Roster) Get(id string) (request.Conversation, bool) {
	for _, conversation := range r.Listed().Conversations {
		if conversation.ID == id {
			return conversation, true
		}
	}
	return request.Conversation{}, false
}

// Reachable reports whether a conversation was open, with no problem, when last seen.
func (r *Roster) Reachable(id string) bool {
	conversation, open := r.Get(id)
	return open && conversation.Problem.IsZero()
}

// Target returns the open conversation with this id, looking again if need be.
func (r *Roster) Target(ctx context.Context, id string) (*request.Target, error) {
	found, open := r.Get(id)
	if !open {
		r.Refresh(ctx)
		found, open = r.Get(id)
	}
	if !open {
		return nil, text.T("dispatch.noConversation", id)
	}
	return found.AsTarget(), nil
}

// AskedAt returns when the named agent's latest list was asked for.
func (r *Roster) AskedAt(name string) time.Time {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.listings[name].asked
}

// CompleteSince reports whether every agent has been asked since a time.
func (r *Roster) CompleteSince(since time.Time) bool {
	return !slices.ContainsFunc(r.adapters, func(adapter agent.Adapter) bool {
		return r.AskedAt(adapter.Name()).Before(since)
	})
}

// MidTurn returns a conversation in the project that may be writing files. An
// agent that pulls is "busy" whenever it is not asking, which tells us nothing.
func (r *Roster) MidTurn() (request.Conversation, bool) {
	for _, conversation := range r.Fitting(Subject{}) {
		if conversation.Status == request.StatusBusy && conversation.Problem.IsZero() && conversation.Agent != request.AgentMCP {
			return conversation, true
		}
	}
	return request.Conversation{}, false
}
