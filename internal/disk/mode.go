package disk

import (
	"io/fs"
	"os"
)

// IsFile reports whether info, which os.Stat or os.Lstat gave for path, is of a regular file.
func IsFile(path string, info fs.FileInfo) bool { return Mode(path, info).IsRegular() }

// Mode corrects the mode that os.Stat or os.Lstat gave for path.
//
// On Windows, Go calls nearly every reparse point irregular. Some stand for another name,
// as a junction does, and os.Stat follows those. The rest are plain files and folders
// that a driver keeps, as OneDrive's are.
func Mode(path string, info fs.FileInfo) fs.FileMode {
	return correctMode(info.Mode(), func() bool {
		followed, err := os.Stat(path)
		return err == nil && os.SameFile(info, followed)
	})
}

func correctMode(mode fs.FileMode, standsForItself func() bool) fs.FileMode {
	if mode&fs.ModeIrregular != 0 && standsForItself() {
		return mode &^ fs.ModeIrregular
	}
	return mode
}
