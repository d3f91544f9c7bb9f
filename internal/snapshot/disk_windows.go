package snapshot

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/windows"

	"aponta/internal/disk"
)

const readFlags = os.O_RDONLY

// handle is a folder's path.
type handle string

func openFolder(path string) (handle, error) { return handle(path), nil }

func (handle) close() {}

func (h handle) stat(name string) (stat, error) {
	path := filepath.Join(string(h), name)
	info, err := os.Lstat(path)
	if err != nil {
		return stat{}, err
	}
	changed, err := changeTime(path)
	mode := disk.Mode(path, info) & (fs.ModeType | fs.ModePerm)
	return stat{Mode: mode, Size: info.Size(), Modified: info.ModTime().UnixNano(), Changed: changed}, err
}

// changeTime gives the time that os.Lstat leaves out, and that tools which keep
// a file's modification time do not keep.
func changeTime(path string) (int64, error) {
	file, err := disk.OpenAttributes(path, windows.FILE_FLAG_OPEN_REPARSE_POINT)
	if err != nil {
		return 0, err
	}
	defer windows.CloseHandle(file)
	var basic struct {
		_       [3]int64
		changed windows.Filetime
		_       [2]uint32
	}
	err = windows.GetFileInformationByHandleEx(
		file, windows.FileBasicInfo, (*byte)(unsafe.Pointer(&basic)), uint32(unsafe.Sizeof(basic)))
	return basic.changed.Nanoseconds(), err
}

// Windows cannot sync a folder; NTFS journals its renames.
func syncFolder(string) error { return nil }

// moveIfFree renames from to to, and fails if something already has that name.
func moveIfFree(from, to string) error {
	source, fromErr := disk.WidePath(from)
	target, toErr := disk.WidePath(to)
	if err := errors.Join(fromErr, toErr); err != nil {
		return err
	}
	return disk.Retry(func() error { return windows.MoveFileEx(source, target, windows.MOVEFILE_WRITE_THROUGH) })
}
