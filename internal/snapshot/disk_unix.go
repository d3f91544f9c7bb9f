//go:build unix

package snapshot

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// A name may have become a link or a pipe since it was inspected.
const readFlags = os.O_RDONLY | unix.O_NOFOLLOW | unix.O_NONBLOCK

// handle is an open folder: the kernel resolves its path once, not for each file.
type handle int

func openFolder(path string) (handle, error) {
	for {
		fd, err := unix.Open(path, folderAccess|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
		if !errors.Is(err, unix.EINTR) {
			return handle(fd), err
		}
	}
}

func (h handle) close() { unix.Close(int(h)) }

func (h handle) stat(name string) (stat, error) {
	var info unix.Stat_t
	err := unix.Fstatat(int(h), name, &info, unix.AT_SYMLINK_NOFOLLOW)
	for errors.Is(err, unix.EINTR) {
		err = unix.Fstatat(int(h), name, &info, unix.AT_SYMLINK_NOFOLLOW)
	}
	mode := fs.FileMode(info.Mode).Perm()
	switch info.Mode & unix.S_IFMT {
	case unix.S_IFREG:
	case unix.S_IFDIR:
		mode |= fs.ModeDir
	case unix.S_IFLNK:
		mode |= fs.ModeSymlink
	default:
		mode |= fs.ModeIrregular
	}
	return stat{Mode: mode, Size: info.Size, Modified: info.Mtim.Nano(), Changed: info.Ctim.Nano(), ID: info.Ino}, err
}

func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	defer folder.Close()
	// Some network and shared file systems cannot sync a folder.
	if err := folder.Sync(); !errors.Is(err, unix.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}

// moveIfFree renames from to to, and fails if something already has that name.
func moveIfFree(from, to string) error {
	err := unix.Linkat(unix.AT_FDCWD, from, unix.AT_FDCWD, to, 0)
	switch {
	case err == nil:
		return os.Remove(from)
	case exists(to):
		return fs.ErrExist
	default:
		// FAT and some shared folders have no hard links.
		return os.Rename(from, to)
	}
}
