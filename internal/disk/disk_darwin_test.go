package disk

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheWorkingFolderIsNotSpelledAsTheShellHasIt(t *testing.T) {
	dir, file := folderWith(t, "Projects/App.tsx")
	t.Chdir(filepath.Join(dir, "projects"))
	expectReal(t, ".", filepath.Dir(file))
}

func TestAHardLinkKeepsItsOwnName(t *testing.T) {
	dir, file := folderWith(t, "store/a.js")
	link := filepath.Join(dir, "b.js")
	must(t, os.Link(file, link))
	expectReal(t, link, link)
	expectReal(t, file, file)
}
