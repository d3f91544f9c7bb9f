package server

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"aponta/internal/dispatch"
	"aponta/internal/project"
	"aponta/internal/wire"
)

const app = "http://localhost:5173"

type fixture struct {
	*Server
	t *testing.T
	// devServer keeps app registered.
	devServer *websocket.Conn
}

func start(t *testing.T) *fixture {
	p, err := project.At(t.TempDir())
	check(t, err)
	check(t, os.WriteFile(p.Abs("App.tsx"), []byte("<b>red</b>\n"), 0o600))
	dispatcher, err := dispatch.Open(t.TempDir(), p, nil)
	check(t, err)
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	check(t, err)
	port := listener.Addr().(*net.TCPAddr).Port
	f := &fixture{t: t, Server: New(Config{Project: p, Dispatcher: dispatcher, Port: port, Stop: func(bool) {}})}
	served := make(chan struct{})
	go func() {
		defer close(served)
		f.Serve(t.Context(), listener)
	}()
	f.devServer = f.attach(app)
	t.Cleanup(func() {
		<-served
		check(t, dispatcher.Close())
	})
	return f
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f *fixture) attach(origin string) *websocket.Conn {
	conn, err := f.dial("/control/attach", f.headerFor("/control/"))
	check(f.t, err)
	check(f.t, wsjson.Write(f.t.Context(), conn, wire.Origins{Origins: []string{origin}}))
	check(f.t, wsjson.Read(f.t.Context(), conn, new(wire.Origins)))
	return conn
}

func (f *fixture) dial(path string, header http.Header) (*websocket.Conn, error) {
	conn, response, err := websocket.Dial(f.t.Context(), f.origin+path, &websocket.DialOptions{HTTPHeader: header})
	if err != nil {
		return nil, errors.Join(err, errors.New(response.Status))
	}
	context.AfterFunc(f.t.Context(), func() { _ = conn.CloseNow() })
	return conn, nil
}

// watch opens the panel's socket and returns the first update.
func (f *fixture) watch(header http.Header, hello wire.Hello) (view wire.Update, err error) {
	conn, err := f.dial("/api/events", header)
	if err == nil {
		err = errors.Join(wsjson.Write(f.t.Context(), conn, hello), wsjson.Read(f.t.Context(), conn, &view))
	}
	return view, err
}

// headerFor is what the rightful caller of a path sends.
func (f *fixture) headerFor(path string) http.Header {
	if strings.HasPrefix(path, "/control/") {
		return http.Header{"Content-Type": {"application/json"}, "Authorization": {"Bearer " + f.control.secret}}
	}
	return http.Header{
		"Content-Type": {"application/json"}, "Authorization": {"Bearer " + f.panel.secret},
		"Origin": {f.origin}, "Sec-Fetch-Site": {"same-origin"},
	}
}

type reply struct {
	status int
	header http.Header
	body   string
}

// do makes the rightful call, after spoil has had its way with it.
func (f *fixture) do(method, path, body string, spoil func(*http.Request)) reply {
	f.t.Helper()
	call, err := http.NewRequest(method, f.origin+path, strings.NewReader(body))
	check(f.t, err)
	call.Header = f.headerFor(path)
	if spoil != nil {
		spoil(call)
	}
	response, err := http.DefaultClient.Do(call)
	check(f.t, err)
	defer response.Body.Close()
	content, _ := io.ReadAll(response.Body)
	for name := range response.Header {
		if strings.HasPrefix(name, "Access-Control-") || name == "Set-Cookie" {
			f.t.Errorf("%s %s answered with %s", method, path, name)
		}
	}
	return reply{response.StatusCode, response.Header, string(content)}
}

func (f *fixture) post(path string, body any) reply {
	encoded, _ := json.Marshal(body)
	return f.do(http.MethodPost, path, string(encoded), nil)
}

func (f *fixture) expect(got reply, status int, words string) {
	f.t.Helper()
	if got.status != status || !strings.Contains(got.body, words) {
		f.t.Errorf("got %d %.300s, want %d with %q", got.status, got.body, status, words)
	}
}

func (f *fixture) queued(count int) {
	f.t.Helper()
	if all := f.Dispatcher.Requests(); len(all) != count {
		f.t.Fatalf("%d requests were queued, want %d", len(all), count)
	}
}

func (f *fixture) until(what string, holds func() bool) {
	f.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.t.Fatal("timed out waiting until ", what)
		}
	}
}
