package ui

import (
	"testing"

	"fyne.io/fyne/v2/driver/desktop"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/app/ui/uitest"
	"meshplan/model/demo"
)

func TestATooltipGoesWithItsButtonThoughThePointerKeepsStill(t *testing.T) {
	w := uitest.Open(t, demo.Scene())
	button := kit.NewButton("Do it", nil, "What it does", func() {})
	page := &shell.Page{Title: "A page", Content: kit.Column(button)}
	w.Shell().Side.Show(page)
	button.MouseIn(&desktop.MouseEvent{})
	w.Until(func() bool { return showsText(w, "What it does") })
	w.Shell().Side.Close(page)
	w.Until(func() bool { return !showsText(w, "What it does") })
}
