package snapshot

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aponta/internal/attribution"
	"aponta/internal/project"
	"aponta/internal/request"
	"aponta/internal/text"
)

// tester is the part of testing.T that rapid.T has too.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// world is a project and its store.
type world struct {
	t tester
	*Store
	root string
}

// files describes a project: a path to its bytes.
type files = map[string]string

func newWorld(t *testing.T, start files) *world {
	t.Helper()
	return worldIn(t, t.TempDir(), start)
}

func worldIn(t tester, dir string, start files) *world {
	t.Helper()
	w := &world{t: t, root: filepath.Join(project.Real(dir), "my projéct")}
	w.must(os.MkdirAll(w.root, 0o755))
	for name, data := range start {
		w.write(name, data)
	}
	w.openStore(filepath.Join(dir, "store"))
	return w
}

func (w *world) openStore(dir string) {
	w.t.Helper()
	w.Store = Open(dir, &project.Project{Root: w.root})
}

func (w *world) restart() {
	w.t.Helper()
	w.must(w.Close())
	w.openStore(w.dir)
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatalf("unexpected error: %v", err)
	}
}

func (w *world) abs(name string) string { return filepath.Join(w.root, filepath.FromSlash(name)) }

func (w *world) write(name, data string) {
	w.t.Helper()
	w.must(os.MkdirAll(filepath.Dir(w.abs(name)), 0o755))
	w.must(os.WriteFile(w.abs(name), []byte(data), 0o644))
}

func (w *world) read(name string) string {
	w.t.Helper()
	data, err := os.ReadFile(w.abs(name))
	w.must(err)
	return string(data)
}

func (w *world) remove(name string) {
	w.t.Helper()
	w.must(os.RemoveAll(w.abs(name)))
}

func (w *world) swapText(name, old, with string) {
	w.t.Helper()
	w.write(name, strings.Replace(w.read(name), old, with, 1))
}

// agentWrites, agentReplaces and agentDeletes make a change and report it.
func (w *world) agentWrites(name, data string) request.Edit {
	w.write(name, data)
	return request.Edit{Path: w.abs(name), Content: &data}
}

func (w *world) agentReplaces(name, old, with string) request.Edit {
	w.swapText(name, old, with)
	return request.Edit{Path: w.abs(name), Replace: &request.Replacement{Old: old, New: with}}
}

func (w *world) agentDeletes(name string) request.Edit {
	w.remove(name)
	return request.Edit{Path: w.abs(name), Delete: true}
}

// turn runs act between a request's two snapshots.
func (w *world) turn(id string, act func() []request.Edit) request.Changes {
	w.t.Helper()
	w.must(w.Begin(id))
	changes, err := w.End(id, attribution.Evidence{Edits: act()})
	w.must(err)
	return changes
}

// shell is a turn that reports no edit.
func (w *world) shell(id string, act func()) request.Changes {
	w.t.Helper()
	return w.turn(id, func() []request.Edit { act(); return nil })
}

func edits(all ...request.Edit) []request.Edit { return all }

var everything = Options{All: true}

func (w *world) undo(id string, o Options) request.Reversal {
	w.t.Helper()
	result, err := w.Undo(id, o)
	w.must(err)
	return result
}

func (w *world) redo(id string) request.Reversal {
	w.t.Helper()
	result, err := w.Redo(id, Options{})
	w.must(err)
	return result
}

// picture is all that is in dir but .git: bytes, modes, links and folders.
func picture(t tester, dir string) files {
	t.Helper()
	found := files{}
	err := filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		name, _ := filepath.Rel(dir, path)
		var data []byte
		switch {
		case err != nil || name == ".":
			return err
		case info.Name() == ".git" && info.IsDir():
			return filepath.SkipDir
		case info.Mode().IsRegular():
			data, err = os.ReadFile(path)
		case info.Mode().Type() == fs.ModeSymlink:
			var target string
			target, err = os.Readlink(path)
			data = []byte(target)
		}
		found[filepath.ToSlash(name)] = info.Mode().String() + " " + string(data)
		return err
	})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return found
}

func (w *world) picture() files { return picture(w.t, w.root) }

func (w *world) wantPicture(want files) {
	w.t.Helper()
	if got := w.picture(); !maps.Equal(got, want) {
		w.t.Fatalf("the project is\n%q\nwant\n%q", got, want)
	}
}

func (w *world) wantFile(name, want string) {
	w.t.Helper()
	if got := w.read(name); got != want {
		w.t.Fatalf("%s is %q, want %q", name, got, want)
	}
}

func (w *world) wantNames(what string, got []string, want ...string) {
	w.t.Helper()
	if !slices.Equal(got, want) {
		w.t.Fatalf("%s: got %q, want %q", what, got, want)
	}
}

// wantChanges takes "kind path", with a "?" after an unexplained one.
func (w *world) wantChanges(got request.Changes, want ...string) {
	w.t.Helper()
	var described []string
	for _, file := range got.Files {
		described = append(described, string(file.Kind)+" "+file.Path+map[bool]string{false: "?"}[file.Explained])
	}
	w.wantNames("changes", described, want...)
}

func (w *world) wantError(err error, words string) {
	w.t.Helper()
	if err == nil || !strings.Contains(text.Of(err).EN, words) {
		w.t.Fatalf("got the error %v, want one that says %q", err, words)
	}
}

// displaced returns the bytes of every plain copy that the store holds.
func (w *world) displaced() (copies []string) {
	if !exists(w.displacedRoot()) {
		return nil
	}
	for _, entry := range picture(w.t, w.displacedRoot()) {
		if mode, data, _ := strings.Cut(entry, " "); mode[0] == '-' {
			copies = append(copies, data)
		}
	}
	return copies
}

func (w *world) git(args ...string) {
	w.t.Helper()
	command := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	command.Dir = w.root
	if output, err := command.CombinedOutput(); err != nil {
		w.t.Fatalf("git %v: %v\n%s", args, err, output)
	}
}

func (w *world) commit() {
	w.t.Helper()
	w.git("init", "-q")
	w.git("add", "-A")
	w.git("commit", "-qm", "work", "--allow-empty")
}

const poem = "one\ntwo\nthree\nfour\nfive\nsix\nseven\n"
