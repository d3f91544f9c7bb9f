package server

import (
	"encoding/binary"
	"net"
	"net/netip"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// otherAccount reports whether the other end of conn belongs to an account other
// than ours or root. One that the kernel does not know, as when WSL forwards a
// connection from its host, is accepted.
func otherAccount(conn net.Conn) bool {
	uid, known := socketOwner(addrPort(conn.RemoteAddr()), addrPort(conn.LocalAddr()))
	return known && !trustedUser(uid, os.Geteuid())
}

// diagRequest is a netlink header and an inet_diag_req_v2; see sock_diag(7).
type diagRequest struct {
	Header           unix.NlMsghdr
	Family, Protocol uint8
	_                [2]byte
	States           uint32
	// Ports and addresses are in network order.
	SourcePort, DestinationPort [2]byte
	Source, Destination         [16]byte
	Interface                   uint32
	Cookie                      [2]uint32
}

// uidOffset is where idiag_uid stands in the inet_diag_msg of the reply.
const uidOffset = 64

// socketOwner asks for one socket, where /proc/net/tcp would list them all.
func socketOwner(peer, local netip.AddrPort) (uid uint32, known bool) {
	fd, err := unix.Socket(unix.AF_NETLINK, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, unix.NETLINK_SOCK_DIAG)
	if err != nil {
		return 0, false
	}
	defer unix.Close(fd)
	const all = ^uint32(0)
	ask := diagRequest{Family: unix.AF_INET, Protocol: unix.IPPROTO_TCP, States: all, Cookie: [2]uint32{all, all}}
	ask.Header = unix.NlMsghdr{Len: uint32(binary.Size(ask)), Type: unix.SOCK_DIAG_BY_FAMILY, Flags: unix.NLM_F_REQUEST}
	binary.BigEndian.PutUint16(ask.SourcePort[:], peer.Port())
	binary.BigEndian.PutUint16(ask.DestinationPort[:], local.Port())
	copy(ask.Source[:], peer.Addr().AsSlice())
	copy(ask.Destination[:], local.Addr().AsSlice())
	packet, _ := binary.Append(nil, binary.NativeEndian, ask)
	if unix.Sendto(fd, packet, 0, &unix.SockaddrNetlink{Family: unix.AF_NETLINK}) != nil {
		return 0, false
	}
	// The kernel has queued its reply by the time the send returns.
	reply := make([]byte, 1024)
	size, _, err := unix.Recvfrom(fd, reply, unix.MSG_DONTWAIT)
	if err != nil {
		return 0, false
	}
	messages, _ := syscall.ParseNetlinkMessage(reply[:size])
	if len(messages) == 0 || messages[0].Header.Type != unix.SOCK_DIAG_BY_FAMILY || len(messages[0].Data) < uidOffset+4 {
		return 0, false
	}
	return binary.NativeEndian.Uint32(messages[0].Data[uidOffset:]), true
}
