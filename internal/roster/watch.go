package roster

import (
	"context"
	"sync"
	"time"
)

const watchEvery = time.Second

// Watch keeps the list of conversations live until the result is called.
func (r *Roster) Watch() (stop func()) {
	r.addWatchers(1)
	r.LookAgain()
	return sync.OnceFunc(func() { r.addWatchers(-1) })
}

// LookAgain brings a watched list up to date now.
func (r *Roster) LookAgain() { r.look.Send() }

// Run looks for conversations while the list is watched, until ctx ends.
func (r *Roster) Run(ctx context.Context) {
	for {
		var again <-chan time.Time
		if r.watched() {
			r.Discover(ctx)
			again = time.After(watchEvery)
		}
		select {
		case <-ctx.Done():
			return
		case <-r.look:
		case <-again:
		}
	}
}

func (r *Roster) addWatchers(count int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.watchers += count
}

func (r *Roster) watched() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.watchers > 0
}
