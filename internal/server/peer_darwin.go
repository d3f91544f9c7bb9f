package server

import (
	"net"
	"os"

	"golang.org/x/sys/unix"
)

const (
	// tcpPeerPID is TCP_PEER_PID of XNU's netinet/tcp_private.h. The table of all sockets
	// is no substitute: macOS 27 hides other processes' rows from a program like ours.
	tcpPeerPID = 0x204
	// changedUIDFlag is P_SUGID of sys/proc.h.
	changedUIDFlag = 0x100
)

// otherAccount reports whether the other end of conn belongs to an account other than
// ours or root. One that the kernel does not know is accepted.
func otherAccount(conn net.Conn) bool {
	pid, known := peerPID(conn)
	if !known {
		return false
	}
	peer, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		// The process has gone, and may have left its socket to another.
		return true
	}
	user := lastUser{realUID: peer.Eproc.Pcred.P_ruid, changedUID: peer.Proc.P_flag&changedUIDFlag != 0}
	return !user.trusted(os.Geteuid())
}

func peerPID(conn net.Conn) (pid int, known bool) {
	raw, err := conn.(*net.TCPConn).SyscallConn()
	if err != nil {
		return 0, false
	}
	_ = raw.Control(func(fd uintptr) {
		pid, err = unix.GetsockoptInt(int(fd), unix.IPPROTO_TCP, tcpPeerPID)
		known = err == nil
	})
	return pid, known
}
