package remote

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// widen lets a frame cross the pipe in a few turns instead of sixty. Without it, it is only slower.
func widen(pipe io.Reader) {
	if file, ok := pipe.(*os.File); ok {
		if raw, err := file.SyscallConn(); err == nil {
			_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, 1<<20) })
		}
	}
}
