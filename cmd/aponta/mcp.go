package main

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"aponta/internal/agent"
	"aponta/internal/agent/agents"
	"aponta/internal/clock"
	"aponta/internal/daemon"
	"aponta/internal/look"
	"aponta/internal/mcp"
	"aponta/internal/project"
	"aponta/internal/wire"
)

func mcpCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "mcp",
		Short: "Serve requests to any other agent, as an MCP server on standard input and output",
		Long: `Serve requests to any other agent, as an MCP server on standard input and output.

Register this command in Gemini CLI, Cursor, Copilot or another MCP client, then ask
the agent to "wait for aponta requests". If the client does not start its servers in
the project's folder, add --root.`,
		Args: noArguments,
	}
	onlyLook := command.Flags().Bool("look", false, "offer only the look tool, for an agent that gets its requests in its terminal")
	command.RunE = func(command *cobra.Command, _ []string) error {
		cwd := project.Real(".")
		if rootFlag != "" && !project.Holds(project.Real(rootFlag), cwd) {
			cwd = project.Real(rootFlag)
		}
		if *onlyLook {
			return serveLook(command.Context(), cwd)
		}
		return mcp.Serve(command.Context(), &sdk.StdioTransport{}, &mcpDaemon{}, cwd, daemon.Version)
	}
	return command
}

func serveLook(ctx context.Context, cwd string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return mcp.ServeLook(ctx, &sdk.StdioTransport{}, &mcpDaemon{}, cwd, daemon.Version, func(client string) {
		// Such as "claude-code" or "codex-mcp-client".
		at := slices.IndexFunc(agents.All, func(known agent.Descriptor) bool { return strings.HasPrefix(client, known.Name) })
		p, err := projectAround(".")
		if at < 0 || err != nil {
			return
		}
		// If this fails the tool still works, and messages do not mention it.
		if withdraw, err := look.Offer(p, agents.All[at].Name); err == nil {
			context.AfterFunc(ctx, func() { _ = withdraw() })
		}
	})
}

// mcpDaemon finds the project at each call, so that a wrong folder is explained
// to the agent and does not just stop the server from starting.
type mcpDaemon struct {
	latest atomic.Pointer[mcpLink]
}

type mcpLink struct {
	client *daemon.Client
	conn   *websocket.Conn
}

func (d *mcpDaemon) Link(ctx context.Context, start bool) (*websocket.Conn, error) {
	reach := dial
	if start {
		reach = connect
	}
	client, err := reach(ctx)
	if err != nil {
		return nil, err
	}
	conn, err := client.Link(ctx, "mcp")
	if err == nil {
		d.latest.Store(&mcpLink{client: client, conn: conn})
	}
	return conn, err
}

// dial reaches the current project's daemon, and starts none.
func dial(context.Context) (*daemon.Client, error) {
	p, err := projectAround(".")
	if err != nil {
		return nil, err
	}
	return daemon.Dial(p)
}

func (d *mcpDaemon) Watch(ctx context.Context) error {
	// The wait may first have to open the link.
	for clock.Sleep(ctx, time.Second) {
		link := d.latest.Load()
		if link == nil {
			continue
		}
		if err := link.client.Ping(ctx); errors.Is(err, daemon.ErrFrozen) {
			_ = link.conn.CloseNow()
			return err
		}
	}
	return nil
}

func (*mcpDaemon) Selection(ctx context.Context) (wire.Preview, error) {
	return call[wire.Preview](ctx, "selection", nil)
}

func (*mcpDaemon) Look(ctx context.Context, asked wire.Look) (wire.Looked, error) {
	return lookAtPage(ctx, asked)
}
