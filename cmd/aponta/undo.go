package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"aponta/internal/project"
	"aponta/internal/wire"
)

var reverseHelp = map[string]string{
	"undo": "Put back the files that a request changed, keeping later edits",
	"redo": "Make an undone request's changes again",
}

func reverseCommand(name string) *cobra.Command {
	command := &cobra.Command{
		Use:   name + " [ID]",
		Short: reverseHelp[name],
		Long: reverseHelp[name] + `.

Where a file is mixed with your own work, or in doubt, undo writes nothing and lists the files.
Exits 1 if nothing could be written, and 3 if some of the agent's work stays.`,
		Args: atMostOneID,
	}
	var reverse wire.Reverse
	command.Flags().BoolVar(&reverse.All, "all", false, "take every change made during the turn, your own too")
	command.Flags().StringArrayVar(&reverse.Only, "only", nil, "take only this `FILE`; may be repeated")
	command.Flags().BoolVarP(&reverse.Confirmed, "yes", "y", false, "go ahead although git's HEAD has moved")
	command.RunE = func(command *cobra.Command, args []string) error {
		reverse.ID = refOf(args).ID
		folder, err := os.Getwd()
		if err != nil {
			return err
		}
		folder = project.Real(folder)
		for i, path := range reverse.Only {
			if !filepath.IsAbs(path) {
				reverse.Only[i] = filepath.Join(folder, path)
			}
		}
		reversed, err := call[wire.Reversed](command.Context(), name, reverse)
		if err != nil {
			return err
		}
		return reversal{Reversed: reversed, verb: name, asked: reverse, folder: folder}.show()
	}
	return command
}
