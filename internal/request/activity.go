package request

import "time"

// Activity is a stretch of a turn in which the agent may have written files
// without reporting an Edit. A file's time of writing is held against these.
type Activity struct {
	Kind ActivityKind `json:"kind"`
	// Start and End come from the agent's own record. End is zero if it never told of one.
	Start time.Time `json:"start"`
	End   time.Time `json:"end,omitzero"`
	// Command is the command line, or the tool's name, and Dir the absolute folder that it ran in, if known.
	Command string `json:"command,omitempty"`
	Dir     string `json:"dir,omitempty"`
	// Wrote has the absolute paths of the files that the agent says changed meanwhile.
	// It learns that by comparing the folder, so a save of the user's can be among them.
	Wrote []string `json:"wrote,omitempty"`
	// Patches are those changes, where the agent gives them.
	Patches []Edit `json:"patches,omitempty"`
}

// ActivityKind says what ran.
type ActivityKind string

// The kinds of activity.
const (
	// ActivityKindCommand is a shell command, or a tool that we do not know to only read.
	ActivityKindCommand ActivityKind = "command"
	// ActivityKindEdit is a call of an edit tool, with any hook or formatter that the agent runs after it.
	ActivityKindEdit ActivityKind = "edit"
	// ActivityKindHook is a hook that ran apart from an edit, as at the end of the turn.
	ActivityKindHook ActivityKind = "hook"
	// ActivityKindApproval is a wait for the user's approval. It may lie within another activity.
	ActivityKindApproval ActivityKind = "approval"
)
