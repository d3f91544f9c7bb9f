package server

import (
	"net/netip"
	"os"
	"testing"

	"golang.org/x/sys/windows"
)

func TestWindowsNamesTheProcessAtTheOtherEnd(t *testing.T) {
	conn, child := connectionFromChild(t)
	peer, local := addrPort(conn.RemoteAddr()), addrPort(conn.LocalAddr())
	if pid, known := socketProcess(peer, local); !known || int(pid) != child {
		t.Errorf("the peer is %d (known: %v), want %d", pid, known, child)
	}
	if _, err := accountOf(uint32(child)); err != nil {
		t.Error(err)
	}
	samePort := netip.AddrPortFrom(netip.MustParseAddr("127.0.0.2"), peer.Port())
	if pid, known := socketProcess(samePort, local); known {
		t.Errorf("the same port at another address was taken for process %d", pid)
	}
}

func TestAServiceOfSystemIsKnownWithoutOpeningItsProcess(t *testing.T) {
	manager, err := windows.OpenSCManager(nil, nil, windows.SC_MANAGER_ENUMERATE_SERVICE)
	check(t, err)
	defer windows.CloseServiceHandle(manager)
	var pid uint32
	for _, service := range runningServices(manager) {
		if windows.UTF16PtrToString(service.ServiceName) == "PlugPlay" {
			pid = service.ServiceStatusProcess.ProcessId
		}
	}
	if pid == 0 || !isSystemService(pid) {
		t.Errorf("Plug and Play, process %d, was not taken for SYSTEM's", pid)
	}
	if isSystemService(uint32(os.Getpid())) {
		t.Error("this process was taken for SYSTEM's")
	}
}
