package pull

import (
	"testing"

	"aponta/internal/agent/agenttest"
)

func TestATicketOfTheFirstReleaseIsReadWhole(t *testing.T) {
	agenttest.ReadsWhole[ticket](t, `{"version":1,"puller":"mcp-1","tag":"aponta-7f3a"}`)
}
