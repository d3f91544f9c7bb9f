package command

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aponta/internal/disk"
)

// The test binary doubles as the program behind a shim: it prints its arguments.
func TestMain(m *testing.M) {
	if os.Getenv("PRINT_ARGUMENTS") != "" {
		_ = json.NewEncoder(os.Stdout).Encode(os.Args[1:])
		return
	}
	os.Exit(m.Run())
}

const nodeScript = "#!/usr/bin/env node\n"

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

// newPath makes a folder the whole PATH.
func newPath(t *testing.T) string {
	t.Helper()
	temp, err := disk.Real(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(temp, "José & Maria", "npm")
	t.Setenv("PATH", dir)
	return dir
}

// installCodex lays Codex out as a global npm install on Windows does.
func installCodex(t *testing.T, program string) (dir, binary string) {
	t.Helper()
	dir = newPath(t)
	write(t, filepath.Join(dir, "codex"), "#!/bin/sh\nexec node  \"$basedir/node_modules/@openai/codex/bin/codex.js\" \"$@\"\n")
	write(t, filepath.Join(dir, "codex.cmd"), "@ECHO off\r\nIF EXIST \"%dp0%\\node.exe\" (\r\n)\r\n"+
		`title %COMSPEC% & "%_prog%"  "%dp0%\node_modules\@openai\codex\bin\codex.js" %*`+"\r\n")
	own := filepath.Join(dir, "node_modules", "@openai", "codex")
	write(t, filepath.Join(own, "bin", "codex.js"), nodeScript)
	platformPackage, inside := codexLayout()
	return dir, write(t, filepath.Join(own, "node_modules", platformPackage, inside), program)
}

func expect(t *testing.T, name string, want ...string) {
	t.Helper()
	if got, err := Find(name); err != nil || !slices.Equal(got, want) {
		t.Errorf("Find(%q) = %q, %v; want %q", name, got, err, want)
	}
}

func expectError(t *testing.T, name, words string) {
	t.Helper()
	if got, err := Find(name); err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("Find(%q) = %q, %v; want an error with %q", name, got, err, words)
	}
}

func TestExtensionlessShimBesideBatchFile(t *testing.T) {
	_, binary := installCodex(t, "native")
	expect(t, "codex", binary)
	expect(t, "codex.cmd", binary)
}

func TestArgumentsArriveIntact(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	program, err := os.ReadFile(self)
	if err != nil {
		t.Fatal(err)
	}
	dir, _ := installCodex(t, string(program))
	argv, err := Find("codex.cmd")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("PRINT_ARGUMENTS", "1")
	for name, args := range map[string][]string{
		"cmd.exe syntax":   {`say "hi" & echo x > ran`, "a&echo>ran", "%PATH%", "^|<>!", "two\nlines", "-x", "ação"},
		"backslashes":      {`C:\Users\a b\`, `\\host\share`, `a\"b`, `C:\new\table`},
		"9,000 characters": {strings.Repeat("x", 9000)},
	} {
		t.Run(name, func(t *testing.T) {
			cmd := exec.Command(argv[0], slices.Concat(argv[1:], args)...)
			cmd.Dir = dir
			out, err := cmd.Output()
			var got []string
			if err != nil || json.Unmarshal(out, &got) != nil || !slices.Equal(got, args) {
				t.Errorf("got %.200s, %v", out, err)
			}
			if isFile(filepath.Join(dir, "ran")) {
				t.Error("an argument ran as a command")
			}
		})
	}
}

func TestOtherShims(t *testing.T) {
	dir := newPath(t)
	native := write(t, filepath.Join(dir, "node_modules", "tool", "tool.exe"), "native")
	script := write(t, filepath.Join(dir, "..", "global", "cli.js"), "#!/usr/bin/env node\r\n")
	editor := write(t, filepath.Join(dir, "..", "Code.exe"), "native")
	write(t, filepath.Join(dir, "native.cmd"), `"%dp0%\node_modules\tool\tool.exe"   %*`)
	write(t, filepath.Join(dir, "pnpm-made.CMD"), `"%~dp0\node.exe"  "%~dp0\..\global\cli.js" %*`)
	write(t, filepath.Join(dir, "code.cmd"), "set ELECTRON_RUN_AS_NODE=1\r\n"+`"%~dp0..\Code.exe" "%~dp0..\out\cli.js" %*`)

	expect(t, "native.cmd", native)
	expect(t, "code.cmd", editor)
	expectError(t, "pnpm-made.CMD", "needs Node.js")
	expect(t, "pnpm-made.CMD", write(t, filepath.Join(dir, "node"+exeSuffix()), "native"), script)
}

func TestRefusals(t *testing.T) {
	dir := newPath(t)
	write(t, filepath.Join(dir, "custom.bat"), "tool --flag %1")
	write(t, filepath.Join(dir, "loop.cmd"), `"%~dp0loop.cmd" %*`)
	write(t, filepath.Join(dir, "stale.cmd"), `"%~dp0gone.exe" %*`)

	expectError(t, "custom.bat", "only a shell can run")
	expectError(t, "loop.cmd", "only a shell can run")
	expectError(t, "stale.cmd", "Reinstall")
	expectError(t, "absent", "not on the PATH")
}
