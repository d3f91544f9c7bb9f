package server

import "testing"

func TestTheKernelNamesTheProcessAtTheOtherEnd(t *testing.T) {
	conn, child := connectionFromChild(t)
	if pid, known := peerPID(conn); !known || pid != child {
		t.Errorf("the peer is %d (known: %v), want %d", pid, known, child)
	}
}
