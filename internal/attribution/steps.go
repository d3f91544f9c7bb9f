package attribution

import (
	"bytes"
	"slices"
	"time"

	"aponta/internal/request"
)

// turn is one file's history, laid beside what the agent reported.
type turn struct {
	path  string
	steps []step
	// activities leaves out the commands that only read, or that ran at other times.
	activities []request.Activity
	timed      bool
	// lostEdits says that some reported edits fit no step, and vagueEdits that one gave no content.
	lostEdits, vagueEdits bool
}

// step leads from one version of the file to the next.
type step struct {
	Write
	path   string
	before Version
	// reported says that the agent's edits give exactly this step, formatting aside.
	// overwrites says that they would give it whatever the file held.
	reported, overwrites bool
	// patched says that a command's patch gives this step, and besidePatch that it is what the patch leaves over.
	patched, besidePatch bool
	// afterDirect says that a direct edit lies between the step before and this one.
	afterDirect bool
}

func (s step) unwatched() bool { return s.Since.IsZero() || s.To.Sub(s.Since) > maxUnseen }

func (s step) onlyFormats() bool { return alike(s.path, s.before, s.Version) }

func newTurn(file File, evidence Evidence) *turn {
	t := &turn{path: file.Path, timed: evidence.Timed, steps: stepsOf(file)}
	for _, a := range evidence.Activities {
		if a.Kind != request.ActivityKindCommand || t.nearAStep(a) && !onlyReads(a.Command) {
			t.activities = append(t.activities, a)
		}
	}
	edits := editsOf(file.Path, evidence.Edits)
	t.vagueEdits = slices.ContainsFunc(edits, isVague)
	t.placeEdits(t.matchEdits(edits))
	for i := len(t.steps) - 1; i >= 0; i-- {
		t.matchPatches(i)
	}
	return t
}

func (t *turn) nearAStep(a request.Activity) bool {
	return slices.ContainsFunc(t.steps, func(s step) bool { return overlaps(a, s.Since, s.To) })
}

func editsOf(path string, all []request.Edit) (edits []request.Edit) {
	for _, edit := range all {
		if edit.Path == path {
			edits = append(edits, edit)
		}
	}
	return edits
}

func stepsOf(file File) (steps []step) {
	before := file.Before
	afterDirect := false
	for i, write := range file.Writes {
		if !write.Direct && i+1 < len(file.Writes) && isHalfWritten(write, file.Writes[i+1]) {
			continue
		}
		if !write.Direct {
			steps = append(steps, step{Write: write, path: file.Path, before: before, afterDirect: afterDirect})
		}
		afterDirect = write.Direct
		before = write.Version
	}
	return steps
}

// isHalfWritten recognises a look that fell within a save: the file was moved
// away, emptied, or had only its first blocks.
func isHalfWritten(write, next Write) bool {
	const block = 4096
	const saveTime = 100 * time.Millisecond
	return len(write.Data)%block == 0 && bytes.HasPrefix(next.Data, write.Data) && next.From.Sub(write.To) < saveTime
}

// matchEdits marks the steps that a run of edits gives, and returns the edits that are left over.
func (t *turn) matchEdits(edits []request.Edit) (unmatched []request.Edit) {
	for i := range t.steps {
		next := &t.steps[i]
		start, end := findRun(*next, edits)
		if start == end {
			continue
		}
		next.reported = true
		next.overwrites = next.before.Exists && slices.ContainsFunc(edits[start:end], replacesAll)
		unmatched = append(unmatched, edits[:start]...)
		edits = edits[end:]
	}
	return append(unmatched, edits...)
}

// findRun returns the earliest and longest run of edits that gives a step, or an empty one.
func findRun(s step, edits []request.Edit) (start, end int) {
	for start = range edits {
		version := s.before
		for at := start; at < len(edits); at++ {
			var fits bool
			version, fits = Apply(version, edits[at])
			if !fits {
				break
			}
			if alike(s.path, version, s.Version) {
				end = at + 1
			}
		}
		if end > 0 {
			return start, end
		}
	}
	return 0, 0
}

// placeEdits finds the step that holds the edits together with something else, and parts the two.
func (t *turn) placeEdits(edits []request.Edit) {
	if len(edits) == 0 {
		return
	}
	for i, next := range t.steps {
		edited, fits := Apply(next.before, edits...)
		if next.reported || !fits || len(t.steps) > 1 && !t.editRanWithin(next) {
			continue
		}
		t.split(i, edited)
		t.steps[i].reported = true
		t.steps[i].overwrites = next.before.Exists && slices.ContainsFunc(edits, replacesAll)
		return
	}
	t.lostEdits = true
}

func (t *turn) editRanWithin(s step) bool {
	return slices.ContainsFunc(t.during(s.Since, s.To), func(a request.Activity) bool { return a.Kind == request.ActivityKindEdit })
}

// matchPatches holds a step against the patches of the commands that ran since the
// look before it. They start from the file as the command found it, so they show a save that no look caught.
func (t *turn) matchPatches(i int) {
	next := t.steps[i]
	patches := t.patchesWithin(next)
	if next.reported || len(patches) == 0 {
		return
	}
	patched, fits := Apply(next.before, patches...)
	if !fits {
		return
	}
	if !alike(t.path, patched, next.Version) {
		t.split(i, patched)
		t.steps[i+1].besidePatch = true
	}
	t.steps[i].patched = true
}

// patchesWithin returns nothing unless the patches can be the whole of the commands' work in a step.
func (t *turn) patchesWithin(s step) (patches []request.Edit) {
	for _, a := range t.during(s.Since, s.To) {
		own := editsOf(t.path, a.Patches)
		if a.Kind != request.ActivityKindCommand {
			continue
		}
		if len(own) == 0 && (t.writesFile(a) || overlaps(a, s.From, s.To)) {
			return nil
		}
		if t.isAlone(a, s) {
			patches = append(patches, own...)
		}
	}
	return patches
}

// split makes two steps of one, with a version between them that no look caught.
func (t *turn) split(i int, between Version) {
	first := t.steps[i]
	if !first.before.Exists {
		between.Mode = first.Mode
	}
	first.Version = between
	t.steps[i].before = between
	t.steps = slices.Insert(t.steps, i, first)
}
