package claude

import (
	"testing"

	"aponta/internal/agent/agenttest"
)

func TestATicketOfTheFirstReleaseIsReadWhole(t *testing.T) {
	agenttest.ReadsWhole[ticket](t, `{"version":1,"address":{"home":"/h","custom":true,"pid":11},"entry":{"pid":11,"procStart":"70301",`+
		`"startedAt":1,"sessionId":"s","cwd":"/p","name":"shop","version":"2.1.358","kind":"interactive","entrypoint":"cli",`+
		`"peerProtocol":1,"messagingSocketPath":"/s","status":"idle","waitingFor":""},"courier":true,"messageId":"m",`+
		`"tag":"aponta-7f3a","prepared":"2027-01-02T12:00:00Z","offset":9}`)
}
