package codex

import (
	"testing"

	"aponta/internal/agent/agenttest"
)

func TestATicketOfTheFirstReleaseIsReadWhole(t *testing.T) {
	agenttest.ReadsWhole[ticket](t, `{"format":1,"home":"/h","thread":"t","terminal":"127.0.0.1:9","rollout":"/r",`+
		`"tag":"aponta-7f3a","clientId":"c","prepared":"2027-01-02T12:00:00Z","offset":9}`)
}
