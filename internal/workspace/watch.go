package workspace

import (
	"context"
	"time"

	"aponta/internal/clock"
)

const (
	minLookPause = 25 * time.Millisecond
	// pauseFactor keeps the looks to about a twentieth of one core, however large the project.
	pauseFactor = 20
	// idleFactor slows the looks while the agent takes no step, as at a prompt: to one a second after 17 minutes.
	idleFactor = 1000
	// failedLookPause follows a look that failed. The writes that are missed meanwhile come out in doubt.
	failedLookPause = 5 * time.Second
)

// Watch looks at the project until ctx ends, so that the writes of a request's
// turn can be told apart. A signal on stepped brings the next look forward.
func (w *Workspace) Watch(ctx context.Context, id string, stepped clock.Signal) {
	// The usual cost follows a rise only slowly, so that one stall does not leave a long gap.
	usual := minLookPause / pauseFactor
	lastStep := time.Now()
	for {
		cost, err := w.snapshots.Look(id)
		usual = max(min(cost, 2*usual), minLookPause/pauseFactor)
		pause := max(usual*pauseFactor, time.Since(lastStep)/idleFactor)
		if err != nil {
			pause = max(pause, failedLookPause)
		}
		select {
		case <-ctx.Done():
			return
		case <-stepped:
			lastStep = time.Now()
		case <-time.After(pause):
		}
	}
}
