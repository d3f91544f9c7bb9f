// Package procs finds an agent's processes.
package procs

import (
	"strings"

	"github.com/shirou/gopsutil/v4/process"
)

// Named lists the processes with this name, with or without ".exe": npm installs
// opencode with that ending on every system.
func Named(name string) []*process.Process {
	pids, _ := process.Pids()
	var found []*process.Process
	for _, pid := range pids {
		// NewProcess would also read each one's start time.
		p := &process.Process{Pid: pid}
		if title, _ := p.Name(); strings.TrimSuffix(title, ".exe") == name {
			found = append(found, p)
		}
	}
	return found
}
