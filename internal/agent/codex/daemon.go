package codex

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aponta/internal/agent"
	"aponta/internal/agent/rpc"
	"aponta/internal/text"
)

type params = map[string]any

// daemon is a connection to Codex's app server.
type daemon struct{ *rpc.Client }

type thread struct {
	ID         string `json:"id"`
	Cwd        string `json:"cwd"`
	Name       string `json:"name"`
	Preview    string `json:"preview"`
	Path       string `json:"path"`
	Source     string `json:"source"`
	Parent     string `json:"parentThreadId"`
	Ephemeral  bool   `json:"ephemeral"`
	CLIVersion string `json:"cliVersion"`
	Status     struct {
		Type  string   `json:"type"`
		Flags []string `json:"activeFlags"`
	} `json:"status"`
}

func (t thread) active() bool { return t.Status.Type == "active" }
func (t thread) loaded() bool { return t.Status.Type != "notLoaded" }

// waitsFor says which of Codex's own prompts the thread is waiting at.
func (t thread) waitsFor() text.Phrase {
	switch {
	case slices.Contains(t.Status.Flags, "waitingOnApproval"):
		return text.T("codex.approval")
	case slices.Contains(t.Status.Flags, "waitingOnUserInput"):
		return text.T("codex.question")
	}
	return text.Phrase{}
}

type turn struct {
	ID          string   `json:"id"`
	Status      string   `json:"status"`
	Items       []item   `json:"items"`
	Error       *failure `json:"error"`
	StartedAt   int64    `json:"startedAt"`
	CompletedAt int64    `json:"completedAt"`
}

func (d daemon) call(ctx context.Context, method string, args params, result any) error {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	return d.Call(ctx, method, args, result)
}

func (d daemon) thread(ctx context.Context, id string) (thread, error) {
	var reply struct{ Thread thread }
	err := d.call(ctx, "thread/read", params{"threadId": id}, &reply)
	return reply.Thread, err
}

func (d daemon) deliver(ctx context.Context, t ticket, message agent.Message) error {
	input := []params{{"type": "text", "text": message.Text}}
	for _, path := range message.Images {
		input = append(input, params{"type": "localImage", "path": path})
	}
	args := params{"threadId": t.Thread, "clientUserMessageId": t.ClientID, "input": input}
	var reply struct{ QueuedSubmission struct{ ID string } }
	err := d.call(ctx, "thread/queue/add", args, &reply)
	if err == nil {
		d.start(ctx, t, reply.QueuedSubmission.ID)
		return nil
	}
	if lacksMethod(err) {
		// Without the queue, a message would cut into a running turn.
		if now, err := d.thread(ctx, t.Thread); err != nil || now.active() {
			return text.T("codex.becameBusy")
		}
		err = d.call(ctx, "turn/start", args, nil)
	}
	if err == nil || rpc.Refused(err) {
		return err
	}
	return fmt.Errorf("%w: %w", agent.ErrMaybeSent, err)
}

func lacksMethod(err error) bool {
	refusal, ok := errors.AsType[*rpc.Error](err)
	return ok && (refusal.Code == -32601 ||
		strings.Contains(refusal.Message, "unknown variant") || strings.Contains(refusal.Message, "experimentalApi"))
}

// start runs a queued message, which otherwise stalls after an interrupt. Codex
// refuses, harmlessly, whenever there is no stall.
func (d daemon) start(ctx context.Context, t ticket, submission string) {
	_ = d.call(ctx, "thread/queue/start", params{"threadId": t.Thread, "queuedSubmissionId": submission}, nil)
}

// queued returns the id of the ticket's message in the thread's queue, or "".
func (d daemon) queued(ctx context.Context, t ticket) string {
	var reply struct {
		Data []struct {
			ID       string
			ClientID string `json:"clientUserMessageId"`
			Input    []content
		}
	}
	// The queue holds at most a hundred messages.
	if d.call(ctx, "thread/queue/list", params{"threadId": t.Thread, "limit": 100}, &reply) != nil {
		return ""
	}
	for _, waiting := range reply.Data {
		if t.sent(waiting.ClientID, waiting.Input) {
			return waiting.ID
		}
	}
	return ""
}

// withdraw reports whether it took the message out of the queue. Left there, it
// would run whenever the user next resumed the thread.
func (d daemon) withdraw(ctx context.Context, t ticket) bool {
	submission := d.queued(ctx, t)
	var reply struct{ Deleted bool }
	args := params{"threadId": t.Thread, "queuedSubmissionId": submission}
	return submission != "" && d.call(ctx, "thread/queue/delete", args, &reply) == nil && reply.Deleted
}

// history is the ticket's turn, and whether another ran since the ticket was made.
type history struct {
	ours   *turn
	others bool
}

// history reads turns from the newest back to the ticket's time.
func (d daemon) history(ctx context.Context, t ticket) (history, error) {
	var found history
	since := t.Prepared.Unix()
	args := params{"threadId": t.Thread, "limit": 2, "itemsView": "full"}
	for {
		var page struct {
			Data       []turn
			NextCursor string
		}
		if err := d.call(ctx, "thread/turns/list", args, &page); err != nil {
			return found, err
		}
		for _, turn := range page.Data {
			if slices.ContainsFunc(turn.Items, func(i item) bool { return t.sent(i.ClientID, i.Content) }) {
				found.ours = &turn
				continue
			}
			found.others = found.others || found.ours == nil || turn.CompletedAt > since
			if found.ours != nil || turn.StartedAt < since {
				return found, nil
			}
		}
		if page.NextCursor == "" || page.NextCursor == args["cursor"] {
			return found, nil
		}
		args["cursor"] = page.NextCursor
	}
}

// stop withdraws the message or interrupts its turn, if it finds either.
func (d daemon) stop(ctx context.Context, t ticket) (found bool, err error) {
	if d.withdraw(ctx, t) {
		return true, nil
	}
	past, err := d.history(ctx, t)
	if past.ours == nil {
		if rpc.Refused(err) {
			err = nil // A new thread has no history yet.
		}
		return false, err
	}
	if past.ours.Status == "inProgress" {
		err = d.interrupt(ctx, t.Thread, past.ours.ID)
	}
	return true, errors.Join(err, d.interruptSubagents(ctx, subagentsOf(t, past.ours.ID)))
}

func (d daemon) interrupt(ctx context.Context, thread, turn string) error {
	return d.call(ctx, "turn/interrupt", params{"threadId": thread, "turnId": turn}, nil)
}

// interruptSubagents is needed because they go on when their parent is interrupted.
func (d daemon) interruptSubagents(ctx context.Context, all *subagents) (err error) {
	for _, subagent := range all.working() {
		if subagent.turnID != "" {
			err = errors.Join(err, d.interrupt(ctx, subagent.thread, subagent.turnID))
		}
	}
	return err
}
