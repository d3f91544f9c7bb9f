package claude

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"time"

	"aponta/internal/agent"
	"aponta/internal/clock"
	"aponta/internal/request"
	"aponta/internal/text"
)

type waits struct {
	poll time.Duration
	// flush covers the 100 ms by which a transcript lags behind the registry.
	flush time.Duration
	// quiet is how long an idle conversation may record nothing before we
	// conclude that nothing is coming.
	quiet time.Duration
	// lost is the same for a conversation whose status we cannot read.
	lost time.Duration
}

var defaultWaits = waits{
	poll: 50 * time.Millisecond, flush: 300 * time.Millisecond, quiet: 3 * time.Second, lost: 5 * time.Minute,
}

// follower watches a turn from two sides. The transcript tells what happens;
// the registry shows prompts, and ends a turn whose ending was never recorded.
type follower struct {
	turn
	waits waits
	// entry is the conversation as last read.
	entry     entry
	main      tail
	subagents subagents
	began     time.Time
	// changed is when the status last changed or a record last came.
	changed   time.Time
	searched  time.Time
	silent    bool
	sawDialog bool
}

func (a adapter) Follow(ctx context.Context, stored agent.Ticket, emit func(agent.Event)) {
	t, err := readTicket(stored)
	if err != nil {
		emit(agent.Event{Kind: agent.Ended, State: request.StateFailed, Why: text.Of(err)})
		return
	}
	// Records carry whole milliseconds.
	since := t.Prepared.Truncate(time.Millisecond).Add(-time.Millisecond)
	f := follower{
		turn: turn{ticket: t, emit: emit}, waits: a.waits, entry: t.Entry,
		main:      tail{offset: t.Offset, latest: since},
		subagents: subagents{since: since, listed: since, tails: map[string]*tail{}},
		began:     time.Now(), changed: time.Now(),
	}
	for f.poll(ctx); f.phase != ended && clock.Sleep(ctx, f.interval()); {
		f.poll(ctx)
	}
}

// interval slows down for a message that may stay held or unconfirmed for hours.
func (f *follower) interval() time.Duration {
	if f.phase < queued && time.Since(f.began) > 2*f.waits.quiet {
		return 10 * f.waits.poll
	}
	return f.waits.poll
}

func (f *follower) poll(ctx context.Context) {
	// The registry is read first, so that the records are never the older news.
	current, err := f.ticket.Address.read()
	if err != nil {
		current, current.Status = f.entry, ""
	}
	alive := f.ticket.Entry.alive()
	cleared := current.SessionID != f.entry.SessionID
	if cleared {
		clock.Sleep(ctx, f.waits.flush)
	}
	f.readRecords(ctx)
	if current.Status != f.entry.Status {
		f.changed = time.Now()
	}
	f.entry = current

	switch {
	case f.phase == ended:
	case !alive:
		f.closed()
	case cleared && f.phase >= running:
		f.conclude(request.StateCancelled, text.T("claude.cleared"))
	case cleared:
		// A message that still waits may yet run in the new session.
		f.main, f.searched = tail{latest: f.subagents.since, skipping: true}, time.Time{}
	case f.phase == unseen:
		f.noteSilence()
	case f.phase == held:
		f.noteHold()
	default:
		f.noteStatus()
	}
}

func (f *follower) readRecords(ctx context.Context) {
	if !exists(f.main.path) && time.Since(f.searched) > f.waits.flush {
		f.main.path, f.searched = findTranscript(f.ticket.Address.Home, f.entry), time.Now()
	}
	records := f.main.read()
	f.subagents.look(f.main.path)
	if len(records) > 0 && len(f.subagents.tails) > 0 {
		// Files are flushed one by one, and edits must be reported in order.
		clock.Sleep(ctx, f.waits.flush)
		f.subagents.look(f.main.path)
	}
	records = append(records, f.subagents.read()...)
	slices.SortStableFunc(records, func(a, b record) int { return a.Timestamp.Compare(b.Timestamp) })
	for _, r := range records {
		f.apply(r)
		f.changed = time.Now()
	}
}

