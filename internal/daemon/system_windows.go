package daemon

import (
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"
)

// detached keeps the console's Ctrl+C and closing from the daemon. It gets a
// hidden console of its own: with none, each git that it ran would open a window.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}

// spareFolder is in the account's own temporary folder.
func spareFolder() (string, error) {
	folder := filepath.Join(os.TempDir(), "aponta-locks")
	return folder, os.MkdirAll(folder, 0o700)
}
