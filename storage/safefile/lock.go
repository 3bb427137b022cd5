package safefile

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/gofrs/flock"

	"meshplan/model/i18n"
)

const (
	lockPatience = 30 * time.Second
	lockRetry    = 2 * time.Millisecond
)

// Locked calls do while no other Locked call for this file runs, in any process, so that do can read
// the file, change it and write it back. The system ends the lock of a process that dies.
func Locked(path string, do func() error) error {
	target := Target(path)
	lock, err := acquire(siblingStem(target) + "lock")
	if err != nil {
		return WriteError(path, err)
	}
	defer release(lock)
	reached("locked")
	removeDrafts(target)
	return do()
}

func acquire(lockPath string) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	for {
		lock := flock.New(lockPath, flock.SetPermissions(0o666))
		switch _, err := lock.TryLockContext(ctx, lockRetry); {
		case errors.Is(err, context.DeadlineExceeded):
			return nil, i18n.Errorf("another copy of Meshplan is still writing it")
		case errors.Is(err, errors.ErrUnsupported):
			return lock, nil // some network drives have no locks, which must not stop a save
		case err != nil:
			return nil, err
		}
		// The last holder removes the lock file, and a lock on a removed file keeps nobody out.
		held, heldErr := lock.Stat()
		named, namedErr := os.Stat(lockPath)
		if heldErr == nil && namedErr == nil && os.SameFile(held, named) {
			return lock, nil
		}
		_ = lock.Close()
	}
}

// release leaves no lock file beside the user's. Unix must remove it while it is still held; Windows
// can only afterwards, and then refuses if somebody else has taken it.
func release(lock *flock.Flock) {
	err := os.Remove(lock.Path())
	_ = lock.Close()
	if err != nil {
		_ = os.Remove(lock.Path())
	}
}
