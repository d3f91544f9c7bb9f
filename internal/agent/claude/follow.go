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
	"aponta/internal/agent/follow"
	"aponta/internal/agent/jsonl"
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

// observer watches a turn from two sides. The transcript tells what happens;
// the registry shows prompts, and ends a turn whose ending was never recorded.
type observer struct {
	interpreter
	waits waits
	// entry is the conversation as last read.
	entry     entry
	main      *transcript
	subagents subagents
	// changed is when the status last changed or a record last came.
	changed   time.Time
	searched  time.Time
	sawDialog bool
}

func (a adapter) Follow(ctx context.Context, stored agent.Ticket, emit func(agent.Event)) {
	follow.Run(ctx, stored, emit, a.observe)
}

func (a adapter) observe(t ticket, progress *follow.Progress) follow.Observer {
	// Records carry whole milliseconds.
	since := t.Prepared.Truncate(time.Millisecond).Add(-time.Millisecond)
	return &observer{
		interpreter: newInterpreter(progress, t),
		waits:       a.waits,
		entry:       t.Entry,
		main:        &transcript{Tail: jsonl.Tail{Offset: t.Offset}, latest: since},
		subagents:   subagentsSince(since),
		changed:     time.Now(),
	}
}

func (o *observer) Timing() follow.Timing {
	timing := follow.Timing{Poll: o.waits.poll, Receipt: o.waits.quiet}
	if o.status() == request.StatusBusy {
		// It is most likely busy with our message, on a slow machine.
		timing.Receipt *= 3
	}
	return timing
}

func (o *observer) WhySilent() text.Phrase {
	if file := refusingSettings(o.ticket.Address.Home, o.entry.Cwd); file != "" {
		return text.T("claude.refused", file)
	}
	if o.dropNotice != "" {
		return text.T("claude.dropped", o.dropNotice)
	}
	if o.entry.SessionID != o.ticket.Entry.SessionID {
		return text.T("claude.cleared")
	}
	return text.T("claude.silent")
}

func (o *observer) Look(ctx context.Context) {
	if o.continuedIn != "" && !o.findBackgroundProcess() {
		o.lookWithoutProcess(ctx)
		return
	}
	// The registry is read first, so that the records are never older than it.
	current := o.readEntry()
	alive := o.ticket.Entry.alive()
	cleared := current.SessionID != o.entry.SessionID
	if cleared {
		clock.Sleep(ctx, o.waits.flush)
	}
	grew := o.applyRecords(ctx)
	if o.continuedIn != "" {
		return
	}
	changed := grew || current.Status != o.entry.Status
	o.entry = current
	o.sawDialog = o.sawDialog || o.phase == held && !o.heldBySetting && o.status() == request.StatusNeedsYou

	switch {
	case !alive:
		o.reportClosed()
	case cleared:
		o.reportCleared()
	case o.phase == limited:
		o.reportLimit()
	case o.phase >= queued:
		o.reportPrompt(changed)
	}
	if !changed {
		o.reportStall()
	}
}

// status is empty if the registry's is unknown or unreadable.
func (o *observer) status() request.Status { return statuses[o.entry.Status] }

// hasNoStatus holds for a conversation that never gave one, as in some editors.
func (o *observer) hasNoStatus() bool { return o.ticket.Entry.Status == "" && o.entry.Status == "" }

func (o *observer) readEntry() entry {
	current, err := o.ticket.Address.read()
	if err != nil {
		current = o.entry
		current.Status = ""
	}
	return current
}

// applyRecords reports whether there were any new ones.
func (o *observer) applyRecords(ctx context.Context) bool {
	records := o.readRecords(ctx)
	for _, r := range records {
		o.apply(r)
	}
	if o.continuedIn != "" && o.continuedIn != o.entry.SessionID {
		o.turnToBackground()
	}
	return len(records) > 0
}

func (o *observer) readRecords(ctx context.Context) []record {
	if !exists(o.main.Path) && time.Since(o.searched) > o.waits.flush {
		o.main.Path = findTranscript(o.ticket.Address.Home, o.entry)
		o.searched = time.Now()
	}
	records := o.main.read()
	o.subagents.look(o.main.Path)
	if len(records) > 0 && len(o.subagents.files) > 0 {
		// Files are flushed one by one, and edits must be reported in order.
		clock.Sleep(ctx, o.waits.flush)
		o.subagents.look(o.main.Path)
	}
	records = append(records, o.subagents.read()...)
	slices.SortStableFunc(records, func(a, b record) int { return a.order.Compare(b.order) })
	return records
}

func (o *observer) reportClosed() {
	if o.phase == unseen {
		o.GiveUp(text.T("claude.closedSilent"))
		return
	}
	o.endIfAnswered()
	o.End(request.StateFailed, text.T("claude.closedEarly"))
}

func (o *observer) reportCleared() {
	if o.phase >= running {
		o.endIfAnswered()
		o.End(request.StateCancelled, text.T("claude.cleared"))
		return
	}
	// A message that still waits may yet run in the new session.
	o.main = transcriptAfter("", o.subagents.since)
	o.searched = time.Time{}
}

func (o *observer) hasAnswered() bool { return o.phase == running && o.answered }

// endIfAnswered takes the agent's final answer for an ending that is not on record.
func (o *observer) endIfAnswered() {
	if o.hasAnswered() {
		o.End(request.StateDone, text.Phrase{})
	}
}

func (o *observer) reportPrompt(changed bool) {
	if changed {
		o.changed = time.Now()
	}
	switch {
	case o.status() == request.StatusBusy:
		o.NoPrompt()
	case o.status() == request.StatusNeedsYou && time.Since(o.changed) > o.waits.flush:
		// By now the step that asks is on record, and has been reported.
		o.NeedsYou(whyWaiting(o.entry.WaitingFor))
	}
}

// reportStall says what it means if the conversation stays as it is.
func (o *observer) reportStall() {
	idle := o.status() == request.StatusIdle
	stall := follow.Stall{Name: "unchanged", Limit: 3 * o.waits.quiet, State: request.StateFailed, Why: text.T("claude.noEnding")}
	switch {
	case o.phase == held && idle && o.sawDialog:
		// The approval dialog closed, and let nothing through.
		stall.Why = text.T("claude.declined")
	case o.phase < queued || o.phase == limited:
		return
	case o.hasNoStatus() && o.hasAnswered():
		stall = follow.Stall{Name: stall.Name, Limit: stall.Limit, State: request.StateDone}
	case o.hasNoStatus():
		// It may be waiting at a prompt that we cannot see.
		stall.Limit = 6 * o.waits.lost
	case o.status() == "":
		stall.Limit = o.waits.lost
		stall.LastResort = func(context.Context) { o.endIfAnswered() }
	case !idle:
		return
	case o.hasAnswered():
		stall = follow.Stall{Name: stall.Name, Limit: o.waits.quiet, State: request.StateDone}
	case o.phase == delegated:
		stall = follow.Stall{Name: stall.Name, Limit: stall.Limit, State: request.StateDone}
	}
	o.Stalled(stall)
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
