package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"aponta/internal/text"
	"aponta/internal/wire"
)

// exitIncomplete is the exit code of an undo that leaves changes in place.
const exitIncomplete = 3

var reverseHelp = map[string]string{
	"undo": "Put back the files that a request changed, keeping later edits",
	"redo": "Make an undone request's changes again",
}

func reverseCommand(name string) *cobra.Command {
	command := &cobra.Command{
		Use:   name + " [ID]",
		Short: reverseHelp[name],
		Long: reverseHelp[name] + `.

Only changes that the agent reported are covered, unless you pass --all.
Exits 1 if nothing could be written, and 3 if other changes were left in place.`,
		Args: atMostOneID,
	}
	var reverse wire.Reverse
	command.Flags().BoolVar(&reverse.All, "all", false, "include changes that the agent did not report, which may be your own")
	command.Flags().BoolVarP(&reverse.Confirmed, "yes", "y", false, "go ahead although git's HEAD has moved")
	command.RunE = func(command *cobra.Command, args []string) error {
		reverse.ID = refOf(args).ID
		reversed, err := call[wire.Reversed](command.Context(), name, reverse)
		if err != nil {
			return err
		}
		return showReversal(name, reversed)
	}
	return command
}

func showReversal(name string, reversed wire.Reversed) (err error) {
	id, result := reversed.Request.ID, reversed.Reversal
	switch {
	case result.HeadMoved:
		return text.T("cli.headMoved", name, id)
	case len(result.Conflicts) > 0:
		return text.T("cli.conflicts", listed(result.Conflicts), id)
	}
	for _, path := range result.Written {
		fmt.Println(printable(path))
	}
	if result.Saved != "" {
		remark(text.T("cli.saved", result.Saved))
	}
	if len(result.Left) > 0 {
		remark(text.T("cli.left", listed(result.Left), name, id))
		err = exitCode(exitIncomplete)
	}
	if len(result.Uncaptured) > 0 {
		remark(text.T("cli.uncaptured", listed(result.Uncaptured)))
		err = exitCode(exitIncomplete)
	}
	if err == nil && len(result.Written) == 0 {
		remark(text.T("cli.alreadySo"))
	}
	return err
}

func listed(paths []string) string { return "\n  " + strings.Join(paths, "\n  ") + "\n" }
