//go:build ci

package app

import (
	"image"

	"meshplan/model/i18n"
)

// The ci tag builds Fyne without OpenGL, which leaves only the commands.
func checkDisplay() (screenPx image.Point, err error) {
	return screenPx, i18n.Errorf("this build has no window; the commands in meshplan --help need none")
}
