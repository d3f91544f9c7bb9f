package disk

import (
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"
	"unicode/utf16"

	"golang.org/x/sys/windows"
)

// setReparsePoint gives an existing file or folder a reparse tag. rest follows the header's first eight bytes.
func setReparsePoint(t *testing.T, path string, tag uint32, dataLength int, rest []byte) {
	name, err := WidePath(path)
	must(t, err)
	const flags = windows.FILE_FLAG_BACKUP_SEMANTICS | windows.FILE_FLAG_OPEN_REPARSE_POINT
	file, err := windows.CreateFile(name, windows.GENERIC_WRITE, 0, nil, windows.OPEN_EXISTING, flags, 0)
	must(t, err)
	defer windows.CloseHandle(file)
	buffer, _ := binary.Append(nil, binary.LittleEndian, []uint32{tag, uint32(dataLength)})
	buffer = append(buffer, rest...)
	must(t, windows.DeviceIoControl(file, windows.FSCTL_SET_REPARSE_POINT, &buffer[0], uint32(len(buffer)), nil, 0, new(uint32), nil))
}

func TestAJunctionIsFollowedAndIsNoFile(t *testing.T) {
	dir, file := folderWith(t, "store/bin/claude.exe")
	junction := filepath.Join(dir, "current")
	must(t, os.Mkdir(junction, 0o755))
	// The offset and length of the target, those of an empty name to show, and both names.
	target := utf16.Encode([]rune(`\??\` + filepath.Join(dir, "store")))
	size := uint16(2 * len(target))
	data, _ := binary.Append(nil, binary.LittleEndian, append(append([]uint16{0, size, size + 2, 0}, target...), 0, 0))
	setReparsePoint(t, junction, windows.IO_REPARSE_TAG_MOUNT_POINT, len(data), data)

	expectReal(t, filepath.Join(junction, "bin", "claude.exe"), file)
	expectReal(t, junction, filepath.Join(dir, "store"))
	info, err := os.Lstat(junction)
	must(t, err)
	if mode := Mode(junction, info); mode.Type() != fs.ModeIrregular {
		t.Errorf("a junction has mode %v", mode)
	}
}

func TestAFileThatADriverKeepsIsRegular(t *testing.T) {
	_, file := folderWith(t, "App.tsx")
	// OneDrive's own tags take its driver. One of a third party has a GUID, and stands for no other name either.
	const tag, guid = 0x1234, "0123456789abcdef"
	setReparsePoint(t, file, tag, len("data"), []byte(guid+"data"))
	info, err := os.Lstat(file)
	must(t, err)
	if info.Mode().Type() != fs.ModeIrregular || !IsFile(file, info) {
		t.Errorf("Go's mode is %v, and ours %v", info.Mode(), Mode(file, info))
	}
}

func TestAPathWithTheLongPrefixIsTheSamePath(t *testing.T) {
	_, file := folderWith(t, "App.tsx")
	expectReal(t, `\\?\`+file, file)
	if got := narrowPath(`\\?\UNC\host\share\app`); got != `\\host\share\app` {
		t.Errorf("a share is named %s", got)
	}
}

func TestARenameOutlastsAReader(t *testing.T) {
	dir, file := folderWith(t, "daemon.json")
	fresh := filepath.Join(dir, "new")
	must(t, os.WriteFile(fresh, nil, 0o644))
	reader, err := os.Open(file)
	must(t, err)
	if os.Rename(fresh, file) == nil {
		t.Fatal("the reader is not in the way")
	}
	time.AfterFunc(15*time.Millisecond, func() { reader.Close() })
	must(t, Rename(fresh, file))
}
