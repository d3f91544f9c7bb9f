// Package agents lists the agents that aponta knows.
package agents

import (
	"slices"
	"strings"

	"aponta/internal/agent"
	"aponta/internal/agent/claude"
	"aponta/internal/agent/codex"
	"aponta/internal/agent/linked"
	"aponta/internal/agent/pull"
	"aponta/internal/text"
)

// All is the one place where an agent is wired in. Lists follow its order.
var All = []agent.Descriptor{
	claude.Descriptor,
	codex.Descriptor,
	linked.Opencode,
	linked.Kilo,
	linked.Pi,
	linked.Copilot,
	pull.Descriptor,
}

// Adapters returns a new adapter for each agent.
func Adapters() []agent.Adapter {
	var adapters []agent.Adapter
	for _, known := range All {
		adapters = append(adapters, known.New())
	}
	return adapters
}

// DisplayName returns what people call the agent, or name if it is unknown.
func DisplayName(name string) string {
	for _, known := range All {
		if known.Name == name {
			return known.DisplayName
		}
	}
	return name
}

// Programs lists the commands that open an agent, as in "a, b or c".
func Programs() text.Phrase {
	var programs []string
	for _, known := range All {
		if known.Program != "" {
			programs = append(programs, known.Program)
		}
	}
	last := len(programs) - 1
	return text.T("agent.oneOf", strings.Join(programs[:last], ", "), programs[last])
}

// HomeVariables name the folders where agents keep their files.
func HomeVariables() []string {
	var variables []string
	for _, known := range All {
		variables = append(variables, known.HomeVariables...)
	}
	return variables
}

// MarksChild reports whether a NAME=value setting is one with which an agent
// marks its own child processes.
func MarksChild(setting string) bool {
	name, _, _ := strings.Cut(setting, "=")
	matches := func(marker string) bool {
		prefix, anyEnding := strings.CutSuffix(marker, "*")
		return name == marker || anyEnding && strings.HasPrefix(name, prefix)
	}
	return slices.ContainsFunc(All, func(known agent.Descriptor) bool {
		return slices.ContainsFunc(known.ChildMarkers, matches)
	})
}
