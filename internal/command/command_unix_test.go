//go:build unix

package command

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLinkedLauncherOfTheRealCodex(t *testing.T) {
	bin, err := filepath.Abs("../../e2e/node_modules/.bin")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin)
	if argv, err := Find("codex"); err != nil || len(argv) != 1 || !strings.Contains(argv[0], "/vendor/") {
		t.Errorf("got %q, %v; want the vendored binary that `make setup` installs", argv, err)
	}
}

func TestLinkToAnythingElseKeepsItsName(t *testing.T) {
	dir := newPath(t)
	link := filepath.Join(dir, "claude")
	if err := os.Symlink(write(t, filepath.Join(dir, "manager"), "#!/bin/sh\nexec tool \"$0\" \"$@\"\n"), link); err != nil {
		t.Fatal(err)
	}
	expect(t, "claude", link)
}
