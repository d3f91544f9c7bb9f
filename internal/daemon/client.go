package daemon

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"

	"github.com/coder/websocket"

	"aponta/internal/agent/agents"
	"aponta/internal/project"
	"aponta/internal/wire"
)

// Client makes control calls to a running daemon.
type Client struct {
	Address
	// Started is true if Connect found no daemon, and started one.
	Started bool
	dir     string
}

// ErrLost marks a call that got no answer.
var ErrLost = errors.New("lost the connection to the daemon")

// No proxy from the environment may see the secret.
var direct = &http.Client{Transport: &http.Transport{}}

// URL returns the address of one of the daemon's paths.
func (c *Client) URL(path string) string { return fmt.Sprintf("http://127.0.0.1:%d%s", c.Port, path) }

func (c *Client) header() http.Header {
	homes := url.Values{}
	for _, variable := range agents.HomeVariables() {
		if dir := os.Getenv(variable); dir != "" {
			homes.Set(variable, project.Real(dir))
		}
	}
	return http.Header{
		"Authorization": {"Bearer " + c.Secret}, "Content-Type": {"application/json"}, wire.HomesHeader: {homes.Encode()},
	}
}

// Call makes a control call; in and out may be nil. A refusal is a text.Phrase. It
// waits for as long as the daemon answers pings.
func (c *Client) Call(ctx context.Context, name string, in, out any) error {
	return c.Stream(ctx, name, in, func(body io.Reader) error {
		if out == nil {
			out = new(json.RawMessage)
		}
		return decode(body, out)
	})
}

// Stream is Call for an answer that read takes as it comes.
func (c *Client) Stream(ctx context.Context, name string, in any, read func(io.Reader) error) error {
	return c.unlessFrozen(ctx, func(ctx context.Context) error { return c.post(ctx, name, in, read) })
}

func (c *Client) post(ctx context.Context, name string, in any, read func(io.Reader) error) error {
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
	if response.StatusCode == http.StatusOK {
		return read(response.Body)
	}
	var refusal wire.Refusal
	if err := decode(response.Body, &refusal); err != nil {
		return fmt.Errorf("%w (%s)", err, response.Status)
	}
	return refusal.Error
}

func decode(body io.Reader, out any) error {
	if err := json.NewDecoder(body).Decode(out); err != nil {
		return fmt.Errorf("%w: %w", ErrLost, err)
	}
	return nil
}

// Link opens the socket of an agent that dials the daemon.
func (c *Client) Link(ctx context.Context, agent string) (*websocket.Conn, error) {
	return c.socket(ctx, "link/"+agent)
}

func (c *Client) socket(ctx context.Context, path string) (conn *websocket.Conn, err error) {
	options := &websocket.DialOptions{HTTPClient: direct, HTTPHeader: c.header()}
	err = c.unlessFrozen(ctx, func(ctx context.Context) error {
		conn, _, err = websocket.Dial(ctx, c.URL("/control/"+path), options)
		if err != nil {
			return fmt.Errorf("%w: %w", ErrLost, err)
		}
		return nil
	})
	return conn, err
}
