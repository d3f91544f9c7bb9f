package linked

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"aponta/internal/agent"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/text"
)

const (
	// answerTime keeps a suspended agent from holding up the whole list.
	answerTime = 3 * time.Second
	// redialTime is how long a plugin may take to dial a new daemon.
	redialTime = 3 * time.Second
	maxGuesses = 20
)

// survey is one look at the agent's processes.
type survey struct {
	*Adapter
	links map[linkKey]*link
	// all has the processes that show or serve conversations.
	all []process
}

// Discover implements agent.Adapter.
func (a *Adapter) Discover(ctx context.Context, scope agent.Scope) ([]request.Conversation, []text.Phrase) {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	s := a.survey()
	var found []request.Conversation
	for _, l := range s.links {
		if c := s.linked(ctx, l); !l.headless && scope.Covers(c.Cwd) {
			found = append(found, c)
		}
	}
	others := make([]request.Conversation, len(s.all))
	var asking sync.WaitGroup
	for i, p := range s.all {
		if !s.isLinked(p) && scope.Covers(p.cwd) {
			asking.Go(func() { others[i] = s.unlinked(ctx, p) })
		}
	}
	asking.Wait()
	found = append(found, slices.DeleteFunc(others, func(c request.Conversation) bool { return c.ID == "" })...)
	slices.SortFunc(found, func(a, b request.Conversation) int { return cmp.Compare(a.ID, b.ID) })
	return found, nil
}

func (a *Adapter) survey() survey {
	all := slices.DeleteFunc(a.processes(), func(p process) bool {
		return !p.launch.isTerminal() && (!p.launch.serves() || !a.opensPort)
	})
	a.mu.Lock()
	defer a.mu.Unlock()
	maps.DeleteFunc(a.servers, func(pid int32, _ *server) bool {
		return !slices.ContainsFunc(all, func(p process) bool { return p.Pid == pid })
	})
	return survey{a, maps.Clone(a.links), all}
}

func (s survey) isLinked(p process) bool {
	for key, l := range s.links {
		if key.pid == p.Pid || slices.Contains(l.launchers, p.Pid) {
			return true
		}
	}
	return false
}

func (k *kind) conversationAt(id string, where address, title string) request.Conversation {
	// opencode's placeholder, until a model has written a title.
	if strings.HasPrefix(title, "New session - ") {
		title = ""
	}
	// Copilot CLI takes the first prompt for a title, and that may be ours.
	title = agent.PromptLine(title)
	return request.Conversation{
		ID: k.name + "-" + id, Agent: k.name, Name: cmp.Or(title, filepath.Base(where.Directory)), Cwd: where.Directory,
		Status: request.StatusIdle, CanCancel: true, Handle: where,
	}
}

func (s survey) linked(ctx context.Context, l *link) request.Conversation {
	shown := l.shown.Load()
	where := address{Terminal: l.identity, Directory: shown.Directory, Session: shown.Session, Key: shown.Key, Service: l.hello.Service}
	if at := slices.IndexFunc(s.all, func(p process) bool { return p.Pid == l.identity.Pid }); at >= 0 {
		where.Server = s.attachedTo(ctx, s.all[at])
	}
	c := s.conversationAt(cmp.Or(shown.Key, fmt.Sprint(l.identity.Pid)), where, shown.Title)
	c.Version = l.hello.Version
	c.Problem = l.problem()
	c.LastPrompt = agent.PromptLine(shown.LastPrompt)
	c.Started = l.identity.startTime()
	// Each process knows only its own turns, and two can show one conversation.
	for _, other := range s.links {
		if theirs := other.shown.Load(); shown.Session != "" && theirs.Session == shown.Session {
			c.Status = busier(c.Status, theirs.Status)
		}
	}
	return c
}

func busier(a, b request.Status) request.Status {
	switch {
	case a == request.StatusNeedsYou || b == request.StatusNeedsYou:
		return request.StatusNeedsYou
	case a == request.StatusIdle && b == request.StatusIdle:
		return request.StatusIdle
	}
	return request.StatusBusy
}

// attachedTo returns the local process whose server p is attached to, if any.
func (s survey) attachedTo(ctx context.Context, p process) identity {
	target, err := url.Parse(p.launch.url)
	if err != nil || !slices.Contains([]string{"127.0.0.1", "localhost", "::1", "0.0.0.0"}, target.Hostname()) {
		return identity{}
	}
	for _, other := range s.all {
		if other.launch.command == "attach" {
			continue
		}
		if found, _ := s.serverOf(ctx, other); found != nil && strings.HasSuffix(found.host, ":"+target.Port()) {
			return found.process.identity
		}
	}
	return identity{}
}

