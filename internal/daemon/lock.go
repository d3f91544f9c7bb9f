package daemon

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"aponta/internal/text"
)

// lockWait is how long a new daemon waits for an earlier one to leave.
const lockWait = 10 * time.Second

var errAlreadyRunning = errors.New("another daemon serves this project")

// A daemon holds two locks. The one in its state folder is lost if that folder is
// deleted, so a spare one lies in the temporary folder, with the daemon's pid beside it.
type locks struct {
	state *flock.Flock
	// spare is nil where the temporary folder cannot be used.
	spare *flock.Flock
}

// sparePath names the spare lock of a state folder. It is empty if there can be none.
func sparePath(dir string) string {
	folder, err := spareFolder()
	if err != nil {
		return ""
	}
	sum := sha256.Sum256([]byte(dir))
	return filepath.Join(folder, hex.EncodeToString(sum[:8]))
}

// takeLocks retries, because a lock may be held briefly by a daemon that is exiting, or
// by a client that is testing it.
func takeLocks(dir string) (*locks, error) {
	held := &locks{state: flock.New(filepath.Join(dir, lockFile))}
	if path := sparePath(dir); path != "" {
		held.spare = flock.New(path)
	}
	var taken bool
	var err error
	decided := waitFor(lockWait, func() bool {
		taken, err = held.try()
		if taken || err != nil {
			return true
		}
		_, running := liveAddress(dir)
		return running
	})
	if taken {
		return held, nil
	}
	held.release()
	switch {
	case err != nil:
		return nil, text.T("daemon.noState", err)
	case decided:
		return nil, errAlreadyRunning
	}
	return nil, text.T("daemon.stuck")
}

// try takes the spare lock first, because clients assume that a daemon is running as
// soon as the state lock is held.
func (l *locks) try() (taken bool, err error) {
	if l.spare != nil {
		taken, err := l.spare.TryLock()
		if err != nil {
			// A sandbox may forbid it. The state folder's lock is enough until that is lost.
			l.spare = nil
		} else if !taken {
			return false, nil
		}
	}
	taken, err = l.state.TryLock()
	if taken && l.spare != nil {
		l.notePID()
	}
	return taken, err
}

// renewSpare takes the spare lock again if its file was deleted, as systems do with
// old temporary files.
func (l *locks) renewSpare(dir string) {
	if l.spare == nil {
		return
	}
	if _, err := os.Stat(l.spare.Path()); err == nil {
		return
	}
	renewed := flock.New(sparePath(dir))
	if taken, _ := renewed.TryLock(); taken {
		l.spare.Close()
		l.spare = renewed
		l.notePID()
	}
}

func (l *locks) notePID() {
	_ = os.WriteFile(l.spare.Path()+".pid", []byte(strconv.Itoa(os.Getpid())), 0o600)
}

func (l *locks) release() {
	l.state.Close()
	if l.spare != nil {
		l.spare.Close()
	}
}

// isLocked creates no file, so that it cannot hide the loss of one from its holder.
func isLocked(path string) bool {
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// isAlive reports whether a daemon holds either lock, even one that cannot be reached.
func isAlive(dir string) bool {
	return isLocked(filepath.Join(dir, lockFile)) || isLocked(sparePath(dir))
}

// recordedPID returns the pid that the latest daemon wrote down, or 0.
func recordedPID(dir string) int {
	if address, running := liveAddress(dir); running {
		return address.PID
	}
	path := sparePath(dir)
	if path == "" {
		return 0
	}
	data, _ := os.ReadFile(path + ".pid")
	pid, _ := strconv.Atoi(string(data))
	return pid
}

// waitFor reports whether the condition came true within the limit.
func waitFor(limit time.Duration, condition func() bool) bool {
	deadline := time.Now().Add(limit)
	for !condition() {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(5 * time.Millisecond)
	}
	return true
}
