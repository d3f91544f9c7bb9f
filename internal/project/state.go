package project

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// StateHome is the folder that holds every project's state folder. It ignores
// XDG_STATE_HOME: a dev server started by an editor and an agent started by a
// shell must agree on it, whatever their environments.
func StateHome() (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	if runtime.GOOS == "windows" {
		return filepath.Join(home, "AppData", "Local", "aponta"), nil
	}
	return filepath.Join(home, ".local", "state", "aponta"), nil
}

// StateDir returns the project's owner-only state folder, creating it if need be.
func (p *Project) StateDir() (string, error) {
	home, err := StateHome()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(home, p.stateName(home))
	return dir, os.MkdirAll(dir, 0o700)
}

// stateName is the hash of the root. Release 0.1.0 hashed the root as it was spelled, so a
// project that has a folder only under that spelling keeps it. A file beside the folders
// then names it for those who spell the root otherwise, as the daemon does.
func (p *Project) stateName(home string) string {
	name := hashOfRoot(p.Root)
	pointer := filepath.Join(home, name+".folder")
	if kept, _ := os.ReadFile(pointer); len(kept) == len(name) {
		return string(kept)
	}
	earlier := hashOfRoot(p.AsSpelled())
	if hasFiles(filepath.Join(home, name)) || !hasFiles(filepath.Join(home, earlier)) {
		return name
	}
	if err := os.WriteFile(pointer, []byte(earlier), 0o600); err != nil {
		return name
	}
	return earlier
}

func hashOfRoot(root string) string {
	if runtime.GOOS == "windows" {
		root = strings.ToLower(root)
	}
	sum := sha256.Sum256([]byte(root))
	return hex.EncodeToString(sum[:8])
}

func hasFiles(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return len(entries) > 0
}
