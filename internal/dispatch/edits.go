package dispatch

import (
	"errors"
	"slices"
	"strings"
	"time"

	"aponta/internal/direct"
	"aponta/internal/drafts"
	"aponta/internal/ledger"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/snapshot"
	"aponta/internal/source"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// writeDirect plans a direct edit of a pick, writes it, keeps it as a request and starts its check.
// A repeated key returns the first attempt's request.
func (d *Dispatcher) writeDirect(asked wire.DirectWrite, plan func(*request.Pick) (direct.Change, error)) (wire.Written, error) {
	d.editing.Lock()
	defer d.editing.Unlock()
	record, repeated := d.ledger.WithKey(asked.Key)
	if repeated {
		return wire.Written{Request: &record.Request}, nil
	}
	pick, err := d.drafts.Pick(asked.PickID)
	if err != nil {
		return wire.Written{}, err
	}
	change, err := plan(pick)
	if err == nil {
		record, err = d.applyDirect(asked, pick, change)
	}
	if declined := declinedBy(err); declined != nil {
		return wire.Written{Declined: declined}, nil
	}
	return wire.Written{Request: &record.Request}, err
}

// declinedBy returns nil unless err is a direct.Refusal.
func declinedBy(err error) *wire.Declined {
	refusal, refused := errors.AsType[direct.Refusal](err)
	if !refused {
		return nil
	}
	return &wire.Declined{Cause: refusal.Cause, Why: refusal.Why}
}

func (d *Dispatcher) applyDirect(asked wire.DirectWrite, pick *request.Pick, change direct.Change) (ledger.Record, error) {
	file, err := d.writableFile(change.File)
	if err != nil {
		return ledger.Record{}, err
	}
	record := d.withPick(d.directRecord(asked, change), pick)
	page, _ := d.pages.State(record.Tab)
	check := editCheck{d: d, id: record.ID, tab: record.Tab, file: file, wasBroken: page.Broken}
	changes, err := d.workspace.Write(record.ID, file, change.Hash, func(old []byte) ([]byte, error) {
		edited, err := direct.Apply(string(old), change.Splices...)
		check.hash = request.Hash([]byte(edited))
		check.written = time.Now()
		return []byte(edited), err
	})
	if errors.Is(err, snapshot.ErrOutdated) {
		err = direct.Changed(change.File)
	}
	if err != nil {
		return record, err
	}
	record.Changes = &changes
	logFailure("save request "+record.ID, d.ledger.Observe(func(batch *ledger.Batch) error {
		batch.AddDone(record)
		return nil
	}))
	check.start(pick.ID, change.Expected)
	return d.ledger.Get(record.ID)
}

// writableFile returns the project's own file that a name leads to, through any links.
func (d *Dispatcher) writableFile(name string) (string, error) {
	if err := project.CheckPath(name); err != nil {
		return "", err
	}
	file, inside := d.project.Rel(project.Real(d.project.Abs(name)))
	switch {
	case !inside:
		return "", text.T("direct.outside", name)
	case slices.Contains(strings.Split(strings.ToLower(file), "/"), "node_modules"):
		return "", direct.Refuse("dependency", text.T("direct.dependency", name))
	case !source.Quotable(file):
		return "", text.T("project.notSource", name)
	}
	return file, nil
}

func (d *Dispatcher) directRecord(asked wire.DirectWrite, change direct.Change) ledger.Record {
	lang := text.LangOf(string(asked.Lang))
	record := ledger.Record{
		Key: asked.Key, Tab: drafts.Tab{Origin: asked.Origin, ID: asked.Tab}.String(),
		EditedProject: true, OldErrors: d.pages.ErrorKeys(),
	}
	record.Request = request.Request{ID: d.ledger.NewID(), Text: change.Ask.In(lang), Lang: lang, Origin: asked.Origin}
	record.Direct = &request.DirectEdit{
		Kind: change.Expected.Kind, Place: request.Place{File: change.File, Line: change.Line},
		From: change.From, To: change.To, Check: request.CheckStatePending,
	}
	return record
}

func isDirect(record ledger.Record) bool { return record.Direct != nil }

var checkOutcomes = map[request.CheckState]wire.Outcome{
	request.CheckStatePending:   wire.OutcomeChecking,
	request.CheckStateShown:     wire.OutcomeWritten,
	request.CheckStateUnchecked: wire.OutcomeUnchecked,
	request.CheckStateTakenBack: wire.OutcomeTakenBack,
}

func directOutcome(record ledger.Record) wire.Outcome {
	if hasUndoneFiles(record) && record.Direct.Check != request.CheckStateTakenBack {
		return wire.OutcomeUndone
	}
	return checkOutcomes[record.Direct.Check]
}

func directActions(card wire.Card) []wire.Action {
	actions := append([]wire.Action{}, undoActions(card.Changes)...)
	if card.Outcome == wire.OutcomeTakenBack {
		actions = append(actions, wire.ActionAskAgent)
	}
	return actions
}
