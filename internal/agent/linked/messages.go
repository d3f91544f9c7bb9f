package linked

import (
	"context"
	"slices"

	"aponta/internal/agent"
)

const (
	firstPage = 4
	// promptSearch is how many messages a listing may read to find the last prompt.
	promptSearch = 64
)

// message is a user's prompt, or one step of the answer to it. One with the role
// "tool" holds a call, and says nothing of how the turn ends.
type message struct {
	Info struct {
		ID, Role, Finish string
		// Mode is "compaction" on a summary that opencode makes for itself.
		Mode  string
		Error *failure
		// Retrying is the error after which the step is about to be tried again.
		Retrying string
		// ResultOf is the background subagent whose result the message brings.
		ResultOf string
		Time     struct{ Created, Completed int64 }
	}
	Parts []part
}

// typed reports whether a person wrote the message. opencode adds user messages
// of its own when it compacts a conversation.
func (m message) typed() bool {
	return m.Info.Role == "user" && slices.ContainsFunc(m.Parts, part.isWords)
}

// words is what a person wrote, or nothing.
func (m message) words() string {
	if !m.typed() {
		return ""
	}
	return m.Parts[slices.IndexFunc(m.Parts, part.isWords)].Text
}

func (p part) isWords() bool { return p.Type == "text" && !p.Synthetic }

// latestMessages fetches ever more of a session's latest messages, until one of
// them is far enough back or there are limit of them.
func latestMessages(ctx context.Context, c connection, args arguments, limit int, farEnough func(message) bool) ([]message, error) {
	for args.Limit = firstPage; ; args.Limit *= 4 {
		var latest []message
		if err := c.call(ctx, "messages", args, &latest); err != nil {
			return nil, err
		}
		if len(latest) < args.Limit || args.Limit >= limit || slices.ContainsFunc(latest, farEnough) {
			return latest, nil
		}
	}
}

// knownPrompt is a session's last prompt, as of the time when it was updated.
type knownPrompt struct {
	session string
	updated int64
	line    string
}

// lastPrompt reads only the messages that have come since it was last asked.
func (s *server) lastPrompt(ctx context.Context, of session, where address) string {
	known := knownPrompt{session: of.ID}
	if before := s.prompt.Load(); before != nil && before.session == of.ID {
		known = *before
	}
	if known.updated == of.Time.Updated {
		return known.line
	}
	messages, err := latestMessages(ctx, s, where.arguments(), promptSearch, func(m message) bool {
		return m.typed() || m.Info.Time.Created < known.updated
	})
	if err != nil {
		return known.line
	}
	for _, m := range messages {
		if m.typed() {
			known.line = agent.PromptLine(m.words())
		}
	}
	known.updated = of.Time.Updated
	s.prompt.Store(&known)
	return known.line
}
