package dispatch

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"maps"
	"slices"
	"time"

	"aponta/internal/agent"
	"aponta/internal/request"
	"aponta/internal/store"
	"aponta/internal/text"
	"aponta/internal/wire"
)

const (
	maxWaiting    = 100
	maxPageErrors = 20
)

// Submit queues a request. dir is the app's folder, if known.
func (d *Dispatcher) Submit(submit wire.Submit, dir string) (request.Request, error) {
	return d.add(submit, dir, false)
}

func (d *Dispatcher) add(submit wire.Submit, dir string, paused bool) (request.Request, error) {
	if err := request.CheckText(submit.Text); err != nil {
		return request.Request{}, err
	}
	d.composing.RLock()
	defer d.composing.RUnlock()
	record, err := d.compose(submit, dir)

	d.mu.Lock()
	defer d.mu.Unlock()
	waiting := 0
	for _, earlier := range d.records {
		if submit.Key != "" && earlier.Key == submit.Key {
			return earlier.Request, nil
		}
		if earlier.State == request.StateWaiting {
			waiting++
		}
		record.Seq = earlier.Seq + 1
	}
	if err != nil {
		return request.Request{}, err
	}
	if waiting >= maxWaiting {
		return request.Request{}, text.T("dispatch.queueFull", maxWaiting)
	}
	record.ID, record.Paused = d.newID(), paused
	settings := d.settings
	settings.Drafts = maps.Clone(settings.Drafts)
	// A reply or a request for a fix is sent beside a draft, not from it.
	if settings.Drafts[submit.Origin].ReplyTo == submit.ReplyTo {
		delete(settings.Drafts, submit.Origin)
	}
	if err := d.store.Save(record, settings); err != nil {
		return request.Request{}, err
	}
	d.records, d.settings = append(d.records, record), settings
	d.announce()
	d.wake.send()
	return record.Request, nil
}

// compose builds the record for a submission, with no id yet.
func (d *Dispatcher) compose(submit wire.Submit, dir string) (record store.Record, err error) {
	now := time.Now()
	record = store.Record{Key: submit.Key, Dir: dir, Request: request.Request{
		State: request.StateWaiting, Text: submit.Text, Lang: text.LangOf(string(submit.Lang)),
		Created: now, Updated: now.Round(0), Origin: submit.Origin, PickID: submit.PickID, All: submit.All,
		Pictures: checked(submit.Pictures), ReplyTo: submit.ReplyTo,
		PageErrors: submit.PageErrors[:min(len(submit.PageErrors), maxPageErrors)],
	}}
	if len(submit.Pictures) > maxPictures {
		return record, text.T("dispatch.manyPictures", maxPictures)
	}
	if submit.ReplyTo != "" {
		if err := d.inherit(&record); err != nil {
			return record, err
		}
	}
	if submit.To != "" && record.Target == nil {
		if record.Target, err = d.target(submit.To); err != nil {
			return record, err
		}
	}
	return record, d.attachPick(&record, submit.At)
}

// inherit gives a reply the conversation and the element of what it answers.
func (d *Dispatcher) inherit(reply *store.Record) error {
	answered, err := d.Request(reply.ReplyTo)
	reply.Target = answered.Target
	if reply.PickID == "" {
		reply.PickID, reply.All = answered.PickID, answered.All
	}
	return err
}

// newID returns an id that is short enough to type. It needs d.mu.
func (d *Dispatcher) newID() string {
	for {
		var random [3]byte
		_, _ = rand.Read(random[:])
		if id := hex.EncodeToString(random[:]); d.indexOf(id) < 0 {
			return id
		}
	}
}

// waiting returns a request that is still ours to change. It needs d.mu.
func (d *Dispatcher) waiting(id string) (store.Record, error) {
	record, err := d.find(id)
	if err == nil && record.State != request.StateWaiting {
		err = text.T("dispatch.notWaiting", id)
	}
	return record, err
}

// Amend changes a waiting request's text, its conversation or both.
func (d *Dispatcher) Amend(amend wire.Amend) (_ request.Request, err error) {
	var target *request.Target
	if amend.To != "" {
		target, err = d.target(amend.To)
	}
	if err == nil && (amend.Text != "" || amend.To == "") {
		err = request.CheckText(amend.Text)
	}
	if err != nil {
		return request.Request{}, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	record, err := d.waiting(amend.ID)
	if err != nil {
		return request.Request{}, err
	}
	if amend.Text != "" {
		record.Text = amend.Text
	}
	if target != nil {
		record.Target, record.Paused = target, false
	}
	d.wake.send()
	err = d.commit(&record)
	return record.Request, err
}

// Release gives a paused request the go-ahead; with no id, the oldest one.
func (d *Dispatcher) Release(id string) (request.Request, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if id == "" {
		oldest := slices.IndexFunc(d.records, func(r store.Record) bool { return r.Paused })
		if oldest < 0 {
			return request.Request{}, text.T("dispatch.nonePaused")
		}
		id = d.records[oldest].ID
	}
	record, err := d.waiting(id)
	if err != nil {
		return request.Request{}, err
	}
	record.Paused, record.Why = false, text.Phrase{}
	d.wake.send()
	err = d.commit(&record)
	return record.Request, err
}

// Cancel removes a waiting request, or asks the agent to stop a running one.
func (d *Dispatcher) Cancel(ctx context.Context, id string) (request.Request, error) {
	record, err := d.cancelWaiting(id)
	if err != nil || record.State == request.StateCancelled {
		return record.Request, err
	}
	canceller, ok := d.adapter(record.Target.Agent).(agent.Canceller)
	if !ok || !record.Target.CanCancel {
		return record.Request, text.T("dispatch.cannotCancel", record.Target.Name)
	}
	if err := canceller.Cancel(ctx, record.Ticket); err != nil {
		return record.Request, err
	}
	return d.Request(record.ID)
}

// cancelWaiting returns the request to cancel, cancelled if it was waiting.
func (d *Dispatcher) cancelWaiting(id string) (store.Record, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	record, err := d.findOrLatest(id, unfinished, text.T("dispatch.noneUnfinished"))
	switch {
	case err != nil:
	case record.State.Ended():
		err = text.T("dispatch.alreadyEnded", record.ID)
	case record.State == request.StateWaiting:
		record.State, record.Why, record.Paused = request.StateCancelled, text.T("dispatch.removed"), false
		err = d.commit(&record)
	}
	return record, err
}

func unfinished(record store.Record) bool { return !record.State.Ended() }

// Dismiss stops following a request that an agent has, or may have.
func (d *Dispatcher) Dismiss(id string) (request.Request, error) {
	d.mu.Lock()
	record, err := d.findOrLatest(id, unfinished, text.T("dispatch.noneUnfinished"))
	t := d.turns[record.ID]
	d.mu.Unlock()
	if err == nil && !record.State.CanBecome(request.StateDismissed) {
		err = text.T("dispatch.cannotDismiss", record.ID)
	}
	if err != nil {
		return record.Request, err
	}
	if t == nil {
		t = &turn{id: record.ID, stop: func() {}}
	}
	t.stop()
	d.apply(t, agent.Event{Kind: agent.Ended, State: request.StateDismissed, Why: text.T("dispatch.dismissed")})
	return d.Request(record.ID)
}
