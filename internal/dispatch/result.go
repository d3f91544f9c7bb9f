package dispatch

import (
	"slices"
	"time"

	"aponta/internal/attribution"
	"aponta/internal/ledger"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/text"
)

// maxOutside caps the list of files written outside the project.
const maxOutside = 200

// result is what a turn did. Its fields are those of a record.
type result struct {
	changes       *request.Changes
	noUndo        text.Phrase
	wroteOutside  []string
	editedProject bool
	onlyRead      bool
	asked         bool
	notes         []request.Note
	lastWritten   time.Time
}

func (t *turn) result(record ledger.Record, ending request.Event, neverRan bool) result {
	r := result{noUndo: record.NoUndo, notes: record.Notes}
	if neverRan {
		t.d.workspace.Forget(t.id)
		return r
	}
	if r.noUndo.IsZero() {
		r.changes, r.noUndo = t.takeChanges(record, t.evidence(record, ending))
	}
	for _, edit := range t.edits {
		r.addWritten(t.d.project, edit.Path)
		r.addWritten(t.d.project, edit.MoveTo)
	}
	if r.changes != nil && slices.ContainsFunc(r.changes.Files, isSurelyEdited) {
		r.editedProject = true
	}
	mayHaveWritten := t.mayHaveWritten || r.editedProject || len(t.edits) > 0
	r.onlyRead = !record.Target.PartlySeen && !mayHaveWritten && t.doubt.IsZero()
	if isReview(record) {
		r.fill(&record)
		r.notes = t.d.judgeSources(record)
		r.lastWritten = t.d.lastWrittenBy(record)
		// By then a page that has had no update is known to need none.
		time.AfterFunc(announceTime, t.d.changed.Send)
	}
	return r
}

func isSurelyEdited(file request.FileChange) bool { return file.Explained || file.Mixed }

func (t *turn) evidence(record ledger.Record, ending request.Event) attribution.Evidence {
	// A turn that we gave up on may be in the middle of a command.
	followedToEnd := ending == request.EventFinish || ending == request.EventInterrupt
	timesGiven := record.Target.Agent != request.AgentMCP && (len(t.activities) > 0 || !t.ranCommand)
	evidence := attribution.Evidence{
		Edits:      t.edits,
		Activities: t.activities,
		Timed:      timesGiven && (followedToEnd || !t.ranCommand),
		Doubt:      t.doubt,
	}
	if record.Overlapped {
		evidence.Doubt = text.T("dispatch.overlappedRequest")
	}
	return evidence
}

func (r *result) addWritten(p *project.Project, path string) {
	if path == "" {
		return
	}
	_, inside := p.Rel(project.Real(path))
	if inside {
		r.editedProject = true
	} else if len(r.wroteOutside) < maxOutside && !slices.Contains(r.wroteOutside, path) {
		r.wroteOutside = append(r.wroteOutside, path)
	}
}

func (r result) fill(record *ledger.Record) {
	record.Changes = r.changes
	record.NoUndo = r.noUndo
	record.WroteOutside = r.wroteOutside
	record.EditedProject = r.editedProject
	record.OnlyRead = r.onlyRead
	record.Asked = r.asked
	record.Notes = r.notes
	record.LastWritten = r.lastWritten
}
