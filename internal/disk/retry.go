package disk

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

// Windows refuses with these to move or delete a file that another program has open.
const (
	accessDenied     = syscall.Errno(5)
	sharingViolation = syscall.Errno(32)
)

// Rename is os.Rename, tried again as Retry does.
func Rename(from, to string) error {
	return Retry(func() error { return os.Rename(from, to) })
}

// Retry outlasts the readers, virus scanners and indexers that hold a file for a moment
// on Windows. Elsewhere it runs action once.
func Retry(action func() error) error {
	for pause := 10 * time.Millisecond; ; pause *= 2 {
		err := action()
		held := errors.Is(err, sharingViolation) || errors.Is(err, accessDenied)
		if runtime.GOOS != "windows" || !held || pause > time.Second {
			return err
		}
		time.Sleep(pause)
	}
}
