package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"aponta/internal/daemon"
	"aponta/internal/project"
	"aponta/internal/report"
	"aponta/internal/text"
	"aponta/internal/wire"
)

func lookCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "look [SELECTOR | FILE:LINE]",
		Short: "Describe part of the app as your own browser tab shows it now",
		Long: `Describe part of the app as your own browser tab shows it now. It only reads.

With no target it describes the running request's elements, or else the whole page.
Each line has a role, "text", WIDTHxHEIGHT@X,Y, {styles} and FILE:LINE, or only
:LINE in the same file as the line above. It answers only while a request from that
tab is running, or while "Let the agent look" is on in the panel.`,
		Example: `  aponta look "nav a" --picture`,
	}
	picture := command.Flags().Bool("picture", false, "also save a screenshot, and print its path")
	command.RunE = func(command *cobra.Command, args []string) error {
		asked := wire.Look{Target: strings.Join(args, " "), Picture: *picture, Lang: language(), Dir: project.Real(".")}
		looked, err := lookAtPage(command.Context(), asked)
		if err != nil {
			return err
		}
		fmt.Println(printable(looked.Text))
		if len(looked.Picture) == 0 {
			return nil
		}
		return savePicture(looked, asked.Dir)
	}
	return command
}

// lookAtPage starts no daemon, since a new one would have no tab.
func lookAtPage(ctx context.Context, asked wire.Look) (looked wire.Looked, err error) {
	client, err := dial(ctx)
	if err == nil {
		err = client.Call(ctx, "look", asked, &looked)
	}
	if errors.Is(err, daemon.ErrNotRunning) || errors.Is(err, daemon.ErrLost) {
		err = text.T("look.noDaemon")
	}
	return looked, err
}

// savePicture writes where an agent that works in dir can read with no prompt. Each look replaces the last one's.
func savePicture(looked wire.Looked, dir string) error {
	const folder, name = "look", "screenshot.png"
	p, err := projectAround(".")
	if err != nil {
		return err
	}
	if !project.Holds(p.Root, dir) {
		dir = p.Root
	}
	if err := report.Save(p, dir, folder, map[string][]byte{report.FileName: []byte(looked.Text), name: looked.Picture}); err != nil {
		return err
	}
	fmt.Println(printable(filepath.Join(report.Folder(dir, folder), name)))
	return nil
}
