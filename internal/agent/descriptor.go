package agent

import "aponta/internal/text"

// Descriptor is all that the rest of aponta knows of one kind of agent.
type Descriptor struct {
	// Name is the adapter's Name, such as "claude".
	Name string
	// DisplayName is what people call the agent, such as "Claude Code".
	DisplayName string
	// Program is the command that opens it. An agent that pulls has none.
	Program string
	// HomeVariables name the folders where it keeps its files. Clients pass their
	// values to the daemon, and Discover gets them in Scope.Homes.
	HomeVariables []string
	// ChildMarkers are the variables with which it marks the processes that it
	// starts. The daemon does not inherit them. A final * matches any ending.
	ChildMarkers []string
	// Plugin is nil for an agent that needs no set-up.
	Plugin *Plugin
	// New returns the adapter. It connects to nothing until it is asked.
	New func() Adapter
}

// Plugin is code of ours that an agent loads from the project. `aponta init`
// installs it, and `aponta doctor` checks that it is current.
type Plugin struct {
	// Bundle is its file in the package's dist folder.
	Bundle string
	// Then tells the user what to do once it is written.
	Then text.Phrase
	// Signs are the files and folders that show that a project uses the agent,
	// even if its program is not on the PATH.
	Signs []string
	// Install returns the files that must change, by their paths from root, with
	// forward slashes; one that must go is nil. It writes nothing, and returns none
	// if the plugin is current.
	Install func(root string, bundle []byte) (map[string][]byte, error)
}
