// Package procs finds an agent's processes.
package procs

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

// latest is the last list of the system's processes. The adapters are asked all at once, and share it.
var latest struct {
	sync.Mutex
	ended time.Time
	names map[int32]string
}

// Named lists the processes with one of these names, with or without ".exe": npm
// installs opencode with that ending on every system.
func Named(names ...string) []*process.Process {
	var found []*process.Process
	for pid, name := range namesByID() {
		if slices.Contains(names, name) {
			found = append(found, &process.Process{Pid: pid})
		}
	}
	slices.SortFunc(found, func(a, b *process.Process) int { return int(a.Pid - b.Pid) })
	return found
}

// namesByID reads the list anew, unless it was being read when the call came.
func namesByID() map[int32]string {
	asked := time.Now()
	latest.Lock()
	defer latest.Unlock()
	if latest.ended.After(asked) {
		return latest.names
	}
	pids, _ := process.Pids()
	names := make(map[int32]string, len(pids))
	for _, pid := range pids {
		names[pid] = nameOf(pid)
	}
	latest.names = names
	latest.ended = time.Now()
	return names
}

func nameOf(pid int32) string {
	// NewProcess would also read the start time.
	p := &process.Process{Pid: pid}
	name, _ := p.Name()
	// On Linux, a program that is built on Node goes by the name of its first thread.
	if strings.HasSuffix(name, "MainThread") {
		exe, _ := p.Exe()
		name = filepath.Base(exe)
	}
	return strings.TrimSuffix(name, ".exe")
}
