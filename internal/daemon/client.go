package daemon

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/coder/websocket"

	"aponta/internal/project"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// Options say what a client needs of the daemon.
type Options struct {
	// Port is the port that it must listen on; 0 accepts any.
	Port int
}

// Client makes control calls to a running daemon.
type Client struct {
	Address
	dir string
}

// ErrNotRunning is Dial's answer when the project has no daemon.
var ErrNotRunning = errors.New("the daemon is not running")

// ErrLost marks a call that got no answer.
var ErrLost = errors.New("lost the connection to the daemon")

// No proxy from the environment may see the secret.
var direct = &http.Client{Transport: &http.Transport{}}

// Dial reaches the project's daemon, whatever its version, and starts none.
func Dial(p *project.Project) (*Client, error) {
	dir, err := p.StateDir()
	if err != nil {
		return nil, text.T("daemon.noState", err)
	}
	address, running := liveAddress(dir)
	if !running {
		return nil, ErrNotRunning
	}
	return &Client{Address: address, dir: dir}, nil
}

// Connect reaches the project's daemon, starting it if need be. One of another
// version, or on another port than asked, is replaced unless a dev server uses it.
func Connect(ctx context.Context, p *project.Project, options Options) (*Client, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*startTime)
	defer cancel()
	dir, err := p.StateDir()
	if err != nil {
		return nil, text.T("daemon.noState", err)
	}
	// A daemon may leave, or another client's may win, between any two steps.
	for range 5 {
		client, err := Dial(p)
		switch {
		case errors.Is(err, ErrNotRunning):
			err = spawn(ctx, p.Root, dir, options.Port)
		case err != nil:
		case client.suits(options):
			return client, nil
		default:
			err = client.replace(ctx)
		}
		if err != nil && !errors.Is(err, ErrLost) {
			return nil, err
		}
	}
	return nil, text.T("daemon.noStart", filepath.Join(dir, LogFile))
}

func (c *Client) suits(options Options) bool {
	return c.Version == Version && (options.Port == 0 || options.Port == c.Port)
}

// replace makes way for a new daemon, which takes over the unfinished requests.
func (c *Client) replace(ctx context.Context) error {
	var status wire.DaemonStatus
	switch err := c.Call(ctx, "status", nil, &status); {
	case err != nil:
		return err
	case status.DevServers == 0:
		return c.end(ctx, "yield")
	case c.Version != Version:
		return text.T("daemon.otherVersion", c.Version, Version)
	}
	return text.T("daemon.otherPort", c.Port)
}

// Stop ends the daemon until the next dev-server start or command.
func (c *Client) Stop(ctx context.Context) error { return c.end(ctx, "stop") }

func (c *Client) end(ctx context.Context, how string) error {
	if err := c.Call(ctx, how, nil, nil); err != nil {
		return err
	}
	for deadline := time.Now().Add(startTime); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if next, running := liveAddress(c.dir); running && next.PID != c.PID || !locked(c.dir) {
			return nil
		}
	}
	return text.T("daemon.stuck", filepath.Join(c.dir, lockFile))
}

// URL returns the address of one of the daemon's paths.
func (c *Client) URL(path string) string { return fmt.Sprintf("http://127.0.0.1:%d%s", c.Port, path) }

func (c *Client) header() http.Header {
	homes := url.Values{}
	for _, variable := range wire.HomeVariables {
		if dir := os.Getenv(variable); dir != "" {
			homes.Set(variable, project.Real(dir))
		}
	}
	return http.Header{
		"Authorization": {"Bearer " + c.Secret}, "Content-Type": {"application/json"}, wire.HomesHeader: {homes.Encode()},
	}
}

// Call makes a control call; in and out may be nil. A refusal is a text.Phrase.
func (c *Client) Call(ctx context.Context, name string, in, out any) error {
	body, err := json.Marshal(in)
	if err != nil {
		return err
	}
	call, err := http.NewRequestWithContext(ctx, http.MethodPost, c.URL("/control/"+name), bytes.NewReader(body))
	if err != nil {
		return err
	}
	call.Header = c.header()
	response, err := direct.Do(call)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrLost, err)
	}
	defer response.Body.Close()
	var refusal wire.Refusal
	if response.StatusCode != http.StatusOK || out == nil {
		out = &refusal
	}
	if err := json.NewDecoder(response.Body).Decode(out); err != nil {
		return fmt.Errorf("%w: %s: %w", ErrLost, response.Status, err)
	}
	if response.StatusCode != http.StatusOK {
		return refusal.Error
	}
	return nil
}

// Link opens the socket of an agent that dials the daemon.
func (c *Client) Link(ctx context.Context, agent string) (*websocket.Conn, error) {
	return c.socket(ctx, "link/"+agent)
}

func (c *Client) socket(ctx context.Context, path string) (*websocket.Conn, error) {
	conn, _, err := websocket.Dial(ctx, c.URL("/control/"+path), &websocket.DialOptions{HTTPClient: direct, HTTPHeader: c.header()})
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrLost, err)
	}
	return conn, nil
}
