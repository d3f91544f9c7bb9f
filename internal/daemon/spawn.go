package daemon

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"aponta/internal/project"
	"aponta/internal/text"
)

const (
	startTime   = 20 * time.Second
	maxLogBytes = 1 << 20
)

// ErrUpgraded marks the error of a process whose program file was replaced by another
// version, or removed. It can never again start a daemon that suits it.
var ErrUpgraded = errors.New("aponta was upgraded")

func upgraded() error { return fmt.Errorf("%w: %w", ErrUpgraded, text.T("daemon.upgraded")) }

// executable is read at the start, since Linux would follow the file when a package
// manager moves it away.
var executable, _ = os.Executable()

// outcome is the one line that a starting daemon prints. Other versions read it too.
type outcome struct {
	Error    text.Phrase `json:"error,omitzero"`
	Upgraded bool        `json:"upgraded,omitempty"`
}

// spawn starts a daemon and waits for its outcome.
//
// It goes through a process that exits at once. An agent may have started our
// caller, and Claude Code trusts messages from its own descendants more than
// the user's settings would have it trust ours.
func spawn(ctx context.Context, p *project.Project, dir string, options Options) error {
	log, err := openLog(dir)
	if err != nil {
		return text.T("daemon.noState", err)
	}
	defer log.Close()
	read, write, err := os.Pipe()
	if err != nil {
		return err
	}
	defer read.Close()
	starter := self("daemon", "--detach", "--root", p.Root, "--port", strconv.Itoa(options.Port), "--for-version", Version)
	starter.Dir = dir
	starter.Stdout = write
	starter.Stderr = log
	starter.Env = daemonEnvironment(p, options.AppDir)
	err = starter.Run()
	write.Close()
	if err != nil && isUpgraded() {
		return upgraded()
	}
	if err != nil {
		return text.T("daemon.noStart", log.Name())
	}
	return readOutcome(ctx, read, log.Name())
}

func readOutcome(ctx context.Context, pipe *os.File, logPath string) error {
	stop := context.AfterFunc(ctx, func() { pipe.Close() })
	defer stop()
	line, _ := bufio.NewReader(pipe).ReadBytes('\n')
	var start outcome
	switch err := json.Unmarshal(line, &start); {
	case err != nil:
		return text.T("daemon.noStart", logPath)
	case start.Upgraded:
		return upgraded()
	case !start.Error.IsZero():
		return start.Error
	}
	return nil
}

// isUpgraded asks the program file, as it is now, for its version.
func isUpgraded() bool {
	version, err := self("--version").Output()
	if err != nil {
		return errors.Is(err, fs.ErrNotExist) || errors.Is(err, exec.ErrNotFound)
	}
	return strings.TrimSpace(string(version)) != Version
}

// Detach starts the daemon proper, which inherits our output and outlives us. A client
// of another version gets none: it would only replace it, and ask for another.
func Detach(root string, port int, clientVersion string) error {
	if clientVersion != Version {
		Announce(upgraded())
		return nil
	}
	daemon := self("daemon", "--root", root, "--port", strconv.Itoa(port))
	daemon.Stdout = os.Stdout
	daemon.Stderr = os.Stderr
	return daemon.Start()
}

// Announce tells spawn how the start went.
func Announce(failure error) {
	var start outcome
	if failure != nil {
		start = outcome{Error: text.Of(failure), Upgraded: errors.Is(failure, ErrUpgraded)}
	}
	_ = json.NewEncoder(os.Stdout).Encode(start)
}

func self(args ...string) *exec.Cmd {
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
