package tailwind

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"io"
	"os/exec"
	"path/filepath"
	"time"

	"aponta/internal/command"
)

//go:embed ask.cjs
var script string

// answerWait allows for a first start on a busy machine.
const answerWait = 30 * time.Second

// child is a Node process that has loaded the project's Tailwind. It ends when its input does, so it cannot outlive us.
type child struct {
	cmd       *exec.Cmd
	questions io.Writer
	answers   *json.Decoder
	kill      context.CancelFunc
}

// listing is the first thing that a child says.
type listing struct {
	// Files are those that the entry imports.
	Files []string
	Names []string
	// Own are the names that Tailwind does not have without this project's theme.
	Own     []string
	Problem string
}

type question struct {
	CSS  []string `json:"css,omitempty"`
	Sort []string `json:"sort,omitempty"`
}

func startChild(entry string) (*child, listing, error) {
	node, err := command.Find("node")
	if err != nil {
		return nil, listing{}, err
	}
	ctx, kill := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, node[0], append(node[1:], "--input-type=commonjs", "--eval", script, entry)...)
	cmd.Dir = filepath.Dir(entry)
	command.Hide(cmd)
	input, inputErr := cmd.StdinPipe()
	output, outputErr := cmd.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, cmd.Start()); err != nil {
		kill()
		return nil, listing{}, err
	}
	c := &child{cmd: cmd, questions: input, answers: json.NewDecoder(output), kill: kill}
	var listed listing
	err = c.hear(&listed)
	if err == nil && listed.Problem != "" {
		err = errors.New(listed.Problem)
	}
	if err != nil {
		c.stop()
		return nil, listing{}, err
	}
	return c, listed, nil
}

func (c *child) ask(q question) (answer []string, err error) {
	if err := json.NewEncoder(c.questions).Encode(q); err != nil {
		return nil, err
	}
	err = c.hear(&answer)
	return answer, err
}

func (c *child) hear(message any) error {
	overdue := time.AfterFunc(answerWait, c.kill)
	defer overdue.Stop()
	return c.answers.Decode(message)
}

func (c *child) stop() {
	c.kill()
	_ = c.cmd.Wait()
}
