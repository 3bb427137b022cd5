package jobs

import (
	"context"
	"time"
)

// Pause waits, unless the job is cancelled first. A job that begins with it, and is started anew at
// each change, does its work only once the changes stop.
func Pause(ctx context.Context, wait time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(wait):
	}
	return ctx.Err()
}
