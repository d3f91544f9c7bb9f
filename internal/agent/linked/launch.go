package linked

import (
	"cmp"
	"slices"
	"strings"
)

// grammar is as much of an agent's command line as tells what a process is.
type grammar struct {
	// commands are the first words that open no terminal of the usual kind.
	commands []string
	// valueFlags take the next word.
	valueFlags []string
	shortFlags map[string]string
	// headlessFlags mark a process that shows no conversation, and that nobody attaches to by hand.
	headlessFlags []string
	// pureFlags keep a terminal from loading plugins.
	pureFlags []string
}

// launch is what a command line says about a process.
type launch struct {
	// command is "" for the TUI.
	command string
	// url is what `attach` is attached to.
	url      string
	flags    map[string]string
	headless bool
	// pureFlag is the flag, if any, that keeps the terminal from loading plugins.
	pureFlag string
}

func (g grammar) parse(args []string) launch {
	l := launch{flags: map[string]string{}}
	var words []string
	for i := 0; i < len(args); i++ {
		if !strings.HasPrefix(args[i], "-") {
			words = append(words, args[i])
			continue
		}
		flag, value, joined := strings.Cut(args[i], "=")
		flag = cmp.Or(g.shortFlags[flag], flag)
		if !joined && slices.Contains(g.valueFlags, flag) && i+1 < len(args) {
			i++
			value = args[i]
		}
		if flag == "--password" || flag == "--prompt" {
			value = ""
		}
		l.flags[flag] = value
	}
	if len(words) > 0 && slices.Contains(g.commands, words[0]) {
		l.command = words[0]
	}
	if l.command == "attach" && len(words) > 1 {
		l.url = words[1]
	}
	l.headless = slices.ContainsFunc(g.headlessFlags, l.has)
	if at := slices.IndexFunc(g.pureFlags, l.has); at >= 0 {
		l.pureFlag = g.pureFlags[at]
	}
	return l
}

func (l launch) has(flag string) bool {
	_, given := l.flags[flag]
	return given
}

func (l launch) serves() bool { return !l.headless && (l.command == "serve" || l.command == "web") }

func (l launch) isTerminal() bool { return !l.headless && (l.command == "" || l.command == "attach") }

func (l launch) loadsPlugins() bool { return l.isTerminal() && l.pureFlag == "" }
