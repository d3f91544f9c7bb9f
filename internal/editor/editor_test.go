package editor

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"aponta/internal/disk"
)

// The test binary doubles as an editor: it records its arguments, or with none
// stays open until its input ends.
func TestMain(m *testing.M) {
	record := os.Getenv("EDITOR_RECORD")
	switch {
	case record == "":
		os.Exit(m.Run())
	case len(os.Args) == 1:
		_, _ = io.Copy(io.Discard, os.Stdin)
	case os.WriteFile(record, []byte(strings.Join(os.Args, "\n")), 0o600) != nil:
		os.Exit(1)
	}
}

type machine struct {
	*testing.T
	dir, file string
}

func newMachine(t *testing.T) machine {
	// Outside the seal, these tests would open files in the developer's own editor.
	if runtime.GOOS != "windows" && os.Getenv("APONTA_SEALED") != "1" {
		t.Fatal("run this through scripts/seal, as `make test` does")
	}
	// A running program is known by its real name.
	dir, err := disk.Real(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", filepath.Join(dir, "bin"))
	t.Setenv("EDITOR_RECORD", filepath.Join(dir, "record"))
	for _, name := range []string{"APONTA_EDITOR", "VISUAL", "EDITOR"} {
		t.Setenv(name, "")
	}
	return machine{t, dir, filepath.Join(dir, "a & b %PATH%", "Preço.tsx")}
}

func (m machine) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m machine) install(name string) string {
	self, err := os.Executable()
	m.must(err)
	program, err := os.ReadFile(self)
	m.must(err)
	path := filepath.Join(m.dir, name)
	if runtime.GOOS == "windows" && filepath.Ext(path) == "" {
		path += ".exe"
	}
	m.must(os.MkdirAll(filepath.Dir(path), 0o755))
	m.must(os.WriteFile(path, program, 0o755))
	return path
}

func (m machine) expect(want ...string) {
	m.Helper()
	record := os.Getenv("EDITOR_RECORD")
	_ = os.Remove(record)
	before := runningEditors(m.Context())
	m.must(Open(m.Context(), m.file, 14, 5))
	var got []byte
	// Until the stand-in has exited, it would count as an open editor in the next step.
	finished := func() bool { return len(got) > 0 && slices.Equal(runningEditors(m.Context()), before) }
	for deadline := time.Now().Add(time.Minute); !finished() && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
		got, _ = os.ReadFile(record)
	}
	if args := strings.Split(string(got), "\n"); !slices.Equal(args, want) {
		m.Errorf("ran %q, want %q", args, want)
	}
}

func TestOrderOfChoice(t *testing.T) {
	m := newMachine(t)
	m.install("bin/vim")
	t.Setenv("EDITOR", "vim")
	if err := Open(t.Context(), m.file, 1, 1); err == nil || !strings.Contains(err.Error(), "APONTA_EDITOR") {
		t.Errorf("with only a terminal editor: %v", err)
	}
	m.expect(m.install("bin/code"), "--goto", m.file+":14:5")

	t.Setenv("VISUAL", "subl --wait")
	m.expect(m.install("bin/subl"), m.file+":14:5")

	open := exec.Command(m.install("elsewhere/webstorm"))
	input, err := open.StdinPipe()
	m.must(err)
	m.must(open.Start())
	defer func() { m.must(input.Close()); m.must(open.Wait()) }()
	m.expect(open.Path, "--line", "14", "--column", "5", m.file)

	t.Setenv("APONTA_EDITOR", "vim")
	m.expect(m.install("bin/vim"), m.file)
}

func TestBatchLauncherIsNotRun(t *testing.T) {
	m := newMachine(t)
	shim := filepath.Join(m.dir, "code.cmd")
	m.must(os.WriteFile(shim, []byte("set ELECTRON_RUN_AS_NODE=1\r\n"+`"%~dp0app\Code.exe" "%~dp0cli.js" %*`), 0o755))
	t.Setenv("APONTA_EDITOR", shim)
	editor, err := disk.Real(m.install("app/Code.exe"))
	m.must(err)
	m.expect(editor, "--goto", m.file+":14:5")
}

func TestRelativePathIsRefused(t *testing.T) {
	newMachine(t).install("bin/code")
	if err := Open(t.Context(), "--install-extension=x", 1, 1); err == nil {
		t.Error("an option was accepted as a file")
	}
}

func TestMacBundleNamesItsOwnLauncher(t *testing.T) {
	const bundle = "/Applications/Visual Studio Code.app/Contents/"
	exe := bundle + "Frameworks/Code Helper.app/Contents/MacOS/Code Helper"
	index := indexOf(exe)
	if index < 0 || !slices.Contains(editors[index].launchersFor(exe), bundle+"Resources/app/bin/code") {
		t.Errorf("no launcher for %s", exe)
	}
}
