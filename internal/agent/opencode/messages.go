package opencode

import (
	"context"
	"slices"
)

const firstPage = 4

// message is a user's prompt, or one step of the answer to it.
type message struct {
	Info struct {
		ID, Role, Finish string
		// Mode is "compaction" on a summary that opencode makes for itself.
		Mode  string
		Error *failure
		Time  struct{ Created, Completed int64 }
	}
	Parts []part
}

// typed reports whether a person wrote the message. opencode adds user messages
// of its own when it compacts a conversation.
func (m message) typed() bool {
	return m.Info.Role == "user" && slices.ContainsFunc(m.Parts, func(p part) bool {
		return p.Type == "text" && !p.Synthetic
	})
}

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
