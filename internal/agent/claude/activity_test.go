package claude

import (
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"aponta/internal/agent/agenttest"
	"aponta/internal/request"
)

func calls(id, tool, command string) string {
	return fmt.Sprintf(`{"type":"assistant","message":{"content":[{"type":"tool_use","id":%q,"name":%q,"input":{"command":%q}}]}}`, id, tool, command)
}

func starts(id string) string { return fmt.Sprintf(`{"type":"call-started","toolUseId":%q}`, id) }

func returns(id string, fields ...string) string {
	message := fmt.Sprintf(`"message":{"content":[{"type":"tool_result","tool_use_id":%q}]}`, id)
	return `{"type":"user",` + strings.Join(append(fields, message), ",") + `}`
}

func TestActivities(t *testing.T) {
	const (
		approved   = `"permissionDecision":{"decision":"accept","source":"user_temporary"}`
		background = `"toolUseResult":{"backgroundTaskId":"bqz"}`
		taskEnded  = `{"type":"queue-operation","operation":"enqueue","content":"<task-notification>\n<tool-use-id>a</tool-use-id>"}`
		stopHooks  = `{"type":"system","subtype":"stop_hook_summary","hookInfos":[{"command":"make fmt","durationMs":1}]}`
	)
	formatted := fmt.Sprintf(`{"type":"attachment","attachment":{"type":"hook_additional_context","toolUseID":"a","content":[%q]}}`,
		"PostToolUse hook modified "+filepath.Join(t.TempDir(), "my file.ts")+" after your edit (likely a formatter).")
	touch := calls("a", "Bash", "touch x")
	// Our message is at millisecond 1, and each record comes one later.
	for name, c := range map[string]struct{ records, want []string }{
		"reading":             {[]string{calls("a", "Read", ""), returns("a")}, nil},
		"an unknown tool":     {[]string{calls("a", "mcp__db__seed", ""), returns("a")}, []string{"command 2-3 mcp__db__seed"}},
		"a failed command":    {[]string{touch, returns("a", `"toolUseResult":"Error: Exit code 1"`)}, []string{"command 2-3 touch x"}},
		"started, then asked": {[]string{starts("a"), touch, returns("a")}, []string{"command 2-4 touch x"}},
		"parallel": {
			[]string{touch, calls("b", "Edit", ""), starts("a"), returns("a"), starts("b"), returns("b")},
			[]string{"command 4-5 touch x", "edit 6-7 Edit"},
		},
		"approved":              {[]string{touch, starts("a"), returns("a", approved)}, []string{"approval 2-3", "command 3-4 touch x"}},
		"approved, no start":    {[]string{touch, returns("a", approved)}, []string{"approval 2-3", "command 2-3 touch x"}},
		"declined":              {[]string{touch, returns("a", `"toolDenialBeforeRun":true`)}, []string{"approval 2-3"}},
		"interrupted":           {[]string{touch, starts("a"), interrupt}, []string{"command 3- touch x"}},
		"in the background":     {[]string{touch, returns("a", background), answer, taskEnded}, []string{"command 2-5 touch x"}},
		"outlasting the turn":   {[]string{touch, returns("a", background)}, []string{"command 2- touch x"}},
		"a formatter":           {[]string{calls("a", "Edit", ""), returns("a"), formatted}, []string{"edit 2-3 Edit", "edit 2-3 Edit [my file.ts]"}},
		"hooks at a turn's end": {[]string{answer, stopHooks}, []string{"hook 2-3 make fmt"}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.prepare()
			zero := f.clock
			f.record(started)
			f.record(c.records...)
			f.record(turnEnd)
			agenttest.SameActivities(t, agenttest.Follow(t, f.adapter, f.ticket).Wait().Activities(), zero, c.want...)
		})
	}
}

func TestAShellDiffGivesFilesAndPatches(t *testing.T) {
	f := newFixture(t)
	path := func(name string) string { return filepath.Join(f.entry.Cwd, name) }
	diff := fmt.Sprintf(`"toolUseResult":{"bashEditDiff":{"changedFiles":[%q,%q,%q,"relative"],"files":[
		{"filePath":%[1]q,"hunks":[{"oldStart":1,"oldLines":1,"newStart":1,"newLines":1,"lines":["-red","+green"]}]},
		{"filePath":%[2]q,"deleted":true}]}}`, path("a"), path("b"), path("logo.png"))
	f.prepare()
	f.record(started, calls("a", "Bash", "./generate"), returns("a", strings.ReplaceAll(diff, "\n", "")), turnEnd)

	got := agenttest.Follow(t, f.adapter, f.ticket).Wait().Activities()[0]
	wrote := []string{path("a"), path("b"), path("logo.png")}
	patches := []request.Edit{{Path: path("a"), Patch: "@@ -1,1 +1,1 @@\n-red\n+green\n"}, {Path: path("b"), Delete: true}}
	if !reflect.DeepEqual(got.Wrote, wrote) || !reflect.DeepEqual(got.Patches, patches) {
		t.Errorf("got %+v", got)
	}
}
