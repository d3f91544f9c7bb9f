package linked

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"aponta/internal/agent"
	"aponta/internal/text"
)

// kind is all that differs, on the daemon's side, between the agents that load a plugin of ours.
type kind struct {
	name, title string
	// processNames are what the system calls its processes.
	processNames []string
	// majors are the major versions whose plugin interface we know.
	majors []string
	// commandLine tells a terminal from a server or a headless run.
	commandLine grammar
	// picksMode says that a prompt must name the mode and the model that the terminal shows.
	picksMode bool
	// namesMessages says that the agent gives a message an id of its own, so ours is found by its tag.
	namesMessages bool
	// opensPort says that it can be reached without the plugin, at a port that it was told to open.
	opensPort bool
	// plugin says where its plugin goes.
	plugin layout
	// loadTime is how long a new terminal is said to be connecting, before its remedy is given.
	loadTime time.Duration
	// notLoaded is the remedy for a terminal that has the plugin, and has not dialled.
	notLoaded text.Phrase
	// afterInit is what the user has to do once the plugin is written.
	afterInit text.Phrase
	// signs show that a project uses the agent.
	signs []string
}

func (k *kind) descriptor() agent.Descriptor {
	return agent.Descriptor{
		Name: k.name, DisplayName: k.title, Program: k.name,
		Plugin: &agent.Plugin{Bundle: k.plugin.bundle, Signs: k.signs, Install: k.plugin.install, Then: k.afterInit},
		New:    func() agent.Adapter { return newAdapter(k) },
	}
}

func (k *kind) whyNoAnswer(cause error) text.Phrase {
	if errors.Is(cause, context.DeadlineExceeded) {
		return text.T("linked.stoppedAnswering", k.title)
	}
	return text.T("linked.notAnswering", k.title, cause)
}

// versionProblem lets through the unnumbered builds made from source.
func (k *kind) versionProblem(version string) text.Phrase {
	major, _, numbered := strings.Cut(version, ".")
	if !numbered || slices.Contains(k.majors, major) || strings.HasPrefix(version, "0.0.0-") {
		return text.Phrase{}
	}
	return text.T("linked.unsupported", k.title, version, strings.Join(k.majors, ".x, ")+".x")
}
