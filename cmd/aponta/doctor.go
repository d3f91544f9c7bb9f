package main

import (
	"github.com/spf13/cobra"

	"aponta/internal/setup"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check each link from the plugin to your agent, and say how to mend it",
		Args:  noArguments,
		RunE: func(command *cobra.Command, _ []string) error {
			env, err := setupEnv()
			if err == nil && !setup.Doctor(command.Context(), env) {
				return exitCode(1)
			}
			return err
		},
	}
}
