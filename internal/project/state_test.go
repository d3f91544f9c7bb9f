package project

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func stateOf(t *testing.T, p *Project) string {
	t.Helper()
	dir, err := p.StateDir()
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// used returns the state folder of a root, with a store in it.
func used(t *testing.T, root string) string {
	dir := stateOf(t, &Project{Root: root})
	if err := os.WriteFile(filepath.Join(dir, "requests.db"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestAStateFolderKeepsTheNameThatTheFirstReleaseGaveIt(t *testing.T) {
	root, want := "/home/ana/loja", "8f6739b5d8929d70"
	if runtime.GOOS == "windows" {
		root, want = `C:\Users\Ana\Loja`, "319418972266d0f7"
	}
	homeWith(t)
	if got := filepath.Base(stateOf(t, &Project{Root: root})); got != want {
		t.Errorf("the folder is %s, want %s", got, want)
	}
}

func TestAFolderMadeUnderAnotherSpellingIsKept(t *testing.T) {
	homeWith(t)
	const onDisk, typed = "/Programac\u0327a\u0303o", "/programa\u00e7\u00e3o"
	earlier := used(t, typed)
	// Looking for a daemon makes an empty folder.
	stateOf(t, &Project{Root: onDisk})
	for _, p := range []*Project{{Root: onDisk, spelled: typed}, {Root: onDisk}, {Root: onDisk, spelled: "/third"}} {
		if got := stateOf(t, p); got != earlier {
			t.Errorf("%+v has %s, want %s", p, got, earlier)
		}
	}
}

func TestOfTwoFoldersInUseTheRealNamesIsKept(t *testing.T) {
	homeWith(t)
	used(t, "/typed")
	want := used(t, "/on disk")
	if got := stateOf(t, &Project{Root: "/on disk", spelled: "/typed"}); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Each other spelling finds the folder on macOS, the first on Windows, and neither on Linux.
func TestEverySpellingOfAFolderIsOneProject(t *testing.T) {
	const onDisk = "Programac\u0327a\u0303o"
	home := homeWith(t, onDisk+"/package.json", onDisk+"/src/App.tsx")
	for _, spelling := range []string{onDisk, "programac\u0327a\u0303o", "Programa\u00e7\u00e3o"} {
		dir := filepath.Join(home, spelling)
		p, err := Find(filepath.Join(dir, "src"))
		if !exists(home, spelling) && err != nil {
			continue
		}
		if err != nil || p.Root != filepath.Join(home, onDisk) || !p.Covers(dir) || !Holds(dir, p.AsSpelled()) {
			t.Fatalf("%+q gave %+v (%v)", spelling, p, err)
		}
		if name, _ := p.Rel(filepath.Join(dir, "gone", "Card.tsx")); name != "gone/Card.tsx" {
			t.Errorf("under %+q, a removed file is %q", spelling, name)
		}
	}
}
