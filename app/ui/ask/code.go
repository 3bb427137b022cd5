package ask

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/canvas/qr"
)

// code shows a text as a QR code, with modules of a whole size so that they come out alike.
func code(text string) fyne.CanvasObject {
	const largestModule, room = 4, 340
	modules, err := qr.Draw(text, 1)
	if err != nil {
		return kit.NewNote(kit.Problem(err), theme.ColorNameWarning)
	}
	count := modules.Rect.Dx()
	picture := canvas.NewImageFromImage(modules)
	picture.ScaleMode = canvas.ImageScalePixels
	picture.SetMinSize(fyne.NewSquareSize(float32(count * min(largestModule, room/count))))
	return container.NewCenter(picture)
}