func (f *follower) closed() {
	if f.phase > unseen {
		f.conclude(request.StateFailed, text.T("claude.closedEarly"))
		return
	}
	// With no receipt, we cannot say that the message did not run.
	f.emit(agent.Event{Kind: agent.Silent, Why: text.T("claude.closedSilent")})
	f.phase = ended
}

// conclude ends a turn whose ending is not on record: as done if the agent had
// given its final answer, else as told.
func (f *follower) conclude(state request.State, why text.Phrase) {
	if f.phase == running && f.answered {
		state, why = request.StateDone, text.Phrase{}
	}
	f.end(state, why)
}

func (f *follower) noteSilence() {
	patience := f.waits.quiet
	if statuses[f.entry.Status] == request.StatusBusy {
		// It is most likely busy with our message, on a slow machine.
		patience *= 3
	}
	if !f.silent && time.Since(f.began) > patience {
		f.silent = true
		f.emit(agent.Event{Kind: agent.Silent, Why: f.whySilent()})
	}
}

func (f *follower) whySilent() text.Phrase {
	if file := refusingSettings(f.ticket.Address.Home, f.entry.Cwd); file != "" {
		return text.T("claude.refused", file)
	}
	if f.dropNotice != "" {
		return text.T("claude.dropped", f.dropNotice)
	}
	if f.entry.SessionID != f.ticket.Entry.SessionID {
		return text.T("claude.cleared")
	}
	return text.T("claude.silent")
}

func (f *follower) noteStatus() {
	still := time.Since(f.changed)
	switch statuses[f.entry.Status] {
	case request.StatusNeedsYou:
		if !f.asking && still > f.waits.flush {
			f.asking = true
			f.emit(agent.Event{Kind: agent.NeedsYou, Why: whyWaiting(f.entry.WaitingFor)})
		}
	case request.StatusBusy:
		if f.asking {
			f.work(request.Step{})
		}
	case request.StatusIdle:
		f.noteIdle(still)
	default:
		if still > f.waits.lost {
			f.conclude(request.StateFailed, text.T("claude.noEnding"))
		}
	}
}

// noteIdle ends a turn that the conversation has evidently left behind.
func (f *follower) noteIdle(still time.Duration) {
	switch {
	case f.phase == running && f.answered && still > f.waits.quiet,
		f.phase == delegated && still > 3*f.waits.quiet:
		f.end(request.StateDone, text.Phrase{})
	case still > 3*f.waits.quiet:
		f.end(request.StateFailed, text.T("claude.noEnding"))
	}
}

// noteHold notices an approval dialog that closed and let nothing through.
func (f *follower) noteHold() {
	status := statuses[f.entry.Status]
	f.sawDialog = f.sawDialog || status == request.StatusNeedsYou && !f.heldBySetting
	if f.sawDialog && status == request.StatusIdle && time.Since(f.changed) > 3*f.waits.quiet {
		f.end(request.StateFailed, text.T("claude.declined"))
	}
}

func whyWaiting(waitingFor string) text.Phrase {
	switch waitingFor {
	case "permission prompt", "sandbox request", "worker request":
		return text.T("claude.permission")
	case "input needed":
		return text.T("claude.question")
	}
	return text.T("claude.dialog")
}

var refusal = regexp.MustCompile(`"crossSessionInbound"\s*:\s*"refuse"`)

// refusingSettings names a settings file that turns outside messages away,
// since a refusal leaves no other trace.
func refusingSettings(home, cwd string) string {
	managed := map[string]string{
		"linux":   "/etc/claude-code",
		"darwin":  "/Library/Application Support/ClaudeCode",
		"windows": `C:\Program Files\ClaudeCode`,
	}
	for _, file := range []string{
		filepath.Join(managed[runtime.GOOS], "managed-settings.json"),
		filepath.Join(cwd, ".claude", "settings.local.json"),
		filepath.Join(cwd, ".claude", "settings.json"),
		filepath.Join(home, "settings.json"),
	} {
		if settings, _ := os.ReadFile(file); refusal.Match(settings) {
			return file
		}
	}
	return ""
}
