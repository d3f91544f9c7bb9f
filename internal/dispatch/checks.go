package dispatch

import (
	"slices"
	"time"

	"aponta/internal/drafts"
	"aponta/internal/ledger"
	"aponta/internal/request"
	"aponta/internal/snapshot"
	"aponta/internal/source"
	"aponta/internal/text"
	"aponta/internal/wire"
	"aponta/internal/workspace"
)

// checkTime is how long a tab has to show a direct edit.
const checkTime = time.Minute

// editCheck follows one direct edit until its tab is seen to show it, or not to.
type editCheck struct {
	d *Dispatcher
	// id is the request's.
	id, tab string
	// hash names the bytes that the edit left in file.
	file, hash string
	written    time.Time
	wasBroken  bool
}

// Checked takes a tab's answer to a check.
func (d *Dispatcher) Checked(answer wire.Checked) (wire.None, error) {
	d.pages.AnswerCheck(drafts.Tab{Origin: answer.Origin, ID: answer.Tab}.String(), answer)
	return wire.None{}, nil
}

func (c editCheck) start(pickID string, expected request.Expected) {
	stop := c.d.pages.StartCheck(c.tab, wire.Check{ID: c.id, PickID: pickID, Expected: expected, WrittenAt: c.written.UnixMilli()})
	c.d.tasks.Go(func() {
		defer stop()
		c.run()
	})
}

func (c editCheck) run() {
	// The card stops saying that it is checking well before we stop looking.
	overdue := time.After(announceTime)
	over := time.After(checkTime)
	for {
		changed := c.d.Changed()
		if c.settle() {
			return
		}
		select {
		case <-changed:
		case <-overdue:
		case <-over:
			c.note(request.CheckStateUnchecked, c.whyUnseen())
			return
		case <-c.d.ctx.Done():
			return
		}
	}
}

// settle acts on what is known now, and reports whether the check is over.
func (c editCheck) settle() bool {
	record, err := c.d.ledger.Get(c.id)
	if err != nil || record.UndoOrder != 0 {
		return true
	}
	page, open := c.d.pages.State(c.tab)
	answer := c.d.pages.LatestAnswer(c.id)
	hasUpdate := open && !page.Updating && page.Updated >= c.written.UnixMilli()
	switch {
	case answer.Sight == wire.SightShown:
		c.note(request.CheckStateShown, text.Phrase{})
		c.d.tasks.Go(func() { c.d.checkResult(c.id) })
		return true
	case open && c.brokeBuild(page):
		c.takeBack(text.T("direct.brokePage"))
		return true
	case hasUpdate && !page.Hidden && !page.Broken && answer.Sight == wire.SightDiffers && answer.Updated == page.Updated:
		c.takeBack(text.T("direct.notShown"))
		return true
	case time.Since(c.written) >= announceTime && (!page.Updating || record.Direct.Check != request.CheckStatePending):
		c.note(request.CheckStateUnchecked, c.whyUnseen())
	}
	return false
}

func (c editCheck) brokeBuild(page request.PageState) bool {
	return page.Broken && !c.wasBroken && slices.ContainsFunc(page.Errors, func(failure request.PageError) bool {
		return failure.Place != nil && failure.Place.File == c.file
	})
}

func (c editCheck) whyUnseen() text.Phrase {
	page, open := c.d.pages.State(c.tab)
	switch {
	case !open || page.Hidden:
		return text.T("direct.tabAway")
	case page.Broken:
		return text.T("direct.pageBroken")
	case page.Updating || page.Updated < c.written.UnixMilli():
		return text.T("direct.noUpdate")
	}
	return text.T("direct.elementAway")
}

// takeBack is all that a page can bring about with a false answer: the file goes back to the bytes
// that it had before this edit, and only if nothing has been written since.
func (c editCheck) takeBack(why text.Phrase) {
	c.d.editing.Lock()
	defer c.d.editing.Unlock()
	err := c.d.workspace.ReverseDirect(func(reverser workspace.Reverser) error {
		if !c.isLastWrite() {
			return text.T("direct.overtaken")
		}
		reversal, err := reverser.Undo(c.id, snapshot.Options{Confirmed: true})
		if err != nil {
			return text.T("direct.notTakenBack", err)
		}
		if len(reversal.Written) == 0 {
			return text.T("direct.overtaken")
		}
		c.d.refreshChanges(c.id)
		c.note(request.CheckStateTakenBack, why)
		return nil
	})
	if err != nil {
		c.note(request.CheckStateUnchecked, text.Of(err))
	}
}

// isLastWrite is false once the page may differ for another reason than this edit's failure.
func (c editCheck) isLastWrite() bool {
	file := source.NewFiles(c.d.project, source.Quotable).Get(c.file)
	latest, _ := c.d.ledger.Latest(isDirect)
	return file != nil && file.Hash() == c.hash && latest.ID == c.id
}

func (c editCheck) note(state request.CheckState, why text.Phrase) {
	logFailure("save request "+c.id, c.d.ledger.Observe(func(batch *ledger.Batch) error {
		noteCheck(batch, c.id, state, why)
		return nil
	}))
}

func noteCheck(batch *ledger.Batch, id string, state request.CheckState, why text.Phrase) {
	batch.Edit(id, func(record *ledger.Record) {
		edit := *record.Direct
		edit.Check = state
		record.Direct = &edit
		record.Why = why
	})
}

// endChecks settles the checks that an earlier daemon left.
func (d *Dispatcher) endChecks() {
	logFailure("end checks", d.ledger.Observe(func(batch *ledger.Batch) error {
		for _, record := range batch.Where(isDirect) {
			if record.Direct.Check == request.CheckStatePending {
				noteCheck(batch, record.ID, request.CheckStateUnchecked, text.T("direct.restarted"))
			}
		}
		return nil
	}))
}

// noteReversed keeps the card of a direct edit true after the user's undo or redo, which no check follows.
func noteReversed(batch *ledger.Batch, id string) {
	record, err := batch.Get(id)
	if err == nil && isDirect(record) && record.Direct.Check != request.CheckStateShown {
		noteCheck(batch, id, request.CheckStateUnchecked, text.Phrase{})
	}
}
