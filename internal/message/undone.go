package message

import (
	"slices"

	"aponta/internal/text"
)

// Undone is an earlier request that the user undid or redid since the
// conversation last heard from us. Files are from the project root.
type Undone struct {
	ID     string
	Files  []string
	Redone bool
	// Partly says that some of the agent's changes in that request are still the other way.
	Partly bool
	// DirectFor is set for a direct edit, or the undo of one, to the id of the conversation that is told.
	DirectFor string
}

// listedUndone is the most requests, and the most files, that the note names.
const listedUndone = 6

// undoneNotes are one line for all the undos and redos, and one for all the direct edits.
func (w *writer) undoneNotes() (lines []string) {
	if files := w.reversedFiles(false); files != "" {
		lines = append(lines, w.undoneNote(files))
	}
	if files := w.reversedFiles(true); files != "" {
		lines = append(lines, w.say(text.T("direct.told", files)))
	}
	return lines
}

func (w *writer) undoneNote(files string) string {
	undid, redid := w.reversedRequests(false), w.reversedRequests(true)
	switch {
	case redid == "":
		return w.say(text.T("report.undone", undid, files))
	case undid == "":
		return w.say(text.T("report.redone", redid, files))
	default:
		return w.say(text.T("report.undoneAndRedone", undid, redid, files))
	}
}

func (w *writer) reversedRequests(redone bool) string {
	var ids []string
	for _, undone := range w.Undone {
		switch {
		case undone.Redone != redone || undone.DirectFor != "":
		case undone.Partly:
			ids = append(ids, w.say(text.T("report.inPart", undone.ID)))
		default:
			ids = append(ids, undone.ID)
		}
	}
	switch len(ids) {
	case 0:
		return ""
	case 1:
		return w.say(text.T("report.ofRequest", ids[0]))
	}
	return w.say(text.T("report.ofRequests", w.list(first(ids, listedUndone), len(ids)-listedUndone)))
}

func (w *writer) reversedFiles(direct bool) string {
	var files []string
	for _, undone := range w.Undone {
		if (undone.DirectFor != "") == direct {
			files = append(files, undone.Files...)
		}
	}
	slices.Sort(files)
	files = slices.Compact(files)
	var names []string
	for _, file := range first(files, listedUndone) {
		names = append(names, w.path(file))
	}
	return w.list(names, len(files)-len(names))
}
