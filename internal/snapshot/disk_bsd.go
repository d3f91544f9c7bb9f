//go:build unix && !linux

package snapshot

import "golang.org/x/sys/unix"

const folderAccess = unix.O_RDONLY
