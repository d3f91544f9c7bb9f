// Package pages knows the open tabs: the state of each one's page, and what it is being asked.
package pages

import (
	"maps"
	"slices"
	"sync"
	"time"

	"aponta/internal/clock"
	"aponta/internal/request"
	"aponta/internal/wire"
)

const (
	// reloadTime is how long a tab with no panel may be reloading.
	reloadTime = 30 * time.Second
	// relogTime is how long an error that an update cleared may take to be logged again.
	relogTime = 3 * time.Second
)

// Pages holds the tabs by name. Nothing in it is stored.
type Pages struct {
	changed *clock.Broadcast

	mu   sync.Mutex
	tabs map[string]*tab
	// cleared has the time at which each error last left a page.
	cleared   map[string]time.Time
	questions []*question
	checks    []*check
	serial    int64
}

type tab struct {
	state request.PageState
	// current says that state comes from the page that is open now.
	current bool
	panels  int
	closed  time.Time
	looks   []wire.PastLook
}

func (t *tab) gone() bool { return t.panels == 0 && time.Since(t.closed) > reloadTime }

// New returns no tabs. changed is sent after each change.
func New(changed *clock.Broadcast) *Pages {
	// Counting on from the clock keeps a panel from taking this run's question for the last one's.
	return &Pages{changed: changed, tabs: map[string]*tab{}, cleared: map[string]time.Time{}, serial: time.Now().UnixMicro()}
}

func (p *Pages) change(do func()) {
	p.mu.Lock()
	maps.DeleteFunc(p.tabs, func(_ string, t *tab) bool { return t.gone() })
	maps.DeleteFunc(p.cleared, func(_ string, at time.Time) bool { return time.Since(at) > relogTime })
	do()
	p.mu.Unlock()
	p.changed.Send()
}

// Open notes that a tab has a panel, until leave is called.
func (p *Pages) Open(name string) (leave func()) {
	var opened *tab
	p.change(func() {
		if p.tabs[name] == nil {
			p.tabs[name] = &tab{}
		}
		opened = p.tabs[name]
		opened.panels++
		opened.current = false
	})
	return func() {
		p.change(func() {
			opened.panels--
			opened.current = opened.current && opened.panels > 0
			opened.closed = time.Now()
		})
	}
}

// Arrival is an error that a tab did not have in its last report.
type Arrival struct {
	Key string
	// Continues says that another open tab has it, or that this one had it until a moment ago.
	Continues bool
	tab       string
}

// WasAmong reports whether the error was there when ErrorKeys gave these keys.
func (a Arrival) WasAmong(keys []string) bool {
	return slices.Contains(keys, a.Key) || slices.Contains(keys, keyInTab(a.tab, a.Key))
}

func keyInTab(name, key string) string { return key + " in " + name }

// Report takes the checked state of an open tab's page.
func (p *Pages) Report(name string, state request.PageState) (arrivals []Arrival) {
	p.change(func() {
		t := p.tabs[name]
		if t == nil || t.panels == 0 {
			return
		}
		had, has, anywhere := keysOf(t.state.Errors), keysOf(state.Errors), p.errorKeys()
		for _, key := range without(has, had) {
			_, recent := p.cleared[key]
			arrivals = append(arrivals, Arrival{Key: key, Continues: recent || slices.Contains(anywhere, key), tab: name})
		}
		for _, key := range without(had, has) {
			p.cleared[key] = time.Now()
		}
		t.state = state
		t.current = true
	})
	return arrivals
}

func without(keys, others []string) []string {
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return slices.Contains(others, key) })
}

// State returns what a tab's page is like, if it is open and has said so.
func (p *Pages) State(name string) (request.PageState, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	t := p.tabs[name]
	if t == nil || !t.current {
		return request.PageState{}, false
	}
	return t.state, true
}

// CanShow reports whether a tab is in view and working, or was so until a reload that may still be under way.
func (p *Pages) CanShow(name string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	t := p.tabs[name]
	return t != nil && !t.gone() && !t.state.Broken && !t.state.Hidden
}

// Presence reports whether a tab is open or may be reloading, and whether it is also in view.
func (p *Pages) Presence(name string) (open, inView bool) {
	const reloading = 3 * time.Second
	p.mu.Lock()
	defer p.mu.Unlock()
	t := p.tabs[name]
	open = t != nil && (t.panels > 0 || time.Since(t.closed) < reloading)
	// A page that is being replaced says last that it is hidden.
	return open, open && (!t.state.Hidden || !t.current)
}

// ErrorKeys names the errors that the tabs have now. A tab with no panel may be reloading, or may have
// been closed before its error was mended, so its errors count only for that tab itself.
func (p *Pages) ErrorKeys() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.errorKeys()
}

func (p *Pages) errorKeys() (keys []string) {
	for name, t := range p.tabs {
		for _, key := range keysOf(t.state.Errors) {
			if t.panels == 0 {
				key = keyInTab(name, key)
			}
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