// unlinked describes a process that has not dialled us. The result is zero if
// another process stands for it.
func (s survey) unlinked(ctx context.Context, p process) request.Conversation {
	c := s.conversationAt(fmt.Sprint(p.Pid), address{Directory: p.cwd}, "")
	c.CanCancel = false
	c.Started = p.startTime()
	// Its plugin will tell more than its port, such as a switch to Plan.
	if s.awaitsPlugin(p) {
		c.Problem = text.T("linked.connecting", s.title)
		return c
	}
	if s.attachedTo(ctx, p) != (identity{}) {
		return request.Conversation{}
	}
	found, problem := s.serverOf(ctx, p)
	if found == nil {
		c.Version = p.packageVersion(s.name)
		c.Problem = cmp.Or(s.versionProblem(c.Version), problem, s.whyNoPlugin(p))
		return c
	}
	viewers := slices.DeleteFunc(slices.Clone(s.all), func(other process) bool {
		return !s.attachedTo(ctx, other).same(p.identity)
	})
	hasPlugin := func(viewer process) bool { return s.isLinked(viewer) || s.awaitsPlugin(viewer) }
	if p.launch.serves() && slices.ContainsFunc(viewers, hasPlugin) {
		return request.Conversation{}
	}
	served, err := s.served(ctx, found, len(viewers))
	if err != nil {
		c.Problem = s.whyNoAnswer(err)
		return c
	}
	return served
}

func (s survey) awaitsPlugin(p process) bool {
	young := time.Since(s.started) < redialTime || time.Since(time.UnixMilli(p.Started)) < s.loadTime
	installed := cmp.Or(installedAt(p.cwd, s.plugin.path), installedAt(p.cwd, s.plugin.earlierPath))
	return young && p.launch.loadsPlugins() && !installed.IsZero() && installed.UnixMilli() < p.Started+clockSlack
}

func (k *kind) whyNoPlugin(p process) text.Phrase {
	switch {
	case p.launch.serves():
		return text.T("linked.connecting", k.title)
	case !p.launch.loadsPlugins():
		return text.T("linked.pure", k.title, p.launch.pureFlag)
	case !installedAt(p.cwd, k.plugin.path).IsZero():
		return k.notLoaded
	case !installedAt(p.cwd, k.plugin.earlierPath).IsZero():
		return text.T("linked.otherPlugin", k.title)
	}
	return text.T("linked.noPlugin", k.title)
}

// served describes the conversation that a server's terminal probably shows.
func (s survey) served(ctx context.Context, found *server, viewers int) (request.Conversation, error) {
	p := found.process
	where := address{Server: p.identity, Directory: p.cwd}
	alone := !slices.ContainsFunc(s.all, func(other process) bool {
		return other.Pid != p.Pid && project.Real(other.cwd) == project.Real(p.cwd) && !s.attachedTo(ctx, other).same(p.identity)
	})
	var recent []session
	var running map[string]status
	if err := found.call(ctx, "sessions", arguments{Directory: p.cwd, Limit: maxGuesses}, &recent); err != nil {
		return request.Conversation{}, err
	}
	if err := found.call(ctx, "status", where.arguments(), &running); err != nil {
		return request.Conversation{}, err
	}
	for id := range running {
		found.events.markRun(id)
	}
	guess, id := guessSession(p, recent, found.events.hasRun, alone)
	where.Session = guess.ID
	c := s.conversationAt(id, where, guess.Title)
	c.Version = found.version
	c.LastPrompt = found.lastPrompt(ctx, guess, where)
	c.Started = p.startTime()
	c.Unsure = !alone || viewers > 1 || p.launch.serves() && viewers == 0
	if running[guess.ID].idle() {
		return c, nil
	}
	c.Status = request.StatusBusy
	waiting, err := promptsOf(ctx, found, where, slices.Collect(maps.Keys(running)))
	if waiting.any() {
		c.Status = request.StatusNeedsYou
	}
	return c, err
}

// guessSession picks from a folder's conversations, newest first, the one that
// p most likely shows; none means the home screen. Every opencode lists those
// of all the others, and would run their turns out of sight, so with others
// around it takes only one that p is known to have had.
//
// The id stays the same when the home screen becomes p's first conversation.
func guessSession(p process, recent []session, hasRun func(string) bool, alone bool) (guess session, id string) {
	var own []session
	for i, s := range recent {
		named := s.ID == p.launch.flags["--session"] && !p.launch.has("--fork")
		used := s.Time.Updated >= p.Started && len(s.Permission) == 0 || i == 0 && p.launch.has("--continue")
		if hasRun(s.ID) || named || alone && used {
			own = append(own, s)
		}
	}
	id = fmt.Sprint(p.Pid)
	if len(own) == 0 {
		return session{}, id
	}
	guess = own[0]
	older := func(s session) bool { return s.Time.Created < guess.Time.Created }
	if guess.Time.Created < p.Started || slices.ContainsFunc(own, older) {
		id += "-" + guess.ID[max(0, len(guess.ID)-6):]
	}
	return guess, id
}
