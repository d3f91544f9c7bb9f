package pages

import (
	"slices"
	"time"

	"aponta/internal/wire"
)

const (
	keptLooks = 5
	// lookShownFor is how long the panel shows a look, if it has no other reason to show them.
	lookShownFor = 8 * time.Second
)

// NoteLook records that an agent is looking at a tab.
func (p *Pages) NoteLook(name string, look wire.PastLook) {
	p.change(func() {
		if t := p.tabs[name]; t != nil {
			t.looks = append(slices.Clone(t.looks[max(0, len(t.looks)+1-keptLooks):]), look)
		}
	})
	time.AfterFunc(lookShownFor, p.changed.Send)
}

// Looks returns the latest looks at a tab, oldest first: all that are kept, or only those of the last moments.
func (p *Pages) Looks(name string, all bool) []wire.PastLook {
	p.mu.Lock()
	defer p.mu.Unlock()
	t := p.tabs[name]
	if t == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.looks), func(look wire.PastLook) bool {
		return !all && time.Since(look.At) >= lookShownFor
	})
}
