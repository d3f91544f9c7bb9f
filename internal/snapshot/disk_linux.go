package snapshot

import "golang.org/x/sys/unix"

// A handle only anchors names, which is cheaper than opening the folder to read it.
const folderAccess = unix.O_PATH
