package drafts

import (
	"context"
	"maps"
	"slices"
	"time"

	"aponta/internal/request"
)

const (
	// GoneAfter tells a tab that was closed from one that is reloading.
	GoneAfter = 10 * time.Second
	// lastKeysWait is how long a reloaded page waits for the page before it to finish talking.
	lastKeysWait = 500 * time.Millisecond
)

// Tab names one tab of a browser, at one origin.
type Tab struct{ Origin, ID string }

// TabOf returns the tab that a draft was typed in.
func TabOf(draft request.Draft) Tab { return Tab{Origin: draft.Origin, ID: draft.Tab} }

func (t Tab) String() string { return t.Origin + " " + t.ID }

// tabState is what is known of a tab. What its fields point to is never changed in place.
type tabState struct {
	savedDraft
	// owner is nil while the tab has no panel, as it has had none since seen.
	owner *Owner
	seen  time.Time
	// latestPick is kept even before the draft names it.
	latestPick string
}

func (s tabState) gone() bool { return s.owner == nil && time.Since(s.seen) >= GoneAfter }

// Owner is a panel's right to change its tab's draft. It lasts until Leave, or
// until another panel takes the tab over.
type Owner struct {
	drafts *Drafts
	tab    Tab
	left   chan struct{}
}

// Own makes the caller the owner of a tab's draft.
func (d *Drafts) Own(ctx context.Context, tab Tab) *Owner {
	if earlier := d.stateOf(tab).owner; earlier != nil {
		select {
		case <-earlier.left:
		case <-time.After(lastKeysWait):
		case <-ctx.Done():
		}
	}
	owner := &Owner{drafts: d, tab: tab, left: make(chan struct{})}
	d.change(tab, func(state *tabState) { state.owner = owner })
	d.config.Changed()
	return owner
}

// Save keeps what the user has typed, through reloads and restarts.
func (o *Owner) Save(unsent request.Unsent) error {
	pictures, err := CheckPictures(unsent.Pictures)
	if err != nil {
		return err
	}
	unsent.Pictures = pictures
	var changesView bool
	o.drafts.change(o.tab, func(state *tabState) {
		if state.owner == o {
			changesView = unsent.PickID != state.PickID || unsent.LetsAgentLook != state.LetsAgentLook
			state.savedDraft = savedDraft{Unsent: unsent, Changed: time.Now()}
		}
	})
	o.drafts.unsaved.Send()
	if changesView {
		o.drafts.config.Changed()
	}
	return nil
}

// Leave notes that the panel has closed, perhaps only to reload.
func (o *Owner) Leave() {
	o.drafts.change(o.tab, func(state *tabState) {
		if state.owner == o {
			state.owner = nil
			state.seen = time.Now()
		}
	})
	close(o.left)
	time.AfterFunc(GoneAfter, o.drafts.config.Changed)
}

// Of returns a tab's draft, which may be empty.
func (d *Drafts) Of(tab Tab) request.Unsent {
	unsent := d.withoutSent(d.stateOf(tab).Unsent)
	unsent.Origin = tab.Origin
	unsent.Tab = tab.ID
	return unsent
}

// withoutSent leaves out the words that have become a request or a note. Their panel
// clears them too, but it may have been reloaded before it heard the answer.
func (d *Drafts) withoutSent(unsent request.Unsent) request.Unsent {
	if d.config.Sent(unsent.Key) {
		unsent = request.Unsent{
			Fields: unsent.Fields, Missed: unsent.Missed, Edits: unsent.Edits, NoteList: unsent.NoteList,
			LetsAgentLook: unsent.LetsAgentLook,
		}
	}
	if d.config.Sent(unsent.Edits[string(unsent.Editing)].Key) {
		unsent.PickID = ""
		unsent.Outlined = false
		unsent.Editing = ""
	}
	unsent.Edits = maps.Clone(unsent.Edits)
	maps.DeleteFunc(unsent.Edits, func(_ string, typed request.TypedEdit) bool { return d.config.Sent(typed.Key) })
	unsent.Fields = maps.Clone(unsent.Fields)
	maps.DeleteFunc(unsent.Fields, func(_ string, field request.Field) bool { return d.config.Sent(field.Key) })
	return unsent
}

// Correcting reports whether some tab has a correction of a waiting request or a note.
// One with words of the user's counts even after its tab has gone.
func (d *Drafts) Correcting(id string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, state := range d.tabs {
		field, found := state.Fields[id]
		if found && (!field.Untouched || !state.gone()) {
			return true
		}
	}
	return false
}

// LettingAgentLook names the tabs in which the user has switched looking on, the one that they were in last first.
func (d *Drafts) LettingAgentLook() (names []string) {
	states := d.states()
	tabs := slices.SortedFunc(maps.Keys(states), func(a, b Tab) int { return states[b].Changed.Compare(states[a].Changed) })
	for _, tab := range tabs {
		if states[tab].LetsAgentLook && !states[tab].gone() {
			names = append(names, tab.String())
		}
	}
	return names
}

func (d *Drafts) stateOf(tab Tab) tabState {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.tabs[tab]
}

func (d *Drafts) states() map[Tab]tabState {
	d.mu.Lock()
	defer d.mu.Unlock()
	return maps.Clone(d.tabs)
}

func (d *Drafts) change(tab Tab, edit func(*tabState)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	state := d.tabs[tab]
	edit(&state)
	d.tabs[tab] = state
}
