package daemon

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"aponta/internal/agent"
	"aponta/internal/dispatch"
	"aponta/internal/project"
	"aponta/internal/server"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// Linger is how long a daemon stays once nothing needs it.
const Linger = time.Minute

// Config says how to run a daemon.
type Config struct {
	Project  *project.Project
	Adapters []agent.Adapter
	// Port fixes the port. With 0, the last run's is used again if it is free.
	Port   int
	Linger time.Duration
	// Ready is called once the daemon can be reached.
	Ready func()
}

var errAlreadyRunning = errors.New("another daemon serves this project")

// Run serves a project until ctx ends, it is stopped, or nothing needs it. If
// another daemon wins the race to start, Run returns at once with no error.
func Run(ctx context.Context, config Config) error {
	dir, err := config.Project.StateDir()
	if err != nil {
		return text.T("daemon.noState", err)
	}
	lock, err := takeLock(dir)
	if errors.Is(err, errAlreadyRunning) {
		return nil
	} else if err != nil {
		return err
	}
	defer lock.Close()
	os.Remove(filepath.Join(dir, addressFile))

	listener, err := listen(dir, config.Port)
	if err != nil {
		return err
	}
	defer listener.Close()
	dispatcher, err := dispatch.Open(dir, config.Project, config.Adapters)
	if err != nil {
		return err
	}
	return errors.Join(serve(ctx, config, dir, listener, dispatcher), dispatcher.Close())
}

func serve(ctx context.Context, config Config, dir string, listener net.Listener, dispatcher *dispatch.Dispatcher) error {
	// The address goes first, so that no new client dials a daemon that is leaving.
	serving, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	stop := func(stayDown bool) {
		os.Remove(filepath.Join(dir, addressFile))
		if stayDown {
			cancel(wire.ErrStopped)
		}
		cancel(nil)
	}
	defer cancel(nil)
	defer context.AfterFunc(ctx, func() { stop(false) })()

	root, port := config.Project.Root, listener.Addr().(*net.TCPAddr).Port
	web := server.New(server.Config{Version: Version, Project: config.Project, Dispatcher: dispatcher, Port: port, Stop: stop})
	err := publish(dir, Address{Root: root, Port: port, Secret: web.ControlSecret(), PID: os.Getpid(), Version: Version})
	if err != nil {
		return text.T("daemon.noState", err)
	}
	config.Ready()
	go func() {
		if outlivesUse(serving, config.Linger, web, dispatcher) {
			stop(false)
		}
	}()
	web.Serve(serving, listener)
	return nil
}

// outlivesUse returns true once nothing has needed the daemon for a while, or
// false when ctx ends.
func outlivesUse(ctx context.Context, linger time.Duration, web *server.Server, dispatcher *dispatch.Dispatcher) bool {
	ticker := time.NewTicker(linger / 12)
	defer ticker.Stop()
	for needed := time.Now(); time.Since(needed) < linger || time.Since(web.LastCommand()) < linger; {
		select {
		case <-ctx.Done():
			return false
		case <-ticker.C:
		}
		if web.Attached() || dispatcher.Unfinished() {
			needed = time.Now()
		}
	}
	return true
}

// takeLock waits out a daemon that is leaving, and a client's look at the lock.
func takeLock(dir string) (*flock.Flock, error) {
	lock := lockIn(dir)
	for deadline := time.Now().Add(startTime); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		taken, err := lock.TryLock()
		if err != nil {
			return nil, text.T("daemon.noState", err)
		}
		if taken {
			return lock, nil
		}
		if _, running := liveAddress(dir); running {
			return nil, errAlreadyRunning
		}
	}
	return nil, text.T("daemon.stuck", filepath.Join(dir, lockFile))
}

// listen binds loopback only. Keeping the port between runs lets open tabs and
// a bundler's disk cache outlive a restart.
func listen(dir string, fixed int) (net.Listener, error) {
	bind := func(port int) (net.Listener, error) { return net.Listen("tcp4", fmt.Sprintf("127.0.0.1:%d", port)) }
	port := fixed
	if fixed == 0 {
		last, _ := os.ReadFile(filepath.Join(dir, portFile))
		port, _ = strconv.Atoi(string(last))
	}
	listener, err := bind(port)
	if err != nil && fixed == 0 {
		listener, err = bind(0)
	}
	if err != nil {
		return nil, text.T("daemon.portTaken", port, err)
	}
	if bound := listener.Addr().(*net.TCPAddr).Port; bound != port || fixed != 0 {
		_ = os.WriteFile(filepath.Join(dir, portFile), []byte(strconv.Itoa(bound)), 0o600)
	}
	return listener, nil
}
