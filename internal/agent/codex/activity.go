package codex

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aponta/internal/agent/follow"
	"aponta/internal/agent/jsonl"
	"aponta/internal/request"
)

const (
	// startLag is how long a command or a patch may have run beyond the duration
	// on record. Codex starts that clock only after it has waited for a quick exit.
	startLag = 300 * time.Millisecond
	// shortestHook tells hooks from the few milliseconds that a turn takes to end without them.
	shortestHook = 25 * time.Millisecond
)

// writeNothing are the tools that change no file of the project. Those that drive
// sub-agents are among them, since a sub-agent's own calls are read.
var writeNothing = []string{
	"view_image", "update_plan", "request_user_input", "tool_search", "get_goal", "create_goal", "update_goal",
	"list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource",
	"spawn_agent", "send_input", "send_message", "followup_task", "wait_agent", "list_agents", "list_agent_models",
	"resume_agent", "interrupt_agent", "close_agent",
}

// activities reports when a turn's tools and hooks ran, from its lines in the rollout.
// An item's own times will not do: they begin after a brief command has written,
// and end before the hooks of a patch.
type activities struct {
	progress *follow.Progress
	// cwd is the thread's folder.
	cwd string
	// open has the calls that may write and have not ended, by id.
	open map[string]*call
	// lastLine is the time of the line before this one.
	lastLine time.Time
}

type call struct {
	request.Activity
	// answered says that the model has the call's output, and that its hooks have run.
	answered bool
	// running says that a command has no finished item yet.
	running bool
}

func newActivities(progress *follow.Progress, cwd string) *activities {
	return &activities{progress: progress, cwd: cwd, open: map[string]*call{}}
}

func (a *activities) report(line rolloutLine) {
	event := line.Payload
	switch event.Type {
	case "function_call", "custom_tool_call":
		a.begin(event, line.Timestamp)
	case "function_call_output", "custom_tool_call_output":
		a.answer(event, line.Timestamp)
	case "item_completed":
		a.completeItem(event, line.Timestamp)
	case "task_complete":
		a.reportEndHooks(line.Timestamp)
	}
	a.lastLine = line.Timestamp
}

func (a *activities) begin(event payload, at time.Time) {
	if slices.Contains(writeNothing, event.Name) {
		return
	}
	arguments := event.commandArguments()
	c := &call{running: event.Name == "exec_command"}
	c.Activity = request.Activity{
		Kind: request.ActivityKindCommand, Start: at,
		Command: cmp.Or(arguments.Cmd, event.Name), Dir: absolute(a.cwd, arguments.Workdir),
	}
	if event.Name == "apply_patch" {
		c.Kind = request.ActivityKindEdit
	}
	a.open[event.CallID] = c
	a.progress.Acting(event.CallID, c.Activity)
}

func (a *activities) answer(event payload, at time.Time) {
	c := a.open[event.CallID]
	if c == nil {
		return
	}
	c.answered = true
	// A slow command is left running while the model goes on.
	if !c.running || !strings.Contains(string(event.Output), "Process running with session ID") {
		a.finish(event.CallID, at)
	}
}

func (a *activities) completeItem(event payload, at time.Time) {
	id := event.Item.ID
	if event.Item.Type != "CommandExecution" && event.Item.Type != "FileChange" {
		return
	}
	waitEnd, waited := a.reportApproval(event)
	c := a.open[id]
	if c == nil {
		a.reportNested(event, at)
		return
	}
	if waited {
		c.Start = waitEnd
	}
	c.running = false
	if c.answered {
		a.finish(id, at)
	}
}

// reportApproval takes for a wait the part of an item's time in which nothing ran.
func (a *activities) reportApproval(event payload) (end time.Time, waited bool) {
	start := time.UnixMilli(event.StartedAt)
	end = event.earliestRun()
	if event.StartedAt == 0 || !end.After(start) {
		return end, false
	}
	a.progress.Acted("", request.Activity{Kind: request.ActivityKindApproval, Start: start, End: end})
	return end, true
}

// reportNested reports a command that a script of the model's ran, and so has no call of its own.
func (a *activities) reportNested(event payload, at time.Time) {
	words := event.Item.Command
	if len(words) == 0 {
		return
	}
	a.progress.Acted("", request.Activity{
		Kind: request.ActivityKindCommand, Start: event.earliestRun(), End: at,
		Command: words[len(words)-1], Dir: absolute(a.cwd, pathOf(event.Item.Cwd)),
	})
}

func (a *activities) finish(id string, at time.Time) {
	c := a.open[id]
	delete(a.open, id)
	c.End = at
	a.progress.Acted(id, c.Activity)
}

// reportEndHooks goes by the pause before the turn's last line. Hooks leave no line of their own.
func (a *activities) reportEndHooks(end time.Time) {
	if !a.lastLine.IsZero() && end.Sub(a.lastLine) >= shortestHook {
		a.progress.Acted("", request.Activity{Kind: request.ActivityKindHook, Start: a.lastLine, End: end, Dir: a.cwd})
	}
}

// earliestRun is the earliest that a finished item's command or patch can have begun.
func (p payload) earliestRun() time.Time {
	duration := time.Duration(p.Item.Duration.Secs)*time.Second + time.Duration(p.Item.Duration.Nanos)
	return time.UnixMilli(p.CompletedAt).Add(-duration - startLag)
}

type commandArguments struct{ Cmd, Workdir string }

func (p payload) commandArguments() commandArguments {
	var arguments commandArguments
	_ = jsonl.Decode([]byte(p.Arguments), &arguments) // The call then names no command.
	return arguments
}

func absolute(dir, path string) string {
	switch {
	case filepath.IsAbs(path):
		return path
	case dir == "":
		return ""
	}
	return filepath.Join(dir, path)
}

// pathOf takes a path or a file URL.
func pathOf(location string) string {
	parsed, err := url.Parse(location)
	if err != nil || parsed.Scheme != "file" {
		return location
	}
	// A drive letter follows a slash.
	onDrive := filepath.FromSlash(strings.TrimPrefix(parsed.Path, "/"))
	if filepath.IsAbs(onDrive) {
		return onDrive
	}
	return parsed.Path
}
