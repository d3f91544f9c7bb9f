package pages

import (
	"slices"

	"aponta/internal/wire"
)

type check struct {
	wire.Check
	tab    string
	latest wire.Checked
}

// StartCheck asks a tab to look for a direct edit, through reloads too, until stop is called.
func (p *Pages) StartCheck(name string, asked wire.Check) (stop func()) {
	started := &check{Check: asked, tab: name}
	p.change(func() { p.checks = append(p.checks, started) })
	return func() {
		p.change(func() {
			p.checks = slices.DeleteFunc(p.checks, func(other *check) bool { return other == started })
		})
	}
}

// Checks returns the direct edits that a tab is to look for.
func (p *Pages) Checks(name string) (checks []wire.Check) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, asked := range p.checks {
		if asked.tab == name {
			checks = append(checks, asked.Check)
		}
	}
	return checks
}

// AnswerCheck notes what a tab saw, if that tab is still being asked.
func (p *Pages) AnswerCheck(name string, answer wire.Checked) {
	p.change(func() {
		for _, asked := range p.checks {
			if asked.tab == name && asked.ID == answer.ID {
				asked.latest = answer
			}
		}
	})
}

// LatestAnswer returns the last answer to the check of a request. It has no sight before the first.
func (p *Pages) LatestAnswer(id string) wire.Checked {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, asked := range p.checks {
		if asked.ID == id {
			return asked.latest
		}
	}
	return wire.Checked{}
}
