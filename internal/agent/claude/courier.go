package claude

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aponta/internal/agent"
	"aponta/internal/agent/jsonl"
	"aponta/internal/command"
	"aponta/internal/text"
)

const courierTimeout = 90 * time.Second

// A courier is a throw-away `claude -p` whose one tool, SendMessage, speaks
// whatever inbox protocol the installed Claude Code does.
func courierCommand() ([]string, error) {
	argv, err := command.Find(name)
	if err != nil {
		return nil, text.T("claude.courierFailed", err)
	}
	return append(argv,
		"-p", "--tools", "SendMessage", "--allowedTools", "SendMessage", "--strict-mcp-config",
		// A sender that bypasses permissions would be spared the recipient's default hold.
		"--permission-mode", "dontAsk",
		// One model call leaves it no chance to try again.
		"--max-turns", "1",
		"--no-session-persistence", "--output-format", "stream-json", "--verbose",
	), nil
}

// courierPrompt holds nothing that the user or the page wrote, because a model might
// reword it or obey it.
func courierPrompt(t ticket, message agent.Message) string {
	var words strings.Builder
	words.WriteString("Call SendMessage once, with exactly this input, and do nothing else:\n")
	encoder := json.NewEncoder(&words)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(map[string]string{
		"to":      t.Entry.Name,
		"summary": "Request from the browser",
		"message": fmt.Sprintf("%s: the user sent a request from their browser; read %s and do what its first part asks.",
			t.Tag, filepath.ToSlash(message.Report)),
	})
	return words.String()
}

func sendCourier(ctx context.Context, t ticket, message agent.Message) error {
	argv, err := courierCommand()
	if err != nil {
		return err
	}
	// `claude -p` skips the trust prompt, so it must not meet a project's hooks.
	dir, err := os.MkdirTemp("", "aponta-courier-")
	if err != nil {
		return text.T("claude.courierFailed", err)
	}
	defer os.RemoveAll(dir)
	ctx, cancel := context.WithTimeout(ctx, courierTimeout)
	defer cancel()

	var out, complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir = dir
	cmd.Env = courierEnv(t.Address)
	cmd.WaitDelay = time.Second
	cmd.Stdin = strings.NewReader(courierPrompt(t, message))
	cmd.Stdout = &out
	cmd.Stderr = &complaints
	command.Hide(cmd)
	if err := cmd.Start(); err != nil {
		return text.T("claude.courierFailed", err)
	}
	_ = cmd.Wait()
	return courierOutcome(out.Bytes(), cmp.Or(strings.TrimSpace(complaints.String()), cmd.ProcessState.String()))
}

func courierEnv(at address) []string {
	env := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		variable, _, _ := strings.Cut(setting, "=")
		// An inherited entry point would have the courier listed as a conversation.
		return variable == homeVariable || variable == "CLAUDE_CODE_ENTRYPOINT"
	})
	if at.Custom {
		env = append(env, homeVariable+"="+at.Home)
	}
	return env
}

// courierOutcome says "not sent" only when the output proves it.
func courierOutcome(output []byte, complaint string) error {
	var unanswered int
	var finished bool
	var reason string
	for line := range bytes.Lines(output) {
		var event struct {
			Type    string
			Result  string
			Message struct{ Content content }
			Tool    struct {
				Success *bool
				Message string
			} `json:"tool_use_result"`
		}
		if jsonl.Decode(line, &event) != nil {
			continue
		}
		for _, b := range event.Message.Content {
			if b.Type == "tool_use" {
				unanswered++
			}
		}
		switch {
		case event.Tool.Success != nil && *event.Tool.Success:
			return nil
		case event.Tool.Success != nil:
			unanswered--
			reason = event.Tool.Message
		case event.Type == "result":
			finished = true
			reason = cmp.Or(reason, event.Result)
		}
	}
	failure := text.T("claude.courierFailed", cmp.Or(reason, complaint))
	if finished && unanswered == 0 {
		return failure
	}
	return errors.Join(failure, agent.ErrMaybeSent)
}
