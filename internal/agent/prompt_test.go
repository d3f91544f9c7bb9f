package agent_test

import (
	"path/filepath"
	"strings"
	"testing"

	"aponta/internal/agent"
	"aponta/internal/agent/agenttest"
)

func TestPromptLine(t *testing.T) {
	const ours = "aponta-7f3a: the user asks:\nmake it blue\n\nsrc/Card.tsx:3"
	report := filepath.Join(t.TempDir(), "my app", "report.md")
	agenttest.Write(t, report, ours)
	for name, c := range map[string]struct{ prompt, want string }{
		"typed":              {"\n  fix the \x1b tests\nand more", "fix the tests"},
		"long":               {strings.Repeat("é", 200), strings.Repeat("é", 79) + "…"},
		"ours":               {ours, "make it blue"},
		"our opening alone":  {"aponta-7f3a: the user asks:", ""},
		"a pointer":          {"aponta-7f3a: the user's request is in " + report + ". Read it.", "make it blue"},
		"another's report":   {"aponta-0000: read " + report + " and do it.", ""},
		"a pruned report":    {"aponta-7f3a: read " + filepath.Join(t.TempDir(), "report.md"), ""},
		"a tag in the words": {"why did aponta-7f3a: fail?", "why did aponta-7f3a: fail?"},
	} {
		if got := agent.PromptLine(c.prompt); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
