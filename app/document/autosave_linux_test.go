package document

import (
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"testing/synctest"
)

// obeyPermissions makes them bind the test's goroutine even if it runs as root.
func obeyPermissions(t *testing.T) {
	const nobody = 65534
	if os.Getuid() == 0 {
		runtime.LockOSThread() // for good, so that the thread ends with the test
		must(t, syscall.Setfsuid(nobody))
	}
}

// jam puts something that cannot be deleted into a folder.
func jam(t *testing.T, dir string) {
	held := filepath.Join(dir, "held")
	must(t, os.MkdirAll(filepath.Join(held, "inside"), 0o700))
	must(t, os.Chmod(held, 0o500))
	t.Cleanup(func() { must(t, os.Chmod(held, 0o700)) })
}

func TestAFileThatCannotBeSweptIsNoFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		obeyPermissions(t)
		root := t.TempDir()
		crashed, closed := launch(t, root), launch(t, root)
		for _, r := range []running{crashed, closed} {
			r.Edit("Rename", named("unsaved"))
			r.autosave.flushAndReport()
			jam(t, r.autosave.dir)
		}
		crashed.crash()

		must(t, closed.autosave.Discard())
		must(t, wantRecoveries(t, root, "unsaved")[0].Discard())
		wantRecoveries(t, root)
	})
}
