package codex

import (
	"regexp"
	"slices"
	"time"

	"aponta/internal/agent/jsonl"
)

// startTime is how long a sub-agent may take to begin the turn that it was given.
const startTime = 10 * time.Second

var (
	threadIDForm = regexp.MustCompile(`^[\w-]+$`)
	// spawnedAgent is in the output of spawn_agent, which is all that a Legacy rollout has of it.
	spawnedAgent = regexp.MustCompile(`^"\{\\"agent_id\\":\\"([\w-]+)`)
)

// subagents reports the work that other threads do for one turn, from their rollouts.
type subagents struct {
	reporter *itemReporter
	home     string
	rootTurn string
	threads  []*subagent
	// turns has those already met. A forked thread begins with a copy of its parent's.
	turns map[string]bool
	// interrupted is when a sub-agent's turn was last cut short.
	interrupted time.Time
}

type subagent struct {
	thread  string
	tail    jsonl.Tail
	decoder lineDecoder
	// unreported has the lines that wait for earlier ones of other threads.
	unreported []rolloutLine
	cwd        string
	// turnID and activities are set while it works for our turn.
	turnID     string
	activities *activities
	// expectedUntil is set from when it is given a task until it begins.
	expectedUntil time.Time
}

func newSubagents(reporter *itemReporter, home, rootTurn string) *subagents {
	return &subagents{reporter: reporter, home: home, rootTurn: rootTurn, turns: map[string]bool{rootTurn: true}}
}

// taskedThreads returns the threads to which a line gives work.
func (p payload) taskedThreads() []string {
	match := spawnedAgent.FindSubmatch(p.Output)
	switch {
	case match != nil:
		return []string{string(match[1])}
	case p.Item.Tool == "spawn_agent" || p.Item.Tool == "send_input":
		return p.Item.Receivers
	case p.Item.Kind == "started" || p.Item.Kind == "interacted":
		return []string{p.Item.AgentThread}
	}
	return nil
}

// notice takes a line of our turn, or of one of its sub-agents.
func (s *subagents) notice(line rolloutLine) {
	for _, id := range line.Payload.taskedThreads() {
		if !threadIDForm.MatchString(id) {
			continue
		}
		tasked := s.thread(id)
		if tasked.turnID == "" && !tasked.knownFromItem(line) {
			tasked.expectedUntil = line.Timestamp.Add(startTime)
		}
	}
}

// knownFromItem holds for the output of a spawn whose sub-agent has already begun.
func (a *subagent) knownFromItem(line rolloutLine) bool {
	return a.activities != nil && line.Payload.Output != nil
}

func (s *subagents) thread(id string) *subagent {
	at := slices.IndexFunc(s.threads, func(known *subagent) bool { return known.thread == id })
	if at < 0 {
		at = len(s.threads)
		s.threads = append(s.threads, &subagent{thread: id})
	}
	return s.threads[at]
}

// working returns the sub-agents that are in a turn of ours, or about to be.
func (s *subagents) working() []*subagent {
	return slices.DeleteFunc(slices.Clone(s.threads), func(a *subagent) bool {
		return a.turnID == "" && time.Now().After(a.expectedUntil)
	})
}

// reportUntil reports the lines up to a moment, so that the edits of all threads
// come in order. It says whether there were any.
func (s *subagents) reportUntil(moment time.Time) (reported bool) {
	for next := s.earliest(); next != nil && !next.unreported[0].Timestamp.After(moment); next = s.earliest() {
		line := next.unreported[0]
		next.unreported = next.unreported[1:]
		s.report(next, line)
		reported = true
	}
	return reported
}

func (s *subagents) earliest() (first *subagent) {
	for _, a := range s.threads {
		if len(a.unreported) == 0 {
			a.read(s.home)
		}
		if len(a.unreported) > 0 && (first == nil || a.unreported[0].Timestamp.Before(first.unreported[0].Timestamp)) {
			first = a
		}
	}
	return first
}

func (a *subagent) read(home string) {
	if a.tail.Path == "" {
		a.tail.Path = findRollout(home, a.thread)
	}
	// Its rollout may not be there yet.
	_ = a.tail.Read(func(data []byte) bool {
		if line, ok := a.decoder.decode(data); ok {
			a.unreported = append(a.unreported, line)
		}
		return true
	})
}

func (s *subagents) report(a *subagent, line rolloutLine) {
	event := line.Payload
	switch {
	case line.Type == "session_meta" && a.cwd == "":
		a.cwd = event.Cwd
	case event.Type == "task_started" && event.RootTurnID == s.rootTurn && !s.turns[event.TurnID]:
		s.turns[event.TurnID] = true
		a.turnID = event.TurnID
		a.activities = newActivities(s.reporter.Progress, a.cwd)
		a.expectedUntil = time.Time{}
	case a.turnID != "":
		s.reportWork(a, line)
	}
}

func (s *subagents) reportWork(a *subagent, line rolloutLine) {
	event := line.Payload
	a.activities.report(line)
	s.notice(line)
	switch event.Type {
	case "function_call":
		s.reporter.beginCall(event)
	case "item_completed":
		s.reporter.finishWork(event.Item.item())
	case "turn_aborted":
		s.interrupted = line.Timestamp
		a.turnID = ""
	case "task_complete":
		a.turnID = ""
	}
}
