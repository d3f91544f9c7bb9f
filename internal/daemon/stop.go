package daemon

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/shirou/gopsutil/v4/process"

	"aponta/internal/project"
	"aponta/internal/text"
)

// Stop ends the project's daemon until the next dev-server start or command, and kills
// one that does not answer or does not leave. With no daemon, it returns ErrNotRunning.
func Stop(ctx context.Context, p *project.Project) (killed bool, err error) {
	dir, err := stateDir(p)
	if err != nil {
		return false, err
	}
	if !isAlive(dir) {
		return false, ErrNotRunning
	}
	// A working daemon that has lost files soon publishes its address again, or exits.
	var client *Client
	waitFor(6*checkEvery, func() bool {
		client, _ = Dial(p)
		return client != nil || !isAlive(dir)
	})
	if client != nil {
		err = client.end(ctx, "stop")
		if err == nil || errors.Is(err, ErrLost) && client.waitUntilGone() {
			return false, nil
		}
	}
	if !isAlive(dir) {
		return false, nil
	}
	return true, kill(dir, p.Root)
}

// end asks the daemon to leave, by the call "stop" or "yield", and waits until it has.
func (c *Client) end(ctx context.Context, call string) error {
	if err := c.Call(ctx, call, nil, nil); err != nil {
		return err
	}
	if !c.waitUntilGone() {
		return text.T("daemon.stuck")
	}
	return nil
}

func (c *Client) waitUntilGone() bool {
	return waitFor(lockWait, func() bool {
		next, running := liveAddress(c.dir)
		return running && next.PID != c.PID || !isAlive(c.dir)
	})
}

func kill(dir, root string) error {
	pid := recordedPID(dir)
	// On Linux and Windows this holds on to the process, so its pid cannot pass to
	// another between the check and the kill.
	target, err := os.FindProcess(pid)
	if err != nil || !isDaemonOf(pid, root) {
		return text.T("daemon.unknownHolder", filepath.Join(dir, lockFile))
	}
	defer func() { _ = target.Release() }()
	marker := filepath.Join(dir, killedFile)
	_ = os.WriteFile(marker, nil, 0o600)
	if err := target.Kill(); err != nil && !errors.Is(err, os.ErrProcessDone) {
		os.Remove(marker)
		return text.T("daemon.notKilled", pid, err)
	}
	gone := waitFor(lockWait, func() bool { return !isAlive(dir) || recordedPID(dir) != pid })
	if !gone {
		return text.T("daemon.notKilled", pid, os.ErrDeadlineExceeded)
	}
	return nil
}

// isDaemonOf goes by the command line that Detach gives a daemon, because a pid from a
// file may have passed to another process since.
func isDaemonOf(pid int, root string) bool {
	if pid <= 0 {
		return false
	}
	args, err := (&process.Process{Pid: int32(pid)}).CmdlineSlice()
	if err != nil || len(args) < 4 || !slices.Equal(args[1:3], []string{"daemon", "--root"}) {
		return false
	}
	// A daemon of release 0.1.0 may spell the root otherwise.
	return project.Real(args[3]) == root
}
