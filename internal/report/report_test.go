package report

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"aponta/internal/source/sourcetest"
)

func TestPruneKeepsRecentReportsAndOtherFiles(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	f := sourcetest.New(t, map[string]string{".aponta/notes/mine.txt": "mine", "web/a": ""})
	write := func(id, cwd string, age time.Duration) string {
		f.Must(Save(f.Project, cwd, id, map[string][]byte{FileName: nil}))
		file := filepath.Join(Folder(cwd, id), FileName)
		f.Must(os.Chtimes(file, time.Time{}, time.Now().Add(-age)))
		return file
	}
	kept := map[string]bool{
		f.Abs(".aponta/notes/mine.txt"):               true,
		write("old", f.Abs("web"), keptFor+time.Hour): false,
		write("new", f.Abs("web"), keptFor-time.Hour): true,
	}
	for i := range keptReports + 2 {
		kept[write(fmt.Sprint(i), f.Root, time.Duration(i)*time.Minute)] = i < keptReports
	}
	Prune(f.Project)
	for file, want := range kept {
		if _, err := os.Stat(file); (err == nil) != want {
			t.Errorf("%s: kept should be %v", file, want)
		}
	}
}
