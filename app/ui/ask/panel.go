package ask

import (
	"context"
	"errors"
	"slices"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/answer"
	"meshplan/app/jobs"
	"meshplan/app/question"
	"meshplan/app/question/all"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/work"
)

// panel is the page of one question: its subject, then its answer, and its settings folded below.
type panel struct {
	*shell.Shell
	*inquiry
	newQuestion question.Maker
	about       question.About
	inputs      []question.Input

	page     *shell.Page
	column   *container.Scroll
	form     *Form
	view     *View
	settings *kit.Section
	status   *status
	offered  bool // the latest job has shown something
	dragged  bool // its place is, on the map
}

// panelOf returns a question's panel, which it builds if need be.
func panelOf(s *shell.Shell, name string) *panel {
	d := shell.Kept[desk](s)
	if d.panels[name] != nil {
		return d.panels[name]
	}
	newQuestion := all.Find(name)
	q := newQuestion()
	if d.inquiries[name] == nil {
		d.inquiries[name] = &inquiry{values: InitialValues(q.Inputs()), memory: new(sync.Map)}
	}
	p := &panel{Shell: s, inquiry: d.inquiries[name], newQuestion: newQuestion, about: q.About(), inputs: q.Inputs()}
	p.build()
	d.panels[name] = p
	return p
}

func (p *panel) build() {
	p.page = &shell.Page{ID: pageID(p.about.Name), Title: p.about.Title, OnShown: p.shown}
	p.page.OnClose = func() {
		p.Jobs.Cancel(p.page.ID)
		p.form.StopPicking()
		p.forgetSecrets()
		if p.about.Layer { // its maps are large, and quick to make again
			p.result, p.memory = nil, new(sync.Map)
			p.view.Clear()
			p.showLayerSwitch()
		}
	}
	p.page.Tools = p.exportButton()
	p.form = NewForm(p.Shell, p.inputs, func(values question.Values) {
		p.values = values
		p.run()
	})
	p.view = NewView(p.Shell, p.page)
	p.view.Layer = p.about.Layer
	p.view.OnRow = func(row int) { p.row = model.Some(row) }
	p.view.OnApplied = p.afterApplying
	p.status = newStatus(p.run)
	reset := kit.NewButton(i18n.T("Back to the defaults"), theme.ContentUndoIcon(), "", p.resetSettings)
	p.settings = kit.NewSection(i18n.T("Settings"), p.unfolded, p.form.Settings, reset)
	p.settings.OnToggled = func(open bool) { p.unfolded = open }
	kit.ShowIf(p.settings.Container, len(p.form.Settings.Objects) > 0)
	p.column = kit.FormColumn(p.form.Subject, p.status.content, p.view.Content, p.settings.Container)
	p.page.Content = p.column
	p.OnRetire(func() { p.interrupted = p.Jobs.Busy(p.page.ID) })
}

// forgetSecrets drops the inputs that may hold a key, and the answer that may have been made with one.
func (p *panel) forgetSecrets() {
	for _, in := range p.inputs {
		if in.Secret {
			p.values, p.result = p.values.With(in.Key), nil
			p.view.Clear()
		}
	}
	p.form.wipeSecrets()
	p.form.Show(p.values)
}

// resetSettings leaves what is asked about as it is.
func (p *panel) resetSettings() {
	initial := InitialValues(p.inputs)
	for _, in := range p.inputs {
		if in.Only.Includes(answer.InWindow) && !in.Argument && !in.Leading {
			p.values = p.values.With(in.Key, initial[in.Key]...)
		}
	}
	p.form.Show(p.values)
	p.run()
}

func (p *panel) holds() bool {
	return p.current() && (!p.result.Provisional || p.Jobs.Busy(p.page.ID))
}

// current reports whether the result, finished or not, is of this scene and these inputs.
func (p *panel) current() bool {
	return p.result != nil && !p.result.Stale(p.Scene(), p.Terrain()) && p.result.Values.Equal(p.values)
}

