package daemon

import (
	"context"
	"errors"
	"path/filepath"

	"aponta/internal/project"
	"aponta/internal/text"
	"aponta/internal/wire"
)

// Options say what a client needs of the daemon.
type Options struct {
	// Port is the port that it must listen on; 0 accepts any.
	Port int
	// AppDir is the folder of the app that the client serves, if any.
	AppDir string
}

// ErrNotRunning is Dial's answer when the project has no daemon.
var ErrNotRunning = errors.New("the daemon is not running")

// Dial reaches the project's daemon, whatever its version, and starts none.
func Dial(p *project.Project) (*Client, error) {
	dir, err := stateDir(p)
	if err != nil {
		return nil, err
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
	if isMissing(p.Root) {
		return nil, text.T("daemon.noProject", p.Root)
	}
	dir, err := stateDir(p)
	if err != nil {
		return nil, err
	}
	started := false
	// A daemon may leave, or another client's may win, between any two steps.
	for range 5 {
		client, err := Dial(p)
		switch {
		case errors.Is(err, ErrNotRunning):
			started = true
			err = spawn(ctx, p, dir, options)
		case err != nil:
		case client.suits(options):
			client.Started = started
			return client, nil
		case client.Version != Version && isUpgraded():
			// We are the outdated one, and must leave the daemon to those who can use it.
			err = upgraded()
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
