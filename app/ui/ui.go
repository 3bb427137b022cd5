// Package ui puts the window together from its features.
package ui

import (
	"cmp"
	"image"
	"runtime/debug"

	"fyne.io/fyne/v2"

	"meshplan/app/ui/mapview"
	"meshplan/app/ui/scenefiles"
	"meshplan/app/ui/shell"
	"meshplan/app/workspace"
	"meshplan/assets"
	"meshplan/model/work"
)

// Open shows the window with a scene file or, with none, the demo. A screen of no size is one that is not known.
func Open(application fyne.App, ws *workspace.Workspace, renderer mapview.StartRenderer, screenPx image.Point, path string) *shell.Session {
	debug.SetGCPercent(40) // the heap is mostly pixels and heights, which cost little to scan
	work.YieldToWindow(lowerPriority)
	application.SetIcon(fyne.NewStaticResource("icon.png", assets.Icon))
	window := application.NewWindow("Meshplan")
	session := shell.Open(window, ws, renderer, features())
	// The default leaves room for a title bar and a task bar on a 1366 × 768 screen.
	last := session.Preferences().Window
	size := fyne.NewSize(cmp.Or(last.Width, 1340), cmp.Or(last.Height, 690))
	window.Resize(size)
	window.SetMaster()
	window.Show()
	// Only a window that shows knows its scale.
	const titleBar = 32
	scale := window.Canvas().Scale()
	if fitted := size.Min(fyne.NewSize(float32(screenPx.X)/scale, float32(screenPx.Y)/scale-titleBar)); fitted != size && screenPx.X > 0 {
		window.Resize(fitted)
		window.CenterOnScreen()
	}
	scenefiles.Start(session.Shell(), path)
	return session
}

// Run opens the window and returns when it has closed. If it is ended from outside or by a panic,
// unsaved work is kept for the next start.
func Run(application fyne.App, ws *workspace.Workspace, renderer mapview.StartRenderer, screenPx image.Point, path string) (err error) {
	session := Open(application, ws, renderer, screenPx, path)
	defer func() { err = session.Close() }()
	application.Run()
	return nil
}
