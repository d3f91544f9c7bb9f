package server

import (
	"net"
	"net/netip"
	"os"
	"strings"
	"unsafe"

	sockets "github.com/shirou/gopsutil/v4/net"
	"golang.org/x/sys/windows"
)

// kernelPID is the process "System", which owns the sockets of drivers.
const kernelPID = 4

// otherAccount reports whether the other end of conn belongs to an account other than
// ours or SYSTEM. One that Windows does not list is accepted.
func otherAccount(conn net.Conn) bool {
	pid, known := socketProcess(addrPort(conn.RemoteAddr()), addrPort(conn.LocalAddr()))
	return known && !trustedProcess(pid)
}

func socketProcess(peer, local netip.AddrPort) (pid uint32, known bool) {
	is := func(listed sockets.Addr, address netip.AddrPort) bool {
		return listed.IP == address.Addr().String() && listed.Port == uint32(address.Port())
	}
	connections, _ := sockets.Connections("tcp4")
	for _, c := range connections {
		if is(c.Laddr, peer) && is(c.Raddr, local) && c.Pid != 0 {
			return uint32(c.Pid), true
		}
	}
	return 0, false
}

func trustedProcess(pid uint32) bool {
	if pid == kernelPID || int(pid) == os.Getpid() {
		return true
	}
	theirs, err := accountOf(pid)
	if err != nil {
		// Only an administrator may ask about another account's process, SYSTEM's included.
		return isSystemService(pid)
	}
	ours, err := windows.GetCurrentProcessToken().GetTokenUser()
	return theirs.IsWellKnown(windows.WinLocalSystemSid) || err == nil && theirs.Equals(ours.User.Sid)
}

// accountOf gives no name, because looking one up may wait for a domain controller.
func accountOf(pid uint32) (*windows.SID, error) {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return nil, err
	}
	defer windows.CloseHandle(process)
	var token windows.Token
	if err := windows.OpenProcessToken(process, windows.TOKEN_QUERY, &token); err != nil {
		return nil, err
	}
	defer token.Close()
	user, err := token.GetTokenUser()
	if err != nil {
		return nil, err
	}
	return user.User.Sid, nil
}

// isSystemService asks the service manager, which tells any user what it runs, and as whom.
func isSystemService(pid uint32) bool {
	manager, err := windows.OpenSCManager(nil, nil, windows.SC_MANAGER_ENUMERATE_SERVICE)
	if err != nil {
		return false
	}
	defer windows.CloseServiceHandle(manager)
	for _, service := range runningServices(manager) {
		if service.ServiceStatusProcess.ProcessId == pid {
			return runsAsSystem(manager, service.ServiceName)
		}
	}
	return false
}

func runningServices(manager windows.Handle) []windows.ENUM_SERVICE_STATUS_PROCESS {
	// This is the most that the call fills.
	buffer := make([]byte, 256<<10)
	var needed, count uint32
	err := windows.EnumServicesStatusEx(manager, windows.SC_ENUM_PROCESS_INFO, windows.SERVICE_WIN32, windows.SERVICE_ACTIVE,
		&buffer[0], uint32(len(buffer)), &needed, &count, nil, nil)
	if err != nil {
		return nil
	}
	return unsafe.Slice((*windows.ENUM_SERVICE_STATUS_PROCESS)(unsafe.Pointer(&buffer[0])), count)
}

func runsAsSystem(manager windows.Handle, name *uint16) bool {
	service, err := windows.OpenService(manager, name, windows.SERVICE_QUERY_CONFIG)
	if err != nil {
		return false
	}
	defer windows.CloseServiceHandle(service)
	// This is the most that the call fills.
	buffer := make([]byte, 8<<10)
	config := (*windows.QUERY_SERVICE_CONFIG)(unsafe.Pointer(&buffer[0]))
	var needed uint32
	err = windows.QueryServiceConfig(service, config, uint32(len(buffer)), &needed)
	return err == nil && strings.EqualFold(windows.UTF16PtrToString(config.ServiceStartName), "LocalSystem")
}
