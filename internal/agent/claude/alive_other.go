//go:build !linux

package claude

import "github.com/shirou/gopsutil/v4/process"

// clockSlack allows for rounding, in milliseconds.
const clockSlack = 2000

// alive is false for a process that was created after the entry, since it can
// only have inherited the pid.
func (e entry) alive() bool {
	p, err := process.NewProcess(int32(e.Pid))
	if err != nil {
		return false
	}
	created, err := p.CreateTime()
	return err == nil && (e.StartedAt == 0 || created <= e.StartedAt+clockSlack)
}
