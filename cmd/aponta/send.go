package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"aponta/internal/daemon"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/text"
	"aponta/internal/wire"
)

func sendCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "send TEXT",
		Short: "Send a request to an open conversation",
		Long: `Send a request to an open conversation, and print its id.

TEXT "-" reads standard input. Put "--" before a text that starts with a dash.
The request waits until its conversation is idle.`,
		Example: `  aponta send --at src/Card.tsx:19 --wait "make it green"`,
	}
	flags := command.Flags()
	to := flags.String("to", "", "the conversation's `id`, from \"aponta agents\"")
	at := flags.String("at", "", "the `FILE:LINE[:COL]` that the request is about")
	wait := flags.Bool("wait", false, "follow the request, and exit 0 only if it ends done")
	command.RunE = func(command *cobra.Command, args []string) error {
		submit, err := submission(args, *at)
		if err != nil {
			return err
		}
		submit.To = *to
		sent, err := submitThroughCrash(command.Context(), submit)
		if err != nil {
			return err
		}
		fmt.Println(sent.ID)
		if !*wait {
			return nil
		}
		return follow(command.Context(), sent)
	}
	return command
}

// reconnectPause lets a daemon that has crashed give up its lock, so that the next call starts a new one.
const reconnectPause = 100 * time.Millisecond

// submitThroughCrash may safely try again: the key makes the daemon return the first
// request, if that was stored.
func submitThroughCrash(ctx context.Context, submit wire.Submit) (request.Request, error) {
	for triesLeft := 3; ; triesLeft-- {
		sent, err := call[request.Request](ctx, "submit", submit)
		if !errors.Is(err, daemon.ErrLost) || triesLeft == 0 {
			return sent, err
		}
		time.Sleep(reconnectPause)
	}
}

func submission(args []string, at string) (submit wire.Submit, err error) {
	submit = wire.Submit{Key: rand.Text(), Lang: language(), Dir: project.Real(".")}
	submit.Text = strings.Join(args, " ")
	if submit.Text == "-" {
		piped, err := io.ReadAll(io.LimitReader(os.Stdin, 2*request.MaxTextBytes))
		if err != nil {
			return submit, err
		}
		withoutBOM := strings.TrimPrefix(string(piped), "\uFEFF")
		submit.Text = strings.TrimRight(strings.ReplaceAll(withoutBOM, "\r\n", "\n"), "\n")
	}
	// Checked here as well, because JSON would replace bad bytes on the way.
	if err := request.CheckText(submit.Text); err != nil {
		return submit, err
	}
	if at != "" {
		submit.At, err = placeOf(at)
	}
	return submit, err
}

var placePattern = regexp.MustCompile(`^(.+?):([1-9]\d{0,8})(?::([1-9]\d{0,8}))?$`)

// placeOf reads a place whose file is named from the current folder or the root.
func placeOf(at string) (*request.Place, error) {
	parts := placePattern.FindStringSubmatch(at)
	if parts == nil {
		return nil, text.T("cli.badPlace", at)
	}
	p, err := projectAround(".")
	if err != nil {
		return nil, err
	}
	place := &request.Place{File: parts[1]}
	if _, err := os.Stat(place.File); err == nil {
		if relative, inside := p.Rel(project.Real(place.File)); inside {
			place.File = relative
		}
	}
	place.Line, _ = strconv.Atoi(parts[2])
	place.Column, _ = strconv.Atoi(parts[3])
	return place, nil
}

// follow shows a request's progress until it ends, through a crash of the daemon.
func follow(ctx context.Context, current request.Request) error {
	for !current.State.Ended() && current.State != request.StateUnconfirmed {
		next, err := call[request.Request](ctx, "await", wire.Await{ID: current.ID, Seen: current.Revision})
		if errors.Is(err, daemon.ErrLost) {
			time.Sleep(reconnectPause)
			continue
		} else if err != nil {
			return err
		}
		showProgress(current, next)
		current = next
	}
	if current.Said != "" {
		fmt.Println(printable(current.Said))
	}
	if current.State != request.StateDone {
		return exitCode(1)
	}
	return nil
}

func showProgress(old, current request.Request) {
	steps := current.Steps
	if len(old.Steps) > 0 {
		for at, step := range slices.Backward(steps) {
			if step == old.Steps[len(old.Steps)-1] {
				steps = steps[at+1:]
				break
			}
		}
	}
	for _, step := range steps {
		fmt.Fprintln(os.Stderr, " ", step.Kind, oneLine(step.Detail, 100))
	}
	switch {
	case current.State == old.State && current.Why == old.Why:
	case !current.Why.IsZero():
		remark(text.T("cli.about", current.State, current.Why))
	case current.State != request.StateClaimed && current.State != request.StateWorking:
		fmt.Fprintln(os.Stderr, current.State)
	}
	if current.Paused && !old.Paused {
		remark(text.T("cli.goAhead", current.ID))
	}
}

func cancelCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "cancel [ID]",
		Short: "Remove a waiting request, or stop a running one where the agent allows it",
		Args:  atMostOneID,
	}
	dismiss := command.Flags().Bool("dismiss", false, "only stop following a request that the agent has, so that the next can go")
	command.RunE = func(command *cobra.Command, args []string) error {
		name := "cancel"
		if *dismiss {
			name = "dismiss"
		}
		cancelled, err := call[request.Request](command.Context(), name, refOf(args))
		if err == nil {
			fmt.Println(cancelled.ID)
		}
		return err
	}
	return command
}

// refOf reads an optional id, with or without the prefix that the agent shows.
func refOf(args []string) wire.Ref {
	return wire.Ref{ID: strings.TrimPrefix(strings.Join(args, ""), "aponta-")}
}
