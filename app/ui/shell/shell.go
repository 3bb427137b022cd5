package shell

import (
	"context"
	"encoding/json"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/workspace"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/work"
)

// Shell is the window's frame, in one language and theme.
type Shell struct {
	*Session
	Map    *Map
	Left   *Dock // the list of nodes
	Side   *Side
	Drawer *Drawer
	// Toolbar takes controls, left to right. Search is the stretch at its right end.
	Toolbar, Search *fyne.Container
	// OnMapNeeded is called if the map is covered when a page or a tool has a use for it.
	OnMapNeeded func()

	mapCovered bool
	commands   commands
	status     *statusBar
	notices    *notices
	listeners  []listener
	drops      []func(paths []string) (left []string)
	cleanups   []func()
	reopeners  map[string]func() // by Page.ID
	failures   []string          // that are on show
	slots      map[string]bool   // of the jobs that end with this shell or its scene
}

type listener struct {
	events Event
	call   func()
}

// Rebuild makes the window anew in the preferred language, units and theme. The scene, its history,
// the map's position, the open pages and what features have Kept all stay.
func (s *Session) Rebuild() {
	earlier := s.shell
	if earlier != nil {
		earlier.retire()
	}
	applyLook(s.preferences)
	sh := &Shell{Session: s, Toolbar: container.NewHBox(), Search: container.NewStack(), slots: map[string]bool{}, reopeners: map[string]func(){}}
	s.shell, s.waiting = sh, nil
	sh.status, sh.notices = newStatusBar(sh), newNotices()
	sh.Map = newMap(sh)
	frame := newFrame(sh)
	s.Jobs.OnChange, s.Jobs.OnError = sh.status.showJobs, sh.Fail
	for _, install := range s.features {
		install(sh)
	}

	content, release := kit.TipLayer(container.New(stackedLayout{}, newToolbar(sh.Toolbar, sh.Search), frame, sh.status.content))
	sh.OnRetire(release)
	s.Window.SetPadded(false)
	s.Window.SetContent(content)
	s.Window.SetMainMenu(sh.commands.build(sh))
	s.Window.Canvas().SetOnTypedKey(sh.typedKey)
	s.Window.SetOnDropped(func(_ fyne.Position, uris []fyne.URI) {
		paths := make([]string, len(uris))
		for i, uri := range uris {
			paths[i] = uri.Path()
		}
		sh.Drop(paths)
	})
	if earlier != nil {
		sh.reopenPages(earlier)
	}
	s.announce(^Opened)
}

func applyLook(p workspace.Preferences) {
	settings := fyne.CurrentApp().Settings()
	look := kit.Theme{Dark: p.Theme == workspace.DarkTheme}
	if settings.Theme() != look {
		settings.SetTheme(look)
	}
	// The menu of a text field is Fyne's own, and would follow the system's language.
	words, _ := json.Marshal(map[string]string{ // strings always marshal
		"Cut": i18n.T("Cut"), "Copy": i18n.T("Copy"), "Paste": i18n.T("Paste"), "Select all": i18n.T("Select all"),
		"Undo": i18n.T("Undo"), "Redo": i18n.T("Redo"), "Quit": i18n.T("Quit"),
	})
	_ = lang.AddTranslationsForLocale(words, lang.SystemLocale()) // else those words stay as they were
}

// OnRetire registers work to do when this shell is replaced or the window closes, such as stopping a timer.
func (s *Shell) OnRetire(cleanup func()) { s.cleanups = append(s.cleanups, cleanup) }

func (s *Shell) retire() {
	for _, cleanup := range s.cleanups {
		cleanup()
	}
	s.cancelJobs()
	s.cleanups, s.listeners = nil, nil
}

// On calls a function after any of these events. A new shell announces all but Opened.
func (s *Shell) On(events Event, call func()) {
	s.listeners = append(s.listeners, listener{events, call})
}

func (s *Shell) dispatch(events Event) {
	for _, l := range s.listeners {
		if l.events&events != 0 {
			s.guard(l.call)
		}
	}
	s.commands.update()
}

// guard shows a panic as an error, so that a fault in one panel does not cost the user their scene.
func (s *Shell) guard(call func()) {
	if err := work.Guard(func() error { call(); return nil }); err != nil {
		s.Fail(i18n.T("Something went wrong"), err)
	}
}

// Edit makes the outcome of a change to the scene one undo step, or shows why it failed.
func (s *Shell) Edit(label string, change func(*model.Scene) (*model.Scene, error)) bool {
	next, err := change(s.Scene())
	if err != nil {
		s.Fail(label, err)
		return false
	}
	s.Doc.Edit(label, next)
	return true
}

// Run does work in the background, under a title that the status bar shows with progress and Cancel.
// It replaces earlier work of the same title. A failure is shown to the user. For more control, use Start.
func Run[T any](s *Shell, title string, do func(context.Context, work.Progress) (T, error), done func(T)) {
	Start(s, jobs.Job[T]{Slot: title, Title: title, Work: do, Done: done})
}

// Start is jobs.Start, for a job whose result is of no use once another scene is opened or the shell rebuilt.
func Start[T any](s *Shell, job jobs.Job[T]) {
	s.slots[job.Slot] = true
	jobs.Start(s.Jobs, job)
}

// Follow is jobs.Follow, on the same terms as Start.
func Follow[T any](s *Shell, job jobs.Job[T]) {
	s.slots[job.Slot] = true
	jobs.Follow(s.Jobs, job)
}

// cancelJobs cancels the work that was started through this shell.
func (s *Shell) cancelJobs() {
	for slot := range s.slots {
		s.Jobs.Cancel(slot)
	}
}

// OnDrop offers a feature the files that are dropped on the window. It returns those that it did not take.
func (s *Shell) OnDrop(take func(paths []string) (left []string)) { s.drops = append(s.drops, take) }

// Drop offers files to the features, in the order that they were installed.
func (s *Shell) Drop(paths []string) {
	for _, take := range s.drops {
		if len(paths) > 0 {
			paths = take(paths)
		}
	}
}
