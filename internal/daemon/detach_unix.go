//go:build !windows

package daemon

import "syscall"

// detached keeps the terminal's Ctrl+C and hang-up from the daemon.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
