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
		Long: `Print what a request changed, as a patch that git apply accepts.

On a terminal, control characters are shown by their codes, such as <U+202E>.
In a pipe or a file, every byte is as it is.`,
		Args: atMostOneID,
		RunE: func(command *cobra.Command, args []string) error {
			client, err := connect(command.Context())
			if err != nil {
				return err
			}
			return client.Stream(command.Context(), "patch", refOf(args), printPatch)
		},
	}
}

// printPatch leaves every byte as it is, unless a person is to read it.
func printPatch(patch io.Reader) (err error) {
	if isTerminal(os.Stdout) {
		err = copyPrintable(os.Stdout, patch)
	} else {
		_, err = io.Copy(os.Stdout, patch)
	}
	if err != nil {
		return text.T("cli.patchCut", err)
	}
	return nil
}
