package pages

import (
	"context"
	"slices"
	"time"

	"aponta/internal/request"
	"aponta/internal/wire"
)

// recheckEvery is for a condition that becomes true with time alone.
const recheckEvery = 250 * time.Millisecond

// Wanted describes a picture to get from a tab.
type Wanted struct {
	Tab, PickID string
	Kind        request.PictureKind
	// UpToDate says whether a page that was last updated at a time has all that the picture must show.
	UpToDate func(updated time.Time) bool
}

type capture struct {
	wire.Capture
	tab    string
	answer chan wire.Captured
}

// Capture waits until the tab is fit for the picture, and asks for it. If the page changes before it answers,
// the answer is dropped and it is asked again. There is no data if it cannot draw one, or once ctx ends.
func (p *Pages) Capture(ctx context.Context, wanted Wanted) wire.Captured {
	for ctx.Err() == nil {
		changed := p.changed.Next()
		updated, fit := p.fitness(wanted)
		if fit {
			captured, answered := p.ask(ctx, wanted, updated)
			if answered {
				return captured
			}
			continue
		}
		select {
		case <-changed:
		case <-time.After(recheckEvery):
		case <-ctx.Done():
		}
	}
	return wire.Captured{}
}

func (p *Pages) fitness(wanted Wanted) (updated int64, fit bool) {
	at, atRest := p.AtRest(wanted.Tab)
	return at.UnixMilli(), atRest && wanted.UpToDate(at)
}

// AtRest reports whether a tab's page is in view, working and not being updated, and when it last was.
func (p *Pages) AtRest(name string) (updated time.Time, atRest bool) {
	state, open := p.State(name)
	return time.UnixMilli(state.Updated), open && !state.Hidden && !state.Broken && !state.Updating
}

func (p *Pages) ask(ctx context.Context, wanted Wanted, updated int64) (captured wire.Captured, answered bool) {
	asked := &capture{tab: wanted.Tab, answer: make(chan wire.Captured, 1)}
	p.change(func() {
		p.serial++
		asked.Capture = wire.Capture{Serial: p.serial, PickID: wanted.PickID, Kind: wanted.Kind}
		p.captures = append(p.captures, asked)
	})
	defer p.change(func() {
		p.captures = slices.DeleteFunc(p.captures, func(other *capture) bool { return other == asked })
	})
	for {
		changed := p.changed.Next()
		now, fit := p.fitness(wanted)
		if !fit || now != updated || ctx.Err() != nil {
			return wire.Captured{}, false
		}
		if answered {
			return captured, true
		}
		select {
		case captured = <-asked.answer:
			answered = true
		case <-changed:
		case <-ctx.Done():
		}
	}
}

// Captures returns the pictures that a tab is asked for now.
func (p *Pages) Captures(name string) (captures []wire.Capture) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, asked := range p.captures {
		if asked.tab == name {
			captures = append(captures, asked.Capture)
		}
	}
	return captures
}

// Answer hands a picture to the capture that waits for it, if one still does.
func (p *Pages) Answer(captured wire.Captured) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, asked := range p.captures {
		if asked.Serial == captured.Serial && len(asked.answer) == 0 {
			asked.answer <- captured
		}
	}
}
