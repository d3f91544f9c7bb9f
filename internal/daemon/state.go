// Package daemon starts, runs and reaches a project's one daemon.
package daemon

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Version is this build's version. The build sets it.
var Version = "dev"

// Files in the project's state folder.
const (
	lockFile    = "daemon.lock"
	addressFile = "daemon.json"
	portFile    = "port"
	// LogFile holds what the daemon could not tell anyone.
	LogFile = "daemon.log"
)

// Address says how to reach a running daemon. The opencode plugin reads it too.
type Address struct {
	Root    string `json:"root"`
	Port    int    `json:"port"`
	Secret  string `json:"secret"`
	PID     int    `json:"pid"`
	Version string `json:"version"`
}

func lockIn(dir string) *flock.Flock { return flock.New(filepath.Join(dir, lockFile)) }

// locked reports whether a daemon is alive. The system frees the lock of one that
// crashed, whose port a stranger may have taken since.
func locked(dir string) bool {
	lock := lockIn(dir)
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// liveAddress returns the address of the running daemon, if there is one.
func liveAddress(dir string) (address Address, running bool) {
	data, err := os.ReadFile(filepath.Join(dir, addressFile))
	return address, err == nil && json.Unmarshal(data, &address) == nil && locked(dir)
}

func publish(dir string, address Address) error {
	data, _ := json.Marshal(address)
	path := filepath.Join(dir, addressFile)
	if err := os.WriteFile(path+".new", data, 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
