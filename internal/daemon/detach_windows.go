package daemon

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached keeps the console's Ctrl+C and closing from the daemon. It gets a
// hidden console of its own: with none, each git that it ran would open a window.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}
