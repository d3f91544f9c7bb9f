package main

import (
	"context"

	"github.com/coder/websocket"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"aponta/internal/daemon"
	"aponta/internal/mcp"
	"aponta/internal/project"
	"aponta/internal/wire"
)

func mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Serve requests to any other agent, as an MCP server on standard input and output",
		Long: `Serve requests to any other agent, as an MCP server on standard input and output.

Register this command in Gemini CLI, Cursor, Copilot or another MCP client, then ask
the agent to "wait for aponta requests". If the client does not start its servers in
the project's folder, add --root.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			cwd := project.Real(".")
			if rootFlag != "" && !project.Holds(project.Real(rootFlag), cwd) {
				cwd = project.Real(rootFlag)
			}
			return mcp.Serve(command.Context(), &sdk.StdioTransport{}, mcpDaemon{}, cwd, daemon.Version)
		},
	}
}

// mcpDaemon finds the project at each call, so that a wrong folder is explained
// to the agent and does not just stop the server from starting.
type mcpDaemon struct{}

func (mcpDaemon) Link(ctx context.Context, start bool) (*websocket.Conn, error) {
	p, err := projectAround(".")
	if err != nil {
		return nil, err
	}
	var client *daemon.Client
	if start {
		client, err = daemon.Connect(ctx, p, daemon.Options{})
	} else {
		client, err = daemon.Dial(p)
	}
	if err != nil {
		return nil, err
	}
	return client.Link(ctx, "mcp")
}

func (mcpDaemon) Selection(ctx context.Context) (wire.Preview, error) {
	return call[wire.Preview](ctx, "selection", nil)
}
