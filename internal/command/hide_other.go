//go:build !windows

package command

import "os/exec"

// Hide keeps Windows from opening a console window; here there is none to hide.
func Hide(*exec.Cmd) {}
