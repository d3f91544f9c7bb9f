package dispatch

import (
	"os"
	"runtime"
)

// link makes a symbolic link in the project.
func (f *fixture) link(target, name string) {
	f.check(os.Symlink(target, f.project.Abs(name)))
	if _, err := os.Lstat(f.project.Abs(name)); err != nil && runtime.GOOS == "windows" {
		f.t.Skip("Wine says that it has made a symbolic link, and makes none")
	}
}
