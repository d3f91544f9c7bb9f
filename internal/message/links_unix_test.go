//go:build unix

package message

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"aponta/internal/request"
)

func TestWriteFollowsNoLink(t *testing.T) {
	for _, link := range []string{".aponta", ".aponta/.gitignore", ".aponta/7f3a"} {
		f := newFixture(t, map[string]string{"src/report.md": "mine"})
		target := f.Abs("src")
		if filepath.Base(link) == ".gitignore" {
			target = f.Abs("src/report.md")
		}
		f.Must(os.MkdirAll(filepath.Dir(f.Abs(link)), 0o755))
		f.Must(os.Symlink(target, f.Abs(link)))
		_, err := Write(f.Project, Input{Request: request.Request{ID: "7f3a", Text: "hello"}})
		if link == ".aponta" {
			f.Wants(fmt.Sprint(err), "is a link or a file")
		}
		if entries, _ := os.ReadDir(f.Abs("src")); len(entries) != 1 || f.Read("src/report.md") != "mine" {
			t.Errorf("%s was followed", link)
		}
	}
	f := newFixture(t)
	if _, err := Write(f.Project, Input{Request: request.Request{ID: ".."}}); err == nil {
		t.Error("an id of .. was accepted")
	}
}

func TestAFolderReachedThroughALinkGetsNoDotDot(t *testing.T) {
	f := newFixture(t, pricing)
	in := f.pick(button())
	in.Cwd = filepath.Join(t.TempDir(), "link")
	f.Must(os.Symlink(f.Abs("src/components"), in.Cwd))
	f.Wants(f.message(in), "written at Card.tsx:5:7", "at "+filepath.ToSlash(f.Abs("src/App.tsx"))+":3:5")
}

func TestGitDoesNotSeeReports(t *testing.T) {
	f := newFixture(t, pricing)
	_, err := Write(f.Project, f.pick(button()))
	f.Must(err)
	f.Must(exec.Command("git", "init", "-q", f.Root).Run())
	status, err := exec.Command("git", "-C", f.Root, "status", "--porcelain").Output()
	f.Must(err)
	if string(status) != "?? src/\n" {
		t.Errorf("git sees %q", status)
	}
}
