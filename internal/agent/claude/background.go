package claude

import (
	"context"
	"slices"
	"time"

	"aponta/internal/agent/follow"
	"aponta/internal/text"
)

// A conversation that is sent to the background goes on in another process, under
// another session id. Its new transcript begins with a copy of the old one.

// turnToBackground starts on the new transcript, after the records already read.
func (o *observer) turnToBackground() {
	o.entry.SessionID = o.continuedIn
	o.main = transcriptAfter("", o.main.latest)
	o.searched = time.Time{}
}

// findBackgroundProcess reports whether the process has registered.
func (o *observer) findBackgroundProcess() bool {
	entries, _ := list(o.ticket.Address)
	at := slices.IndexFunc(entries, func(e entry) bool { return e.SessionID == o.continuedIn })
	if at < 0 {
		return false
	}
	o.ticket.Address.Pid = entries[at].Pid
	o.ticket.Entry = entries[at]
	o.continuedIn = ""
	return true
}

// lookWithoutProcess is for a process that has yet to start, or has already ended.
func (o *observer) lookWithoutProcess(ctx context.Context) {
	o.applyRecords(ctx)
	o.Stalled(follow.Stall{
		Name: "no background process", Limit: 10 * o.waits.quiet, Why: text.T("claude.closedEarly"),
		LastResort: func(context.Context) { o.reportClosed() },
	})
}
