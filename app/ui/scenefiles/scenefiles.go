// Package scenefiles is the File menu: new, open, save, recent files, recovery and quitting.
package scenefiles

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"meshplan/app/document"
	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/app/workspace"
	"meshplan/model"
	"meshplan/model/demo"
	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/scenefile"
)

type files struct{ *shell.Shell }

// Install adds the feature to a window.
func Install(s *shell.Shell) {
	f := files{s}
	s.Add(shell.FileMenu,
		shell.Command{Label: i18n.T("New scene…"), Key: shell.Ctrl(fyne.KeyN), Do: func() { f.afterSaving(f.askNew) }},
		shell.Command{Label: i18n.T("Open…"), Key: shell.Ctrl(fyne.KeyO), Do: func() { f.afterSaving(f.askOpen) }},
		shell.Command{Label: i18n.T("Open recent"), Items: f.recent},
		shell.Command{Label: i18n.T("Open the demo"), Do: func() { f.afterSaving(f.openDemo) }},
		shell.Command{Group: 1, Label: i18n.T("Save"), Key: shell.Ctrl(fyne.KeyS), Do: func() { f.save(nil) }},
		shell.Command{Group: 1, Label: i18n.T("Save as…"), Key: shell.Ctrl(fyne.KeyS, fyne.KeyModifierShift), Do: func() { f.saveAs(nil) }},
		shell.Command{Group: 99, Label: i18n.T("Quit"), Key: shell.Ctrl(fyne.KeyQ), Do: f.quit})
	s.Window.SetCloseIntercept(f.quit)
	s.On(shell.FileChanged, f.showTitle)
	s.On(shell.PreferencesChanged, f.translateDemo)
	s.On(shell.SceneChanged|shell.SelectionChanged, f.showWelcome)
	s.OnDrop(func(paths []string) []string {
		if i := slices.IndexFunc(paths, func(path string) bool { return strings.EqualFold(filepath.Ext(path), scenefile.Extension) }); i >= 0 {
			f.afterSaving(func() { f.open(paths[i]) })
			return nil
		}
		return paths
	})
}

// Start opens a scene file or, with none, the demo; and offers what a crash left unsaved.
func Start(s *shell.Shell, path string) {
	f := files{s}
	if path == "" {
		f.openDemo()
	} else {
		f.open(path)
	}
	f.offerRecovery()
}

func sceneTypes() []kit.FileType {
	return []kit.FileType{{Name: i18n.T("Scene"), Extension: scenefile.Extension}}
}

func (f files) showTitle() {
	title := f.Doc.Title() + " – Meshplan"
	if f.Doc.Dirty() {
		title = "• " + title
	}
	if title != f.Window.Title() {
		f.Window.SetTitle(title)
	}
}

func (f files) openDemo() {
	scene := f.Preferences().WithDevices(demo.Scene())
	*shell.Kept[openedDemo](f.Shell) = openedDemo{scene: scene, language: i18n.Current(), welcome: true}
	f.Doc.Replace(document.Untitled(scene))
}

// openedDemo is the demo as it was opened, with names in one language.
type openedDemo struct {
	scene    *model.Scene
	language i18n.Language
	welcome  bool // its card shows
}

// translateDemo serves those whose first step is to change the language. Later it would cost them results.
func (f files) translateDemo() {
	opened := shell.Kept[openedDemo](f.Shell)
	_, edited := f.Doc.RedoLabel()
	if opened.language != i18n.Current() && opened.scene == f.Scene() && f.Doc.Path() == "" && !edited && f.Drawer.Front() == nil && f.Side.OnCard() {
		f.openDemo()
	}
	opened.language = i18n.Current()
}

func (f files) recent() (commands []shell.Command) {
	for _, path := range f.Preferences().Recent {
		commands = append(commands, shell.Command{Label: path, Do: func() { f.afterSaving(func() { f.open(path) }) }})
	}
	return commands
}

