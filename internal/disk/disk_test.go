package disk

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// folderWith makes a folder that holds one file, and returns the real names of both.
func folderWith(t *testing.T, name string) (dir, file string) {
	dir, err := Real(t.TempDir())
	must(t, err)
	file = filepath.Join(dir, name)
	must(t, os.MkdirAll(filepath.Dir(file), 0o755))
	must(t, os.WriteFile(file, []byte("text"), 0o644))
	return dir, file
}

func expectReal(t *testing.T, path, want string) {
	t.Helper()
	if got, err := Real(path); err != nil || got != want {
		t.Errorf("%+q is really %+q (%v), want %+q", path, got, err, want)
	}
}

// Each other spelling finds the file on macOS, the first on Windows, and neither on Linux.
func TestEverySpellingThatFindsAFileGivesOneName(t *testing.T) {
	const onDisk = "Programac\u0327a\u0303o/Loja/App.tsx"
	dir, file := folderWith(t, onDisk)
	expectReal(t, file, file)
	for _, spelling := range []string{strings.ToLower(onDisk), "Programa\u00e7\u00e3o/Loja/App.tsx"} {
		path := filepath.Join(dir, spelling)
		if exists(path) {
			expectReal(t, path, file)
		} else if got, err := Real(path); err == nil {
			t.Errorf("%+q does not exist, but is really %+q", path, got)
		}
	}
}

func TestALongPathHasARealName(t *testing.T) {
	_, file := folderWith(t, strings.Repeat("a folder with a long name/", 12)+"App.tsx")
	expectReal(t, file, file)
}

func TestWhatCannotBeOpenedIsNamedFromItsFolder(t *testing.T) {
	names := map[string]string{filepath.FromSlash("/users/ana"): filepath.FromSlash("/Users/Ana")}
	nameOf := func(path string) (string, bool) {
		name, known := names[path]
		return name, known
	}
	for path, want := range map[string]string{
		"/users/ana":                "/Users/Ana",
		"/users/ana/private/a.sock": "/Users/Ana/private/a.sock",
		"/ram/app":                  "/ram/app",
	} {
		if got := respell(filepath.FromSlash(path), nameOf); got != filepath.FromSlash(want) {
			t.Errorf("%s gave %s", path, got)
		}
	}
}

// The modes are those of Go's os/types_windows.go.
func TestWhichReparsePointsArePlain(t *testing.T) {
	for name, c := range map[string]struct {
		mode, want fs.FileMode
		itself     bool
	}{
		"a file in OneDrive":   {mode: fs.ModeIrregular | 0o666, itself: true, want: 0o666},
		"a folder in OneDrive": {mode: fs.ModeIrregular | fs.ModeDir | 0o777, itself: true, want: fs.ModeDir | 0o777},
		"a junction":           {mode: fs.ModeIrregular | 0o666, want: fs.ModeIrregular | 0o666},
		"a symbolic link":      {mode: fs.ModeSymlink | 0o666, want: fs.ModeSymlink | 0o666},
		"a socket":             {mode: fs.ModeSocket | 0o666, itself: true, want: fs.ModeSocket | 0o666},
	} {
		if got := correctMode(c.mode, func() bool { return c.itself }); got != c.want {
			t.Errorf("%s has mode %v", name, got)
		}
	}
}
