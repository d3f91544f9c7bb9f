package linked

import (
	"context"
	"encoding/json"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/net"
	ps "github.com/shirou/gopsutil/v4/process"

	"aponta/internal/agent/procs"
)

// clockSlack, in milliseconds, allows for a start time that the system derives
// from a boot time in whole seconds.
const clockSlack = 2000

// identity tells a process from a later one with the same id.
type identity struct {
	Pid int32 `json:"pid"`
	// Started is in milliseconds since 1970.
	Started int64 `json:"started"`
}

func (i identity) same(other identity) bool {
	return i.Pid == other.Pid && max(i.Started-other.Started, other.Started-i.Started) <= clockSlack
}

// startTime is zero for a process that could not be inspected.
func (i identity) startTime() time.Time {
	if i.Started == 0 {
		return time.Time{}
	}
	return time.UnixMilli(i.Started)
}

func (i identity) alive() bool {
	p, ok := inspect(i.Pid)
	return ok && p.same(i)
}

type process struct {
	identity
	parent int32
	cwd    string
	// args follow the program's name.
	args   []string
	launch launch
}

// inspect fails for a process that has ended or belongs to another user.
func inspect(pid int32) (process, bool) {
	if pid <= 0 {
		return process{}, false
	}
	p := &ps.Process{Pid: pid}
	cwd, err := p.Cwd()
	// Windows has no user ids, and refuses the folder of another user's process.
	if users, _ := p.Uids(); err != nil || cwd == "" || len(users) > 0 && int(users[0]) != os.Getuid() {
		return process{}, false
	}
	started, err := p.CreateTime()
	parent, _ := p.Ppid()
	argv, _ := p.CmdlineSlice()
	return process{identity{pid, started}, parent, filepath.Clean(cwd), argv[min(1, len(argv)):], launch{}}, err == nil
}

// inspect also reads the process's command line.
func (k *kind) inspect(pid int32) (process, bool) {
	p, ok := inspect(pid)
	p.launch = k.commandLine.parse(p.args)
	return p, ok
}

// processes lists the user's processes of this agent.
func (k *kind) processes() []process {
	var found []process
	for _, named := range procs.Named(k.processNames...) {
		if p, ok := k.inspect(named.Pid); ok {
			found = append(found, p)
		}
	}
	return withoutHelpers(found)
}

// withoutHelpers drops the processes that only share the agent's name. opencode runs language
// servers and installers through its own executable. On Windows, Scoop and Chocolatey
// start it through a shim of its name, which passes on all of its arguments.
func withoutHelpers(found []process) []process {
	return slices.DeleteFunc(slices.Clone(found), func(p process) bool {
		return slices.ContainsFunc(found, func(other process) bool {
			if slices.Equal(p.args, other.args) {
				return other.isChildOf(p)
			}
			return p.isChildOf(other)
		})
	})
}

// launchersOf returns the agent's processes directly above p. Copilot CLI restarts
// itself as a child, as it does after `/experimental on`, and the first process stays.
func (k *kind) launchersOf(p process) []int32 {
	named := procs.Named(k.processNames...)
	var launchers []int32
	for range named {
		parent, ok := inspect(p.parent)
		isParent := func(other *ps.Process) bool { return other.Pid == parent.Pid }
		if !ok || !p.isChildOf(parent) || !slices.ContainsFunc(named, isParent) {
			break
		}
		launchers = append(launchers, parent.Pid)
		p = parent
	}
	return launchers
}

// isChildOf goes by the start times too, as Windows keeps the id of a parent that has ended.
func (p process) isChildOf(other process) bool {
	return p.parent == other.Pid && other.Started <= p.Started
}

// listensOn returns the loopback addresses at which the process takes connections.
func (p process) listensOn(ctx context.Context) []string {
	// The variant without user ids exists only on Linux. On macOS this runs lsof, for the one process.
	sockets, _ := net.ConnectionsPidWithContext(ctx, "tcp", p.Pid)
	var hosts []string
	for _, socket := range sockets {
		ip, err := netip.ParseAddr(strings.Replace(socket.Laddr.IP, "*", "0.0.0.0", 1))
		if ip.IsUnspecified() {
			ip = netip.AddrFrom4([4]byte{127, 0, 0, 1})
		}
		if err == nil && socket.Status == "LISTEN" && ip.IsLoopback() {
			hosts = append(hosts, netip.AddrPortFrom(ip, uint16(socket.Laddr.Port)).String())
		}
	}
	return hosts
}

// packageVersion is the version of the npm package that the process runs from, or "".
func (p process) packageVersion(name string) string {
	exe, err := (&ps.Process{Pid: p.Pid}).Exe()
	if err != nil {
		return ""
	}
	var manifest struct{ Name, Version string }
	data, _ := os.ReadFile(filepath.Join(filepath.Dir(exe), "..", "package.json"))
	if json.Unmarshal(data, &manifest) != nil || !strings.Contains(manifest.Name, name) {
		return ""
	}
	return manifest.Version
}
