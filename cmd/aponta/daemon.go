package main

import (
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"aponta/internal/agent/agents"
	"aponta/internal/daemon"
	"aponta/internal/text"
)

func daemonCommand() *cobra.Command {
	command := &cobra.Command{Use: "daemon", Short: "Run the daemon; other commands start it", Hidden: true}
	port := command.Flags().Int("port", 0, "the port to listen on")
	detach := command.Flags().Bool("detach", false, "start it in the background")
	clientVersion := command.Flags().String("for-version", "", "the version of the client that asks for it")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if *detach {
			return daemon.Detach(rootFlag, *port, *clientVersion)
		}
		ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		// Whoever started us may be gone before we can answer.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
		p, err := projectAround(".")
		if err == nil {
			ready := func() { daemon.Announce(nil) }
			err = daemon.Run(ctx, daemon.Config{Project: p, Adapters: agents.Adapters(), Port: *port, Linger: daemon.Linger, Ready: ready})
		}
		daemon.Announce(err)
		return err
	}
	return command
}

func stopCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "stop",
		Short: "Stop the daemon until the next dev-server start or command",
		Args:  noArguments,
		RunE: func(command *cobra.Command, _ []string) error {
			p, err := projectAround(".")
			if err != nil {
				return err
			}
			killed, err := daemon.Stop(command.Context(), p)
			switch {
			case errors.Is(err, daemon.ErrNotRunning):
				remark(text.T("cli.notRunning"))
			case err != nil:
				return err
			case killed:
				remark(text.T("cli.killed"))
			}
			return nil
		},
	}
}