func (p *panel) open() {
	p.Side.Show(p.page)
	p.showLayerSwitch()
	p.form.Show(p.values)
	if p.holds() {
		p.present(true)
	} else {
		p.run()
	}
}

// reopen shows in a new shell what the last one showed.
func (p *panel) reopen() {
	p.Side.Show(p.page)
	p.showLayerSwitch()
	p.form.Show(p.values)
	if p.result != nil {
		p.present(false)
	}
	if p.result == nil || p.interrupted {
		p.run()
	}
}

// forgetLostNodes takes the nodes that have left the scene out of the inputs.
func (p *panel) forgetLostNodes() {
	for _, in := range p.inputs {
		if given := p.values[in.Key]; in.Kind == model.NodeKind && len(given) > 0 {
			lost := func(text string) bool { return p.form.node(text) == nil }
			p.values = p.values.With(in.Key, slices.DeleteFunc(slices.Clone(given), lost)...)
		}
	}
	p.form.Show(p.values)
}

// run answers the question in the background, or says what it still needs.
func (p *panel) run() {
	p.forgetLostNodes()
	if in, missing := p.values.Missing(p.inputs); missing {
		p.Jobs.Cancel(p.page.ID)
		p.fail(theme.ColorNameForeground, p.form.Prompt(in), false)
		return
	}
	if prompt := p.form.lacksArea(); prompt != "" {
		p.Jobs.Cancel(p.page.ID)
		p.fail(theme.ColorNameForeground, prompt, true)
		return
	}
	p.form.StopPicking()
	values, world := p.values, World(p.Shell)
	world.Memory = p.memory
	job := jobs.Job[*question.Result[question.Describe]]{
		Slot: p.page.ID, Title: p.about.Title,
		Work: func(ctx context.Context, progress work.Progress) (*question.Result[question.Describe], error) {
			world.Stage = func(string) work.Progress { return progress }
			world.Interim = func(result *question.Result[question.Describe]) {
				ready := worded(result)
				p.Jobs.Post(ctx, func() { p.takeInterim(ready) })
			}
			result, err := question.Ask(ctx, p.newQuestion, values, world)
			if err != nil {
				return nil, err
			}
			return worded(result), nil
		},
		Done:      p.take,
		Failed:    p.failed,
		Cancelled: p.cancelled,
	}
	// A quick answer follows a drag with no flicker: the last one stays up, and work that has nothing to
	// show yet may get that far.
	following, offered := p.about.Quick && p.result != nil, p.offered
	p.offered = false
	if following && !offered && (p.dragged || p.result.Values.Equal(values)) {
		shell.Follow(p.Shell, job)
		return
	}
	if !following {
		p.view.SetStale(true)
		p.say(kit.Muted, i18n.T("Working it out…"), false)
	}
	shell.Start(p.Shell, job)
}

func (p *panel) takeInterim(result *question.Result[question.Describe]) {
	p.offered = true
	p.take(result)
	if p.about.Quick && !p.current() {
		p.run()
	}
}

// World is what the window's questions are asked about. The caller gives it a Stage.
func World(s *shell.Shell) question.World {
	return question.World{
		Face: answer.InWindow, Scene: s.Scene(), Ground: s.Terrain(),
		Name: s.Doc.Title(), Workspace: s.Workspace, Earlier: s.Links(),
		Pinned: shell.Kept[desk](s).pinned,
	}
}

func (p *panel) take(result *question.Result[question.Describe]) {
	fresh := p.result == nil || !p.result.Values.Equal(result.Values)
	chose := p.row.Set
	if fresh || !p.about.Quick {
		p.row = model.Opt[int]{}
	}
	frame := fresh && !p.dragged
	if !p.about.Quick { // the map waits for the last word, unless the user has gone to a row meanwhile
		frame = !result.Provisional && (fresh || p.result.Provisional && !chose)
	}
	p.result = result
	p.present(frame)
}

