package daemon

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"aponta/internal/project"
)

// The test binary doubles as the `aponta daemon` that spawn runs.
func TestMain(m *testing.M) {
	if len(os.Args) < 2 || os.Args[1] != "daemon" {
		os.Exit(m.Run())
	}
	if os.Args[2] == "--detach" {
		if Detach(os.Args[4], 0) != nil {
			os.Exit(1)
		}
		return
	}
	config := Config{Project: &project.Project{Root: os.Args[3]}, Linger: time.Minute, Ready: func() { Announce(nil) }}
	Announce(Run(context.Background(), config))
}

func TestConnectStartsADaemonThatIsNotOurChild(t *testing.T) {
	p := newProject(t)
	client, err := Connect(t.Context(), p, Options{})
	check(t, err)
	daemon := &process.Process{Pid: int32(client.PID)}
	parent, err := daemon.Ppid()
	check(t, errors.Join(err, client.Call(t.Context(), "status", nil, nil), client.Stop(t.Context())))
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
	dir, err := p.StateDir()
	check(t, errors.Join(err, os.WriteFile(dir+"/requests.db", []byte(strings.Repeat("junk", 9000)), 0o600)))
	if _, err := Connect(t.Context(), p, Options{}); err == nil || !strings.Contains(err.Error(), "Move that file away") {
		t.Errorf("got %v", err)
	}
}
