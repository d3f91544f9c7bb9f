//go:build !darwin && !windows

package disk

// systemName has nothing to ask where names are compared byte by byte.
func systemName(path string) (string, bool) { return path, true }
