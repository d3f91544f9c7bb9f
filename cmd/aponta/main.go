// Command aponta is the CLI and the daemon.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"aponta/internal/daemon"
	"aponta/internal/project"
	"aponta/internal/text"
)

func main() {
	err := rootCommand().ExecuteContext(context.Background())
	if err == nil {
		return
	}
	code, quiet := errors.AsType[exitCode](err)
	if !quiet {
		fmt.Fprintln(os.Stderr, "aponta:", printable(say(text.Of(err))))
	}
	os.Exit(cmp.Or(int(code), 1))
}

// exitCode ends a command that has already said what went wrong.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// rootFlag is the --root of every command.
var rootFlag string

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "aponta",
		Short: "Click an element in your app, and the coding agent open in your terminal edits it",
		Long: `Click an element in your app, and the coding agent open in your terminal edits it.

Run "aponta init" once, start your dev server, and open Claude Code, Codex,
opencode, Kilo, pi or Copilot CLI in the project. In the page, Alt+click an
element, type, and press Enter.
These commands do the same from a terminal, for the project of the current folder.`,
		RunE:              printVersionOrHelp,
		SilenceUsage:      true,
		SilenceErrors:     true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.Flags().BoolP("version", "v", false, "version for aponta")
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w. See \"%s --help\"", err, command.CommandPath())
	})
	root.PersistentFlags().StringVar(&rootFlag, "root", "", "the project's `folder`, if the plugin's root option names one")
	cobra.EnableCommandSorting = false
	root.AddCommand(
		initCommand(), doctorCommand(),
		agentsCommand(), sendCommand(), requestsCommand(), lookCommand(),
		diffCommand(), reverseCommand("undo"), reverseCommand("redo"), cancelCommand(),
		mcpCommand(), serveCommand(), stopCommand(),
		attachCommand(), printRootCommand(), daemonCommand(),
	)
	return root
}

// printVersionOrHelp stands in for cobra's own --version, whose format only a
// template can change. Linking text/template keeps every method of every type in the binary.
func printVersionOrHelp(root *cobra.Command, _ []string) error {
	if wanted, _ := root.Flags().GetBool("version"); !wanted {
		return root.Help()
	}
	_, err := fmt.Println(daemon.Version)
	return err
}

// projectAround returns the project that --root names, or else the one around dir.
func projectAround(dir string) (*project.Project, error) {
	if rootFlag != "" {
		return project.At(rootFlag)
	}
	return project.Find(dir)
}

// connect reaches the current project's daemon, starting it if need be.
func connect(ctx context.Context) (*daemon.Client, error) {
	p, err := projectAround(".")
	if err != nil {
		return nil, err
	}
	client, err := daemon.Connect(ctx, p, daemon.Options{})
	if err == nil && client.Started {
		remark(client.Notice)
	}
	return client, err
}

// call makes one control call.
func call[Out any](ctx context.Context, name string, in any) (out Out, err error) {
	client, err := connect(ctx)
	if err == nil {
		err = client.Call(ctx, name, in, &out)
	}
	return out, err
}
