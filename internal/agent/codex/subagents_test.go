package codex

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/agent/agenttest"
	"aponta/internal/request"
)

// family writes the rollouts of a thread and its sub-agents, each line a millisecond after the last.
type family struct {
	*testing.T
	home  string
	clock time.Time
	lines map[string]string
}

func (f *family) record(thread string, payloads ...string) {
	for _, fields := range payloads {
		f.clock = f.clock.Add(time.Millisecond)
		f.lines[thread] += fmt.Sprintf(`{"timestamp":%q,"type":"event_msg","payload":{%s}}`+"\n", f.clock.Format(time.RFC3339Nano), fields)
	}
}

func (f *family) save() {
	for thread, lines := range f.lines {
		if thread == threadID {
			grow(f.T, f.home, lines)
			continue
		}
		write(f.T, strings.Replace(rolloutPath(f.home), threadID, thread, 1), head("subagent")+lines)
	}
}

func begins(turn, root string) string {
	return fmt.Sprintf(`"type":"task_started","turn_id":%q,"root_turn_id":%q`, turn, root)
}

func ends(how, turn string) string { return fmt.Sprintf(`"type":%q,"turn_id":%q`, how, turn) }

func (f *family) adds(name string) string {
	const form = `"type":"patch_apply_end","call_id":%q,"status":"completed","changes":{%q:{"type":"add","content":""}}`
	return fmt.Sprintf(form, name, filepath.Join(f.home, name))
}

func spawns(turn, thread string) string {
	const form = `"type":"item_completed","turn_id":%q,"item":{"type":"SubAgentActivity","id":%q,"kind":"started","agent_thread_id":%[2]q}`
	return fmt.Sprintf(form, turn, thread)
}

func TestTheEditsOfALegacyThreadAndItsSubagentsComeInOrder(t *testing.T) {
	for ending, state := range map[string]request.State{"task_complete": request.StateDone, "turn_aborted": request.StateCancelled} {
		a, home, stored, _ := openOutside(t)
		f := &family{T: t, home: home, clock: time.Now().Add(-time.Minute), lines: map[string]string{}}
		f.record("child", begins("earlier", "old"), f.adds("earlier"), ends("task_complete", "earlier"))
		f.record(threadID, begins("T", "T"), fmt.Sprintf(`"type":"user_message","message":%q`, greeting.Text), f.adds("1"), spawns("T", "child"))
		f.record("child", begins("C", "T"), f.adds("2"))
		f.record(threadID, f.adds("3"), `"type":"agent_message","message":"Handed over."`, ends("task_complete", "T"))
		f.record("child", spawns("C", "fork"), ends("task_complete", "C"))
		// A fork begins with its parent's turn, marked as cut short.
		f.record("fork", begins("C", "T"), f.adds("copied"), ends("turn_aborted", "C"))
		f.record("fork", begins("G", "T"), f.adds("4"), `"type":"agent_message","message":"Not for the user."`, ends(ending, "G"))
		f.save()

		followed := agenttest.Follow(t, a, stored)
		followed.Ends(state, "")
		var order string
		for _, event := range followed.Of(agent.Edited) {
			order += filepath.Base(event.Edit.Path)
		}
		said := followed.Of(agent.Said)
		if order != "1234" || len(said) != 1 || said[0].Words != "Handed over." {
			t.Errorf("edits came as %q, and the words as %+v", order, said)
		}
	}
}
