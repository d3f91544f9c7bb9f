//go:build !linux

package server

import (
	"net/netip"
	"os"
	"runtime"
	"sync"

	"github.com/shirou/gopsutil/v4/net"
	"github.com/shirou/gopsutil/v4/process"
)

// otherAccount reports whether the socket at peer belongs to another account.
// Where the system cannot tell, the connection is accepted.
func otherAccount(peer, local netip.AddrPort) bool {
	connections, err := net.Connections("tcp4")
	if err != nil {
		return false
	}
	seesOurEnd := false
	for _, c := range connections {
		from, to := uint16(c.Laddr.Port), uint16(c.Raddr.Port)
		if from == peer.Port() && to == local.Port() && c.Pid != 0 {
			return int(c.Pid) != os.Getpid() && ownerOf(c.Pid) != ourAccount()
		}
		seesOurEnd = seesOurEnd || from == local.Port() && to == peer.Port()
	}
	// macOS lists only our own account's sockets, so the other end is not ours.
	return runtime.GOOS == "darwin" && seesOurEnd
}

var ourAccount = sync.OnceValue(func() string { return ownerOf(int32(os.Getpid())) })

// ownerOf is empty for a process that we may not ask about.
func ownerOf(pid int32) string {
	name, _ := (&process.Process{Pid: pid}).Username()
	return name
}
