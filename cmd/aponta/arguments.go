package main

import (
	"github.com/spf13/cobra"

	"aponta/internal/text"
)

func noArguments(command *cobra.Command, args []string) error {
	if len(args) > 0 {
		return text.T("cli.noArguments", command.CommandPath(), args[0])
	}
	return nil
}

func atMostOneID(command *cobra.Command, args []string) error {
	if len(args) > 1 {
		return text.T("cli.oneID", command.CommandPath(), len(args))
	}
	return nil
}
