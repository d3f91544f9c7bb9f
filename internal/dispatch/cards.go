package dispatch

import (
	"slices"
	"sync"

	"aponta/internal/ledger"
	"aponta/internal/markdown"
	"aponta/internal/pages"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/roster"
	"aponta/internal/wire"
)

// cardMaker says what each request's card shows, with the page's errors that the request brought.
type cardMaker struct {
	project *project.Project
	ledger  *ledger.Ledger
	roster  *roster.Roster
	pages   *pages.Pages
	answers answerCache
}

// shownRequests is the length of the panel's history.
const shownRequests = 50

// shownRecords returns the latest requests, and any older one that is unfinished or has an unread question.
func shownRecords(requests *ledger.Ledger) []ledger.Record {
	return requests.Recent(shownRequests, func(record ledger.Record) bool {
		return unfinished(record) || record.Asked && !record.Seen && record.Origin != ""
	})
}

func (m *cardMaker) shown() []request.Request { return requestsOf(shownRecords(m.ledger)) }

// cardsFor returns the shown requests as the panel of a tab draws them.
func (m *cardMaker) cardsFor(tab string) []wire.Card {
	records := shownRecords(m.ledger)
	around := surroundingsOf(records, m.roster.Listed().Conversations)
	answers := m.answers.of(records)
	cards := make([]wire.Card, len(records))
	for at, record := range records {
		cards[at] = around.card(record)
		if record.State.Ended() {
			cards[at].Answer = answers[record.Said]
		}
	}
	page, _ := m.pages.State(tab)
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
	if !card.Standing {
		card.Flaws = nil
	}
	to, open := s.conversationOf(record)
	if open {
		// The terminal is known by its latest prompt, not by the one that it had then.
		card.Target = to.AsTarget()
	}
	card.Ambiguous = s.hasNamesake(record.Target)
	card.NeedsTarget = ledger.IsWaiting(record) && (!open || !to.Problem.IsZero())
	card.Outcome = outcomeOf(record, card)
	if len(card.Flaws) > 0 && (card.Outcome == wire.OutcomeDone || card.Outcome == wire.OutcomeWritten) {
		card.Outcome = wire.OutcomeFlawed
	}
	card.Stage = stageOf(card)
	card.ToPutBack = notesToPutBack(record)
	card.Revisiting = awaitsRevisits(record)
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
