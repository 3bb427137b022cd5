package ui

import (
	"flag"
	"image/png"
	"io"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"meshplan/app/ui/shell"
	"meshplan/app/ui/uitest"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/safefile"
)

var redrawPictures = flag.Bool("pictures", false, "draw the pictures of docs/walkthrough.md again")

// walk follows docs/walkthrough.md through the demo, in the language in use.
type walk struct {
	*uitest.Window
	t *testing.T
}

func TestTheWalkThrough(t *testing.T) {
	t.Cleanup(func() { i18n.SetLanguage(i18n.English) })
	for _, language := range i18n.Languages {
		t.Run(string(language), func(t *testing.T) {
			i18n.SetLanguage(language)
			w := walk{Window: openDemo(t), t: t}
			w.Window.Window.Resize(fyne.NewSize(1366, 740))
			w.follow()
		})
	}
}

func (w walk) follow() {
	w.Command(i18n.T("New scene…"))
	w.Fill("", "Jellico")
	w.step("where", i18n.T("Get what is missing…"))
	w.Shell().Side.Back()
	w.Command(i18n.T("Open the demo"))

	w.choose(i18n.T("Town hall"))
	w.step("node", i18n.T("East ridge"))
	w.choose(i18n.T("Town hall"), i18n.T("East ridge"))
	w.step("link", i18n.T("Profile"))

	w.choose()
	w.ask("coverage")
	w.step("coverage", i18n.T("Chance of being heard"))
	w.Shell().Side.Back()

	w.choose(i18n.T("Deep hollow"))
	w.ask("connect")
	w.step("connect", i18n.T("Deep hollow"))

	w.choose(i18n.T("Town hall"))
	w.ask(shell.SendMessage)
	w.Command(i18n.T("Skip to the end"))
	w.step("message", i18n.T("Timeline"))

	w.choose()
	w.ask("check")
	w.step("check", i18n.T("Deep hollow"))

	w.choose(i18n.T("East ridge"))
	w.ask("configure")
	w.step("radio", "ROUTER")
}

func (w walk) choose(names ...string) {
	var ids []model.NodeID
	for _, name := range names {
		ids = append(ids, nodeCalled(w.t, w.Window, name).ID)
	}
	w.Shell().Map.FitScene()
	w.Doc.Select(ids...)
	w.Settle()
}

func (w walk) ask(id shell.CommandID) {
	w.Shell().Do(id)
	w.Settle()
}

// step checks that the window shows what the page says it does, and may take its picture.
func (w walk) step(name, shown string) {
	w.t.Helper()
	if *redrawPictures {
		w.redraw()
		path := filepath.Join("../../docs/images", name+"-"+string(i18n.Current())+".png")
		if err := safefile.Write(path, func(file io.Writer) error { return png.Encode(file, w.Picture()) }); err != nil {
			w.t.Fatal(err)
		}
	}
	w.Expect(shown)
}

// redraw lays the window out again, as the real driver does before each frame. A new plot waits for its second.
func (w walk) redraw() {
	for range 2 {
		w.Window.Window.Content().Refresh()
		w.Picture()
	}
}
