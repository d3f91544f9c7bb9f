package disk

import (
	"path/filepath"
	"strings"

	"golang.org/x/sys/windows"
)

// systemName follows junctions and substituted drives, and expands short names. Some RAM
// disks and virtual drives cannot answer.
func systemName(path string) (string, bool) {
	file, err := OpenAttributes(path, 0)
	if err != nil {
		return "", false
	}
	defer windows.CloseHandle(file)
	// A buffer that is too small gives the size that it needs.
	for size := uint32(windows.MAX_PATH); ; {
		name := make([]uint16, size)
		length, err := windows.GetFinalPathNameByHandle(file, &name[0], size, 0)
		if err != nil {
			return "", false
		}
		if length < size {
			return narrowPath(windows.UTF16ToString(name)), true
		}
		size = length + 1
	}
}

// OpenAttributes opens a file or folder for questions about it, and hinders no other program.
func OpenAttributes(path string, flags uint32) (windows.Handle, error) {
	name, err := WidePath(path)
	if err != nil {
		return 0, err
	}
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	flags |= windows.FILE_FLAG_BACKUP_SEMANTICS
	return windows.CreateFile(name, windows.FILE_READ_ATTRIBUTES, shareAll, nil, windows.OPEN_EXISTING, flags, 0)
}

// WidePath lifts the limit of 260 characters from a clean, absolute path.
func WidePath(path string) (*uint16, error) {
	path = narrowPath(path)
	if share, ok := strings.CutPrefix(path, `\\`); ok {
		path = `UNC\` + share
	}
	return windows.UTF16PtrFromString(`\\?\` + path)
}

// narrowPath drops the prefix that WidePath adds. Programs in Rust report paths with it.
func narrowPath(path string) string {
	if share, ok := strings.CutPrefix(path, `\\?\UNC\`); ok {
		return filepath.Clean(`\\` + share)
	}
	return filepath.Clean(strings.TrimPrefix(path, `\\?\`))
}
