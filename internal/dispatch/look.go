package dispatch

// An agent's look at the user's own tab.

import (
	"context"
	"net/http"
	"path/filepath"
	"slices"
	"time"

	"aponta/internal/ledger"
	"aponta/internal/look"
	"aponta/internal/pages"
	"aponta/internal/project"
	"aponta/internal/redact"
	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/text"
	"aponta/internal/wire"
)

const (
	// lookTime is how long a tab has to apply its updates and to answer.
	lookTime = 8 * time.Second
	// lookAnnounceTime is announceTime for an agent that waits. The answer says if no update came.
	lookAnnounceTime = 2 * time.Second
	// recentWrite is how long a write that brought no update is worth a remark.
	recentWrite = time.Minute
)

// Look describes part of a page, if the user lets the agent see it now.
func (d *Dispatcher) Look(ctx context.Context, asked wire.Look) (wire.Looked, error) {
	tab, running, err := d.tabToLookAt()
	if err != nil {
		return wire.Looked{}, err
	}
	question, err := d.lookQuestion(asked, running)
	if err != nil {
		return wire.Looked{}, err
	}
	written := source.LastWrittenOfAll(d.project)
	d.noteLook(tab, running.ID, asked)
	answer, err := d.askTab(ctx, tab, question, written)
	if err != nil {
		return wire.Looked{}, err
	}
	if http.DetectContentType(answer.Data) != "image/png" || len(answer.Data) > wire.MaxPictureMB<<20 || !asked.Picture {
		answer.Data = nil
	}
	page, _ := d.pages.State(tab)
	parts := source.NewParts(d.project)
	words, err := look.Describe(parts, look.Sight{
		Question: question, Answer: answer, Errors: page.Errors, Flaws: d.flawsInLook(parts, running, question, answer),
		Remarks: remarksOn(page, written), Lang: asked.Lang, Shown: d.pathsFrom(asked.Dir),
	})
	return wire.Looked{Text: words, Picture: answer.Data}, err
}

// tabToLookAt returns the tab of the running request, with that request, or else a tab in which the user has switched
// looking on.
func (d *Dispatcher) tabToLookAt() (string, ledger.Record, error) {
	running, _ := d.ledger.Latest(func(record ledger.Record) bool { return isRunning(record) && record.Tab != "" })
	allowed := d.drafts.LettingAgentLook()
	if running.Tab != "" {
		allowed = slices.Insert(allowed, 0, running.Tab)
	}
	why := text.T("look.notAllowed")
	for _, tab := range slices.Backward(allowed) {
		if open, _ := d.pages.Presence(tab); open {
			why = text.T("look.hiddenTab")
		} else if tab == running.Tab && why != text.T("look.hiddenTab") {
			why = text.T("look.closedTab")
		}
	}
	for _, tab := range allowed {
		if _, inView := d.pages.Presence(tab); inView && tab == running.Tab {
			return tab, running, nil
		} else if inView {
			return tab, ledger.Record{}, nil
		}
	}
	return "", running, why
}

func (d *Dispatcher) lookQuestion(asked wire.Look, running ledger.Record) (question wire.LookQuestion, err error) {
	question.Picture = asked.Picture
	place, isPlace := look.PlaceOf(asked.Target)
	switch {
	case isPlace:
		place.File = d.fromRoot(asked.Dir, place.File)
		question.Tags, err = source.TagsAt(d.project, place)
	case asked.Target != "":
		question.Selector = asked.Target
		err = look.CheckSelector(asked.Target)
	case running.PickID != "":
		question.Picks = []wire.Pin{{PickID: running.PickID}}
	default:
		for _, note := range running.Notes {
			if note.PickID != "" {
				question.Picks = append(question.Picks, pinOf(note, running.Bookmarks[note.ID]))
			}
		}
	}
	return question, err
}

// fromRoot reads a file's name as from a folder if there is such a file, and otherwise as from the root.
func (d *Dispatcher) fromRoot(dir, file string) string {
	path := filepath.FromSlash(file)
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	name, inside := d.project.Rel(path)
	if inside && source.NewFiles(d.project, source.Quotable).Get(name) != nil {
		return name
	}
	return file
}

func (d *Dispatcher) pathsFrom(dir string) func(file string) string {
	return func(file string) string {
		relative, err := filepath.Rel(dir, d.project.Abs(file))
		if err != nil || !project.Holds(d.project.Root, dir) {
			return file
		}
		return filepath.ToSlash(relative)
	}
}

func (d *Dispatcher) noteLook(tab, id string, asked wire.Look) {
	const shownChars = 80
	d.pages.NoteLook(tab, wire.PastLook{At: time.Now(), Target: redact.Clip(redact.Visible(asked.Target), shownChars), Picture: asked.Picture})
	logFailure("count a look", d.ledger.Observe(func(batch *ledger.Batch) error {
		// The count is saved with the turn's ending.
		batch.Describe(id, func(record *ledger.Record) { record.Looks++ })
		return nil
	}))
}

// askTab waits for the updates that a write has set off. Its answer counts only if the tab may still be looked at.
func (d *Dispatcher) askTab(ctx context.Context, tab string, question wire.LookQuestion, written time.Time) (wire.LookAnswer, error) {
	ctx, cancel := context.WithTimeout(ctx, lookTime)
	defer cancel()
	moment := pages.Moment{Tab: tab, EvenBroken: true, UpToDate: func(updated time.Time) bool {
		return !updated.Before(written) || time.Since(written) >= lookAnnounceTime
	}}
	answer, answered := d.pages.Look(ctx, moment, question)
	now, _, err := d.tabToLookAt()
	if err == nil && (!answered || now != tab) {
		err = text.T("look.noAnswer", int(lookTime.Seconds()))
	}
	return answer, err
}

func remarksOn(page request.PageState, written time.Time) []text.Phrase {
	switch {
	case page.Broken:
		return []text.Phrase{text.T("look.broken")}
	case page.Updated < written.UnixMilli() && time.Since(written) < recentWrite:
		return []text.Phrase{text.T("look.noUpdate")}
	}
	return nil
}

// flawsInLook returns what is new since the pick in a request's elements, or all that is wrong in any others.
func (d *Dispatcher) flawsInLook(parts source.Parts, running ledger.Record, question wire.LookQuestion, answer wire.LookAnswer) (flaws []request.Flaw) {
	for at, comparison := range answer.Comparisons {
		switch {
		case comparison == nil:
		case len(question.Picks) == 0 && at == 0:
			flaws = look.Flaws(parts, request.Comparison{Now: comparison.Now}, look.Change{})
		case at < len(question.Picks):
			flaws = append(flaws, d.flawsOf(running, question.Picks[at].PickID, *comparison)...)
		}
	}
	return flaws
}

// LookAnswer takes a tab's answer to a look.
func (d *Dispatcher) LookAnswer(answer wire.LookAnswer) (wire.None, error) {
	d.pages.Answer(answer.Serial, answer)
	return wire.None{}, nil
}

// canLook reports whether a message may tell its agent to look.
func (d *Dispatcher) canLook(record ledger.Record, agent string) bool {
	return record.Tab != "" && (agent == request.AgentMCP || look.IsOffered(d.project, agent))
}
