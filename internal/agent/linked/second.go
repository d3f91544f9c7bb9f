package linked

import (
	"context"
	"slices"
	"strings"

	"aponta/internal/text"
)

// maxPage is the most messages that opencode 2 gives at once.
const maxPage = 200

// second is a connection to opencode 2, which answers in the forms of its own HTTP
// API. They are translated here and not in the plugin, since a turn that outlives
// its terminal is read from the background service.
type second struct{ connection }

// page is how opencode 2 wraps an answer.
type page[T any] struct {
	Data   T
	Cursor struct{ Next string }
}

func (s second) call(ctx context.Context, command string, args arguments, result any) error {
	switch result := result.(type) {
	case *[]message:
		return s.messages(ctx, args, result)
	case *[]prompt:
		return s.prompts(ctx, command, args, result)
	}
	return s.connection.call(ctx, command, args, &page[any]{Data: result})
}

func (s second) messages(ctx context.Context, args arguments, result *[]message) error {
	var latest []secondMessage
	for wanted := args.Limit; len(latest) < wanted; {
		var got page[[]secondMessage]
		args.Limit = min(wanted-len(latest), maxPage)
		if err := s.connection.call(ctx, "messages", args, &got); err != nil {
			return err
		}
		if got.Data == nil {
			return text.T("linked.unknownReply")
		}
		latest = append(latest, got.Data...)
		args.Cursor = got.Cursor.Next
		if len(got.Data) < args.Limit || args.Cursor == "" {
			break
		}
	}
	slices.Reverse(latest)
	*result = translateMessages(latest, args.Directory)
	return nil
}

func (s second) prompts(ctx context.Context, command string, args arguments, result *[]prompt) error {
	var got page[[]struct {
		SessionID string
		Source    struct{ MessageID, ID string }
	}]
	err := s.connection.call(ctx, command, args, &got)
	for _, one := range got.Data {
		*result = append(*result, prompt{one.SessionID, toolCall{one.Source.MessageID, one.Source.ID}})
	}
	return err
}

// secondChoice is what a terminal of opencode 2 shows. The conversation's stored mode
// cannot stand in for it: a newly picked one is stored only with the next prompt.
func (s screen) secondChoice() choice {
	if len(s.Labels) == 0 {
		return choice{}
	}
	for _, mode := range s.Modes {
		if strings.EqualFold(mode.ID, s.Labels[0]) || strings.EqualFold(mode.Name, s.Labels[0]) {
			return choice{Agent: mode.ID, Model: s.Picked.model, Variant: s.Picked.Variant}
		}
	}
	return choice{}
}
