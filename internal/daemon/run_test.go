package daemon

import (
	"context"
	"errors"
	"net"
	"strings"
	"testing"
	"time"

	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/wire"
)

const linger = 300 * time.Millisecond

func newProject(t *testing.T) *project.Project {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	p, err := project.At(t.TempDir())
	check(t, err)
	return p
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func stop(t *testing.T, p *project.Project) {
	t.Helper()
	killed, err := Stop(t.Context(), p)
	if killed || err != nil {
		t.Fatalf("killed: %v, error: %v", killed, err)
	}
}

// run starts a daemon in this process; the channel closes when it has left.
func run(t *testing.T, p *project.Project, stay time.Duration) (*Client, <-chan struct{}) {
	ready, left := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(left)
		if err := Run(t.Context(), Config{Project: p, Linger: stay, Ready: func() { close(ready) }}); err != nil {
			t.Error(err)
		}
	}()
	t.Cleanup(func() { <-left })
	select {
	case <-ready:
	case <-left:
	}
	client, err := Dial(p)
	check(t, err)
	return client, left
}

func expectToStayThenLeave(t *testing.T, left <-chan struct{}, release func()) {
	select {
	case <-left:
		t.Fatal("the daemon left while it was needed")
	case <-time.After(3 * linger):
	}
	release()
	select {
	case <-left:
	case <-time.After(time.Minute):
		t.Fatal("the daemon stayed with nothing to do")
	}
}

func TestADevServerKeepsTheDaemon(t *testing.T) {
	client, left := run(t, newProject(t), linger)
	devServer, err := client.socket(t.Context(), "attach")
	check(t, err)
	expectToStayThenLeave(t, left, func() { check(t, devServer.CloseNow()) })
}

func TestAnUnfinishedRequestKeepsTheDaemon(t *testing.T) {
	client, left := run(t, newProject(t), linger)
	check(t, client.Call(t.Context(), "submit", wire.Submit{Draft: request.Draft{Text: "green"}}, &request.Request{}))
	expectToStayThenLeave(t, left, func() { check(t, client.Call(t.Context(), "cancel", wire.Ref{}, &request.Request{})) })
}

func TestOneDaemonForARootOnTheSamePortWhenItIsFree(t *testing.T) {
	p := newProject(t)
	first, _ := run(t, p, time.Hour)
	if second, left := run(t, p, time.Hour); second.Secret != first.Secret {
		t.Fatal("a second daemon took over")
	} else {
		<-left
	}
	stop(t, p)
	if _, err := Dial(p); !errors.Is(err, ErrNotRunning) {
		t.Fatalf("after a stop: %v", err)
	}

	again, _ := run(t, p, time.Hour)
	if again.Port != first.Port || first.Call(t.Context(), "status", nil, nil) == nil {
		t.Fatalf("want port %d again, not %d, and the earlier secret refused", first.Port, again.Port)
	}
	stop(t, p)

	squatter, err := net.Listen("tcp4", strings.TrimPrefix(first.URL(""), "http://"))
	check(t, err)
	defer squatter.Close()
	if err := Run(t.Context(), Config{Project: p, Port: first.Port}); err == nil || !strings.Contains(err.Error(), "another port") {
		t.Fatalf("on a fixed port that is taken: %v", err)
	}
	if moved, _ := run(t, p, time.Hour); moved.Port == first.Port {
		t.Fatal("the daemon claims a port that is taken")
	}
}

func TestADaemonOfAnotherVersionMakesWayUnlessADevServerUsesIt(t *testing.T) {
	client, left := run(t, newProject(t), time.Hour)
	client.Version = "0.0.1"
	ctx, detach := context.WithCancel(t.Context())
	attached := make(chan wire.Attached, 1)
	p := &project.Project{Root: client.Root}
	go (&Attachment{Project: p, Report: func(a wire.Attached) { attached <- a }}).Run(ctx)
	<-attached
	if err := client.replace(t.Context()); client.suits(Options{}) || err == nil || !strings.Contains(err.Error(), "Restart that dev server") {
		t.Fatalf("got %v", err)
	}
	detach()
	for deadline := time.Now().Add(time.Minute); client.replace(t.Context()) != nil; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the daemon never made way")
		}
	}
	<-left
}
