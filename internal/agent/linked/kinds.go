package linked

import (
	"strings"
	"time"

	"aponta/internal/text"
)

// The descriptors of the agents that load a plugin of ours.
var (
	Opencode = opencode.descriptor()
	Kilo     = kilo.descriptor()
	Pi       = pi.descriptor()
	Copilot  = copilot.descriptor()
)

const (
	// installingLoad allows for the packages that opencode and Kilo install before they load a plugin.
	installingLoad = 30 * time.Second
	// plainLoad is short, since an agent that does not trust the folder never loads the plugin.
	plainLoad = 5 * time.Second
)

// opencodeCommandLine covers both of opencode's majors, and Kilo.
var opencodeCommandLine = grammar{
	commands: strings.Fields(`acp agent api attach auth completion config console daemon db debug export generate github
		import mcp mini models pair plug plugin providers reload remote run serve service session stats uninstall update
		upgrade web`),
	valueFlags: strings.Fields(`--agent --completions --cors --dir --hostname --log-level --mdns-domain --model --password
		--port --prompt --server --session --username`),
	shortFlags:    map[string]string{"-c": "--continue", "-m": "--model", "-p": "--password", "-s": "--session"},
	headlessFlags: []string{"--service", "--stdio"},
	pureFlags:     []string{"--pure", "--mini"},
}

var opencode = &kind{
	name: "opencode", title: "opencode", majors: []string{"1", "2"},
	processNames: []string{"opencode", "opencode2"}, commandLine: opencodeCommandLine,
	picksMode: true, opensPort: true,
	// Version 2 finds the plugin by its place, and version 1 by the config.
	plugin: layout{
		bundle: "opencode.js", path: ".opencode/plugins/aponta/tui.js", earlierPath: ".opencode/aponta.js",
		configs: []string{".opencode/tui.json", ".opencode/tui.jsonc"},
	},
	signs:     []string{".opencode", "opencode.json", "opencode.jsonc"},
	loadTime:  installingLoad,
	notLoaded: text.T("linked.restart", "opencode"), afterInit: text.T("linked.restartAfter", "opencode"),
}

var kilo = &kind{
	name: "kilo", title: "Kilo", majors: []string{"7"},
	processNames: []string{"kilo", ".kilo"}, commandLine: opencodeCommandLine,
	picksMode: true,
	plugin:    layout{bundle: "opencode.js", path: ".kilo/aponta.js", configs: []string{".kilo/tui.json", ".kilo/tui.jsonc"}},
	signs:     []string{".kilo", "kilo.json", "kilo.jsonc"},
	loadTime:  installingLoad,
	notLoaded: text.T("linked.restart", "Kilo"), afterInit: text.T("linked.restartAfter", "Kilo"),
}

// pi writes its name over its command line, so its extension says if a run is headless.
var pi = &kind{
	name: "pi", title: "pi", majors: []string{"1"},
	processNames:  []string{"pi"},
	namesMessages: true,
	plugin:        layout{bundle: "pi.js", path: ".pi/extensions/aponta.js"},
	signs:         []string{".pi"},
	loadTime:      plainLoad,
	notLoaded:     text.T("pi.notLoaded"), afterInit: text.T("pi.afterInit"),
}

var copilot = &kind{
	name: "copilot", title: "Copilot CLI", majors: []string{"1"},
	processNames: []string{"copilot"},
	commandLine: grammar{
		commands:      strings.Fields(`app completion help init login mcp plugin skill update version`),
		valueFlags:    strings.Fields(`--agent --interactive --model --prompt`),
		shortFlags:    map[string]string{"-i": "--interactive", "-p": "--prompt"},
		headlessFlags: []string{"--prompt", "--acp", "--server", "--headless", "--stdio"},
	},
	namesMessages: true,
	plugin:        layout{bundle: "copilot.js", path: ".github/extensions/aponta/extension.mjs"},
	signs:         []string{".github/extensions"},
	loadTime:      plainLoad,
	notLoaded:     text.T("copilot.notLoaded"), afterInit: text.T("copilot.afterInit"),
}
