package dispatch

import (
	"slices"

	"aponta/internal/ledger"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/text"
)

// maxOutside caps the list of files written outside the project.
const maxOutside = 10

// result is what a turn did. Its fields are those of a record.
type result struct {
	changes       *request.Changes
	noUndo        text.Phrase
	wroteOutside  []string
	editedProject bool
	onlyRead      bool
	asked         bool
}

func (t *turn) result(record ledger.Record, neverRan bool) result {
	r := result{noUndo: record.NoUndo}
	if neverRan {
		t.d.workspace.Forget(t.id)
		return r
	}
	if r.noUndo.IsZero() {
		r.changes, r.noUndo = t.takeChanges(record)
	}
	for _, edit := range t.edits {
		r.addEdit(t.d.project, edit)
	}
	r.onlyRead = !record.Target.PartlySeen && !t.mayHaveWritten && len(t.edits) == 0 && t.doubt.IsZero()
	return r
}

func (r *result) addEdit(p *project.Project, edit request.Edit) {
	_, inside := p.Rel(project.Real(edit.Path))
	if inside {
		r.editedProject = true
	} else if len(r.wroteOutside) < maxOutside && !slices.Contains(r.wroteOutside, edit.Path) {
		r.wroteOutside = append(r.wroteOutside, edit.Path)
	}
}

func (r result) fill(record *ledger.Record) {
	record.Changes = r.changes
	record.NoUndo = r.noUndo
	record.WroteOutside = r.wroteOutside
	record.EditedProject = r.editedProject
	record.OnlyRead = r.onlyRead
	record.Asked = r.asked
}
