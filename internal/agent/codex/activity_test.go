package codex

import (
	"fmt"
	"testing"
	"time"

	"aponta/internal/agent/agenttest"
)

// zero is when the turns of these tests begin.
var zero = time.Now().Add(time.Hour).Truncate(time.Second)

func lineAt(millisecond int64, payload string) string {
	at := zero.Add(time.Duration(millisecond) * time.Millisecond).Format(time.RFC3339Nano)
	return fmt.Sprintf(`{"timestamp":%q,"payload":{%s}}`+"\n", at, payload)
}

// called is at millisecond 10.
func called(tool, command string) string {
	arguments := fmt.Sprintf(`{"cmd":%q}`, command)
	return lineAt(10, fmt.Sprintf(`"type":"function_call","call_id":"a","name":%q,"arguments":%q`, tool, arguments))
}

func outputAt(millisecond int64, output string) string {
	return lineAt(millisecond, fmt.Sprintf(`"type":"function_call_output","call_id":"a","output":%q`, output))
}

func itemBetween(start, end int64, item string) string {
	const form = `"type":"item_completed","turn_id":"T","started_at_ms":%d,"completed_at_ms":%d,"item":{%s}`
	return lineAt(end, fmt.Sprintf(form, zero.UnixMilli()+start, zero.UnixMilli()+end, item))
}

func completedAt(millisecond int64) string {
	return lineAt(millisecond, `"type":"task_complete","turn_id":"T"`)
}

func TestActivities(t *testing.T) {
	const command = `"type":"CommandExecution","id":"a"`
	touch := called("exec_command", "touch x")
	leftRunning := outputAt(260, "Process running with session ID 7")
	for name, c := range map[string]struct{ lines, want []string }{
		"looking": {[]string{called("view_image", ""), outputAt(20, ""), completedAt(21)}, nil},
		"an unknown tool": {
			[]string{called("seed", ""), outputAt(20, ""), completedAt(21)},
			[]string{"command 10-20 seed"},
		},
		"a brief command, whose item begins late": {
			[]string{touch, itemBetween(150, 150, command), outputAt(160, ""), completedAt(161)},
			[]string{"command 10-160 touch x"},
		},
		"an approval": {
			[]string{touch, itemBetween(20, 9000, command+`,"duration":{"secs":1}`), outputAt(9010, ""), completedAt(9011)},
			[]string{"approval 20-7700", "command 7700-9010 touch x"},
		},
		"left running": {
			[]string{touch, leftRunning, itemBetween(150, 2150, command+`,"duration":{"secs":2}`), completedAt(2151)},
			[]string{"command 10-2150 touch x"},
		},
		"outlasting the turn": {[]string{touch, leftRunning, completedAt(261)}, []string{"command 10- touch x"}},
		"a patch and its hook, then a hook at the end": {
			[]string{called("apply_patch", ""), itemBetween(20, 90, `"type":"FileChange","id":"a"`), outputAt(1100, ""), completedAt(2100)},
			[]string{"edit 10-1100 apply_patch", "hook 1100-2100"},
		},
		"a script's command": {
			[]string{itemBetween(900, 900, command+`,"command":["/bin/bash","-c","touch y"]`), completedAt(901)},
			[]string{"command 600-900 touch y"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			a, home, stored, _ := openOutside(t)
			grow(t, home, said("T", "UserMessage", greeting.Text))
			grow(t, home, c.lines...)
			agenttest.SameActivities(t, agenttest.Follow(t, a, stored).Wait().Activities(), zero, c.want...)
		})
	}
}
