// Package daemon starts, runs and reaches a project's one daemon. docs/daemon.md
// describes its life and how it recovers.
package daemon

import (
	"encoding/json"
	"os"
	"path/filepath"

	"aponta/internal/disk"
	"aponta/internal/project"
	"aponta/internal/text"
)

// Version is this build's version. The build sets it.
var Version = "dev"

// Files in the project's state folder.
const (
	lockFile    = "daemon.lock"
	addressFile = "daemon.json"
	portFile    = "port"
	// killedFile tells dev servers that `aponta stop` ended the last daemon, which
	// was in no state to tell them itself.
	killedFile = "killed"
	// LogFile holds the errors that the daemon had no client to report to.
	LogFile = "daemon.log"
)

// Address says how to reach a running daemon. The agents' plugins read it too.
type Address struct {
	Root    string `json:"root"`
	Port    int    `json:"port"`
	Secret  string `json:"secret"`
	PID     int    `json:"pid"`
	Version string `json:"version"`
	// Notice is what this daemon found at its start that the user should know.
	Notice text.Phrase `json:"notice,omitzero"`
}

func stateDir(p *project.Project) (string, error) {
	dir, err := p.StateDir()
	if err != nil {
		return "", text.T("daemon.noState", err)
	}
	return dir, nil
}

func readAddress(dir string) (address Address, found bool) {
	data, err := os.ReadFile(filepath.Join(dir, addressFile))
	if err != nil {
		return address, false
	}
	err = json.Unmarshal(data, &address)
	return address, err == nil
}

// liveAddress returns the address of the running daemon, if there is one. The system
// frees the lock of one that crashed, whose port another program may have taken since.
func liveAddress(dir string) (address Address, running bool) {
	address, found := readAddress(dir)
	return address, found && isLocked(filepath.Join(dir, lockFile))
}

func publish(dir string, address Address) error {
	data, _ := json.Marshal(address)
	path := filepath.Join(dir, addressFile)
	if err := os.WriteFile(path+".new", data, 0o600); err != nil {
		return err
	}
	return disk.Rename(path+".new", path)
}

func wasKilled(p *project.Project) bool {
	dir, err := stateDir(p)
	if err != nil {
		return false
	}
	_, err = os.Stat(filepath.Join(dir, killedFile))
	return err == nil
}
