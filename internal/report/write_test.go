package report

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"aponta/internal/request"
)

func TestWriteSavesTheReportAndItsPictures(t *testing.T) {
	f := newFixture(t, pricing)
	in := f.pick(button())
	f.blobs["shot"], f.blobs["mock"] = []byte("shot"), []byte("mock")
	in.Request.Pictures = []request.Picture{
		{Kind: request.PictureKindBefore, Hash: "shot", Type: "image/png"},
		{Kind: request.PictureKindReference, Hash: "pruned", Type: "image/png"},
		{Kind: request.PictureKindReference, Hash: "mock", Type: "image/jpeg"},
		{Kind: request.PictureKindReference, Hash: "mock", Type: "../../x"},
		{Kind: request.PictureKindAfter, Hash: "shot", Type: "image/png"},
	}
	written, err := Write(f.Project, in)
	f.must(err)
	if want := []string{f.Abs(".aponta/7f3a/screenshot.png"), f.Abs(".aponta/7f3a/reference.jpg")}; !slices.Equal(written.Images, want) {
		t.Errorf("got %v", written.Images)
	}
	if written.Tag != "aponta-7f3a" || written.Report != f.Abs(".aponta/7f3a/report.md") || f.read(".aponta/7f3a/reference.jpg") != "mock" {
		t.Errorf("got %+v", written)
	}
	f.wants(f.read(".aponta/7f3a/report.md"), written.Message, ": .aponta/7f3a/screenshot.png")
}

func TestARequestWithNoPickHasAReport(t *testing.T) {
	f := newFixture(t)
	written, err := Write(f.Project, Input{Request: request.Request{ID: "7f3a", Text: "hello"}})
	if f.must(err); f.read(".aponta/7f3a/report.md") != written.Message+"\n" {
		t.Errorf("got %q", f.read(".aponta/7f3a/report.md"))
	}
}

func TestTheReportIsInsideTheConversationsFolderAndTheProject(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	f := newFixture(t, pricing)
	for cwd, want := range map[string]string{f.Abs("src"): "src/.aponta", filepath.Dir(f.Root): ".aponta", t.TempDir(): ".aponta"} {
		in := f.pick(button())
		in.Cwd = cwd
		written, err := Write(f.Project, in)
		if f.must(err); written.Report != f.Abs(want+"/7f3a/report.md") {
			t.Errorf("from %s: got %s", cwd, written.Report)
		}
	}
}

func TestPruneKeepsRecentReportsAndOtherFiles(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	f := newFixture(t, map[string]string{".aponta/notes/mine.txt": "mine", "web/a": ""})
	write := func(id, cwd string, age time.Duration) string {
		written, err := Write(f.Project, Input{Request: request.Request{ID: id}, Cwd: cwd})
		f.must(err)
		f.must(os.Chtimes(written.Report, time.Time{}, time.Now().Add(-age)))
		return written.Report
	}
	kept := map[string]bool{
		f.Abs(".aponta/notes/mine.txt"):               true,
		write("old", f.Abs("web"), keptFor+time.Hour): false,
		write("new", f.Abs("web"), keptFor-time.Hour): true,
	}
	for i := range keptReports + 2 {
		kept[write(fmt.Sprint(i), "", time.Duration(i)*time.Minute)] = i < keptReports
	}
	Prune(f.Project)
	for file, want := range kept {
		if _, err := os.Stat(file); (err == nil) != want {
			t.Errorf("%s: kept should be %v", file, want)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	f := newFixture(b, pricing)
	in := f.pick(button(), heading())
	f.edit("src/components/Card.tsx", "export", "\nexport")
	for b.Loop() {
		_, err := Write(f.Project, in)
		f.must(err)
	}
}
