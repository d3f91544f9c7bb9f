// Package disk answers the questions about files on which the standard library's
// answer differs from system to system: what a path's one true name is, and what counts
// as a regular file.
package disk

import (
	"os"
	"path/filepath"
	"runtime"
)

// Real returns the one name of an existing file or folder: absolute, with no link or
// junction in it, and with the case and accents that the disk has.
func Real(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	resolved, err := WithoutLinks(absolute)
	if err == nil {
		return respell(resolved, systemName), nil
	}
	// Go takes a junction for a file, and so finds nothing below one.
	if runtime.GOOS == "windows" && exists(absolute) {
		return respell(absolute, systemName), nil
	}
	return "", err
}

// WithoutLinks resolves the symbolic links in path and keeps the rest as it is spelled,
// as Node's realpath does. Two such names may differ for one file, so compare Real ones.
func WithoutLinks(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// respell asks nameOf about path. For what cannot be opened, such as a socket, it asks
// about the nearest folder that can.
func respell(path string, nameOf func(string) (string, bool)) string {
	if name, known := nameOf(path); known {
		return name
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(respell(parent, nameOf), filepath.Base(path))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
