package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"aponta/internal/project"
	"aponta/internal/setup"
)

func initCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "init",
		Short: "Add aponta to your bundler's config and to your agents",
		Long: `Add aponta to your bundler's config and to your agents.

It shows each change and asks before it writes, and is safe to run again.
Exits 3 if it leaves a step to you, such as a config that it cannot edit safely.`,
		Args: noArguments,
	}
	var choices setup.Choices
	command.Flags().BoolVar(&choices.DryRun, "dry-run", false, "show the changes and write nothing")
	command.Flags().BoolVarP(&choices.Yes, "yes", "y", false, "write without asking")
	command.Flags().StringArrayVar(&choices.Apps, "app", nil, "set up only this `app` of a workspace: its folder, config or package name (repeatable)")
	command.Flags().StringSliceVar(&choices.MCP, "mcp", nil, "register the MCP server with these `clients`: "+setup.MCPClients())
	command.Flags().BoolVar(&choices.Look, "look", false, "register the look tool with Claude Code, Codex and opencode")
	command.RunE = func(command *cobra.Command, _ []string) error {
		env, err := setupEnv()
		if err == nil {
			err = setup.Init(command.Context(), env, choices)
		}
		if errors.Is(err, setup.ErrIncomplete) {
			return exitCode(exitIncomplete)
		}
		return err
	}
	return command
}

func setupEnv() (*setup.Env, error) {
	p, err := projectAround(".")
	return &setup.Env{
		Project: p,
		Dir:     project.Real("."),
		// The npm package's command sets these two.
		Package: os.Getenv("APONTA_PACKAGE"),
		Node:    os.Getenv("APONTA_NODE"),
		Lang:    language(),
		Input:   bufio.NewReader(os.Stdin),
		Print:   func(words string) { fmt.Print(printable(words)) },
	}, err
}
