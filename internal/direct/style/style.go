// Package style plans a change of one element's style, in the project's own idiom: a Tailwind
// class, a declaration in a stylesheet, or an inline style.
//
// The value comes from the panel. Classes come from the project's Tailwind, and what is replaced
// from our own reading of the source. The page says which rule wins and which classes give the
// value, and so only chooses among those.
package style

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"aponta/internal/direct"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/search"
	"aponta/internal/source"
	"aponta/internal/tailwind"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// Editor answers the Style tab. What it learns of the project when a tab opens lasts for that pick, so that Enter scans nothing.
type Editor struct {
	project *project.Project

	mu sync.Mutex
	// idioms are those of the latest picks, oldest first.
	idioms []*idiom
	// tailwinds and utilities are by entry.
	tailwinds map[string]*tailwind.Tailwind
	utilities map[string]*utilities
}

// NewEditor reads nothing yet.
func NewEditor(p *project.Project) *Editor {
	return &Editor{project: p, tailwinds: map[string]*tailwind.Tailwind{}, utilities: map[string]*utilities{}}
}

// Close ends the processes that Tailwind runs in.
func (e *Editor) Close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, t := range e.tailwinds {
		t.Close()
	}
}

// Scales returns the project's steps for each of the properties.
func (e *Editor) Scales(pick *request.Pick, properties []string) (wire.StyleScales, error) {
	i, err := e.idiomOf(pick)
	if err != nil {
		return wire.StyleScales{}, err
	}
	return i.scales(properties)
}

// Offer returns what the page is to preview and measure for the typed words, and how they may go on.
func (e *Editor) Offer(pick *request.Pick, words string) wire.StyleOffer {
	i, err := e.idiomOf(pick)
	if err != nil {
		return wire.StyleOffer{Invalid: text.Of(err)}
	}
	_, offer, err := i.read(words)
	if err != nil {
		offer = wire.StyleOffer{Invalid: text.Of(err)}
	}
	offer.Completions = i.complete(words)
	return offer
}

// Plan returns the change, and what the tab shows of it. The second may hold a choice of scope even with an error.
func (e *Editor) Plan(pick *request.Pick, ask wire.StyleAsk) (direct.Change, wire.StylePlan, error) {
	i, err := e.idiomOf(pick)
	if err != nil {
		return direct.Change{}, wire.StylePlan{}, err
	}
	p, err := newPlanner(e.project, i, pick, ask)
	if err != nil {
		return direct.Change{}, wire.StylePlan{}, err
	}
	change, err := p.plan()
	return change, p.shown, err
}

func (e *Editor) idiomOf(pick *request.Pick) (*idiom, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, i := range e.idioms {
		if i.pickID == pick.ID {
			return i, nil
		}
	}
	names, err := e.project.Files()
	if err != nil {
		return nil, err
	}
	files := source.NewFiles(e.project, source.Quotable)
	i := &idiom{pickID: pick.ID, names: names, sheets: keeping(names, search.HoldsStyles)}
	i.tokens = newTokens(search.NewSheets(e.project, files, i.sheets))
	if entry := tailwind.Entry(files, names, pick.File()); entry != "" {
		i.utilities, err = e.utilitiesOf(entry)
		if err != nil {
			i.utilities, i.unloaded = nil, direct.Refuse("tailwind", text.T("style.noTailwind", entry, err))
		}
	}
	const tabsAtOnce = 4
	e.idioms = append(e.idioms[max(0, len(e.idioms)+1-tabsAtOnce):], i)
	return i, nil
}

func (e *Editor) utilitiesOf(entry string) (*utilities, error) {
	if e.tailwinds[entry] == nil {
		e.tailwinds[entry] = tailwind.New(e.project.Abs(entry))
	}
	t := e.tailwinds[entry]
	if err := t.Warm(); err != nil {
		return nil, err
	}
	classes, err := t.Classes()
	if known := e.utilities[entry]; err != nil || known != nil && known.Version == classes.Version {
		return known, err
	}
	learnt, err := newUtilities(t, classes)
	if err == nil {
		e.utilities[entry] = learnt
	}
	return learnt, err
}

// read checks the typed words, and offers what may say the same.
func (i *idiom) read(words string) (typed, wire.StyleOffer, error) {
	t, err := parseTyped(words, i.isProperty)
	if err != nil {
		return t, wire.StyleOffer{}, err
	}
	offer, err := i.offer(t)
	return t, offer, errors.Join(err, i.checkClasses(t.classes))
}

func (i *idiom) checkClasses(names []string) error {
	for _, name := range names {
		known, err := i.utilities.describe(name)
		if err != nil {
			return err
		}
		if len(known) == 0 && !slices.Contains(i.tokens.classes, name) {
			return cmp.Or[error](i.unloaded, text.T("style.unknownClass", name))
		}
	}
	return nil
}
