package look

// The daemon tells an agent about the tool only if the agent has it. A line in a settings file does not prove that: the
// user may not have approved the server, or restarted the agent. So a server that has listed the tool holds a lock.

import (
	"path/filepath"

	"github.com/gofrs/flock"

	"aponta/internal/project"
)

func lockOf(p *project.Project, agent string) (*flock.Flock, error) {
	dir, err := p.StateDir()
	return flock.New(filepath.Join(dir, "look-"+agent+".lock")), err
}

// Offer records, until the process ends or withdraw is called, that one of an agent's conversations has the tool.
func Offer(p *project.Project, agent string) (withdraw func() error, err error) {
	lock, err := lockOf(p, agent)
	if err != nil {
		return nil, err
	}
	return lock.Unlock, lock.RLock()
}

// IsOffered reports whether some conversation of an agent has the tool now.
func IsOffered(p *project.Project, agent string) bool {
	lock, err := lockOf(p, agent)
	if err != nil {
		return false
	}
	defer lock.Close()
	isFree, err := lock.TryLock()
	return err == nil && !isFree
}