func (p *panel) cancelled() {
	if p.current() && p.result.Provisional {
		p.markStale()
	} else {
		p.say(kit.Muted, i18n.T("Cancelled."), true)
	}
}

func (p *panel) failed(err error) {
	if _, crashed := errors.AsType[*work.PanicError](err); crashed {
		p.Fail(p.about.Title, err)
	}
	p.fail(theme.ColorNameWarning, kit.Problem(err)+".", true)
}

// fail shows a sentence in place of an answer.
func (p *panel) fail(colour fyne.ThemeColorName, text string, again bool) {
	p.result = nil
	p.view.Clear()
	p.say(colour, text, again)
}

func (p *panel) say(colour fyne.ThemeColorName, text string, again bool) {
	p.status.set(colour, text, again)
	p.column.Refresh()
}

// present shows the result, and may move the map to what it is about.
func (p *panel) present(frame bool) {
	a := p.result.Value()
	p.view.Show(a, p.rowIn(a))
	p.markStale()
	if frame && p.Side.Showing(p.page) {
		p.Drawer.SetHidden(false)
		p.view.Frame()
	}
}

func (p *panel) shown() {
	if p.about.Quick && p.result != nil && !p.holds() {
		p.run()
	}
}

func (p *panel) sceneChanged() {
	if !p.Side.Has(p.page) {
		return
	}
	p.form.Show(p.values)
	switch {
	case p.about.Layer && p.holds():
	case p.about.Layer:
		p.run()
	case p.result == nil:
	case p.about.Quick && p.Side.Showing(p.page):
		p.run()
	case !p.Jobs.Busy(p.page.ID):
		p.markStale()
	}
}

// markStale shows whether the answer still holds. One of another scene leaves the map and cannot be
// applied, because its figures would no longer be true.
func (p *panel) markStale() {
	stale := p.result.Stale(p.Scene(), p.Terrain())
	p.view.SetStale(stale && !p.about.Layer)
	switch {
	case stale && p.applied == p.Scene():
		p.say(theme.ColorNamePrimary, i18n.T("Applied. Undo takes it back."), true)
	case stale && !p.about.Quick:
		p.say(theme.ColorNameWarning, i18n.T("The scene has changed since this answer."), true)
	case p.result.Provisional && p.Jobs.Busy(p.page.ID) && p.about.Layer:
		p.say(kit.Muted, "", false) // a line that came and went would shake the page during a drag
	case p.result.Provisional && p.Jobs.Busy(p.page.ID):
		p.say(kit.Muted, i18n.T("Still working. This is what has been found so far."), false)
	case p.result.Provisional:
		p.say(theme.ColorNameWarning, i18n.T("Stopped early. This is what had been found by then."), true)
	default:
		p.say(kit.Muted, "", false)
	}
}

func (p *panel) afterApplying(action answer.Action) {
	p.applied = p.Scene()
	if p.result != nil && p.result.Provisional {
		p.Jobs.Cancel(p.page.ID)
		p.markStale()
	}
	if action.AskAgain {
		p.Notify(action.Done)
		p.run()
	}
}

// status is the line above the answer, with a button that asks again.
type status struct {
	content *fyne.Container
	note    *kit.Note
	again   *kit.Button
}

func newStatus(run func()) *status {
	s := &status{note: kit.NewNote("", kit.Muted), again: kit.MainButton(i18n.T("Ask again"), theme.ViewRefreshIcon(), run)}
	s.content = container.NewBorder(nil, nil, nil, container.NewVBox(s.again), s.note)
	s.content.Hide()
	return s
}

func (s *status) set(colour fyne.ThemeColorName, text string, again bool) {
	s.note.Set(text, colour)
	kit.ShowIf(s.again, again)
	kit.ShowIf(s.content, text != "")
}
