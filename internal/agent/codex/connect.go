package codex

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"github.com/coder/websocket"

	"aponta/internal/agent/rpc"
	"aponta/internal/command"
	"aponta/internal/disk"
)

const (
	callTime = 10 * time.Second
	// idleTime is how long a shared connection stays open after its last use.
	idleTime = 30 * time.Second
	// firstClientTime is how long a daemon with no thread is left to its TUIs.
	firstClientTime = 10 * time.Second
)

var errNoDaemon = errors.New("no daemon is running")

// dialSocket is replaced in tests on a system that has no Unix sockets.
var dialSocket = func(ctx context.Context, path string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "unix", path)
}

type sharedClient struct {
	daemon
	idle *time.Timer
}

// daemon returns a connection that other calls share, and that never subscribes.
func (a *Adapter) daemon(ctx context.Context, home string) (daemon, error) {
	a.mu.Lock()
	open := a.shared[home]
	a.mu.Unlock()
	if open != nil && !open.Closed() && open.idle.Reset(idleTime) {
		return open.daemon, nil
	}
	d, err := dial(ctx, home, nil)
	if err != nil {
		return d, err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.shared[home] = &sharedClient{d, time.AfterFunc(idleTime, d.Close)}
	return d, nil
}

func dial(ctx context.Context, home string, onNotice func(string, json.RawMessage)) (daemon, error) {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	// The link's own path can be longer than a socket address may be.
	socket, err := disk.Real(filepath.Join(home, "app-server-control", "app-server-control.sock"))
	if err != nil || justStarted(home, socket) {
		return daemon{}, errNoDaemon
	}
	stream, err := dialSocket(ctx, socket)
	if err != nil {
		return daemon{}, fmt.Errorf("%w: %w", errNoDaemon, err)
	}
	transport := &http.Transport{
		DialContext:       func(context.Context, string, string) (net.Conn, error) { return stream, nil },
		DisableKeepAlives: true,
	}
	options := &websocket.DialOptions{HTTPClient: &http.Client{Transport: transport}}
	conn, _, err := websocket.Dial(ctx, "ws://localhost/", options)
	if err != nil {
		stream.Close()
		return daemon{}, err
	}
	return greet(ctx, rpc.Start(rpc.Socket(conn), onNotice))
}

// justStarted keeps us from being a daemon's first client, whose name Codex
// records as the originator of the user's own threads.
func justStarted(home, socket string) bool {
	info, err := os.Lstat(socket)
	return err == nil && time.Since(info.ModTime()).Abs() < firstClientTime && len(heldThreads(home, nil)) == 0
}

func greet(ctx context.Context, client *rpc.Client) (daemon, error) {
	hello := params{
		"clientInfo": params{"name": "aponta", "version": "1"},
		"capabilities": params{
			"experimentalApi": true,
			"optOutNotificationMethods": []string{
				"item/agentMessage/delta", "item/commandExecution/outputDelta", "item/reasoning/textDelta",
				"item/reasoning/summaryTextDelta", "turn/diff/updated",
			},
		},
	}
	err := client.Call(ctx, "initialize", hello, nil)
	if err == nil {
		err = client.Notify(ctx, "initialized")
	}
	if err != nil {
		client.Close()
	}
	return daemon{client}, err
}

func codexCommand(ctx context.Context, home string, args ...string) (*exec.Cmd, error) {
	argv, err := command.Find(name)
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, argv[0], append(argv[1:], args...)...)
	command.Hide(cmd)
	cmd.Dir = home
	cmd.Env = append(cmd.Environ(), homeVariable+"="+home)
	return cmd, nil
}

// spawn starts a private app server. It shares the home's stored queue, and
// loads no thread.
func spawn(ctx context.Context, home string) (daemon, error) {
	cmd, err := codexCommand(ctx, home, "app-server")
	if err != nil {
		return daemon{}, err
	}
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return daemon{}, err
	}
	stop := sync.OnceFunc(func() {
		in.Close()
		_ = cmd.Wait() // The calls have already said what came of it.
	})
	return greet(ctx, rpc.Start(pipes{in, bufio.NewReader(out), stop}, nil))
}

// pipes is the transport with one message on each line.
type pipes struct {
	in   io.Writer
	out  *bufio.Reader
	stop func()
}

func (p pipes) Read() ([]byte, error) { return p.out.ReadBytes('\n') }
func (p pipes) Close()                { p.stop() }

func (p pipes) Write(_ context.Context, message []byte) error {
	_, err := p.in.Write(append(message, '\n'))
	return err
}
