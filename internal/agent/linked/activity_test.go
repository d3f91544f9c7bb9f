package linked

import (
	"fmt"
	"testing"
	"time"

	"aponta/internal/agent"
	"aponta/internal/agent/agenttest"
	"aponta/internal/request"
)

func toolPart(tool, status, times string) string {
	const form = `{"id":%q,"messageID":"m","callID":%[1]q,"type":"tool","tool":%[1]q,"state":{"status":%q,"input":{"command":"touch x"},"time":{%s}}}`
	return fmt.Sprintf(form, tool, status, times)
}

func TestActivities(t *testing.T) {
	p, stored, ours := linked(t)
	p.add(ours, step("a", `"finish":"tool-calls"`,
		toolPart("read", "completed", `"start":1,"end":2`),
		toolPart("edit", "completed", `"start":3,"end":900`),
		toolPart("bash", "error", `"start":4,"end":20`),
		`{"id":"changed","type":"patch","files":["x"]}`,
	))
	p.add(step("b", `"error":{"name":"MessageAbortedError"}`, toolPart("db_seed", "running", `"start":950`)))
	agenttest.SameActivities(t, agenttest.Follow(t, p, stored).Wait().Activities(), time.UnixMilli(0),
		"edit 3-900 edit", "command 4-20 touch x", "edit 3-900 edit [x]", "command 4-20 touch x [x]", "command 950- db_seed")
}

func TestACommandBeginsWhereItsApprovalWaitWasLastSeen(t *testing.T) {
	p, stored, ours := linked(t)
	p.set("status", busy)
	p.set("permissions", `[{"sessionID":"ses_1","tool":{"messageID":"m","callID":"bash"}}]`)
	p.add(ours)
	began := time.Now()
	f := agenttest.Follow(t, p, stored)
	f.Await(agent.NeedsYou)
	p.set("permissions", `[]`)
	p.add(step("a", `"finish":"stop"`, toolPart("bash", "completed", fmt.Sprintf(`"start":4,"end":%d`, soon()))))
	p.set("status", `{}`)

	got := f.Wait().Activities()
	wait, command := got[0], got[1]
	if wait.Kind != request.ActivityKindApproval || wait.Start.UnixMilli() != 4 || wait.End.Before(began) || !command.Start.Equal(wait.End) {
		t.Errorf("got %+v", got)
	}
}
