package drafts

import (
	"cmp"
	"maps"
	"slices"

	"aponta/internal/request"
)

// LeftAt returns the words that an origin's closed tabs left unsent.
func (d *Drafts) LeftAt(origin string) []request.Left {
	var all []request.Left
	for tab, state := range d.states() {
		if tab.Origin == origin && state.gone() {
			all = append(all, d.leftIn(tab, state)...)
		}
	}
	slices.SortFunc(all, func(a, b request.Left) int {
		return cmp.Or(cmp.Compare(a.Tab, b.Tab), cmp.Compare(a.Request, b.Request))
	})
	return all
}

func (d *Drafts) leftIn(tab Tab, state tabState) []request.Left {
	unsent := d.withoutSent(state.Unsent)
	var all []request.Left
	if unsent.Text != "" {
		references := slices.DeleteFunc(slices.Clone(unsent.Pictures), func(picture request.Picture) bool {
			return picture.Kind != request.PictureKindReference
		})
		all = append(all, request.Left{Tab: tab.ID, Text: unsent.Text, Pictures: references})
	}
	for id, field := range unsent.Fields {
		if field.Text != "" && !field.Untouched {
			all = append(all, request.Left{Tab: tab.ID, Request: id, Text: field.Text, Pictures: field.Pictures})
		}
	}
	return all
}

// Forget drops words that a closed tab left, once the user has taken or discarded them.
func (d *Drafts) Forget(origin string, left request.Left) {
	d.change(Tab{Origin: origin, ID: left.Tab}, func(state *tabState) {
		switch {
		case !state.gone():
		case left.Request == "":
			state.Unsent = request.Unsent{Fields: state.Fields}
		default:
			state.Fields = maps.Clone(state.Fields)
			delete(state.Fields, left.Request)
		}
	})
	d.unsaved.Send()
	d.config.Changed()
}
