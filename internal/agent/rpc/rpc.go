// Package rpc calls an agent over a stream of JSON-RPC messages.
//
// It never answers the peer's own requests. Codex sends its approval prompts to
// every subscriber and takes the first answer, so even "method not found" would
// reject the user's command.
package rpc

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/coder/websocket"

	"aponta/internal/agent/jsonl"
)

// MaxMessageBytes caps one message. Replies echo the images of a turn.
const MaxMessageBytes = 128 << 20

// ErrClosed is the error of a call whose connection ended before its reply.
var ErrClosed = errors.New("the connection closed")

// Error is the peer's refusal of a call.
type Error struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// Refused reports whether the peer answered the call, with an error. After any
// other failure it may have acted on the call.
func Refused(err error) bool {
	_, refused := errors.AsType[*Error](err)
	return refused
}

// Transport carries whole messages. Close makes Read fail.
type Transport interface {
	Read() ([]byte, error)
	Write(ctx context.Context, message []byte) error
	Close()
}

type socket struct{ conn *websocket.Conn }

// Socket is the transport with one message in each WebSocket text frame.
func Socket(conn *websocket.Conn) Transport {
	conn.SetReadLimit(MaxMessageBytes)
	return socket{conn}
}

func (s socket) Read() ([]byte, error) {
	_, data, err := s.conn.Read(context.Background())
	return data, err
}

func (s socket) Write(ctx context.Context, message []byte) error {
	return s.conn.Write(ctx, websocket.MessageText, message)
}

func (s socket) Close() { _ = s.conn.CloseNow() }

type message struct {
	ID     int64           `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
	Result json.RawMessage `json:"result"`
	Error  *Error          `json:"error"`
}

// Client is one connection. Its methods may run concurrently.
type Client struct {
	transport Transport
	done      chan struct{}

	mu      sync.Mutex
	lastID  int64
	waiting map[int64]chan message
}

// Start reads from transport until it fails. Each notification or request of
// the peer goes to onNotice, which may be nil and must not wait for a call.
func Start(transport Transport, onNotice func(method string, params json.RawMessage)) *Client {
	c := &Client{transport: transport, done: make(chan struct{}), waiting: map[int64]chan message{}}
	go c.read(onNotice)
	return c
}

func (c *Client) read(onNotice func(string, json.RawMessage)) {
	defer close(c.done)
	defer c.transport.Close()
	for {
		data, err := c.transport.Read()
		if err != nil {
			return
		}
		var m message
		if jsonl.Decode(data, &m) != nil {
			continue
		}
		// The peer's request ids overlap ours, so only the method tells them apart.
		if m.Method == "" {
			if reply := c.take(m.ID); reply != nil {
				reply <- m
			}
		} else if onNotice != nil {
			onNotice(m.Method, m.Params)
		}
	}
}

func (c *Client) take(id int64) chan message {
	c.mu.Lock()
	defer c.mu.Unlock()
	reply := c.waiting[id]
	delete(c.waiting, id)
	return reply
}

// Call sends a request and decodes its result into result, which may be nil.
func (c *Client) Call(ctx context.Context, method string, params, result any) error {
	reply := make(chan message, 1)
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.waiting[id] = reply
	c.mu.Unlock()
	defer c.take(id)

	if err := c.send(ctx, map[string]any{"id": id, "method": method, "params": params}); err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		return fmt.Errorf("%s: %w", method, ctx.Err())
	case <-c.done:
		if len(reply) == 0 {
			return ErrClosed
		}
		return (<-reply).into(result)
	case m := <-reply:
		return m.into(result)
	}
}

func (m message) into(result any) error {
	if m.Error != nil {
		return m.Error
	}
	if result == nil {
		return nil
	}
	return jsonl.Decode(m.Result, result)
}

// Notify sends a message that has no reply.
func (c *Client) Notify(ctx context.Context, method string) error {
	return c.send(ctx, map[string]any{"method": method})
}

func (c *Client) send(ctx context.Context, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return c.transport.Write(ctx, data)
}

// Done is closed when the connection has ended.
func (c *Client) Done() <-chan struct{} { return c.done }

// Closed reports whether the connection has ended.
func (c *Client) Closed() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

// Close ends the connection.
func (c *Client) Close() {
	c.transport.Close()
	<-c.done
}
