//go:build !windows

package daemon

import (
	"fmt"
	"os"
	"syscall"
)

// detached keeps the terminal's Ctrl+C and hang-up from the daemon.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// spareFolder ignores TMPDIR, which an editor and a shell may set differently. Anyone
// can make a folder in /tmp, so it is used only if it is ours alone.
func spareFolder() (string, error) {
	folder := fmt.Sprintf("/tmp/aponta-%d", os.Getuid())
	_ = os.Mkdir(folder, 0o700)
	info, err := os.Lstat(folder)
	if err != nil {
		return "", err
	}
	owner := int(info.Sys().(*syscall.Stat_t).Uid)
	if !info.IsDir() || owner != os.Getuid() || info.Mode().Perm()&0o077 != 0 {
		return "", os.ErrPermission
	}
	return folder, nil
}
