// Package clock holds ways to wait: a sleep that a context can cut short, and signals between goroutines.
package clock

import (
	"context"
	"time"
)

// Sleep waits for pause. It returns false if ctx ends first.
func Sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-time.After(pause):
		return true
	case <-ctx.Done():
		return false
	}
}
