package daemon

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"aponta/internal/agent"
	"aponta/internal/dispatch"
	"aponta/internal/project"
	"aponta/internal/server"
	"aponta/internal/text"
	"aponta/internal/wire"
)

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

// instance is what a daemon has opened by the time it serves.
type instance struct {
	Config
	dir        string
	locks      *locks
	listener   net.Listener
	dispatcher *dispatch.Dispatcher
	notice     text.Phrase
}

// Run serves a project until ctx ends, it is stopped, nothing needs it, or its folder
// is gone. If another daemon wins the race to start, Run returns at once with no error.
func Run(ctx context.Context, config Config) error {
	dir, err := stateDir(config.Project)
	if err != nil {
		return err
	}
	d := &instance{Config: config, dir: dir}
	d.locks, err = takeLocks(dir)
	if errors.Is(err, errAlreadyRunning) {
		return nil
	}
	if err != nil {
		return err
	}
	defer d.locks.release()
	os.Remove(filepath.Join(dir, addressFile))
	os.Remove(filepath.Join(dir, killedFile))

	d.listener, err = listen(dir, config.Port)
	if err != nil {
		return err
	}
	defer d.listener.Close()
	d.notice, err = setAsideIfDamaged(dir, config.Project)
	if err != nil {
		return err
	}
	d.dispatcher, err = dispatch.Open(dir, config.Project, config.Adapters)
	if err != nil {
		return err
	}
	return errors.Join(d.serve(ctx), d.dispatcher.Close())
}

func (d *instance) serve(ctx context.Context) error {
	running, exit := context.WithCancelCause(ctx)
	defer exit(nil)
	stop := func(stayDown bool) {
		if stayDown {
			exit(wire.ErrStopped)
		}
		exit(nil)
	}
	port := d.listener.Addr().(*net.TCPAddr).Port
	web := server.New(server.Config{Version: Version, Project: d.Project, Dispatcher: d.dispatcher, Port: port, Stop: stop})
	life, err := d.publish(web, port)
	if err != nil {
		return text.T("daemon.noState", err)
	}
	d.Ready()

	serving, stopServing := context.WithCancelCause(context.WithoutCancel(ctx))
	var served sync.WaitGroup
	served.Go(func() { web.Serve(serving, d.listener) })
	life.wait(running)
	// The address goes first, so that no new client dials a daemon that is leaving.
	if published, _ := readAddress(d.dir); published == life.address {
		os.Remove(filepath.Join(d.dir, addressFile))
	}
	if errors.Is(context.Cause(running), wire.ErrStopped) {
		stopServing(wire.ErrStopped)
	}
	stopServing(nil)
	served.Wait()
	return nil
}

func (d *instance) publish(web *server.Server, port int) (*lifetime, error) {
	files, err := statStateFiles(d.dir)
	if err != nil {
		return nil, err
	}
	address := Address{
		Root: d.Project.Root, Port: port, Secret: web.ControlSecret(), PID: os.Getpid(), Version: Version, Notice: d.notice,
	}
	life := &lifetime{
		dir: d.dir, address: address, locks: d.locks, linger: d.Linger, files: files,
		needed:      func() bool { return web.Attached() || d.dispatcher.Unfinished() },
		lastCommand: web.LastCommand,
	}
	return life, publish(d.dir, address)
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
