package kit

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/adrg/xdg"

	"meshplan/model/i18n"
	"meshplan/storage/safefile"
)

// Place is a folder that a chooser reaches with one click.
type Place struct {
	Label, Path string
	Icon        fyne.Resource
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Documents is the user's folder of documents, or their home folder if they have none.
func Documents() string {
	if isFolder(xdg.UserDirs.Documents) {
		return xdg.UserDirs.Documents
	}
	return xdg.Home
}

// usualPlaces lists the user's own folders that exist, then the drives.
func usualPlaces() []Place {
	places := []Place{{Label: i18n.T("Home folder"), Path: xdg.Home, Icon: theme.HomeIcon()}}
	for _, p := range []Place{
		{Label: i18n.T("Documents"), Path: xdg.UserDirs.Documents, Icon: theme.DocumentIcon()},
		{Label: i18n.T("Downloads"), Path: xdg.UserDirs.Download, Icon: theme.DownloadIcon()},
		{Label: i18n.T("Desktop"), Path: xdg.UserDirs.Desktop, Icon: theme.DesktopIcon()},
	} {
		if isFolder(p.Path) && p.Path != xdg.Home {
			places = append(places, p)
		}
	}
	for _, path := range drives() {
		label := filepath.VolumeName(path)
		if label == "" {
			label = filepath.Base(path)
		}
		places = append(places, Place{Label: label, Path: path, Icon: theme.StorageIcon()})
	}
	return places
}

// drives lists the disks and memory sticks. It opens none of them, since a lost network drive would hang.
func drives() []string {
	if runtime.GOOS == "windows" {
		return driveLetters()
	}
	paths, user := []string{"/"}, filepath.Base(xdg.Home)
	for _, parent := range []string{"/Volumes", "/media/" + user, "/run/media/" + user, "/mnt"} {
		entries, _ := os.ReadDir(parent) // most systems have only one of these
		for _, entry := range entries {
			if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
				paths = append(paths, filepath.Join(parent, entry.Name()))
			}
		}
	}
	return paths
}

func (c *chooser) newPlaces() fyne.CanvasObject {
	const width = 170
	column := container.NewVBox()
	for _, p := range slices.Concat(c.Places, usualPlaces()) {
		row := container.NewBorder(nil, nil, Inset(4, 2, widget.NewIcon(p.Icon)), nil, NewText(p.Label))
		column.Add(Tappable(row, p.Path, func() { c.enter(p.Path) }))
	}
	return container.NewBorder(nil, nil, nil, widget.NewSeparator(), Wide(width, container.NewVScroll(column)))
}

// askFolder makes a folder in the one on show, and enters it.
func (c *chooser) askFolder() {
	var dialog *Dialog
	name, problem := NewEntry(i18n.T("Name")), NewNote("", theme.ColorNameError)
	create := func() {
		path := filepath.Join(c.Folder, safefile.Name(name.Text))
		if err := os.MkdirAll(path, 0o755); err != nil {
			problem.SetText(Problem(err))
			return
		}
		dialog.Close()
		c.enter(path)
		c.window.Canvas().Focus(c.name)
	}
	name.OnSubmitted = func(string) { create() }
	dialog = ShowDialog(c.window, i18n.T("New folder"), fyne.NewSize(380, 0), container.NewVBox(name, problem),
		NewButton(i18n.T("Cancel"), nil, "", func() { dialog.Close() }), MainButton(i18n.T("Create"), nil, create))
	c.window.Canvas().Focus(name)
}
