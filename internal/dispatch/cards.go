package dispatch

import (
	"slices"
	"sync"

	"aponta/internal/ledger"
	"aponta/internal/markdown"
	"aponta/internal/request"
	"aponta/internal/wire"
)

// shownRequests is the length of the panel's history.
const shownRequests = 50

// shownRecords returns the latest requests, and any older one that is unfinished or has an unread question.
func (d *Dispatcher) shownRecords() []ledger.Record {
	return d.ledger.Recent(shownRequests, func(record ledger.Record) bool {
		return unfinished(record) || record.Asked && !record.Seen && record.Origin != ""
	})
}

func (d *Dispatcher) shown() []request.Request { return requestsOf(d.shownRecords()) }

// cardsFor returns the shown requests as the panel of a tab draws them.
func (d *Dispatcher) cardsFor(tab string) []wire.Card {
	records := d.shownRecords()
	around := surroundingsOf(records, d.roster.Listed().Conversations)
	answers := d.answers.of(records)
	cards := make([]wire.Card, len(records))
	for at, record := range records {
		cards[at] = around.card(record)
		if record.State.Ended() {
			cards[at].Answer = answers[record.Said]
		}
	}
	page, _ := d.pages.State(tab)
	showErrors(cards, records, page)
	return cards
}

// surroundings is what a card depends on besides its own request.
type surroundings struct {
	open []request.Conversation
	// answered has the ids of the requests with a reply, and holding those that hold a queue.
	answered, holding map[string]bool
}

func surroundingsOf(records []ledger.Record, open []request.Conversation) surroundings {
	around := surroundings{open: open, answered: map[string]bool{}, holding: map[string]bool{}}
	for _, record := range records {
		neverSent := record.State.Ended() && record.Sent.IsZero()
		if !neverSent {
			around.answered[record.ReplyTo] = true
		}
		if isHeld(record) {
			around.holding[record.HeldBy] = true
		}
	}
	return around
}

func (s surroundings) card(record ledger.Record) wire.Card {
	card := wire.Card{Request: record.Request}
	card.Said = ""
	if record.OnlyRead {
		// What changed meanwhile is someone else's work, which the card must not offer to undo.
		card.Changes = nil
	}
	card.Question = record.Asked && !s.answered[record.ID]
	card.Standing = changedFiles(record) && len(record.Changes.Files) > 0 && !hasUndoneFiles(record)
	to, open := s.conversationOf(record)
	if open {
		// The terminal is known by its latest prompt, not by the one that it had then.
		card.Target = to.AsTarget()
	}
	card.Ambiguous = s.hasNamesake(record.Target)
	card.NeedsTarget = ledger.IsWaiting(record) && (!open || !to.Problem.IsZero())
	card.Outcome = outcomeOf(record, card)
	card.Stage = stageOf(card)
	card.Actions = actionsOf(record, card, s.holding[record.ID])
	if isAtWork(card.Outcome) {
		card.TimerFrom = record.Sent
	}
	return card
}

func (s surroundings) conversationOf(record ledger.Record) (request.Conversation, bool) {
	at := slices.IndexFunc(s.open, func(c request.Conversation) bool { return record.GoesTo(c.ID) })
	if at < 0 {
		return request.Conversation{}, false
	}
	return s.open[at], true
}

// hasNamesake reports whether another conversation of the target's agent is open.
func (s surroundings) hasNamesake(target *request.Target) bool {
	return target != nil && slices.ContainsFunc(s.open, func(c request.Conversation) bool {
		return c.Agent == target.Agent && c.ID != target.ID
	})
}

// answerCache keeps the parsed answers of the last view, since every change makes a new view.
type answerCache struct {
	mu sync.Mutex
	// trees is replaced and never changed.
	trees map[string][]wire.Node
}

// of returns the answers of the ended requests, by their words.
func (c *answerCache) of(records []ledger.Record) map[string][]wire.Node {
	c.mu.Lock()
	defer c.mu.Unlock()
	trees := map[string][]wire.Node{}
	for _, record := range records {
		if !record.State.Ended() {
			continue
		}
		tree, parsed := c.trees[record.Said]
		if !parsed {
			tree = markdown.Parse(record.Said)
		}
		trees[record.Said] = tree
	}
	c.trees = trees
	return trees
}
