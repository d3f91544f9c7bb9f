package daemon

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"aponta/internal/project"
)

// The test binary doubles as the `aponta daemon` that spawn runs.
func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "--version" {
		fmt.Println(Version)
		return
	}
	if len(os.Args) < 2 || os.Args[1] != "daemon" {
		os.Exit(m.Run())
	}
	flags := flag.NewFlagSet("daemon", flag.ExitOnError)
	detach := flags.Bool("detach", false, "")
	root := flags.String("root", "", "")
	port := flags.Int("port", 0, "")
	clientVersion := flags.String("for-version", "", "")
	_ = flags.Parse(os.Args[2:])
	if *detach {
		if Detach(*root, *port, *clientVersion) != nil {
			os.Exit(1)
		}
		return
	}
	config := Config{Project: &project.Project{Root: *root}, Port: *port, Linger: time.Minute, Ready: func() { Announce(nil) }}
	Announce(Run(context.Background(), config))
}

func TestConnectStartsADaemonThatIsNotOurChild(t *testing.T) {
	p := newProject(t)
	client, err := Connect(t.Context(), p, Options{})
	check(t, err)
	daemon := &process.Process{Pid: int32(client.PID)}
	parent, err := daemon.Ppid()
	check(t, errors.Join(err, client.Call(t.Context(), "status", nil, nil)))
	stop(t, p)
	if client.PID == os.Getpid() || int(parent) == os.Getpid() {
		t.Errorf("the daemon %d has the parent %d, and we are %d", client.PID, parent, os.Getpid())
	}
	// Windows cannot remove the state folder while the process is still in it.
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if alive, _ := daemon.IsRunning(); !alive {
			return
		}
	}
	t.Error("the daemon outlived its stop")
}

func TestADaemonThatCannotStartSaysWhy(t *testing.T) {
	p := newProject(t)
	squatter, err := net.Listen("tcp4", "127.0.0.1:0")
	check(t, err)
	defer squatter.Close()
	_, err = Connect(t.Context(), p, Options{Port: squatter.Addr().(*net.TCPAddr).Port})
	if err == nil || !strings.Contains(err.Error(), "Choose another port") {
		t.Errorf("got %v", err)
	}
}
