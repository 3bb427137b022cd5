package remote

import (
	"testing"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

func TestClosingThePortDoesNotHangUp(t *testing.T) {
	line, port, err := pty.Open()
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	defer line.Close()
	defer port.Close()
	settings, _ := unix.IoctlGetTermios(int(port.Fd()), getTermios)
	settings.Cflag |= unix.HUPCL
	if err := unix.IoctlSetTermios(int(port.Fd()), setTermios, settings); err != nil {
		t.Fatal(err)
	}
	radio, err := connect(t.Context(), port.Name(), testPatience)
	if err != nil {
		t.Fatal(err)
	}
	_ = radio.Close()
	settings, _ = unix.IoctlGetTermios(int(port.Fd()), getTermios)
	if settings.Cflag&unix.HUPCL != 0 {
		t.Error("HUPCL is still set")
	}
}
