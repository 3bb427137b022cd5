//go:build linux || darwin

package remote

import "golang.org/x/sys/unix"

// stayUpOnClose clears a port's HUPCL, with which closing it would drop the lines that reset many boards. The
// serial library opens a port for itself alone, so this comes first, and holds the port until release is called.
// Whatever fails here, the library meets too and reports.
func stayUpOnClose(name string) (release func()) {
	port, err := unix.Open(name, unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return func() {}
	}
	if settings, err := unix.IoctlGetTermios(port, getTermios); err == nil {
		settings.Cflag &^= unix.HUPCL
		_ = unix.IoctlSetTermios(port, setTermios, settings)
	}
	return func() { _ = unix.Close(port) }
}
