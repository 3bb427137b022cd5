package siting

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/paulmach/orb"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/planview"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// slot names the panel's tab, job and overlay.
const slot = "siting"

const evidenceID = slot + " 2"

// question is one kind of search. It holds the user's choices, and no widgets.
type question interface {
	// adopt starts from what the user has selected.
	adopt(*panel)
	form(*panel) form
	// search returns the work for the choices as they stand, or else says what is missing.
	search(*model.Scene, *terrain.Map) (_ search, missing string)
}

type search func(context.Context, work.Progress) (*result, error)

// pace says when a search runs without being asked.
type pace uint8

const (
	onRequest pace = iota // it takes seconds
	onChoice              // whenever the form changes
	onEdit                // whenever the scene does, too
)

type form struct {
	title      string // of the tab
	pace       pace
	main, more []fyne.CanvasObject
	follow     func() // brings the controls up to date with the scene; may be nil
}

// result is an answer, and how to show each row of its table. Nothing is worded until it is shown.
type result struct {
	siting.Answer
	view     func(row int) view
	firstRow int
	extent   []orb.Point // that the map should show
	basis    planview.Basis
}

// view is what shows while a row is selected.
type view struct {
	picture chart.Picture // may be nil
	overlay canvas.Overlay
	legs    []siting.Leg // to draw over the overlay's ground, and under the names of nodes
	label   string       // of the button and the undo step; empty if there is nothing to apply
	apply   func(*model.Scene) (*model.Scene, error)
}

// panel shows the open question.
type panel struct {
	*shell.Shell
	*memory
	areas *areas
	form  form
	view  view

	side, below                   *shell.Page
	summary                       *widget.Label
	warnings, assumptions, status *kit.Note
	searchButton, applyButton     *kit.Button
	column                        *container.Scroll
	evidence                      *evidence
}

func (p *panel) open(q question) {
	p.close()
	p.question = q
	q.adopt(p)
	p.build()
	p.changed()
}

// reopen shows in a new shell what the last one showed.
func (p *panel) reopen() {
	if p.build(); p.result == nil {
		p.changed()
	} else {
		p.present(true)
	}
}

// build opens the question's tab, with no answer in it yet.
func (p *panel) build() {
	f := p.question.form(p)
	p.form, p.evidence = f, newEvidence(p.Shell, p.showRow)
	p.summary, p.warnings, p.status = kit.Paragraph(""), kit.NewNote("", theme.ColorNameWarning), kit.NewNote("", kit.Muted)
	p.assumptions = kit.NewNote("", kit.Muted)
	p.searchButton = kit.NewButton(i18n.T("Search"), theme.SearchIcon(), "", func() { kit.CommitFocused(p.Window.Canvas()); p.run() })
	p.applyButton = kit.MainButton("", theme.ConfirmIcon(), p.apply)
	objects := append(slices.Clone(f.main), p.summary, p.warnings, p.assumptions)
	if len(f.more) > 0 {
		objects = append(objects, kit.NewSection(i18n.T("More options"), false, f.more...).Container)
	}
	p.column = kit.FormColumn(objects...)
	kit.ShowIf(p.searchButton, f.pace != onEdit)
	foot := container.NewVBox(widget.NewSeparator(), kit.Inset(8, 2, container.NewVBox(p.status, container.NewBorder(nil, nil, p.searchButton, nil, p.applyButton))))
	p.side = &shell.Page{ID: slot, Title: f.title, Content: container.NewBorder(nil, foot, nil, nil, p.column), OnClose: p.close}
	p.below = &shell.Page{ID: evidenceID, Owner: p.side, Title: i18n.T("Evidence"), Content: p.evidence.content}
	p.Side.Show(p.side)
}

func (p *panel) close() {
	if p.question == nil {
		return
	}
	p.question, p.result = nil, nil
	p.Jobs.Cancel(slot)
	p.Map.Set(slot, canvas.Overlay{})
	p.Map.Set(evidenceID, canvas.Overlay{})
	p.Drawer.Close(p.below)
	p.Side.Close(p.side)
}

