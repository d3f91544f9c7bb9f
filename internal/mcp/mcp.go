// Package mcp offers requests as MCP tools, for agents that we cannot push to, and a look at the page, for any.
//
// What the tools say is for a model, and so is in English only. The requests
// themselves are in the user's language.
package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/google/uuid"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"aponta/internal/agent/pull"
	"aponta/internal/request"
	"aponta/internal/wire"
)

const (
	// defaultWait stays under the 60 s after which many clients give up on a tool.
	defaultWait  = 50
	maxWait      = 540
	maxWordBytes = 32 << 10
)

const instructions = `aponta carries requests that the user types in their browser about an element of their running app.
When the user asks you to watch for them: call wait_for_request (then take_request, if it says so), do what the request asks, call finish_request, and wait again until the user stops you.`

// Daemon is what the tools need of the project's daemon.
type Daemon interface {
	// Link is a pull.Dial.
	Link(ctx context.Context, start bool) (*websocket.Conn, error)
	// Watch returns nil when ctx ends. If the daemon freezes first, it closes the link and says so.
	Watch(ctx context.Context) error
	Selection(ctx context.Context) (wire.Preview, error)
	Look(ctx context.Context, look wire.Look) (wire.Looked, error)
}

type tools struct {
	life   context.Context
	daemon Daemon
	cwd    string
	once   sync.Once
	puller *pull.Puller
}

// Serve answers one client, which works in the folder cwd, until it leaves. It
// does not touch the daemon before a tool is called.
func Serve(ctx context.Context, transport sdk.Transport, daemon Daemon, cwd, version string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	t := &tools{life: ctx, daemon: daemon, cwd: cwd}
	server := sdk.NewServer(&sdk.Implementation{Name: "aponta", Version: version}, &sdk.ServerOptions{Instructions: instructions})
	add(server, "wait_for_request", t.wait,
		"Wait for the user's next request from the browser. It names the source lines of the element that they picked.")
	add(server, "take_request", t.take,
		"Take the user's next request from the browser, if there is one, without waiting.")
	add(server, "get_selection", t.selection,
		"Describe the element that the user last picked in the browser: source lines, components, props, HTML and styles.")
	add(server, "report_progress", t.progress,
		"Show the user, in the browser, what you are doing for their request. A request with no report for 10 minutes fails.")
	add(server, "finish_request", t.finish,
		"End the request that you took. Call it after your last edit, and also when you cannot do it or have a question.")
	addLook(server, daemon, cwd)
	return server.Run(ctx, transport)
}

func add[In any](server *sdk.Server, name string, run func(context.Context, *sdk.CallToolRequest, In) (string, error), description string) {
	harmless := &sdk.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)}
	sdk.AddTool(server, &sdk.Tool{Name: name, Description: description, Annotations: harmless},
		func(ctx context.Context, call *sdk.CallToolRequest, input In) (*sdk.CallToolResult, any, error) {
			words, err := run(ctx, call, input)
			if err != nil {
				return nil, nil, withNextStep(err)
			}
			return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: words}}}, nil, nil
		})
}

func withNextStep(err error) error {
	switch {
	case errors.Is(err, pull.ErrUnfinished):
		return fmt.Errorf("%w: call finish_request first, with failed set if you never saw it", err)
	case errors.Is(err, pull.ErrNoRequest):
		return fmt.Errorf("%w: call wait_for_request or take_request first", err)
	case errors.Is(err, pull.ErrDaemonLeft):
		return fmt.Errorf("%w: calling this tool again starts it", err)
	}
	return err
}

// pullerFor waits for a call, because only then is the client's name known.
func (t *tools) pullerFor(call *sdk.CallToolRequest) *pull.Puller {
	t.once.Do(func() {
		client := cmp.Or(call.ClientInfo(), &sdk.Implementation{})
		name := cmp.Or(client.Title, strings.TrimSuffix(client.Name, "-mcp-client"), "MCP")
		who := pull.Identity{ID: uuid.NewString()[:8], Name: name, Version: client.Version, Cwd: t.cwd}
		t.puller = pull.NewPuller(t.life, t.daemon.Link, who)
	})
	return t.puller
}

