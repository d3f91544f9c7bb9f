package request

import (
	"time"

	"aponta/internal/text"
)

// Conversation is an agent conversation that is open in a terminal.
type Conversation struct {
	// ID starts with the agent's name and a dash, and stays the same for as
	// long as the conversation is open.
	ID string `json:"id"`
	// Agent is "claude", "codex", "opencode", "kilo", "pi", "copilot", or "mcp" for an agent that pulls.
	Agent   string `json:"agent"`
	Name    string `json:"name"`
	Cwd     string `json:"cwd"`
	Version string `json:"version,omitempty"`
	Status  Status `json:"status"`
	// LastPrompt, cut to one short line, and Started tell two conversations of one
	// agent apart. Either may be unknown.
	LastPrompt string    `json:"lastPrompt,omitempty"`
	Started    time.Time `json:"started,omitzero"`
	// Problem says why the conversation cannot be reached, and the remedy.
	Problem text.Phrase `json:"problem,omitzero"`
	// Unsure says that we cannot tell whether this is the conversation on
	// screen, so it is never chosen unasked.
	Unsure    bool `json:"unsure,omitempty"`
	CanCancel bool `json:"canCancel,omitempty"`
	// PartlySeen says that a turn may take steps, or wait for an approval, with no sign to us.
	PartlySeen bool `json:"partlySeen,omitempty"`
	// Handle is the adapter's own note of how to reach the conversation.
	Handle any `json:"-"`
}

// AgentMCP is the Agent of a conversation that pulls its requests.
const AgentMCP = "mcp"

// Status says whether a conversation can take a request now.
type Status string

// The statuses of a conversation.
const (
	StatusIdle     Status = "idle"
	StatusBusy     Status = "busy"
	StatusNeedsYou Status = "needs-you"
)

// AsTarget returns what a request keeps of the conversation.
func (c Conversation) AsTarget() *Target {
	return &Target{
		ID: c.ID, Agent: c.Agent, Name: c.Name, CanCancel: c.CanCancel,
		PartlySeen: c.PartlySeen, LastPrompt: c.LastPrompt, Started: c.Started,
	}
}
