package pages

// The daemon asks a tab something by putting a question in its view, and waits for the call that answers it.

import (
	"context"
	"slices"
	"time"

	"aponta/internal/request"
	"aponta/internal/wire"
)

// recheckEvery is for a condition that becomes true with time alone.
const recheckEvery = 250 * time.Millisecond

// Moment says when a tab may be asked: once it is in view, with no update on its way.
type Moment struct {
	Tab string
	// UpToDate says whether a page that was last updated at a time has all that the answer must show.
	UpToDate func(updated time.Time) bool
	// EvenBroken also asks a page that an error keeps from showing the present code.
	EvenBroken bool
}

type question struct {
	tab    string
	serial int64
	body   any
	answer chan any
}

// Capture gets a picture of a pick's elements. It has no data if the tab cannot draw one, or once ctx ends.
func (p *Pages) Capture(ctx context.Context, moment Moment, pickID string, kind request.PictureKind) wire.Captured {
	captured, _ := ask[wire.Captured](ctx, p, moment, func(serial int64) any {
		return wire.Capture{Serial: serial, PickID: pickID, Kind: kind}
	})
	return captured
}

// Measure gets a comparison of a pick's elements, unless ctx ends first.
func (p *Pages) Measure(ctx context.Context, moment Moment, measure wire.MeasureQuestion) (request.Comparison, bool) {
	measured, answered := ask[wire.Measured](ctx, p, moment, func(serial int64) any {
		measure.Serial = serial
		return measure
	})
	return measured.Comparison, answered
}

// Look gets a description of some elements, unless ctx ends first.
func (p *Pages) Look(ctx context.Context, moment Moment, look wire.LookQuestion) (wire.LookAnswer, bool) {
	return ask[wire.LookAnswer](ctx, p, moment, func(serial int64) any {
		look.Serial = serial
		return look
	})
}

// ask waits for the moment, and puts a question. If the page changes before it answers, the answer is dropped and it is
// asked again.
func ask[Answer any](ctx context.Context, p *Pages, moment Moment, body func(serial int64) any) (Answer, bool) {
	for ctx.Err() == nil {
		changed := p.changed.Next()
		if updated, fit := p.fitness(moment); fit {
			if answer, answered := p.askOnce(ctx, moment, updated, body).(Answer); answered {
				return answer, true
			}
			continue
		}
		select {
		case <-changed:
		case <-time.After(recheckEvery):
		case <-ctx.Done():
		}
	}
	var none Answer
	return none, false
}

func (p *Pages) fitness(moment Moment) (updated time.Time, fit bool) {
	state, open := p.State(moment.Tab)
	updated = time.UnixMilli(state.Updated)
	// No further update may come to a broken page.
	if open && !state.Hidden && state.Broken {
		return updated, moment.EvenBroken
	}
	return updated, open && !state.Hidden && !state.Updating && moment.UpToDate(updated)
}

// AtRest reports whether a tab's page is in view, working and not being updated, and when it last was.
func (p *Pages) AtRest(name string) (updated time.Time, atRest bool) {
	return p.fitness(Moment{Tab: name, UpToDate: func(time.Time) bool { return true }})
}

// askOnce returns nil if the page has changed, or ctx has ended.
func (p *Pages) askOnce(ctx context.Context, moment Moment, updated time.Time, body func(serial int64) any) (answer any) {
	asked := &question{tab: moment.Tab, answer: make(chan any, 1)}
	p.change(func() {
		p.serial++
		asked.serial = p.serial
		asked.body = body(p.serial)
		p.questions = append(p.questions, asked)
	})
	defer p.change(func() {
		p.questions = slices.DeleteFunc(p.questions, func(other *question) bool { return other == asked })
	})
	for {
		changed := p.changed.Next()
		now, fit := p.fitness(moment)
		if !fit || !now.Equal(updated) || ctx.Err() != nil {
			return nil
		}
		if answer != nil {
			return answer
		}
		select {
		case answer = <-asked.answer:
		case <-changed:
		case <-ctx.Done():
		}
	}
}

// Questions returns those of one kind that a tab is asked now.
func Questions[Body any](p *Pages, name string) (bodies []Body) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, asked := range p.questions {
		if body, isOfKind := asked.body.(Body); isOfKind && asked.tab == name {
			bodies = append(bodies, body)
		}
	}
	return bodies
}

// Answer hands an answer to the question with its serial, if that still waits.
func (p *Pages) Answer(serial int64, answer any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, asked := range p.questions {
		if asked.serial == serial && len(asked.answer) == 0 {
			asked.answer <- answer
		}
	}
}
