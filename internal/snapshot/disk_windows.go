package snapshot

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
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
	mode := info.Mode() & (fs.ModeType | fs.ModePerm)
	return stat{Mode: mode, Size: info.Size(), Modified: info.ModTime().UnixNano(), Changed: changed}, err
}

// changeTime gives the time that os.Lstat leaves out, and that tools which keep
// a file's modification time do not keep.
func changeTime(path string) (int64, error) {
	name, err := widePath(path)
	if err != nil {
		return 0, err
	}
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	const anyKind = windows.FILE_FLAG_BACKUP_SEMANTICS | windows.FILE_FLAG_OPEN_REPARSE_POINT
	file, err := windows.CreateFile(name, windows.FILE_READ_ATTRIBUTES, shareAll, nil, windows.OPEN_EXISTING, anyKind, 0)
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

// widePath lifts the limit of 260 characters from an absolute path.
func widePath(path string) (*uint16, error) {
	if share, ok := strings.CutPrefix(path, `\\`); ok {
		path = `UNC\` + share
	}
	return windows.UTF16PtrFromString(`\\?\` + path)
}

// Windows cannot sync a folder; NTFS journals its renames.
func syncFolder(string) error { return nil }

// moveIfFree renames from to to, and fails if something already has that name.
func moveIfFree(from, to string) error {
	source, fromErr := widePath(from)
	target, toErr := widePath(to)
	if err := errors.Join(fromErr, toErr); err != nil {
		return err
	}
	return retry(func() error { return windows.MoveFileEx(source, target, windows.MOVEFILE_WRITE_THROUGH) })
}

// retry outlasts the virus scanners and indexers that hold a new file for a moment.
func retry(action func() error) error {
	for pause := 10 * time.Millisecond; ; pause *= 2 {
		err := action()
		held := errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
		if !held || pause > time.Second {
			return err
		}
		time.Sleep(pause)
	}
}
