package command

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// Hide keeps Windows from opening a console window for cmd, as it does for the
// children of a process that has none.
func Hide(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}
