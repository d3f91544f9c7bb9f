package dispatch

import "sync"

// keyedLock is a mutex for each key. Its zero value is ready for use.
type keyedLock struct {
	// held has a channel for each locked key, which closes when it is unlocked.
	held sync.Map
}

func (k *keyedLock) lock(key string) (unlock func()) {
	mine := make(chan struct{})
	for {
		other, taken := k.held.LoadOrStore(key, mine)
		if !taken {
			break
		}
		<-other.(chan struct{})
	}
	return func() {
		k.held.Delete(key)
		close(mine)
	}
}