func (f files) askOpen() {
	f.ChooseFile(kit.FileRequest{Title: i18n.T("Open a scene"), Types: sceneTypes()}, f.open)
}

func (f files) open(path string) {
	asked := f.Scene()
	jobs.Start(f.Jobs, jobs.Job[document.Content]{
		Slot: "open", Title: i18n.T("Opening %s", filepath.Base(path)),
		Work: func(context.Context, work.Progress) (document.Content, error) { return document.Read(path) },
		Done: func(content document.Content) {
			replace := func() {
				f.Doc.Replace(content)
				f.UpdatePreferences(func(p *workspace.Preferences) { p.AddRecent(f.Doc.Path()) })
			}
			if f.Scene() == asked {
				replace()
			} else { // edited while the file was being read
				f.afterSaving(replace)
			}
		},
		Failed: func(err error) {
			if errors.Is(err, fs.ErrNotExist) {
				f.UpdatePreferences(func(p *workspace.Preferences) { p.ForgetRecent(path) })
			}
			f.Fail(i18n.T("The scene was not opened"), err)
		},
	})
}

// afterSaving goes on once unsaved changes are saved, or given up.
func (f files) afterSaving(next func()) {
	if !f.Doc.Dirty() {
		next()
		return
	}
	kit.Ask(f.Window, i18n.T("Save the changes?"), i18n.T("%s has changes that are not saved.", f.Doc.Title()),
		kit.Answer{Label: i18n.T("Don't save"), Do: next}, kit.Cancel(),
		kit.Answer{Label: i18n.T("Save"), Do: func() { f.save(func() { f.afterSaving(next) }) }})
}

func (f files) save(then func()) {
	if f.Doc.Path() == "" {
		f.saveAs(then)
	} else {
		f.write(f.Doc.BeginSave(f.Doc.Path()), then)
	}
}

func (f files) saveAs(then func()) {
	request := kit.FileRequest{Title: i18n.T("Save the scene"), Name: strings.TrimSuffix(f.Doc.Title(), scenefile.Extension), Types: sceneTypes(), Save: true}
	f.ChooseFile(request, func(path string) {
		save := f.Doc.BeginSave(path)
		save.Overwrite = true // the chooser has asked
		f.write(save, then)
	})
}

func (f files) write(save *document.Save, then func()) {
	jobs.Follow(f.Jobs, jobs.Job[*document.Save]{
		Slot: "save", Title: i18n.T("Saving"),
		Work: func(context.Context, work.Progress) (*document.Save, error) { return save, save.Write() },
		Done: func(save *document.Save) {
			f.Doc.FinishSave(save)
			f.UpdatePreferences(func(p *workspace.Preferences) { p.AddRecent(f.Doc.Path()) })
			f.Notify(i18n.T("Saved %s", f.Doc.Path()))
			if then != nil {
				then()
			}
		},
		Failed: func(err error) {
			answers := []kit.Answer{kit.Cancel(), {Label: i18n.T("Save as…"), Do: func() { f.saveAs(then) }}}
			if errors.Is(err, scenefile.ErrChanged) {
				answers = slices.Insert(answers, 0, kit.Answer{Label: i18n.T("Overwrite it"), Do: func() {
					save.Overwrite = true
					f.write(save, then)
				}})
			}
			kit.Ask(f.Window, i18n.T("The scene was not saved"), kit.Problem(err), answers...)
		},
	})
}

func (f files) quit() {
	kit.CommitFocused(f.Window.Canvas())
	for kit.DialogOpen() {
		kit.CloseTopDialog()
	}
	files := f.Exporting()
	if len(files) == 0 {
		f.afterSaving(f.Quit)
		return
	}
	kit.Ask(f.Window, i18n.T("Quit during an export?"),
		i18n.T("Still being written: %s. If you quit now, it will not be saved.", strings.Join(files, ", ")),
		kit.Answer{Label: i18n.T("Quit anyway"), Do: func() { f.afterSaving(f.Quit) }},
		kit.Answer{Label: i18n.T("Keep working")})
}
