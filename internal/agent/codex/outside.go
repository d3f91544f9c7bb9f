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
	"aponta/internal/agent/follow"
	"aponta/internal/agent/jsonl"
	"aponta/internal/request"
	"aponta/internal/text"
)

// indexBytes is how much of the end of Codex's index of names is read.
const indexBytes = 512 << 10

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
		c := outsideConversation(where, head, l.rollouts.In(where.Rollout))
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
			open = append(open, where)
			heads[id] = head
		}
	}
	return open, heads
}

func outsideConversation(where address, head payload, recent rolloutEnd) request.Conversation {
	c := conversationAt(where, head.Cwd, storedName(where), head.CLIVersion)
	// An editor's own app server holds locks too.
	c.Unsure = head.Source != "cli"
	c.LastPrompt = recent.lastPrompt
	c.PartlySeen = true
	last := recent.turnEvent
	switch {
	case last.Payload.Type == "task_complete":
		c.Status = request.StatusIdle
	case !last.Timestamp.IsZero() && last.Timestamp.Before(openedAt(where)):
		// That turn was cut short in an earlier process.
		c.Status = request.StatusIdle
	case last.Payload.Type == "turn_aborted":
		c.Status = request.StatusNeedsYou
		c.Problem = text.T("codex.pausedOutside")
	}
	return c
}

// storedName returns the thread's latest name, if it is among the recent ones.
func storedName(where address) string {
	var entry struct {
		Name string `json:"thread_name"`
	}
	index := jsonl.TailOfEnd(filepath.Join(where.Home, "session_index.jsonl"), indexBytes)
	// With no index the thread has no name.
	_ = index.Read(func(line []byte) bool {
		if bytes.Contains(line, []byte(where.Thread)) {
			_ = jsonl.Decode(line, &entry)
		}
		return true
	})
	return entry.Name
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

// rolloutObserver watches a turn in its rollout. The daemon's view of such a
// thread will not do: it shows a running turn as interrupted.
type rolloutObserver struct {
	rolloutReader
	waits waits
	tail  jsonl.Tail
}

func newRolloutObserver(t ticket, waits waits, reporter *itemReporter) *rolloutObserver {
	return &rolloutObserver{
		rolloutReader: newRolloutReader(t, t.Rollout, reporter),
		waits:         waits,
		tail:          jsonl.Tail{Path: t.Rollout, Offset: t.Offset},
	}
}

func (o *rolloutObserver) Timing() follow.Timing {
	return follow.Timing{Poll: o.waits.poll, Receipt: o.waits.outsideReceipt}
}

func (*rolloutObserver) WhySilent() text.Phrase { return text.T("codex.stillQueued") }

func (o *rolloutObserver) Look(context.Context) {
	// Asked first, so that the last lines of a closing terminal are still read.
	gone := terminalGone(o.ticket.address)
	before := o.tail.Offset
	err := o.tail.Read(o.read)
	subagentsGrew := o.readSubagents()
	stall := follow.Stall{Name: "rollout", LastResort: o.withdrawUnreceived}
	switch {
	case err != nil:
		stall.Why = text.T("codex.badRollout", o.ticket.Rollout)
	case gone:
		stall.Why = text.T("codex.closedMidTurn")
	case o.tail.Offset == before && !subagentsGrew:
		stall.Why = text.T("codex.unknownEnding")
		stall.Limit = o.waits.silence
	default:
		return
	}
	o.Stalled(stall)
}

func (o *rolloutObserver) withdrawUnreceived(ctx context.Context) {
	if !o.Received() {
		o.withdrawStored(ctx)
	}
}

// withdrawStored takes the message out of the queue on disk, which needs no
// daemon, and ends the request if it was there.
func (r *rolloutReader) withdrawStored(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 3*callTime)
	defer cancel()
	server, err := spawn(ctx, r.ticket.Home)
	if err != nil {
		return
	}
	defer server.Close()
	if server.withdraw(ctx, r.ticket) {
		r.Receive()
		r.End(request.StateFailed, text.T("codex.withdrawn"))
	}
}
