package codex

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"aponta/internal/agent"
	"aponta/internal/agent/jsonl"
	"aponta/internal/project"
	"aponta/internal/redact"
	"aponta/internal/request"
	"aponta/internal/text"
)

const maxNameRunes = 60

// Discover implements agent.Adapter.
func (a *Adapter) Discover(ctx context.Context, scope agent.Scope) ([]request.Conversation, []text.Phrase) {
	found := listing{rollouts: &a.rollouts}
	for _, home := range homes(scope) {
		loaded, err := a.loaded(ctx, home)
		if err != nil && !errors.Is(err, errNoDaemon) {
			// With no list we cannot tell the daemon's locks from a terminal's.
			found.note(text.T("codex.notUnderstood", home, err))
			continue
		}
		found.addInside(loaded, scope)
		found.addOutside(home, loaded, scope)
	}
	slices.SortFunc(found.conversations, func(a, b request.Conversation) int { return cmp.Compare(a.ID, b.ID) })
	return found.conversations, found.notes
}

func homes(scope agent.Scope) []string {
	dirs := slices.Clone(scope.Homes[homeVariable])
	if home, err := os.UserHomeDir(); err == nil {
		dirs = append(dirs, filepath.Join(home, ".codex"))
	}
	for i, dir := range dirs {
		dirs[i] = project.Real(dir)
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

type listing struct {
	rollouts      *jsonl.Latest[rolloutEnd]
	conversations []request.Conversation
	notes         []text.Phrase
}

func (l *listing) note(note text.Phrase) {
	if !slices.Contains(l.notes, note) {
		l.notes = append(l.notes, note)
	}
}

// loadedThread is a thread in the daemon's memory.
type loadedThread struct {
	thread
	where address
	err   error
}

// interactive leaves out title writers, sub-agents and headless runs.
func (t thread) interactive() bool { return !t.Ephemeral && t.Parent == "" && t.Source != "exec" }

func (a *Adapter) loaded(ctx context.Context, home string) ([]loadedThread, error) {
	d, err := a.daemon(ctx, home)
	if err != nil {
		return nil, err
	}
	var list struct{ Data *[]string }
	if err := d.call(ctx, "thread/loaded/list", params{}, &list); err != nil {
		return nil, err
	}
	if list.Data == nil || slices.Contains(*list.Data, "") {
		return nil, text.T("codex.unknownReply", "thread/loaded/list")
	}
	threads := make([]loadedThread, len(*list.Data))
	var reading sync.WaitGroup
	for i, id := range *list.Data {
		reading.Go(func() {
			t := loadedThread{where: address{Home: home, Thread: id}}
			t.thread, t.err = d.thread(ctx, id)
			if t.err == nil && t.interactive() {
				t.where.Terminal = a.lastTerminal(id, d.terminal(ctx, id))
			}
			threads[i] = t
		})
	}
	reading.Wait()
	return threads, nil
}

// lastTerminal remembers where a thread's terminal was, so that one which loses
// it counts as closed and not as unknown.
func (a *Adapter) lastTerminal(thread, current string) string {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.terminals[thread] = cmp.Or(current, a.terminals[thread])
	return a.terminals[thread]
}

func (l *listing) addInside(threads []loadedThread, scope agent.Scope) {
	for _, t := range threads {
		switch {
		case t.err != nil:
			l.note(text.T("codex.notUnderstood", t.where.Home, t.err))
		case !t.interactive() || !t.loaded():
		case t.Cwd == "":
			l.note(text.T("codex.notUnderstood", t.where.Home, text.T("codex.unknownReply", "thread/read")))
		case scope.Covers(t.Cwd) && onScreen(t, threads) && !terminalGone(t.where):
			l.conversations = append(l.conversations, t.conversation(l.rollouts.In(t.Path)))
		}
	}
}

// onScreen picks one of the threads that share a TUI, as they do after /new or
// /resume: the one that it opened last.
func onScreen(t loadedThread, all []loadedThread) bool {
	return t.where.Terminal == "" || !slices.ContainsFunc(all, func(other loadedThread) bool {
		return other.where.Terminal == t.where.Terminal && openedAfter(other.where, t.where)
	})
}

func (t loadedThread) conversation(recent rolloutEnd) request.Conversation {
	c := conversationAt(t.where, t.Cwd, cmp.Or(t.Name, t.Preview), t.CLIVersion)
	c.Unsure = t.where.Terminal == ""
	c.LastPrompt = recent.lastPrompt
	c.CanCancel = true
	switch {
	case !t.waitsFor().IsZero():
		c.Status = request.StatusNeedsYou
	case t.Status.Type == "idle", t.Status.Type == "systemError":
		c.Status = request.StatusIdle
	case !t.active():
		c.Problem = text.T("codex.unknownStatus", t.Status.Type)
	}
	return c
}

func conversationAt(where address, cwd, title, version string) request.Conversation {
	// Until a model has written a title, it is the first prompt.
	title = redact.Clip(agent.PromptLine(title), maxNameRunes)
	return request.Conversation{
		// An id starts with a time, which threads share, and ends in random digits.
		ID:    name + "-" + where.Thread[max(0, len(where.Thread)-8):],
		Agent: name, Name: cmp.Or(title, filepath.Base(cwd)), Cwd: cwd, Version: version,
		Started: openedAt(where), Status: request.StatusBusy, Handle: where,
	}
}
