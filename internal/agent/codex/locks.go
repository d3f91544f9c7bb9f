package codex

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"aponta/internal/agent/procs"
)

// Whichever process runs a thread holds a lock named after it. The files
// outlast a crash, so only trying the lock says anything.

const coordinationTime = time.Second

func lockDir(home string) string          { return filepath.Join(home, "thread-writer-locks") }
func lockPath(home, thread string) string { return filepath.Join(lockDir(home), thread+".lock") }

// heldThreads lists the threads that some process is running, but for those in skip.
func heldThreads(home string, skip []string) []string {
	entries, _ := os.ReadDir(lockDir(home))
	var held []string
	for _, entry := range entries {
		thread, isLock := strings.CutSuffix(entry.Name(), ".lock")
		if isLock && !strings.HasPrefix(thread, ".") && !slices.Contains(skip, thread) && isHeld(home, thread) {
			held = append(held, thread)
		}
	}
	return held
}

// isHeld tries the thread's lock. Codex takes thread locks only while it holds
// the coordination lock, so under that one our try cannot make its own fail.
func isHeld(home, thread string) bool {
	ctx, cancel := context.WithTimeout(context.Background(), coordinationTime)
	defer cancel()
	coordination := existingLock(lockPath(home, ".coordination"))
	defer coordination.Close()
	if _, err := coordination.TryRLockContext(ctx, time.Millisecond); err != nil && ctx.Err() != nil {
		return true
	}
	lock := existingLock(lockPath(home, thread))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

func existingLock(path string) *flock.Flock { return flock.New(path, flock.SetFlag(os.O_RDONLY)) }

// openedAt is when a terminal last opened the thread. Resuming loads a thread
// afresh, even one that is still in memory, and that makes a new lock file.
func openedAt(where address) time.Time {
	info, err := os.Stat(lockPath(where.Home, where.Thread))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

func openedAfter(a, b address) bool {
	return cmp.Or(openedAt(a).Compare(openedAt(b)), cmp.Compare(a.Thread, b.Thread)) > 0
}

// lockHolders gives the process that has each thread's lock open. macOS does not tell.
func lockHolders(home string) map[string]int32 {
	holders := map[string]int32{}
	for _, p := range procs.Named(name) {
		files, _ := p.OpenFiles()
		for _, file := range files {
			if strings.HasSuffix(filepath.Dir(file.Path), lockDir(home)) {
				holders[strings.TrimSuffix(filepath.Base(file.Path), ".lock")] = p.Pid
			}
		}
	}
	return holders
}
