package mcp

import (
	"context"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"aponta/internal/text"
	"aponta/internal/wire"
)

const lookDescription = `See the app as it is now in the user's own browser tab, after pending hot updates. Use it to check an edit. ` +
	`With no target it describes the elements of the aponta request that you are working on, or else the whole page. ` +
	`Each line has a role, "text", WIDTHxHEIGHT@X,Y, {styles} and FILE:LINE, or only :LINE in the same file as the line above. ` +
	`The whole page comes without styles. Errors and measured faults follow. It only reads.`

type lookInput struct {
	Target  string `json:"target,omitempty" jsonschema:"a CSS selector, or FILE:LINE of a tag in the source"`
	Picture bool   `json:"picture,omitempty" jsonschema:"true to get a screenshot too"`
}

// ServeLook offers the one tool that an agent needs if requests are pushed to it. listed is called once, with the
// client's name, when the client asks for the tools.
func ServeLook(ctx context.Context, transport sdk.Transport, daemon Daemon, cwd, version string, listed func(client string)) error {
	server := sdk.NewServer(&sdk.Implementation{Name: "aponta", Version: version}, nil)
	addLook(server, daemon, cwd)
	var once sync.Once
	server.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, call sdk.Request) (sdk.Result, error) {
			if list, isList := call.(*sdk.ListToolsRequest); isList && list.ClientInfo() != nil {
				once.Do(func() { listed(list.ClientInfo().Name) })
			}
			return next(ctx, method, call)
		}
	})
	return server.Run(ctx, transport)
}

func addLook(server *sdk.Server, daemon Daemon, cwd string) {
	// Codex runs a tool with no approval only if it is marked as read-only.
	readOnly := &sdk.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}
	sdk.AddTool(server, &sdk.Tool{Name: "look", Description: lookDescription, Annotations: readOnly},
		func(ctx context.Context, _ *sdk.CallToolRequest, input lookInput) (*sdk.CallToolResult, any, error) {
			looked, err := daemon.Look(ctx, wire.Look{Target: input.Target, Picture: input.Picture, Lang: text.LangEN, Dir: cwd})
			if err != nil {
				return nil, nil, err
			}
			content := []sdk.Content{&sdk.TextContent{Text: looked.Text}}
			if len(looked.Picture) > 0 {
				content = append(content, &sdk.ImageContent{Data: looked.Picture, MIMEType: "image/png"})
			}
			return &sdk.CallToolResult{Content: content}, nil, nil
		})
}
