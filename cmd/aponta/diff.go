package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"aponta/internal/text"
)

func diffCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "diff [ID]",
		Short: "Print what a request changed, as a patch that git apply accepts",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			client, err := connect(command.Context())
			if err != nil {
				return err
			}
			return client.Stream(command.Context(), "patch", refOf(args), printPatch)
		},
	}
}

func printPatch(patch io.Reader) error {
	if _, err := io.Copy(os.Stdout, patch); err != nil {
		return text.T("cli.patchCut", err)
	}
	return nil
}
