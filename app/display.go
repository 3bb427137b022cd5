package app

import (
	"image"
	"os"
	"runtime"

	"github.com/go-gl/glfw/v3.4/glfw"

	"meshplan/model/i18n"
	"meshplan/model/work"
)

// checkDisplay tries what Fyne is about to do, because where it fails Fyne panics or ends without a word.
// It returns the room on the screen, which Fyne does not tell.
func checkDisplay() (screenPx image.Point, err error) {
	needsX11 := runtime.GOOS != "windows" && runtime.GOOS != "darwin" // the renderer does, even under Wayland
	if needsX11 && os.Getenv("DISPLAY") == "" {
		return screenPx, i18n.Errorf("the window needs an X11 or XWayland display, and DISPLAY is not set; the commands in meshplan --help need none")
	}
	// GLFW reports some failures only by a panic in the next call.
	if work.Guard(func() error { err := glfw.Init(); glfw.DefaultWindowHints(); return err }) != nil {
		return screenPx, i18n.Errorf("the display cannot be opened; the commands in meshplan --help need none")
	}
	// An X server with no desktop restarts when its last client leaves, so Fyne takes over this connection.
	// Under Wayland it has to start afresh, to choose between Wayland and X11.
	if !needsX11 || os.Getenv("WAYLAND_DISPLAY") != "" {
		defer glfw.Terminate()
	}
	err = work.Guard(func() error {
		defer glfw.DefaultWindowHints()
		glfw.WindowHint(glfw.Visible, glfw.False)
		glfw.WindowHint(glfw.ContextVersionMajor, 2)
		window, err := glfw.CreateWindow(1, 1, "", nil, nil)
		if err == nil {
			window.Destroy()
		}
		return err
	})
	if err != nil {
		return screenPx, i18n.Errorf("OpenGL does not work on this display; install a graphics driver or Mesa (libgl1-mesa-dri): %v", err)
	}
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		_, _, screenPx.X, screenPx.Y = monitor.GetWorkarea()
	}
	return screenPx, nil
}
