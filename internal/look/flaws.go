package look

import (
	"fmt"
	"math"
	"regexp"
	"slices"

	"aponta/internal/request"
	"aponta/internal/source"
	"aponta/internal/text"
)

// maxFlaws caps what one card shows.
const maxFlaws = 6

// Change is what the daemon knows of the change that a comparison is about.
type Change struct {
	// Pick is nil for elements that the user did not pick.
	Pick *request.Pick
	// Words are the user's.
	Words string
	// OnlyThis says that the user chose "only this one".
	OnlyThis bool
	// MustShow says that files were changed, and that nothing else checks whether the page shows it.
	MustShow bool
	// EditedSource says that the elements' own lines were changed.
	EditedSource bool
	// Fixing is the kind of flaw that the change was to fix, which therefore counts although it is not new.
	Fixing request.FaultKind
}

// Flaws returns what is new and wrong. With no measure from before, that is every fault that there is.
func Flaws(parts source.Parts, comparison request.Comparison, change Change) []request.Flaw {
	j := judge{Comparison: comparison, Change: change, parts: parts}
	if j.Before != nil && (!j.Before.Setting.LooksLike(j.Now.Setting) || len(j.Before.Elements) != len(j.Now.Elements)) {
		return nil
	}
	flaws := slices.Concat(j.ofElements(), j.ofFaults())
	if len(flaws) == 0 && j.Before != nil && j.MustShow && !j.Hovered && j.Before.Region == j.Now.Region {
		flaws = append(flaws, j.ofElement(request.FaultKindUnchanged, 0, text.T("flaw.unchanged")))
	}
	return flaws[:min(len(flaws), maxFlaws)]
}

type judge struct {
	request.Comparison
	Change
	parts source.Parts
}

// asksForRemoval knows the usual verbs in both languages.
var asksForRemoval = regexp.MustCompile(`(?i)\b(?:remov|delet|hid(?:e|ing)|drop |get rid|replac|exclu|apag|ocult|escond|tir[ae]|substitu|troc|troqu)`)

func (j judge) ofElements() (flaws []request.Flaw) {
	if j.Before == nil {
		return nil
	}
	for at, now := range j.Now.Elements {
		before := j.Before.Elements[at]
		// A click or a reload closes menus and dialogs too.
		isOwnDoing := j.EditedSource || !j.Used && !j.Reloaded
		if now.Missing && !before.Missing && isOwnDoing && !asksForRemoval.MatchString(j.Words) {
			flaws = append(flaws, j.ofElement(request.FaultKindGone, at, text.T("flaw.gone")))
		}
		if changed := othersChanged(before, now); changed > 0 && j.OnlyThis && !j.Used {
			flaws = append(flaws, j.ofElement(request.FaultKindOthers, at, text.T("flaw.others", changed, len(now.Others))))
		}
	}
	return flaws
}

// othersChanged counts other words only if they are the picked element's new ones, since data changes by itself.
func othersChanged(before, now request.Gauge) (count int) {
	if len(before.Others) != len(now.Others) {
		return 0
	}
	for at, other := range now.Others {
		was := before.Others[at]
		hasNewWords := other.Text != was.Text && other.Text == now.Text
		if was.Style != 0 && other.Style != 0 && (other.Style != was.Style || hasNewWords) {
			count++
		}
	}
	return count
}

func (j judge) ofElement(kind request.FaultKind, element int, says text.Phrase) request.Flaw {
	flaw := request.Flaw{Kind: kind, Element: element, Says: says}
	if j.Pick != nil {
		flaw.PickID = j.Pick.ID
	}
	if element < len(j.Now.Elements) && j.Now.Elements[element].At != nil {
		_, flaw.Place, flaw.Source = j.parts.Locate(*j.Now.Elements[element].At)
	}
	return flaw
}

// ofFaults gives one flaw for each kind and place, since the rows of a list share their fault.
func (j judge) ofFaults() (flaws []request.Flaw) {
	for _, fault := range j.Now.Faults {
		if fault.Element < 0 || fault.Element >= len(j.Now.Elements) || fault.At == nil || !j.isNew(fault) {
			continue
		}
		name, place, hash := j.parts.Locate(*fault.At)
		flaw := j.ofElement(fault.Kind, fault.Element, wordsFor(fault, "<"+name+">"))
		flaw.ID = fault.ID
		flaw.Place = place
		flaw.Source = hash
		if !flaw.Says.IsZero() && !slices.ContainsFunc(flaws, func(other request.Flaw) bool { return IsSame(flaw, other) }) {
			flaws = append(flaws, flaw)
		}
	}
	return flaws
}

// IsSame reports whether two flaws are one, though its measurement may differ.
func IsSame(a, b request.Flaw) bool {
	samePlace := a.Place != nil && b.Place != nil && *a.Place == *b.Place
	return a.Kind == b.Kind && (samePlace || a.Element == b.Element && a.ID == b.ID)
}

// isNew also wants more faults of the kind than before, as an edit can move an old one to another node.
func (j judge) isNew(fault request.Fault) bool {
	if j.Before == nil || fault.Kind == j.Fixing {
		return true
	}
	if fault.Kind == request.FaultKindCovered {
		hasMoved := j.Before.Elements[fault.Element].Top != j.Now.Elements[fault.Element].Top
		if j.Used || fault.Floating && hasMoved {
			return false
		}
	}
	before := ofKind(j.Before.Faults, fault)
	wasThere := slices.ContainsFunc(before, func(old request.Fault) bool { return old.ID == fault.ID })
	return !wasThere && len(ofKind(j.Now.Faults, fault)) > len(before)
}

func ofKind(faults []request.Fault, like request.Fault) []request.Fault {
	return slices.DeleteFunc(slices.Clone(faults), func(fault request.Fault) bool {
		return fault.Kind != like.Kind || fault.Element != like.Element
	})
}

var hexColour = regexp.MustCompile(`^#[0-9a-f]{6}$`)

// wordsFor takes only numbers and colours from the page. It returns nothing for a fault that makes no sense.
func wordsFor(fault request.Fault, name string) text.Phrase {
	pixels := int(math.Round(max(0, min(fault.Amount, 1e6))))
	switch fault.Kind {
	case request.FaultKindCovered:
		return text.T("flaw.covered", name)
	case request.FaultKindClipped:
		return text.T("flaw.clipped", name, pixels)
	case request.FaultKindSideways:
		if fault.CutOff {
			return text.T("flaw.tooWide", name, pixels)
		}
		return text.T("flaw.sideways", name, pixels)
	case request.FaultKindUnnamed:
		return text.T("flaw.unnamed", name)
	case request.FaultKindContrast:
		if len(fault.Colours) == 2 && hexColour.MatchString(fault.Colours[0]) && hexColour.MatchString(fault.Colours[1]) {
			// Rounding up would show a failing ratio as the one that is needed.
			ratio := fmt.Sprintf("%.1f", math.Floor(10*max(1, min(fault.Amount, 21)))/10)
			return text.T("flaw.contrast", name, ratio, fault.Colours[0], fault.Colours[1], max(3, min(fault.Needed, 4.5)))
		}
	}
	return text.Phrase{}
}
