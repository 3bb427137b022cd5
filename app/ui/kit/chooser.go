package kit

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/model/i18n"
	"meshplan/storage/safefile"
)

// FileType is a kind of file that a chooser offers.
type FileType struct {
	Name      string
	Extension string // with its dot
}

// FileRequest says what a chooser asks for.
type FileRequest struct {
	Title   string
	Folder  string
	Name    string     // the suggested name, without an extension, when saving
	Types   []FileType // none offers every file
	Save    bool
	Places  []Place // before the usual ones
	Folders bool    // a folder may be the answer too
	// Files, unless it is nil, lists all that saving to a path writes, where a file may have companions.
	Files func(path string) []string
}

// chooser returns only a path. Fyne's own save dialog empties the file before its caller can write it.
type chooser struct {
	FileRequest
	window  fyne.Window
	chosen  func(path string)
	dialog  *Dialog
	kind    FileType
	entries []fs.DirEntry
	place   *Text
	list    *keyedList
	name    *Entry
	problem *Note
}

// ChooseFile asks for a file to open, or to write, and touches none. A path can also be typed.
func ChooseFile(w fyne.Window, request FileRequest, chosen func(path string)) {
	c := &chooser{
		FileRequest: request, window: w, chosen: chosen,
		place: NewText(""), name: NewEntry(i18n.T("File name or path")), problem: NewNote("", theme.ColorNameError),
	}
	c.list = newKeyedList(func() int { return len(c.entries) }, newFileRow, c.fillRow)
	c.list.OnSelected = c.pick
	c.name.Text, c.name.OnSubmitted = safefile.Name(request.Name), func(string) { c.accept() }
	c.name.CursorColumn = len([]rune(c.name.Text))

	var kinds fyne.CanvasObject
	label := i18n.T("Open")
	if c.Save {
		c.kind, label = c.Types[0], i18n.T("Save")
		kinds = Wide(230, Choice(&c.kind, c.Types, func(t FileType) string { return t.Name + " (" + t.Extension + ")" }, nil))
	}
	up := IconButton(theme.MoveUpIcon(), i18n.T("Parent folder"), func() { c.enter(filepath.Dir(c.Folder)) })
	newFolder := NewButton(i18n.T("New folder"), theme.FolderNewIcon(), "", c.askFolder)
	ShowIf(newFolder, c.Save)
	top := container.NewBorder(nil, widget.NewSeparator(), up, newFolder, c.place)
	bottom := container.NewVBox(widget.NewSeparator(), container.NewBorder(nil, nil, nil, kinds, c.name), c.problem)
	content := container.NewBorder(top, bottom, c.newPlaces(), nil, c.list)
	c.dialog = ShowDialog(w, request.Title, fyne.NewSize(760, 480), content,
		NewButton(i18n.T("Cancel"), nil, "", func() { c.dialog.Close() }), MainButton(label, nil, c.accept))
	if !c.enter(request.Folder) {
		c.enter(Documents())
	}
	w.Canvas().Focus(c.name)
	c.name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

type fileRow struct {
	widget.BaseWidget
	icon *widget.Icon
	name *Text
}

func newFileRow() fyne.CanvasObject {
	r := &fileRow{icon: widget.NewIcon(nil), name: NewText("")}
	r.ExtendBaseWidget(r)
	return r
}

func (r *fileRow) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewBorder(nil, nil, Inset(4, 2, r.icon), nil, r.name))
}

func (c *chooser) fillRow(index int, object fyne.CanvasObject) {
	entry, row := c.entries[index], object.(*fileRow)
	row.name.SetText(entry.Name())
	if entry.IsDir() {
		row.icon.SetResource(theme.FolderIcon())
	} else {
		row.icon.SetResource(theme.FileIcon())
	}
}

func (c *chooser) offers(name string) bool {
	return len(c.Types) == 0 ||
		slices.ContainsFunc(c.Types, func(t FileType) bool { return strings.EqualFold(filepath.Ext(name), t.Extension) })
}

func (c *chooser) enter(folder string) bool {
	folder, _ = filepath.Abs(folder) // ReadDir reports what is wrong
	entries, err := os.ReadDir(folder)
	if err != nil {
		c.problem.SetText(Problem(err))
		return false
	}
	c.Folder, c.entries = folder, slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		return strings.HasPrefix(e.Name(), ".") || e.Type().IsRegular() && !c.offers(e.Name())
	})
	slices.SortFunc(c.entries, func(a, b fs.DirEntry) int {
		return cmp.Or(cmp.Compare(b.Type()&fs.ModeDir, a.Type()&fs.ModeDir), cmp.Compare(strings.ToLower(a.Name()), strings.ToLower(b.Name())))
	})
	c.place.SetText(folder)
	c.problem.SetText("")
	c.list.UnselectAll()
	c.list.ScrollToTop()
	c.list.Refresh()
	return true
}

// pick enters a folder, or takes a file's name; picking the same file again accepts it.
func (c *chooser) pick(index int) {
	name := c.entries[index].Name()
	c.list.UnselectAll()
	if info, err := os.Stat(filepath.Join(c.Folder, name)); err == nil && info.IsDir() {
		c.enter(filepath.Join(c.Folder, name))
	} else if c.name.Text == name {
		c.accept()
	} else {
		c.name.SetText(name)
	}
}

func (c *chooser) accept() {
	path := strings.Trim(strings.TrimSpace(c.name.Text), `"`) // Windows copies a path with quotes
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		path = filepath.Join(home, path[2:])
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.Folder, path)
	}
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir() && (!c.Folders || path != c.Folder):
		c.name.SetText("")
		c.enter(path)
	case c.Save:
		c.acceptNew(path)
	case err != nil:
		c.problem.SetText(i18n.T("There is no file %s", path))
	default:
		c.finish(path)
	}
}

func (c *chooser) acceptNew(path string) {
	if !c.offers(path) {
		path += c.kind.Extension
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		c.problem.SetText(i18n.T("There is no folder %s", filepath.Dir(path)))
		return
	}
	files := []string{path}
	if c.Files != nil {
		files = c.Files(path)
	}
	var clashes []string
	for _, file := range files {
		if _, err := os.Stat(file); err == nil {
			clashes = append(clashes, i18n.T("%s exists already.", file))
		}
	}
	if len(clashes) == 0 {
		c.finish(path)
		return
	}
	Ask(c.window, i18n.T("Replace the file?"), strings.Join(clashes, "\n"),
		Answer{i18n.T("Replace"), func() { c.finish(path) }}, Cancel())
}

func (c *chooser) finish(path string) {
	c.dialog.Close()
	c.chosen(path)
}
