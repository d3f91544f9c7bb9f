package disk

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// systemName returns the spelling that the disk has. macOS finds a name whatever its
// case, and however its accents are composed.
func systemName(path string) (string, bool) {
	var info unix.Stat_t
	if unix.Lstat(path, &info) != nil {
		return "", false
	}
	// Opening a pipe has effects, and a file with hard links may answer with another of its names.
	kind := info.Mode & unix.S_IFMT
	if kind != unix.S_IFDIR && (kind != unix.S_IFREG || info.Nlink != 1) {
		return "", false
	}
	fd, err := unix.Open(path, unix.O_EVTONLY|unix.O_NONBLOCK|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return "", false
	}
	defer unix.Close(fd)

	// The address is passed as a number, so the buffer must not move.
	name := new([unix.PathMax]byte)
	var pinner runtime.Pinner
	pinner.Pin(name)
	defer pinner.Unpin()
	_, err = unix.FcntlInt(uintptr(fd), unix.F_GETPATH, int(uintptr(unsafe.Pointer(name))))
	return unix.ByteSliceToString(name[:]), err == nil
}
