package setup

// Registers the look tool with the agents that get their requests pushed.

import (
	"bytes"
	"context"
	"encoding/json"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"aponta/internal/jsonc"
	"aponta/internal/text"
)

// lookClient is an agent whose project settings can list an MCP server.
type lookClient struct {
	name, program string
	// settings are the files that it reads. The last is made if there is none.
	settings []string
	// entry words a server that a command starts, and add puts that in the settings, unless one of ours is there.
	entry func(command []string) string
	add   func(settings []byte, entry string) ([]byte, error)
	// then says what the user has left to do.
	then text.Phrase
}

var lookClients = []lookClient{
	{"Claude Code", "claude", []string{".mcp.json"}, claudeEntry, addUnder("mcpServers"), text.T("setup.lookClaude")},
	{"Codex", "codex", []string{".codex/config.toml"}, codexEntry, addTable, text.T("setup.lookCodex")},
	{"opencode", "opencode", []string{"opencode.jsonc", "opencode.json"}, opencodeEntry, addUnder("mcp"), text.T("setup.lookOpencode")},
	{"Kilo", "kilo", []string{"kilo.jsonc", "kilo.json"}, opencodeEntry, addUnder("mcp"), text.T("setup.lookOpencode")},
	{"Copilot CLI", "copilot", []string{".mcp.json"}, claudeEntry, addUnder("mcpServers"), text.T("setup.lookCopilot")},
}

func claudeEntry(command []string) string {
	return `{ "command": "` + command[0] + `", "args": ` + listOf(command[1:]) + " }"
}

func opencodeEntry(command []string) string {
	return `{ "type": "local", "command": ` + listOf(command) + " }"
}

func codexEntry(command []string) string {
	return "[mcp_servers.aponta]\ncommand = \"" + command[0] + "\"\nargs = " + listOf(command[1:]) + "\n"
}

// listOf writes strings as a list that is both JSON and TOML.
func listOf(words []string) string {
	var quoted []string
	for _, word := range words {
		var one strings.Builder
		encoder := json.NewEncoder(&one)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(word)
		quoted = append(quoted, strings.TrimSpace(one.String()))
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

func addUnder(key string) func([]byte, string) ([]byte, error) {
	return func(settings []byte, entry string) ([]byte, error) {
		return jsonc.AddMember(settings, key, "aponta", entry)
	}
}

var (
	ownTable = regexp.MustCompile(`(?m)^\x{FEFF}?\s*\[\s*["']?mcp_servers["']?\s*\.\s*["']?aponta["']?\s*\]`)
	// TOML forbids a table that a key has already defined, and adding to one that is written inline.
	clashingKey = regexp.MustCompile(`(?m)^\x{FEFF}?\s*(?:["']?mcp_servers["']?\s*=|(?:["']?mcp_servers["']?\s*\.\s*)?["']?aponta["']?\s*[=.])`)
)

// addTable appends to a TOML file, where a table may stand anywhere.
func addTable(settings []byte, table string) ([]byte, error) {
	switch {
	case ownTable.Match(settings):
		return settings, nil
	case clashingKey.Match(settings):
		return nil, text.T("setup.lookInline")
	case len(settings) > 0 && !bytes.HasSuffix(settings, []byte("\n")):
		table = "\n\n" + table
	case len(settings) > 0:
		table = "\n" + table
	}
	if bytes.Contains(settings, []byte("\r\n")) {
		table = strings.ReplaceAll(table, "\n", "\r\n")
	}
	return slices.Concat(settings, []byte(table)), nil
}

// lookCommand has to work in whichever folder the agent was started, since it starts its servers there. An import
// finds the package from any folder below the one that it is installed in, which a path would not.
func (e *Env) lookCommand() []string {
	command, args := e.ownCommand(mcpClient{})
	if command != "node" {
		return slices.Concat([]string{command}, args, []string{"mcp", "--look"})
	}
	script := "import('aponta/bin')"
	if args[0] != "node_modules/aponta/bin/aponta.js" {
		script += ".catch(() => import('" + specifierOf(args[0]) + "'))"
	}
	return []string{"node", "-e", script, "aponta", "mcp", "--look"}
}

func specifierOf(path string) string {
	if filepath.IsAbs(path) {
		return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
	}
	return "./" + (&url.URL{Path: path}).EscapedPath()
}

func (e *Env) settingsOf(client lookClient) string {
	for _, name := range client.settings {
		if exists(e.Project.Abs(name)) {
			return name
		}
	}
	return client.settings[len(client.settings)-1]
}

// registerLook returns the change that lists the tool's server, which is empty if it is there.
func (e *Env) registerLook(client lookClient) (change, error) {
	name, entry := e.settingsOf(client), client.entry(e.lookCommand())
	edit, err := e.changeTo(e.Project.Abs(name))
	if err == nil {
		edit.after, err = client.add(edit.before, entry)
	}
	if err == nil {
		err = e.checkWritable(edit)
	}
	if err != nil {
		return change{}, text.T("setup.lookByHand", name, err, entry)
	}
	return edit, nil
}

func installedLookClients() []lookClient {
	return slices.DeleteFunc(slices.Clone(lookClients), func(client lookClient) bool { return !onPath(client.program) })
}

func (p *plan) addLook() {
	clients := installedLookClients()
	if len(clients) == 0 {
		p.byHand = append(p.byHand, text.T("setup.lookNoAgent"))
	}
	for _, client := range clients {
		edit, err := p.registerLook(client)
		name := p.settingsOf(client)
		p.add(err, text.T("setup.lookReady", client.name, name, client.then), text.T("setup.lookWill", client.name, name, client.then), edit)
	}
	// Claude Code and Copilot CLI read the same file.
	planned := map[string]bool{}
	p.changes = slices.DeleteFunc(p.changes, func(c change) bool {
		repeated := planned[c.path]
		planned[c.path] = true
		return repeated
	})
}

// offerLook asks after all else is written, so that the answers which a script pipes in keep their meaning.
func (p *plan) offerLook(ctx context.Context, choices Choices) error {
	var files []string
	for _, client := range installedLookClients() {
		if edit, err := p.registerLook(client); err != nil || !edit.empty() {
			files = append(files, p.settingsOf(client))
		}
	}
	slices.Sort(files)
	files = slices.Compact(files)
	if len(files) == 0 || choices.Look {
		return nil
	}
	if choices.Yes || choices.DryRun || !p.ask(text.T("setup.lookAsk", strings.Join(files, ", ")), false) {
		p.say(text.T("setup.lookOffer"))
		return nil
	}
	p.changes = nil
	p.addLook()
	p.keepFormatted(ctx)
	return p.showAndWrite(Choices{Yes: true})
}
