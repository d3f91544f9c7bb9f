package claude

import (
	"regexp"
	"strings"
	"time"

	"aponta/internal/agent/follow"
	"aponta/internal/request"
	"aponta/internal/text"
)

// resumeLag allows for the minute or two after a reset in which Claude Code continues.
const resumeLag = 10 * time.Minute

// resumeNotice matches each wording in which Claude Code says that it will wait for the reset.
var resumeNotice = regexp.MustCompile(`(?i)\bcontinu(e|ing) automatically`)

// usageLimit is what the transcript says of a limit that has stopped our turn.
type usageLimit struct {
	// words are the error's own, which give the time of the reset.
	words string
	// resets is zero if the record does not say.
	resets     time.Time
	willResume bool
}

func (r record) hitsUsageLimit() bool { return r.APIError && r.Quota.Status == "rejected" }

// notice is what Claude Code itself tells the user, unasked or in answer to a menu.
func (r record) notice() string {
	words := r.Message.Content.text()
	switch {
	case r.Type == "system":
		return r.Content.text()
	case r.Type == "user" && strings.HasPrefix(words, "<local-command-stdout>"):
		return words
	}
	return ""
}

func (in *interpreter) stopAtLimit(r record) {
	in.phase = limited
	in.limit.words = r.Message.Content.text()
	if r.Quota.ResetsAt > 0 {
		in.limit.resets = time.Unix(r.Quota.ResetsAt, 0)
	}
}

// noteResume takes a notice from before the error too, where some versions put it.
func (in *interpreter) noteResume(r record) {
	if resumeNotice.MatchString(r.notice()) {
		in.limit.willResume = true
	}
}

// awaitReset takes the records that come while our turn is stopped.
func (in *interpreter) awaitReset(r record) {
	switch {
	case r.Origin.Kind == "auto-continuation":
		in.start()
	// Every notice of a wait that is called off names it so. A typed prompt also ends the wait.
	case strings.Contains(r.notice(), "Automatic continue"), r.Origin.Kind == "human":
		in.End(request.StateFailed, in.limit.failure())
	case r.Origin.Kind != "":
		in.Overlap()
	default:
		in.noteResume(r)
	}
}

func (l usageLimit) failure() text.Phrase { return text.T("claude.apiError", l.words) }

// reportLimit keeps the request open for as long as Claude Code may take it up again.
// Had it failed, the user could send it again, and it would run twice.
func (o *observer) reportLimit() {
	overdue := !o.limit.resets.IsZero() && time.Since(o.limit.resets) > resumeLag
	switch {
	case o.status() == request.StatusNeedsYou:
		// The menu of what to do about the limit can start a wait.
		o.NeedsYou(whyWaiting(o.entry.WaitingFor))
	case !o.limit.willResume:
		o.Stalled(follow.Stall{Name: "usage limit", Limit: o.waits.quiet, State: request.StateFailed, Why: o.limit.failure()})
	case overdue:
		o.NeedsYou(text.T("claude.limitOverdue"))
	default:
		o.Working(text.T("claude.limitWait", o.limit.words))
	}
}