type waitInput struct {
	Seconds int `json:"seconds,omitempty" jsonschema:"how long to wait: 50 if left out, at most 540"`
}

func (t *tools) wait(ctx context.Context, call *sdk.CallToolRequest, input waitInput) (string, error) {
	if input.Seconds < 0 || input.Seconds > maxWait {
		return "", fmt.Errorf("seconds must be from 1 to %d", maxWait)
	}
	timeout := time.Duration(cmp.Or(input.Seconds, defaultWait)) * time.Second
	return t.next(ctx, call, timeout, "No request yet. Call wait_for_request again to keep watching.")
}

func (t *tools) take(ctx context.Context, call *sdk.CallToolRequest, _ struct{}) (string, error) {
	return t.next(ctx, call, pull.Fresh, "No request is ready for you. If other conversations are open, the user must choose this one in the panel.")
}

func (t *tools) next(ctx context.Context, call *sdk.CallToolRequest, timeout time.Duration, otherwise string) (string, error) {
	message, err := t.waitUnlessFrozen(ctx, t.pullerFor(call), timeout)
	if errors.Is(err, pull.ErrAskAgain) {
		return "A request is ready. Call take_request now to get it.", nil
	}
	if message == "" {
		return otherwise, err
	}
	return message + "\n\nWhen you are done, call finish_request.", nil
}

// waitUnlessFrozen watches the daemon, which is what times a wait. The watch outlasts
// ctx, because a wait that is given up still needs the daemon's answer.
func (t *tools) waitUnlessFrozen(ctx context.Context, puller *pull.Puller, timeout time.Duration) (string, error) {
	watching, stopWatching := context.WithCancel(t.life)
	watched := make(chan error, 1)
	go func() { watched <- t.daemon.Watch(watching) }()
	message, err := puller.Wait(ctx, timeout)
	stopWatching()
	if frozen := <-watched; frozen != nil && err != nil {
		return "", frozen
	}
	return message, err
}

func (t *tools) selection(ctx context.Context, _ *sdk.CallToolRequest, _ struct{}) (string, error) {
	preview, err := t.daemon.Selection(ctx)
	return preview.Report, err
}

type progressInput struct {
	Doing  request.StepKind `json:"doing" jsonschema:"one of thinking, reading, editing, running, other"`
	Detail string           `json:"detail,omitempty" jsonschema:"the file or the command"`
}

var stepKinds = []request.StepKind{
	request.StepKindThinking, request.StepKindReading, request.StepKindEditing, request.StepKindRunning, request.StepKindOther,
}

func (t *tools) progress(ctx context.Context, call *sdk.CallToolRequest, input progressInput) (string, error) {
	if !slices.Contains(stepKinds, input.Doing) {
		return "", fmt.Errorf("doing must be one of %q", stepKinds)
	}
	if len(input.Detail) > maxWordBytes {
		return "", fmt.Errorf("detail must be at most %d bytes", maxWordBytes)
	}
	return "Shown.", t.pullerFor(call).Progress(ctx, request.Step{Kind: input.Doing, Detail: input.Detail})
}

type finishInput struct {
	Summary string `json:"summary" jsonschema:"one or two sentences for the user: what you changed, what stopped you, or your question"`
	Failed  bool   `json:"failed,omitempty" jsonschema:"true if you could not do it"`
}

func (t *tools) finish(ctx context.Context, call *sdk.CallToolRequest, input finishInput) (string, error) {
	if len(input.Summary) > maxWordBytes {
		return "", fmt.Errorf("summary must be at most %d bytes", maxWordBytes)
	}
	return "Finished.", t.pullerFor(call).Finish(ctx, input.Summary, input.Failed)
}
