// Package editor shows a place in the user's graphical editor.
package editor

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"aponta/internal/command"
	"aponta/internal/text"
)

// launchTime is how long a launcher has to fail. One that runs longer is the
// editor itself.
const launchTime = time.Second

// Open shows absFile at a line and column, both from 1 and 0 when unknown. It
// uses the editor named by APONTA_EDITOR, else a running one, else one named by
// VISUAL or EDITOR, else one that is installed. Terminal editors are passed
// over, since the daemon has no terminal to give them.
func Open(ctx context.Context, absFile string, line, column int) error {
	// An absolute path cannot be taken for an option.
	if !filepath.IsAbs(absFile) {
		return text.T("editor.badPath", absFile)
	}
	argv, style, err := chooseEditor(ctx)
	if err != nil {
		return err
	}
	return launch(ctx, append(argv, style(absFile, max(line, 1), max(column, 1))...))
}

func chooseEditor(ctx context.Context) ([]string, style, error) {
	if name := os.Getenv("APONTA_EDITOR"); name != "" {
		argv, err := command.Find(name)
		if index := indexOf(name); index >= 0 {
			return argv, editors[index].style, err
		}
		return argv, fileOnly, err
	}
	candidates := append(runningEditors(ctx), programOf(os.Getenv("VISUAL")), programOf(os.Getenv("EDITOR")))
	for _, editor := range editors {
		candidates = append(candidates, editor.launcher)
	}
	for _, name := range candidates {
		if index := indexOf(name); index >= 0 {
			if argv, err := command.Find(name); err == nil {
				return argv, editors[index].style, nil
			}
		}
	}
	return nil, nil, text.T("editor.none")
}

// programOf drops the options from a setting such as "code --wait".
func programOf(setting string) string {
	program, _, _ := strings.Cut(setting, " -")
	return strings.Trim(program, `"' `)
}

// runningEditors lists ways to start the editors that this user has open, best first.
func runningEditors(ctx context.Context) []string {
	processes, _ := process.ProcessesWithContext(ctx)
	found := make([][]string, len(editors))
	for _, p := range processes {
		exe, _ := p.ExeWithContext(ctx)
		if index := indexOf(exe); index >= 0 && found[index] == nil && runsAsThisUser(ctx, p) {
			found[index] = editors[index].launchersFor(exe)
		}
	}
	return slices.Concat(found...)
}

// runsAsThisUser keeps another account from having us run its program by naming it "code".
func runsAsThisUser(ctx context.Context, p *process.Process) bool {
	self := process.Process{Pid: int32(os.Getpid())}
	theirs, err := p.UsernameWithContext(ctx)
	ours, _ := self.UsernameWithContext(ctx)
	return err == nil && theirs == ours
}

func launch(ctx context.Context, argv []string) error {
	cmd := exec.Command(argv[0], argv[1:]...)
	// Inherited from an editor's own terminal, this would start the editor as plain Node.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "ELECTRON_RUN_AS_NODE=")
	})
	ended := make(chan error, 1)
	go func() { ended <- cmd.Run() }()
	select {
	case err := <-ended:
		if err != nil {
			return text.T("editor.failed", argv[0], err)
		}
	case <-time.After(launchTime):
	case <-ctx.Done():
	}
	return nil
}

// A style is how an editor is told a place.
type style func(file string, line, column int) []string

func fileOnly(file string, _, _ int) []string { return []string{file} }

func colons(file string, line, column int) []string {
	return []string{fmt.Sprintf("%s:%d:%d", file, line, column)}
}

func vsCode(file string, line, column int) []string {
	return append([]string{"--goto"}, colons(file, line, column)...)
}

func jetBrains(file string, line, column int) []string {
	return []string{"--line", strconv.Itoa(line), "--column", strconv.Itoa(column), file}
}
