package setup

import (
	"context"
	"errors"
	"slices"
	"strings"

	"aponta/internal/agent/agents"
	"aponta/internal/text"
)

// Choices are init's flags.
type Choices struct {
	DryRun, Yes bool
	// MCP names the clients to register with. Others are only offered.
	MCP []string
	// Apps name the apps to set up, by folder, config or package name.
	Apps []string
	// Look registers the look tool, which is otherwise only offered.
	Look bool
}

func (c Choices) mayAsk() bool { return !c.Yes && !c.DryRun }

// ErrIncomplete says that init left a step to the user, and has said which.
var ErrIncomplete = errors.New("a step is left to do by hand")

// plan is what init is about to do.
type plan struct {
	*Env
	changes []change
	// byHand is said last, where it is not missed.
	byHand []error
}

// optionalStep words a step that the user may decline.
type optionalStep struct {
	// name is what the question calls it.
	name string
	// ready is said if it is done already, and upcoming if not.
	ready, upcoming text.Phrase
}

// Init adds aponta to the project's apps and agents, after showing what it would change.
func Init(ctx context.Context, e *Env, choices Choices) error {
	if err := e.checkPackage(); err != nil {
		return err
	}
	for _, id := range choices.MCP {
		if !slices.ContainsFunc(mcpClients, func(client mcpClient) bool { return client.id == id }) {
			return text.T("setup.unknownClient", id, MCPClients())
		}
	}
	p := &plan{Env: e}
	if err := p.addApps(ctx, choices); err != nil {
		return err
	}
	p.addAgents(choices)
	if choices.Look {
		p.addLook()
	}
	p.keepFormatted(ctx)
	p.hideFromTailwind()
	if err := p.showAndWrite(choices); err != nil {
		return err
	}
	if err := p.offerLook(ctx, choices); err != nil {
		return err
	}
	for _, step := range p.byHand {
		e.Print("\n")
		e.say(text.Of(step))
	}
	if len(p.byHand) > 0 {
		return ErrIncomplete
	}
	if !choices.DryRun {
		e.say(text.T("setup.next"))
	}
	return nil
}

// add takes the result of planning one step, and says ready or upcoming of it.
func (p *plan) add(err error, ready, upcoming text.Phrase, changes ...change) {
	changes = slices.DeleteFunc(changes, change.empty)
	switch {
	case err != nil:
		p.byHand = append(p.byHand, err)
	case len(changes) == 0:
		p.say(ready)
	default:
		p.say(upcoming)
		p.changes = append(p.changes, changes...)
	}
}

// offer is add for a step that the user may decline. It names the step's files before it asks.
func (p *plan) offer(choices Choices, step optionalStep, err error, changes ...change) {
	changes = slices.DeleteFunc(changes, change.empty)
	if err != nil || len(changes) == 0 {
		p.add(err, step.ready, text.Phrase{})
		return
	}
	var names []string
	for _, c := range changes {
		names = append(names, p.shown(c.path))
	}
	p.say(text.T("setup.changesFiles", step.upcoming, strings.Join(names, ", ")))
	if choices.mayAsk() && !p.ask(text.T("setup.includeAsk", step.name), true) {
		p.say(text.T("setup.leftOut", step.name))
		return
	}
	p.changes = append(p.changes, changes...)
}

func (p *plan) addApps(ctx context.Context, choices Choices) error {
	apps, err := findApps(p.Project, p.Dir)
	if err != nil {
		return err
	}
	if len(apps) == 0 {
		p.byHand = append(p.byHand, text.T("setup.noApp"))
		return nil
	}
	offered, missing := splitByInstalled(apps)
	if len(choices.Apps) > 0 {
		offered = apps
	}
	chosen, err := p.choose(offered, choices)
	if err != nil {
		return err
	}
	if len(choices.Apps) == 0 {
		p.mentionOthers(offered, chosen, missing)
	}
	return p.addChosen(ctx, chosen)
}

func (p *plan) mentionOthers(offered, chosen, missing []app) {
	others := slices.DeleteFunc(slices.Clone(offered), func(a app) bool { return slices.ContainsFunc(chosen, a.isSame) })
	if len(others) > 0 {
		p.say(text.T("setup.notChosen", p.labels(others)))
	}
	switch {
	case len(offered) == 0:
		p.byHand = append(p.byHand, p.notInstalled(missing))
	case len(missing) > 0:
		p.say(p.notInstalled(missing))
	}
}

func (p *plan) addChosen(ctx context.Context, chosen []app) error {
	ready, missing := splitByInstalled(chosen)
	if len(missing) > 0 {
		// An import that cannot be resolved would stop the dev server.
		p.byHand = append(p.byHand, p.notInstalled(missing))
	}
	if err := p.withVersions(ctx, ready); err != nil {
		return err
	}
	for _, a := range ready {
		name, config := a.framework.name, p.label(a)
		edit, err := p.configure(ctx, a)
		p.add(err, text.T("setup.configured", name, config), text.T("setup.willConfigure", name, config), edit)
		if err == nil && a.guessed {
			p.say(text.T("setup.guessed", config))
		}
	}
	return nil
}

func (e *Env) notInstalled(apps []app) text.Phrase {
	var folders []string
	for _, a := range apps {
		folders = append(folders, e.shown(a.dir))
	}
	return text.T("setup.notInstalled", strings.Join(slices.Compact(folders), ", "), installCommand(apps[0].dir))
}

func (p *plan) addAgents(choices Choices) {
	for _, known := range agents.All {
		p.addAgent(known, choices)
	}
	anyAgent := len(installedAgents()) > 0
	for _, client := range mcpClients {
		if chosen := slices.Contains(choices.MCP, client.id); chosen || p.uses(client) {
			anyAgent = true
			p.addMCPClient(client, chosen, choices.mayAsk())
		}
	}
	if !anyAgent {
		p.say(text.T("setup.noAgent", MCPClients(), agents.Programs()))
	}
}

// addMCPClient changes an agent's own settings only if the user names it or agrees.
func (p *plan) addMCPClient(client mcpClient, chosen, mayAsk bool) {
	edit, err := p.register(client)
	registered := err == nil && edit.empty()
	if !chosen && !registered && (!mayAsk || !p.ask(text.T("setup.mcpAsk", client.name), false)) {
		p.say(text.T("setup.mcpOffer", client.name, client.id))
		return
	}
	p.add(err, text.T("setup.mcpReady", client.name, client.settings), text.T("setup.mcpWill", client.name, client.settings), edit)
}

func (p *plan) showAndWrite(choices Choices) error {
	if len(p.changes) == 0 {
		if len(p.byHand) == 0 {
			p.say(text.T("setup.nothingToDo"))
		}
		return nil
	}
	for _, c := range p.changes {
		p.show(c)
	}
	p.Print("\n")
	switch {
	case choices.DryRun:
		p.say(text.T("setup.dryRun"))
		return nil
	case !choices.Yes && !p.ask(text.T("setup.confirm"), true):
		return text.T("setup.declined")
	}
	return p.write(p.changes)
}
