package daemon

import (
	"bufio"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"aponta/internal/text"
	"aponta/internal/wire"
)

const (
	startTime   = 20 * time.Second
	maxLogBytes = 1 << 20
)

// spawn starts a daemon and waits for its one line on standard output: a
// wire.Refusal, empty if all is well.
//
// It goes through a process that exits at once. An agent may have started our
// caller, and Claude Code trusts messages from its own descendants more than
// the user's settings would have it trust ours.
func spawn(ctx context.Context, root, dir string, port int) error {
	log, err := openLog(dir)
	if err != nil {
		return text.T("daemon.noState", err)
	}
	defer log.Close()
	verdict, write, err := os.Pipe()
	if err != nil {
		return err
	}
	defer verdict.Close()
	starter := self("daemon", "--detach", "--root", root, "--port", strconv.Itoa(port))
	starter.Dir, starter.Stdout, starter.Stderr = dir, write, log
	starter.Env = slices.DeleteFunc(os.Environ(), belongsToAgent)
	err = starter.Run()
	write.Close()
	if err != nil {
		return text.T("daemon.noStart", log.Name())
	}

	defer context.AfterFunc(ctx, func() { verdict.Close() })()
	line, _ := bufio.NewReader(verdict).ReadBytes('\n')
	var refusal wire.Refusal
	if json.Unmarshal(line, &refusal) != nil {
		return text.T("daemon.noStart", log.Name())
	}
	if !refusal.Error.IsZero() {
		return refusal.Error
	}
	return nil
}

// Detach starts the daemon proper, which inherits our output and outlives us.
func Detach(root string, port int) error {
	daemon := self("daemon", "--root", root, "--port", strconv.Itoa(port))
	daemon.Stdout, daemon.Stderr = os.Stdout, os.Stderr
	return daemon.Start()
}

// Announce tells spawn how the start went.
func Announce(failure error) {
	var verdict wire.Refusal
	if failure != nil {
		verdict.Error = text.Of(failure)
	}
	_ = json.NewEncoder(os.Stdout).Encode(verdict)
}

func self(args ...string) *exec.Cmd {
	executable, _ := os.Executable()
	command := exec.Command(executable, args...)
	command.SysProcAttr = detached()
	return command
}

func openLog(dir string) (*os.File, error) {
	path := filepath.Join(dir, LogFile)
	if info, err := os.Stat(path); err == nil && info.Size() > maxLogBytes {
		os.Remove(path)
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
}
