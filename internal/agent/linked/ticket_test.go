package linked

import (
	"testing"

	"aponta/internal/agent/agenttest"
)

func TestATicketOfTheFirstReleaseIsReadWhole(t *testing.T) {
	agenttest.ReadsWhole[ticket](t, `{"format":1,"terminal":{"pid":1,"started":2},"server":{"pid":3,"started":4},`+
		`"directory":"/p","session":"ses_1","key":"k1",`+
		`"choice":{"agent":"plan","model":{"providerID":"p","modelID":"m"},"variant":"high"},`+
		`"messageId":"msg_1","prepared":"2027-01-02T12:00:00Z"}`)
}
