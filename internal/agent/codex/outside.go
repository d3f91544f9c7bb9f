package codex

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"aponta/internal/agent"
	"aponta/internal/agent/rpc"
	"aponta/internal/clock"
	"aponta/internal/request"
	"aponta/internal/text"
)

// addOutside lists the threads that a process other than the daemon is running.
func (l *listing) addOutside(home string, loaded []loadedThread, scope agent.Scope) {
	var inside []string
	for _, t := range loaded {
		inside = append(inside, t.where.Thread)
	}
	open, heads := l.openOutside(home, inside)
	holders := sync.OnceValue(func() map[string]int32 { return lockHolders(home) })
	for _, where := range open {
		head, known := heads[where.Thread]
		if !known || !scope.Covers(head.Cwd) {
			continue
		}
		// After /new, a terminal still holds the thread that it has left.
		newer := slices.DeleteFunc(slices.Clone(open), func(other address) bool { return !openedAfter(other, where) })
		if slices.ContainsFunc(newer, func(other address) bool {
			return holders()[where.Thread] != 0 && holders()[where.Thread] == holders()[other.Thread]
		}) {
			continue
		}
		c := outsideConversation(where, head)
		c.Unsure = c.Unsure || len(newer) > 0 && holders()[where.Thread] == 0
		l.conversations = append(l.conversations, c)
	}
}

// openOutside returns the held threads that may be interactive, and the first
// line of each rollout that has one.
func (l *listing) openOutside(home string, inside []string) (open []address, heads map[string]payload) {
	heads = map[string]payload{}
	for _, id := range heldThreads(home, inside) {
		where := address{Home: home, Thread: id, Rollout: findRollout(home, id)}
		head, err := readHead(where.Rollout)
		switch {
		case where.Rollout == "":
			l.note(text.T("codex.freshOutside"))
			open = append(open, where)
		case err != nil:
			// For a moment, a new thread's rollout is empty.
			l.note(text.T("codex.badRollout", where.Rollout))
			open = append(open, where)
		case head.Source == "cli" || head.Source == "vscode":
			open, heads[id] = append(open, where), head
		}
	}
	return open, heads
}

func outsideConversation(where address, head payload) request.Conversation {
	c := conversationAt(where, head.Cwd, storedName(where), head.CLIVersion)
	// An editor's own app server holds locks too.
	c.Unsure = head.Source != "cli"
	last := lastTurnEvent(where.Rollout)
	switch {
	case last.Payload.Type == "task_complete":
		c.Status = request.StatusIdle
	case !last.Timestamp.IsZero() && last.Timestamp.Before(openedAt(where)):
		// That turn was cut short in an earlier process.
		c.Status = request.StatusIdle
	case last.Payload.Type == "turn_aborted":
		c.Status, c.Problem = request.StatusNeedsYou, text.T("codex.pausedOutside")
	}
	return c
}

// storedName returns the thread's latest name, if it is among the recent ones.
func storedName(where address) string {
	for line := range linesFromEnd(filepath.Join(where.Home, "session_index.jsonl")) {
		var entry struct {
			Name string `json:"thread_name"`
		}
		if bytes.Contains(line, []byte(where.Thread)) && rpc.Decode(line, &entry) == nil {
			return entry.Name
		}
	}
	return ""
}

func prepareOutside(t *ticket) error {
	if _, err := codexCommand(context.Background(), t.Home); err != nil {
		return text.T("codex.noCommand", err)
	}
	info, err := os.Stat(t.Rollout)
	if err != nil {
		return text.T("codex.badRollout", t.Rollout)
	}
	t.Offset = info.Size()
	return nil
}

func deliverOutside(ctx context.Context, t ticket, message agent.Message) error {
	// Every account can read a command line, so the user's words stay in the report.
	words := text.T("codex.seeReport", message.Tag, message.Report).EN
	cmd, err := codexCommand(ctx, t.Home, "queue", "--thread", t.Thread, "--message="+words)
	if err != nil {
		return text.T("codex.noCommand", err)
	}
	_, err = cmd.Output()
	exit, ran := errors.AsType[*exec.ExitError](err)
	switch {
	case ran && exit.Exited() && ctx.Err() == nil:
		return text.T("codex.queueFailed", strings.TrimSpace(string(exit.Stderr)))
	case err != nil && cmd.Process != nil:
		return fmt.Errorf("%w: %w", agent.ErrMaybeSent, err)
	}
	return err
}

// followOutside reads the rollout. The daemon's view of such a thread will not
// do: it shows a running turn as interrupted.
func followOutside(ctx context.Context, t ticket, pace pace, p *progress) {
	record := rolloutTurn{progress: p, ticket: t}
	var unreceived, quiet stopwatch
	for offset := t.Offset; !p.Ended && ctx.Err() == nil; {
		// Asked first, so that the last lines of a closing terminal are still read.
		gone := terminalGone(t.address)
		next, err := readLines(t.Rollout, offset, record.read)
		stalled := quiet.held(next == offset, pace.silence)
		offset = next
		if why := outsideEnding(t, gone, stalled, err); !why.IsZero() {
			if !p.Received {
				withdrawStored(ctx, t, p)
			}
			p.GiveUp(why)
		}
		if unreceived.held(!p.Received, pace.outsideReceipt) {
			p.NoReceipt(text.T("codex.stillQueued"))
		}
		if !p.Ended {
			clock.Sleep(ctx, pace.poll)
		}
	}
}

func outsideEnding(t ticket, gone, stalled bool, readErr error) text.Phrase {
	switch {
	case readErr != nil:
		return text.T("codex.badRollout", t.Rollout)
	case gone:
		return text.T("codex.closedMidTurn")
	case stalled:
		return text.T("codex.unknownEnding")
	}
	return text.Phrase{}
}

// withdrawStored takes the message out of the queue on disk, which needs no
// daemon, and ends the request if it was there.
func withdrawStored(ctx context.Context, t ticket, p *progress) {
	ctx, cancel := context.WithTimeout(ctx, 3*callTime)
	defer cancel()
	server, err := spawn(ctx, t.Home)
	if err != nil {
		return
	}
	defer server.Close()
	if server.withdraw(ctx, t) {
		p.Receive()
		p.End(request.StateFailed, text.T("codex.withdrawn"))
	}
}
