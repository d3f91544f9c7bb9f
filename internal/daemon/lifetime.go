package daemon

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"aponta/internal/store"
)

// Linger is how long a daemon stays once nothing needs it.
const Linger = time.Minute

// checkEvery is how often a daemon checks its files and whether it is needed.
const checkEvery = 500 * time.Millisecond

// lifetime keeps a running daemon's address published, and knows when it should leave.
type lifetime struct {
	dir     string
	address Address
	locks   *locks
	linger  time.Duration
	// files are what the daemon cannot work without, by path, as they were at its start.
	files map[string]fs.FileInfo
	// needed reports whether a dev server or a request needs the daemon now.
	needed      func() bool
	lastCommand func() time.Time
}

func statStateFiles(dir string) (map[string]fs.FileInfo, error) {
	database, blobs := store.Paths(dir)
	files := map[string]fs.FileInfo{}
	for _, path := range []string{filepath.Join(dir, lockFile), database, blobs} {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		files[path] = info
	}
	return files, nil
}

// wait returns when the daemon should leave, or when ctx ends.
func (l *lifetime) wait(ctx context.Context) {
	ticker := time.NewTicker(min(checkEvery, l.linger/12))
	defer ticker.Stop()
	lastNeeded := time.Now()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if path := l.lostPath(); path != "" {
			slog.Warn("leaving, because a file or folder is gone", "path", path)
			return
		}
		l.restoreAddress()
		l.locks.renewSpare(l.dir)
		if l.needed() {
			lastNeeded = time.Now()
		}
		if time.Since(lastNeeded) >= l.linger && time.Since(l.lastCommand()) >= l.linger {
			return
		}
	}
}

// lostPath names the project's folder or a state file if it is gone. A state file that
// was replaced is gone too: the daemon would go on writing to one that nobody can find.
func (l *lifetime) lostPath() string {
	if isMissing(l.address.Root) {
		return l.address.Root
	}
	for path, atStart := range l.files {
		now, err := os.Stat(path)
		if errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(atStart, now) {
			return path
		}
	}
	return ""
}

func (l *lifetime) restoreAddress() {
	if published, _ := readAddress(l.dir); published != l.address {
		// A failure is tried again at the next check.
		_ = publish(l.dir, l.address)
	}
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}
