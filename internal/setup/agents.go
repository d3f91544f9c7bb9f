package setup

import (
	"bytes"
	"cmp"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"

	"aponta/internal/agent"
	"aponta/internal/agent/agents"
	"aponta/internal/jsonc"
	"aponta/internal/text"
)

// installedAgents returns the commands of the agents that we push requests to.
func installedAgents() []string {
	var programs []string
	for _, known := range agents.All {
		if onPath(known.Program) {
			programs = append(programs, known.Program)
		}
	}
	return programs
}

func onPath(name string) bool {
	_, err := exec.LookPath(name)
	return err == nil
}

// needsPlugin reports whether the agent has a plugin, and is used here.
func (e *Env) needsPlugin(known agent.Descriptor) bool {
	if known.Plugin == nil {
		return false
	}
	inProject := func(name string) bool { return exists(e.Project.Abs(name)) }
	return onPath(known.Program) || slices.ContainsFunc(known.Plugin.Signs, inProject)
}

// addAgent plans what the agent needs before it can take requests.
func (p *plan) addAgent(known agent.Descriptor, choices Choices) {
	switch {
	case p.needsPlugin(known):
		changes, err := p.pluginChanges(known.Plugin)
		step := optionalStep{
			name:     known.DisplayName,
			ready:    text.T("setup.pluginReady", known.DisplayName),
			upcoming: text.T("setup.pluginWill", known.DisplayName, known.Plugin.Then),
		}
		p.offer(choices, step, err, changes...)
	case onPath(known.Program):
		p.say(text.T("setup.agentReady", known.DisplayName))
	}
}

// checkPlugins does not fail for a plugin while some conversation is reachable.
func (c *doctorReport) checkPlugins(reachable bool) {
	for _, known := range agents.All {
		if !c.needsPlugin(known) || c.checkPackage() != nil {
			continue
		}
		changes, err := c.pluginChanges(known.Plugin)
		switch {
		case err != nil:
			c.failUnless(reachable, err)
		case slices.ContainsFunc(changes, replacesPlugin):
			c.failUnless(reachable, text.T("setup.pluginOld", known.DisplayName))
		case len(changes) > 0:
			c.failUnless(reachable, text.T("setup.pluginMissing", known.DisplayName))
		default:
			c.pass(text.T("setup.pluginReady", known.DisplayName))
		}
	}
}

func replacesPlugin(c change) bool { return c.removed || c.generated && c.existed }

// pluginChanges returns what it takes to have the current plugin installed.
func (e *Env) pluginChanges(plugin *agent.Plugin) ([]change, error) {
	bundle, err := os.ReadFile(e.built(plugin.Bundle))
	if err != nil {
		return nil, err
	}
	files, err := plugin.Install(e.Project.Root, bundle)
	if err != nil {
		return nil, err
	}
	var changes []change
	for _, name := range slices.Sorted(maps.Keys(files)) {
		edit, err := e.changeTo(e.Project.Abs(name))
		edit.after = files[name]
		edit.removed = edit.after == nil
		edit.generated = bytes.Equal(edit.after, bundle)
		if err == nil {
			err = e.checkWritable(edit)
		}
		if err != nil {
			return nil, text.T("setup.cannotWrite", name, err)
		}
		changes = append(changes, edit)
	}
	return changes, nil
}

// mcpClient is an agent that pulls requests, and keeps its servers in the project.
type mcpClient struct {
	id, name string
	commands []string
	// settings is its file, and key the object in it that lists the servers.
	settings, key string
	// isEditor says that it may start a server in any folder, and knows ${workspaceFolder}.
	isEditor bool
}

var mcpClients = []mcpClient{
	{"gemini", "Gemini CLI", []string{"gemini"}, ".gemini/settings.json", "mcpServers", false},
	{"cursor", "Cursor", []string{"cursor", "cursor-agent"}, ".cursor/mcp.json", "mcpServers", true},
	{"vscode", "Copilot in VS Code", []string{"code"}, ".vscode/mcp.json", "servers", true},
}

// MCPClients lists the names that --mcp takes.
func MCPClients() string {
	var ids []string
	for _, client := range mcpClients {
		ids = append(ids, client.id)
	}
	return strings.Join(ids, ", ")
}

func (e *Env) uses(client mcpClient) bool {
	return slices.ContainsFunc(client.commands, onPath) || exists(e.Project.Abs(client.settings))
}

// server returns the entry that starts our MCP server.
func (e *Env) server(client mcpClient) string {
	command, args := e.ownCommand(client)
	args = append(args, "mcp")
	kind := ""
	if client.isEditor {
		args = append(args, "--root", "${workspaceFolder}")
		kind = `"type": "stdio", `
	}
	return "{ " + kind + `"command": "` + command + `", "args": ` + listOf(args) + " }"
}

// ownCommand starts the script with node: npx is a batch file on Windows, and would go to the registry if the
// package were missing. Under Plug'n'Play the package's folder changes with each version, and only Yarn knows it.
func (e *Env) ownCommand(client mcpClient) (command string, args []string) {
	installed := installedFor(e.Dir)
	if installed == "" && usesPlugNPlay(e.Dir) {
		return "yarn", []string{"--cwd", e.pathFor(client, findUp(e.Dir, "package.json")), "run", "aponta"}
	}
	return "node", []string{e.pathFor(client, cmp.Or(installed, e.Package)) + "/bin/aponta.js"}
}

// pathFor returns a path as the client's settings give it, so that they hold in another checkout.
func (e *Env) pathFor(client mcpClient, path string) string {
	name, inside := e.Project.Rel(path)
	switch {
	case !inside:
		return path
	case client.isEditor:
		return "${workspaceFolder}/" + name
	}
	return name
}

// register returns the change that lists our MCP server, which is empty if it is there.
func (e *Env) register(client mcpClient) (change, error) {
	edit, err := e.changeTo(e.Project.Abs(client.settings))
	if err == nil {
		edit.after, err = jsonc.AddMember(edit.before, client.key, "aponta", e.server(client))
	}
	if err == nil {
		err = e.checkWritable(edit)
	}
	if err != nil {
		return change{}, text.T("setup.mcpByHand", client.settings, err, client.key, e.server(client))
	}
	return edit, nil
}
