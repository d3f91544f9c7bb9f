package server

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"testing"
)

func TestWhoseProcessIsTrustedOnMacOS(t *testing.T) {
	const ours, theirs = 501, 502
	for user, want := range map[lastUser]bool{
		{realUID: ours}:                     true,
		{realUID: ours, changedUID: true}:   true,
		{realUID: 0}:                        true,
		{realUID: 0, changedUID: true}:      false,
		{realUID: theirs}:                   false,
		{realUID: theirs, changedUID: true}: false,
	} {
		if got := user.trusted(ours); got != want {
			t.Errorf("%+v: trusted is %v", user, got)
		}
	}
}

const dialVariable = "APONTA_TEST_DIAL"

func TestAnotherProcessOfOurAccountIsAccepted(t *testing.T) {
	if address := os.Getenv(dialVariable); address != "" {
		conn, err := net.Dial("tcp4", address)
		check(t, err)
		fmt.Fprintln(conn, "hello")
		_, _ = io.Copy(io.Discard, conn)
		return
	}
	if conn, _ := connectionFromChild(t); otherAccount(conn) {
		t.Error("it was taken for another account's")
	}
}

// connectionFromChild returns our end of a connection that another process made, and that process's id.
func connectionFromChild(t *testing.T) (net.Conn, int) {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	self, err := os.Executable()
	check(t, err)
	child := exec.CommandContext(t.Context(), self, "-test.run=^TestAnotherProcessOfOurAccountIsAccepted$")
	child.Env = append(child.Environ(), dialVariable+"="+listener.Addr().String())
	check(t, child.Start())
	t.Cleanup(func() { _ = child.Wait() })
	conn, err := listener.Accept()
	check(t, err)
	t.Cleanup(func() { conn.Close() })
	_, err = bufio.NewReader(conn).ReadString('\n')
	check(t, err)
	return conn, child.Process.Pid
}
