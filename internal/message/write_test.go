package message

import (
	"path/filepath"
	"slices"
	"testing"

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
	f.Must(err)
	if want := []string{f.Abs(".aponta/7f3a/screenshot.png"), f.Abs(".aponta/7f3a/reference.jpg")}; !slices.Equal(written.Images, want) {
		t.Errorf("got %v", written.Images)
	}
	if written.Tag != "aponta-7f3a" || written.Report != f.Abs(".aponta/7f3a/report.md") || f.Read(".aponta/7f3a/reference.jpg") != "mock" {
		t.Errorf("got %+v", written)
	}
	f.Wants(f.Read(".aponta/7f3a/report.md"), written.Message, ": .aponta/7f3a/screenshot.png")
}

func TestARequestWithNoPickHasAReport(t *testing.T) {
	f := newFixture(t)
	written, err := Write(f.Project, Input{Request: request.Request{ID: "7f3a", Text: "hello"}})
	f.Must(err)
	if f.Read(".aponta/7f3a/report.md") != written.Message+"\n" {
		t.Errorf("got %q", f.Read(".aponta/7f3a/report.md"))
	}
}

func TestTheReportIsInsideTheConversationsFolderAndTheProject(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	f := newFixture(t, pricing)
	for cwd, want := range map[string]string{f.Abs("src"): "src/.aponta", filepath.Dir(f.Root): ".aponta", t.TempDir(): ".aponta"} {
		in := f.pick(button())
		in.Cwd = cwd
		written, err := Write(f.Project, in)
		f.Must(err)
		if written.Report != f.Abs(want+"/7f3a/report.md") {
			t.Errorf("from %s: got %s", cwd, written.Report)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	f := newFixture(b, pricing)
	in := f.pick(button(), heading())
	f.Edit("src/components/Card.tsx", "export", "\nexport")
	for b.Loop() {
		_, err := Write(f.Project, in)
		f.Must(err)
	}
}
