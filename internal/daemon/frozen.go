package daemon

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"aponta/internal/clock"
	"aponta/internal/text"
)

// silentSeconds is how long a daemon may take to answer a ping.
const silentSeconds = 5

// ErrFrozen marks the error of a daemon that is alive but answers nothing.
var ErrFrozen = errors.New("the daemon does not answer")

// Ping returns nil if the daemon answers. Its path is one that no version serves: the
// refusal is proof enough, and does not count as a command that keeps the daemon alive.
func (c *Client) Ping(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	ping, err := http.NewRequestWithContext(ctx, http.MethodHead, c.URL("/control/ping"), nil)
	if err != nil {
		return err
	}
	answered := make(chan error, 1)
	go func() {
		response, err := direct.Do(ping)
		if err != nil {
			answered <- fmt.Errorf("%w: %w", ErrLost, err)
			return
		}
		answered <- response.Body.Close()
	}()
	// Ticks are counted in place of a deadline, so that time for which this process
	// was itself suspended is not blamed on the daemon.
	seconds := time.NewTicker(time.Second)
	defer seconds.Stop()
	for range silentSeconds {
		select {
		case err := <-answered:
			return err
		case <-seconds.C:
		}
	}
	return fmt.Errorf("%w: %w", ErrFrozen, text.T("daemon.frozen", c.PID, silentSeconds))
}

// watch pings the daemon every second. It returns an ErrFrozen once the daemon is
// silent, or nil when ctx ends. A wait may thus be long, if the daemon keeps answering.
func (c *Client) watch(ctx context.Context) error {
	for clock.Sleep(ctx, time.Second) {
		if err := c.Ping(ctx); errors.Is(err, ErrFrozen) {
			return err
		}
	}
	return nil
}

// unlessFrozen runs an exchange with the daemon, and ends it if the daemon freezes. It
// pings first: a call left in a frozen daemon's socket would run when that woke, long
// after the user was told that it had failed.
func (c *Client) unlessFrozen(ctx context.Context, exchange func(context.Context) error) error {
	if err := c.Ping(ctx); err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() { cancel(c.watch(ctx)) }()
	err := exchange(ctx)
	if cause := context.Cause(ctx); err != nil && errors.Is(cause, ErrFrozen) {
		return cause
	}
	return err
}
