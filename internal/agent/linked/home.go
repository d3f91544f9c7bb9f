package linked

import (
	"context"
	"slices"

	"aponta/internal/text"
)

// A request for the home screen gets its session only at delivery, so that one
// which is cancelled leaves no empty conversation. Its ticket is on disk by
// then, and names no session.

// ensureSession returns the arguments' session, or else a new one.
func ensureSession(ctx context.Context, c connection, args arguments) (string, error) {
	if args.Session != "" {
		return args.Session, nil
	}
	var made session
	if err := c.call(ctx, "create", args, &made); err != nil {
		return "", err
	}
	if made.ID == "" {
		return "", text.T("linked.unknownReply")
	}
	return made.ID, nil
}

func (a *Adapter) rememberSession(messageID, session string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.homeSessions[messageID] = session
}

func (a *Adapter) rememberedSession(messageID string) string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.homeSessions[messageID]
}

// findSession gives the ticket its session, if the message has one. What an
// earlier daemon sent is looked for in the conversations used since.
func (o *observer) findSession(ctx context.Context, c connection) error {
	if o.ticket.Session == "" {
		o.ticket.Session = o.adapter.rememberedSession(o.ticket.MessageID)
	}
	if o.ticket.Session != "" {
		return nil
	}
	candidates, err := sessionsUsedSince(ctx, c, o.ticket)
	if err != nil {
		return err
	}
	for _, id := range candidates {
		messages, err := o.messagesFromAnchor(ctx, c, id)
		if err != nil && !notFound(err) {
			return err
		}
		if slices.ContainsFunc(messages, o.isAnchor) {
			o.ticket.Session = id
			break
		}
	}
	return nil
}

func sessionsUsedSince(ctx context.Context, c connection, t ticket) ([]string, error) {
	var recent []session
	err := c.call(ctx, "sessions", arguments{Directory: t.Directory, Limit: maxGuesses}, &recent)
	// The plugin of release 0.1.0 lists no conversations.
	if l, linked := c.(*link); linked && err != nil && l.shown.Load().Session != "" {
		return []string{l.shown.Load().Session}, nil
	}
	var ids []string
	for _, one := range recent {
		if one.Time.Updated >= t.Prepared.UnixMilli() {
			ids = append(ids, one.ID)
		}
	}
	return ids, err
}
