package linked

import (
	"net"
	"syscall"
)

// Wine names no process for a socket until that process has used it, and listening does not count.
func init() {
	afterListen = func(listener net.Listener) {
		socket, _ := listener.(*net.TCPListener).SyscallConn()
		_ = socket.Control(func(fd uintptr) {
			_ = syscall.SetsockoptInt(syscall.Handle(fd), syscall.IPPROTO_TCP, syscall.TCP_NODELAY, 1)
		})
	}
}
