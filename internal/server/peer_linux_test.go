package server

import (
	"context"
	"net"
	"net/http"
	"os"
	"runtime"
	"testing"

	"golang.org/x/sys/unix"
)

func TestTheKernelNamesTheOwnerOfAConnection(t *testing.T) {
	f := start(t)
	conn, err := net.Dial("tcp4", f.host)
	check(t, err)
	defer conn.Close()
	if uid, known := socketOwner(addrPort(conn.LocalAddr()), addrPort(conn.RemoteAddr())); !known || int(uid) != os.Geteuid() {
		t.Fatalf("the owner is %d (known: %v)", uid, known)
	}
	if os.Geteuid() != 0 {
		t.Log("only root can open a socket as another account, so the refusal itself was not tried")
		return
	}
	for uid, status := range map[int]int{65534: http.StatusForbidden, 0: http.StatusOK} {
		client := http.Client{Transport: &http.Transport{DialContext: dialAs(uid)}}
		response, err := client.Get(f.origin + "/panel")
		check(t, err)
		response.Body.Close()
		f.expect(reply{status: response.StatusCode}, status, "")
	}
}

// dialAs makes a socket that belongs to uid: the kernel gives a new socket to the
// thread's file-system user.
func dialAs(uid int) func(context.Context, string, string) (net.Conn, error) {
	return func(_ context.Context, _, address string) (net.Conn, error) {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		if err := unix.Setfsuid(uid); err != nil {
			return nil, err
		}
		defer func() { _ = unix.Setfsuid(0) }()
		return net.Dial("tcp4", address)
	}
}
