package setup

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aponta/internal/agent/agents"
	"aponta/internal/daemon"
	"aponta/internal/request"
	"aponta/internal/text"
	"aponta/internal/wire"
)

const answerTime = 15 * time.Second

// doctorReport prints one line for each link.
type doctorReport struct {
	*Env
	broken bool
}

func (c *doctorReport) report(mark string, phrase text.Phrase) {
	c.Print(mark + " " + strings.ReplaceAll(phrase.In(c.Lang), "\n", "\n  ") + "\n")
}

func (c *doctorReport) pass(phrase text.Phrase) { c.report("✓", phrase) }
func (c *doctorReport) note(phrase text.Phrase) { c.report("-", phrase) }

func (c *doctorReport) fail(err error) {
	c.broken = true
	c.report("✗", text.Of(err))
}

// failUnless makes a mere note of a fault that something else makes up for.
func (c *doctorReport) failUnless(harmless bool, err error) {
	if harmless {
		c.note(text.Of(err))
	} else {
		c.fail(err)
	}
}

// Doctor checks each link from the plugin to a conversation, gives the remedy for
// each broken one, and reports whether all hold. It changes no file of the project.
func Doctor(ctx context.Context, e *Env) bool {
	c := &doctorReport{Env: e}
	c.pass(text.T("setup.project", daemon.Version, e.Project.Root))
	client, status, found, err := c.askDaemon(ctx)
	c.checkApps(ctx, status.DevServers > 0)
	if err != nil {
		c.fail(err)
		return false
	}
	c.pass(text.T("setup.daemonRuns", client.Port))
	for _, folder := range daemon.DamagedStores(e.Project) {
		c.note(text.T("setup.damagedStore", folder))
	}
	c.checkPages(status)
	c.checkAgents(found)
	c.checkUndo(ctx, client)
	return !c.broken
}

func (c *doctorReport) askDaemon(ctx context.Context) (client *daemon.Client, status wire.DaemonStatus, found wire.Agents, err error) {
	client, err = daemon.Connect(ctx, c.Project, daemon.Options{})
	if err != nil {
		return nil, status, found, err
	}
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	err = client.Call(ctx, "status", nil, &status)
	if err == nil {
		err = client.Call(ctx, "agents", nil, &found)
	}
	if err != nil && !errors.Is(err, daemon.ErrFrozen) {
		err = text.T("setup.daemonSilent", err, client.PID)
	}
	return client, status, found, err
}

// checkApps goes by the files. A connected dev server overrules them: the plugin
// may come from a shared config, or the server be one of `aponta serve`.
func (c *doctorReport) checkApps(ctx context.Context, connected bool) {
	apps, err := findApps(c.Project, c.Dir)
	err = cmp.Or(err, c.checkPackage())
	if err == nil && len(apps) == 0 {
		err = text.T("setup.noApp")
	}
	if err != nil {
		c.failUnless(connected, err)
		return
	}
	ready, rest := splitByInstalled(apps)
	if len(rest) > 0 {
		c.failUnless(connected || len(ready) > 0, c.notInstalled(rest))
	}
	if err := c.withVersions(ctx, ready); err != nil {
		c.fail(err)
		return
	}
	c.checkConfigs(ctx, ready, connected)
}

// checkConfigs does not fail for an app that the user has left out, once another has the plugin.
func (c *doctorReport) checkConfigs(ctx context.Context, apps []app, connected bool) {
	faults := make([]error, len(apps))
	for i, a := range apps {
		faults[i] = c.configFault(ctx, a)
	}
	anyWorks := slices.Contains(faults, nil)
	for i, a := range apps {
		if a.versions.Aponta != "" && a.versions.Aponta != daemon.Version {
			c.fail(text.T("setup.otherVersion", c.shown(a.dir), a.versions.Aponta, daemon.Version))
		}
		if faults[i] == nil {
			c.reportConfigured(a)
		} else {
			c.failUnless(anyWorks || connected && a.versions.Refusal == nil, faults[i])
		}
	}
}

func (c *doctorReport) configFault(ctx context.Context, a app) error {
	edit, err := c.configure(ctx, a)
	if err == nil && !edit.empty() {
		return text.T("setup.notConfigured", a.framework.name, c.shown(a.config))
	}
	return err
}

func (c *doctorReport) reportConfigured(a app) {
	configured := text.T("setup.configured", a.framework.name, c.shown(a.config))
	if a.guessed {
		c.note(text.T("setup.both", configured, text.T("setup.guessed", c.shown(a.config))))
	} else {
		c.pass(configured)
	}
	switch {
	case a.versions.Bundler != "":
		c.pass(text.T("setup.recentEnough", a.versions.Bundler))
	case a.framework.packages != nil:
		c.note(text.T("setup.versionUnknown", a.framework.packages[len(a.framework.packages)-1], c.shown(a.dir)))
	}
}

func (c *doctorReport) checkPages(status wire.DaemonStatus) {
	if status.DevServers == 0 {
		c.fail(text.T("setup.noDevServer"))
		return
	}
	c.pass(text.T("setup.devServer", strings.Join(status.Origins, ", ")))
	if status.Panels == 0 {
		c.fail(text.T("setup.noPage"))
		return
	}
	c.pass(text.T("setup.page"))
}

func (c *doctorReport) checkAgents(found wire.Agents) {
	reachable := slices.ContainsFunc(found.Conversations, func(open request.Conversation) bool { return open.Problem.IsZero() })
	c.checkPlugins(reachable)
	for _, open := range found.Conversations {
		name := agents.DisplayName(open.Agent)
		if open.Problem.IsZero() {
			c.pass(text.T("setup.conversation", name, open.Cwd, open.Name))
		} else {
			c.fail(text.T("setup.unreachable", name, open.Cwd, open.Problem))
		}
	}
	for _, note := range found.Notes {
		c.note(note)
	}
	switch installed := installedAgents(); {
	case len(found.Conversations) > 0:
	case len(installed) == 0:
		c.fail(text.T("setup.noAgent", MCPClients(), agents.Programs()))
	default:
		c.fail(text.T("setup.noConversation", strings.Join(installed, " / "), c.Project.Root))
	}
}

// checkUndo has no time limit, since the first snapshot of a large project takes long.
func (c *doctorReport) checkUndo(ctx context.Context, client *daemon.Client) {
	var coverage request.Coverage
	state, err := c.Project.StateDir()
	if err == nil {
		err = client.Call(ctx, "coverage", nil, &coverage)
	}
	if err != nil {
		c.fail(err)
		return
	}
	if !coverage.NoUndo.IsZero() {
		c.fail(text.T("setup.undoOff", coverage.NoUndo))
		return
	}
	c.pass(text.T("setup.undoWorks", filepath.Join(state, "snapshots", "displaced")))
	for _, gap := range coverage.Gaps {
		c.note(gap)
	}
}
