package daemon

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"aponta/internal/agent/agents"
	"aponta/internal/clock"
	"aponta/internal/project"
	"aponta/internal/text"
	"aponta/internal/wire"
)

const (
	firstRetry = 50 * time.Millisecond
	lastRetry  = 5 * time.Second
	// rejoinEvery is how often a stopped daemon's successor is looked for.
	rejoinEvery = 300 * time.Millisecond
)

// Attachment keeps a dev server registered with its project's daemon.
type Attachment struct {
	Project *project.Project
	Options Options
	// Pages are the dev server's origins and folder; Updates replaces the origins.
	Pages   wire.Origins
	Updates <-chan []string
	// Report is called each time the daemon is reached, and with each new failure.
	Report func(wire.Attached)

	// The latest failure and notice that were reported, which are not repeated.
	lastFailure, lastNotice text.Phrase
}

// Run returns when ctx ends, or once it has reported an upgrade. It starts the daemon
// again after a crash, but after `aponta stop` only joins one that something else started.
func (a *Attachment) Run(ctx context.Context) {
	pause := firstRetry
	for ctx.Err() == nil {
		began := time.Now()
		err := a.stayRegistered(ctx)
		// A lost connection is reported only if it keeps happening.
		_, refused := errors.AsType[text.Phrase](err)
		if ctx.Err() == nil && (refused || pause == lastRetry) {
			a.reportFailure(text.Of(err))
		}
		if errors.Is(err, ErrUpgraded) {
			return
		}
		pause = min(2*pause, lastRetry)
		if time.Since(began) > time.Second {
			pause = firstRetry
		}
		clock.Sleep(ctx, pause)
		if websocket.CloseStatus(err) == wire.CloseStopped || wasKilled(a.Project) {
			a.waitForDaemon(ctx)
		}
	}
}

func (a *Attachment) reportFailure(failure text.Phrase) {
	if failure != a.lastFailure {
		a.lastFailure = failure
		a.Report(wire.Attached{Error: failure})
	}
}

func (a *Attachment) waitForDaemon(ctx context.Context) {
	for {
		_, err := Dial(a.Project)
		if err == nil || !clock.Sleep(ctx, rejoinEvery) {
			return
		}
	}
}

// Locate starts the daemon and says where the panel is, without waiting for a
// list of conversations: some bundlers cannot start until they know.
func (a *Attachment) Locate(ctx context.Context) wire.Attached {
	client, err := Connect(ctx, a.Project, a.Options)
	if err != nil {
		return wire.Attached{Error: text.Of(err)}
	}
	return wire.Attached{Panel: client.URL("/panel")}
}

// stayRegistered registers with the daemon and returns when the connection ends.
func (a *Attachment) stayRegistered(ctx context.Context) error {
	client, err := Connect(ctx, a.Project, a.Options)
	if err != nil {
		return err
	}
	conn, err := client.socket(ctx, "attach")
	if err != nil {
		return err
	}
	defer func() { _ = conn.CloseNow() }()
	// A page loads the panel as soon as we report, so its origin must be known by then.
	select {
	case a.Pages.Origins = <-a.Updates:
	default:
	}
	var echo wire.Origins
	if err := errors.Join(wsjson.Write(ctx, conn, a.Pages), wsjson.Read(ctx, conn, &echo)); err != nil {
		return err
	}
	a.reportReached(ctx, client)
	return a.forwardUpdates(ctx, conn)
}

func (a *Attachment) reportReached(ctx context.Context, client *Client) {
	attached := wire.Attached{Panel: client.URL("/panel"), Found: describeConversations(ctx, client)}
	if client.Notice != a.lastNotice {
		a.lastNotice = client.Notice
		attached.Notice = client.Notice
	}
	a.Report(attached)
}

// forwardUpdates returns why the connection ended.
func (a *Attachment) forwardUpdates(ctx context.Context, conn *websocket.Conn) error {
	ended := make(chan error, 1)
	go func() {
		var err error
		for err == nil {
			_, _, err = conn.Read(ctx)
		}
		ended <- err
	}()
	for {
		select {
		case err := <-ended:
			return err
		case a.Pages.Origins = <-a.Updates:
			// A failed write ends the read too, which knows the reason.
			_ = wsjson.Write(ctx, conn, a.Pages)
		}
	}
}

func describeConversations(ctx context.Context, client *Client) text.Phrase {
	var found wire.Agents
	_ = client.Call(ctx, "agents", nil, &found)
	var names []string
	for _, conversation := range found.Conversations {
		names = append(names, conversation.Name+" ("+conversation.Agent+")")
	}
	switch len(names) {
	case 0:
		return text.T("daemon.foundNone", client.Root, agents.Programs())
	case 1:
		return text.T("daemon.foundOne", names[0])
	}
	return text.T("daemon.foundSeveral", len(names), strings.Join(names, ", "))
}
