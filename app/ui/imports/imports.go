// Package imports is the window's way in for files, feeds, radios and links.
package imports

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model/i18n"
	"meshplan/storage/importer"
	"meshplan/storage/importer/remote"
)

type feature struct{ *shell.Shell }

// Install adds the feature to a window. It takes every dropped file that earlier features leave.
func Install(s *shell.Shell) {
	f := feature{s}
	s.Add(shell.FileMenu,
		shell.Command{ID: shell.Import, Group: 3, Label: i18n.T("Import…"), Key: shell.Ctrl(fyne.KeyI), Do: f.askFile},
		shell.Command{
			ID: shell.ImportAddress, Group: 3, Label: i18n.T("Import from an address or a radio…"),
			Key: shell.Ctrl(fyne.KeyI, fyne.KeyModifierShift), Do: f.askAddress,
		})
	s.Add(shell.SceneMenu, shell.Command{
		ID:    shell.LoadPetersburg,
		Group: 4, Label: i18n.T("Load Saint Petersburg nodes"), Do: f.loadSaintPetersburg,
		Title: func() string { return i18n.T("Load Saint Petersburg nodes from the internet") },
	})
	s.Add(shell.SceneMenu, wakeCommand(s))
	s.On(shell.SceneChanged, func() { s.Banner(wakeBanner, "") })
	s.On(shell.Opened, func() {
		s.Banner(saintPetersburgSlot, "")
		s.Banner(shortfallBanner, "")
	})
	s.OnDrop(func(paths []string) []string {
		if !kit.DialogOpen() {
			f.load(paths...)
		}
		return nil
	})
}

// askFile treats the file as a dropped one, so that terrain, a basemap or a scene finds its own way in.
func (f feature) askFile() {
	f.ChooseFile(kit.FileRequest{Title: i18n.T("Import a file")}, func(path string) { f.Drop([]string{path}) })
}

func (f feature) load(locations ...string) {
	showPreview(f.Shell, i18n.T("Import"), func(ctx context.Context, loader importer.Loader) ([]importer.Source, error) {
		return loader.Load(ctx, locations...)
	})
}

// askAddress remembers nothing that is typed but the Saint Petersburg address, since a link holds keys.
func (f feature) askAddress() {
	var dialog *kit.Dialog
	address := kit.NewEntry("https://…   tcp://192.168.1.20   /dev/ttyUSB0   COM3")
	next := kit.MainButton(i18n.T("Continue"), nil, func() {
		dialog.Close()
		f.load(address.Text)
	})
	next.Disable()
	address.OnChanged = func(text string) { kit.EnableIf(next, strings.TrimSpace(text) != "") }
	address.OnSubmitted = func(string) { next.Tapped(nil) }

	ports := kit.NewSelect()
	ports.Options, ports.OnChanged = remote.SerialPorts(), func(port string) { address.SetText("serial:" + port) }
	ports.PlaceHolder = i18n.T("Choose a port")
	if len(ports.Options) == 0 {
		ports.PlaceHolder = i18n.T("No radio is plugged in")
		ports.Disable()
	}
	content := container.NewVBox(
		kit.Paragraph(i18n.T("Paste the address of a list of nodes, a channel link or a Site Planner link. For a radio on your network, type tcp:// and its address.")),
		address, kit.Row(i18n.T("Radio on USB"), "", ports), kit.Inset(0, 6, widget.NewSeparator()),
		f.saintPetersburgRow(func() { dialog.Close() }))
	dialog = kit.ShowDialog(f.Window, i18n.T("Import from an address or a radio"), fyne.NewSize(640, 0), content,
		kit.NewButton(i18n.T("Cancel"), nil, "", func() { dialog.Close() }), next)
	f.Window.Canvas().Focus(address)
}
