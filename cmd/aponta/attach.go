package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"aponta/internal/daemon"
	"aponta/internal/project"
	"aponta/internal/text"
	"aponta/internal/wire"
)

func serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve --origin URL",
		Short: "Run the daemon for a dev server that is elsewhere, or has no plugin",
		Long: `Run the daemon for a dev server that is elsewhere, or has no plugin.

Run it where the agent is. Pages at the given origins may show the panel until you
press Ctrl+C. It prints the script tag for a page that no plugin serves.`,
		Example: "  aponta serve --origin http://localhost:8000 --port 4711",
		Args:    noArguments,
	}
	addresses := command.Flags().StringArray("origin", nil, "a `URL` at which your browser opens the app; may be repeated")
	port := command.Flags().Int("port", 0, "the daemon's port (default: the last run's, or a free one)")
	_ = command.MarkFlagRequired("origin")
	command.RunE = func(command *cobra.Command, _ []string) error {
		origins, err := originsOf(*addresses)
		if err != nil {
			return err
		}
		attachment, err := newAttachment(".", *port)
		if err != nil {
			return err
		}
		ctx, fail := context.WithCancelCause(command.Context())
		defer fail(nil)
		attachment.Pages.Origins = origins
		attachment.Report = func(attached wire.Attached) {
			if !attached.Error.IsZero() {
				fail(attached.Error)
				return
			}
			remark(attached.Notice)
			remark(text.T("cli.serving", strings.Join(origins, ", "), attached.Found))
			fmt.Printf("<script src=\"%s/picker.js\" defer></script>\n", strings.TrimSuffix(attached.Panel, "/panel"))
		}
		attachment.Run(ctx)
		return context.Cause(ctx)
	}
	return command
}

// originsOf returns the origins of the addresses that have one, and the errors of
// the rest. A server at one name of loopback is at the other too.
func originsOf(addresses []string) (origins []string, err error) {
	otherName := strings.NewReplacer("//localhost:", "//127.0.0.1:", "//127.0.0.1:", "//localhost:")
	for _, address := range addresses {
		origin, bad := wire.OriginOf(address)
		err = errors.Join(err, bad)
		if bad == nil {
			origins = append(origins, origin, otherName.Replace(origin))
		}
	}
	slices.Sort(origins)
	return slices.Compact(origins), err
}

func newAttachment(dir string, port int) (*daemon.Attachment, error) {
	if port < 0 || port > 65535 {
		return nil, text.T("cli.badPort", port)
	}
	p, err := projectAround(dir)
	dir = project.Real(dir)
	return &daemon.Attachment{Project: p, Options: daemon.Options{Port: port, AppDir: dir}, Pages: wire.Origins{Dir: dir}}, err
}

// attachCommand is a bundler plugin's link to the daemon. It reads wire.Origins
// lines, prints wire.Attached lines, and ends with its input.
func attachCommand() *cobra.Command {
	command := &cobra.Command{Use: "attach", Short: "Keep a dev server registered", Hidden: true}
	dir := command.Flags().String("dir", ".", "the app's folder")
	port := command.Flags().Int("port", 0, "the daemon's port")
	once := command.Flags().Bool("once", false, "only start the daemon and print the panel's URL")
	command.RunE = func(command *cobra.Command, _ []string) error {
		attachment, err := newAttachment(*dir, *port)
		if err != nil {
			return errors.Join(err, printJSON(wire.Attached{Error: text.Of(err)}))
		}
		if *once {
			return printJSON(attachment.Locate(command.Context()))
		}
		ctx, cancel := context.WithCancel(command.Context())
		updates := make(chan []string, 1)
		go func() {
			defer cancel()
			readOrigins(updates)
		}()
		attachment.Updates = updates
		attachment.Report = func(attached wire.Attached) { _ = printJSON(attached) }
		attachment.Run(ctx)
		return nil
	}
	return command
}

// readOrigins leaves the latest list in updates, and never waits for a reader.
func readOrigins(updates chan []string) {
	lines := json.NewDecoder(os.Stdin)
	for {
		var line wire.Origins
		if lines.Decode(&line) != nil {
			return
		}
		// A dev server also lists addresses, such as [::1], that cannot frame the panel.
		origins, _ := originsOf(line.Origins)
		select {
		case <-updates:
		default:
		}
		updates <- origins
	}
}

func printRootCommand() *cobra.Command {
	command := &cobra.Command{Use: "root", Short: "Print the project root", Hidden: true}
	dir := command.Flags().String("dir", ".", "the app's folder")
	command.RunE = func(*cobra.Command, []string) error {
		p, err := projectAround(*dir)
		switch {
		case err != nil:
		case isTerminal(os.Stdout):
			fmt.Println(printableName(p.AsSpelled()))
		default:
			fmt.Println(p.AsSpelled())
		}
		return err
	}
	return command
}
