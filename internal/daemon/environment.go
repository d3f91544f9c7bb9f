package daemon

import (
	"slices"
	"strings"
)

// belongsToAgent matches the variables with which an agent marks its own child
// processes, its messaging token among them.
func belongsToAgent(variable string) bool {
	return slices.ContainsFunc([]string{
		"CLAUDECODE=", "CLAUDE_PID=", "CLAUDE_PROJECT_DIR=", "CLAUDE_CODE_MESSAGING_", "CLAUDE_CODE_SESSION_",
		"CLAUDE_CODE_CHILD_", "CLAUDE_CODE_ENTRYPOINT=", "CODEX_THREAD_ID=",
	}, func(prefix string) bool { return strings.HasPrefix(variable, prefix) })
}
