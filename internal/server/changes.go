package server

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"

	"aponta/internal/wire"
)

// changesBetween returns what a panel that has the view old needs to have the view next.
func changesBetween(old, next wire.View) wire.Update {
	update := wire.Update{Requests: map[string]map[string]json.RawMessage{}}
	known := map[string]any{}
	var oldOrder []string
	for _, card := range old.Requests {
		known[card.ID] = card
		oldOrder = append(oldOrder, card.ID)
	}
	order := []string{}
	for _, card := range next.Requests {
		order = append(order, card.ID)
		if fields := changedFields(known[card.ID], card); len(fields) > 0 {
			update.Requests[card.ID] = fields
		}
	}
	if !slices.Equal(order, oldOrder) {
		update.Order = order
	}
	old.Requests = nil
	next.Requests = nil
	update.View = changedFields(old, next)
	return update
}

// changedFields returns the JSON fields in which next differs from old, with null for those that it lacks.
func changedFields(old, next any) map[string]json.RawMessage {
	// This is quick even for a long text, which both values share.
	if reflect.DeepEqual(old, next) {
		return nil
	}
	changed := fieldsOf(next)
	for name, was := range fieldsOf(old) {
		now, kept := changed[name]
		if !kept {
			changed[name] = json.RawMessage("null")
		} else if bytes.Equal(was, now) {
			delete(changed, name)
		}
	}
	return changed
}

func fieldsOf(value any) (fields map[string]json.RawMessage) {
	// Neither call can fail for the wire's own types.
	encoded, _ := json.Marshal(value)
	_ = json.Unmarshal(encoded, &fields)
	return fields
}
