package claude

import (
	"maps"
	"sync"
	"time"

	"aponta/internal/agent"
	"aponta/internal/text"
)

// An inbox takes 30 messages at once from each sending process, and one more for
// every two seconds that pass. It drops the rest.
const (
	// burst is below the limit, because the inbox counts a message later than we do.
	burst      = 25
	refillTime = 2 * time.Second
)

// pacer keeps our messages within each inbox's limit.
type pacer struct {
	mu sync.Mutex
	// refilled says when a whole burst is allowed again, by conversation.
	refilled map[string]time.Time
}

func newPacer() *pacer { return &pacer{refilled: map[string]time.Time{}} }

// check returns an agent.NotYet if the conversation must not be sent a message now.
func (p *pacer) check(conversation string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	next := p.refilled[conversation].Add(-(burst - 1) * refillTime)
	if next.After(time.Now()) {
		return agent.NotYet{Until: next, Why: text.T("claude.paced")}
	}
	return nil
}

// count notes that a message is being sent.
func (p *pacer) count(conversation string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(p.refilled, func(_ string, at time.Time) bool { return at.Before(now) })
	from, known := p.refilled[conversation]
	if !known {
		from = now
	}
	p.refilled[conversation] = from.Add(refillTime)
}