// changed is for after the user has changed the form.
func (p *panel) changed() {
	if p.question == nil {
		return
	}
	if _, missing := p.question.search(p.Scene(), p.Terrain()); p.form.pace == onRequest && missing == "" {
		p.Jobs.Cancel(slot)
		p.say(i18n.T("Press Search. It takes a few seconds."), "")
		return
	}
	p.run()
}

func (p *panel) sceneChanged() {
	if p.question == nil {
		return
	}
	if p.form.follow != nil {
		p.form.follow()
	}
	switch {
	case p.form.pace == onEdit:
		p.run()
	case p.result == nil && !p.Jobs.Busy(slot):
		p.changed()
	default:
		p.refresh()
	}
}

func (p *panel) run() {
	scene, ground := p.Scene(), p.Terrain()
	find, missing := p.question.search(scene, ground)
	if missing != "" {
		p.Jobs.Cancel(slot)
		p.say(missing, "")
		return
	}
	job := jobs.Job[*result]{
		Slot: slot, Work: find,
		Done:   func(r *result) { r.basis = planview.Basis{Scene: scene, Ground: ground}; p.show(r) },
		Failed: func(err error) { p.say("", kit.Sentence(err.Error())+".") },
	}
	if p.form.pace == onEdit {
		shell.Follow(p.Shell, job)
		return
	}
	job.Title = i18n.T("Looking for sites")
	p.say(i18n.T("Searching…"), "")
	job.Cancelled = func() {
		if p.question != nil && p.summary.Text == i18n.T("Searching…") {
			p.say(i18n.T("The search was cancelled."), "")
		}
	}
	shell.Start(p.Shell, job)
}

// say shows words in place of a result.
func (p *panel) say(text, problem string) {
	p.result, p.view = nil, view{}
	p.setWords(text, problem, "")
	p.evidence.clear(text + problem)
	p.refresh()
}

func (p *panel) setWords(text, problem, assumptions string) {
	p.summary.SetText(text)
	kit.ShowIf(p.summary, text != "")
	p.warnings.SetText(problem)
	p.assumptions.SetText(assumptions)
	p.column.Refresh()
}

func (p *panel) show(r *result) {
	first := p.result == nil
	if p.result = r; first || p.row >= len(r.Table().Rows) {
		p.row = r.firstRow
	}
	if p.present(first); first {
		p.Map.Frame(r.extent)
	}
}

// present words the result and shows its evidence, which it may bring to the front.
func (p *panel) present(raise bool) {
	p.setWords(strings.Join(p.result.Summary(), " "), strings.Join(p.result.Warnings(), " "), strings.Join(p.result.Assumptions(), " "))
	table := p.result.Table()
	if len(table.Rows) == 0 {
		p.Drawer.Close(p.below)
		p.showRow(0)
		return
	}
	if raise {
		p.Drawer.Show(p.below)
	}
	p.evidence.show(table, p.row)
}

func (p *panel) showRow(row int) {
	p.row, p.view = row, p.result.view(row)
	p.evidence.plot.SetPicture(p.view.picture)
	p.refresh()
}

// refresh shows whether the result still holds. One of another scene cannot be applied, because its
// figures would no longer be true.
func (p *panel) refresh() {
	if p.question == nil {
		return
	}
	status, overlay := "", withLegs(p.view.overlay, p.view.legs)
	stale := p.result != nil && p.result.basis.Stale(p.Shell)
	switch {
	case stale && p.applied == p.Scene():
		status, overlay = i18n.T("Applied. Undo takes it back."), canvas.Overlay{}
	case stale:
		status = i18n.T("The scene has changed since this search.")
	}
	p.status.SetText(status)
	p.searchButton.Importance = widget.MediumImportance
	if p.result == nil || stale {
		p.searchButton.Importance = widget.HighImportance
	}
	p.searchButton.Refresh()
	p.applyButton.SetText(p.view.label)
	kit.ShowIf(p.applyButton, p.view.label != "")
	kit.EnableIf(p.applyButton, !stale)
	p.side.Content.Refresh()
	for _, tab := range []*shell.Page{p.side, p.below} { // whichever the user turns to
		p.Map.SetFor(tab, tab.ID, overlay)
	}
}

func (p *panel) apply() {
	if p.Edit(p.view.label, p.view.apply) {
		p.applied = p.Scene()
		p.refresh()
	}
}
