package daemon

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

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
}

// Run returns when ctx ends. It starts the daemon again after a crash, but after
// `aponta stop` only joins one that something else has started.
func (a *Attachment) Run(ctx context.Context) {
	var reported text.Phrase
	for pause, stopped := firstRetry, false; ctx.Err() == nil; {
		if _, err := Dial(a.Project); stopped && err != nil {
			clock.Sleep(ctx, rejoinEvery)
			continue
		}
		began := time.Now()
		err := a.hold(ctx)
		stopped = websocket.CloseStatus(err) == wire.CloseStopped
		// A lost connection is no news unless it keeps happening.
		if _, refused := errors.AsType[text.Phrase](err); (refused || pause == lastRetry) && ctx.Err() == nil && text.Of(err) != reported {
			reported = text.Of(err)
			a.Report(wire.Attached{Error: reported})
		}
		if pause = min(2*pause, lastRetry); time.Since(began) > time.Second {
			pause = firstRetry
		}
		clock.Sleep(ctx, pause)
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

// hold registers with the daemon and returns when the connection ends.
func (a *Attachment) hold(ctx context.Context) error {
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
	a.Report(wire.Attached{Panel: client.URL("/panel"), Found: found(ctx, client)})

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

// found names the open conversations.
func found(ctx context.Context, client *Client) text.Phrase {
	var agents wire.Agents
	_ = client.Call(ctx, "agents", nil, &agents)
	var names []string
	for _, conversation := range agents.Conversations {
		names = append(names, conversation.Name+" ("+conversation.Agent+")")
	}
	switch len(names) {
	case 0:
		return text.T("daemon.foundNone", client.Root)
	case 1:
		return text.T("daemon.foundOne", names[0])
	}
	return text.T("daemon.foundSeveral", len(names), strings.Join(names, ", "))
}
