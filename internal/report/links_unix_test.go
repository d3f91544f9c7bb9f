//go:build unix

package report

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
		f.must(os.MkdirAll(filepath.Dir(f.Abs(link)), 0o755))
		f.must(os.Symlink(target, f.Abs(link)))
		_, err := Write(f.Project, Input{Request: request.Request{ID: "7f3a", Text: "hello"}})
		if link == ".aponta" {
			f.wants(fmt.Sprint(err), "is a link or a file")
		}
		if entries, _ := os.ReadDir(f.Abs("src")); len(entries) != 1 || f.read("src/report.md") != "mine" {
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
	f.must(os.Symlink(f.Abs("src/components"), in.Cwd))
	f.wants(f.message(in), "written at Card.tsx:5:7", "at "+filepath.ToSlash(f.Abs("src/App.tsx"))+":3:5")
}

func TestGitDoesNotSeeReports(t *testing.T) {
	f := newFixture(t, pricing)
	_, err := Write(f.Project, f.pick(button()))
	f.must(err)
	f.must(exec.Command("git", "init", "-q", f.Root).Run())
	status, err := exec.Command("git", "-C", f.Root, "status", "--porcelain").Output()
	if f.must(err); string(status) != "?? src/\n" {
		t.Errorf("git sees %q", status)
	}
}
