package advice

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/planview"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/canvas/adviceplot"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/mesh"
	"meshplan/model/plan"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

// Sizes in display units.
const (
	formWidth   = 300
	panelHeight = 320
)

// inquiry is a tab's traffic and its answer, which outlast the tab's widgets.
type inquiry struct {
	options study.Options
	hours   float64

	answer           plan.Answer // nil while there is none
	basis            planview.Basis
	row              int  // of the answer's list
	edits, editsSeen int  // of the form: so far, and when the answer was asked for
	interrupted      bool // a study was under way when the shell was rebuilt
}

// panel is what the four tabs share: a form with the traffic, a job, a headline, and a marking on the map.
type panel struct {
	*advisor
	*inquiry
	tab     *shell.Page
	purpose string // shown until there is an answer
	run     func()
	show    func() // fills the results from the answer

	fields         []*kit.Field
	right, results *fyne.Container
	headline       *widget.Label
	warning        *kit.Note
	warnings       []string // of the answer
}

func newPanel(a *advisor, id, title, purpose string) *panel {
	if a.inquiries[id] == nil {
		options := whatif.DefaultOptions()
		a.inquiries[id] = &inquiry{options: options, hours: float64(options.Duration) / float64(mesh.Hour)}
	}
	p := &panel{
		advisor: a, inquiry: a.inquiries[id], purpose: purpose, right: container.NewStack(),
		headline: kit.Paragraph(""), warning: kit.NewNote("", theme.ColorNameWarning),
	}
	p.headline.TextStyle.Bold = true
	p.tab = &shell.Page{ID: id, Title: title, OnClose: p.clear}
	a.OnRetire(func() { p.interrupted = a.Jobs.Busy(id) })
	return p
}

// answers tells a panel how to find an answer of some type, and how to show one. prepare reads the form,
// and returns work that does not look at it again.
func answers[A plan.Answer](p *panel, prepare func() finder[A], show func(A)) {
	p.run, p.show = func() { start(p, prepare()) }, func() { show(p.answer.(A)) }
}

type finder[A plan.Answer] = func(context.Context, *link.Table, study.Options, work.Progress) (A, error)

// lay puts the panel's own rows above those of the traffic, and its results under the headline.
func (p *panel) lay(results fyne.CanvasObject, rows ...fyne.CanvasObject) {
	const leastHours, fewRows = 0.1, 5
	o := &p.options
	rows = append(rows,
		p.field(i18n.T("Chat messages"), i18n.T("In the whole mesh, at random times and from random nodes."),
			kit.NumberField(&o.ChatPerHour, 0, study.MaxChatPerHour, i18n.T("an hour"), p.edited)),
		kit.NewSection(i18n.T("Simulation"), len(rows) < fewRows,
			p.field(i18n.T("Duration"), "", kit.NumberField(&p.hours, leastHours, float64(study.MaxDuration/mesh.Hour), i18n.T("h"), p.edited)),
			p.field(i18n.T("Runs"), i18n.T("Each run has luck of its own. More runs give narrower intervals."),
				kit.NumberField(&o.Runs, whatif.MinRuns, study.MaxRuns, "", p.edited)),
			p.field(i18n.T("Link error, σ"),
				i18n.T("Each link gets a random error in each run, to show what survives the model's uncertainty. %d dB is typical.", study.TypicalLinkErrorDB),
				kit.NumberField(&o.LinkErrorDB, 0, study.MaxLinkErrorDB, i18n.T("dB"), p.edited))).Container)
	form := container.NewBorder(nil, kit.Inset(8, 4, kit.MainButton(i18n.T("Run"), theme.MediaPlayIcon(), p.ask)), nil, nil, kit.FormColumn(rows...))
	p.results = container.NewBorder(kit.Inset(4, 0, container.New(layout.NewCustomPaddedVBoxLayout(0), p.headline, p.warning)), nil, nil, nil, results)
	p.tab.Content = kit.Beside(formWidth, form, p.right)
	kit.Swap(p.right, kit.Empty(theme.QuestionIcon(), p.purpose))
}

// field is a line of the form whose entry is committed before each run.
func (p *panel) field(label, help string, field *kit.Field) fyne.CanvasObject {
	p.fields = append(p.fields, field)
	return kit.Row(label, help, field)
}

func (p *panel) edited() {
	p.edits++
	p.markStale()
}

func (p *panel) clear() {
	p.Jobs.Cancel(p.tab.ID)
	p.explain(p.purpose)
	p.Map.Set(p.tab.ID, canvas.Overlay{})
}

// explain shows a sentence in place of an answer.
func (p *panel) explain(text string) {
	p.answer = nil
	p.mark(adviceplot.Marking{})
	kit.Swap(p.right, kit.Empty(theme.QuestionIcon(), text))
}

// reopen shows in a new shell what the last one showed.
func (p *panel) reopen() {
	if p.Drawer.Show(p.tab); p.answer != nil {
		p.present()
	}
	if p.interrupted {
		p.run()
	}
}

// ask opens the tab and, if the form is good, answers it.
func (p *panel) ask() {
	p.Drawer.Show(p.tab)
	good := true
	for _, field := range p.fields {
		good = field.Commit() && good
	}
	if good {
		p.run()
	}
}

// start finds an answer for the current scene in the background, and shows it.
func start[A plan.Answer](p *panel, find finder[A]) {
	options, edits := p.options, p.edits
	options.Duration = mesh.Time(p.hours * float64(mesh.Hour))
	p.WithLinks(func(table *link.Table) {
		if !p.Drawer.Has(p.tab) { // it was closed while the links were calculated
			return
		}
		if p.answer == nil {
			p.explain(i18n.T("Simulating…"))
		}
		shell.Start(p.Shell, jobs.Job[A]{
			Slot: p.tab.ID, Title: p.tab.Title,
			Work: func(ctx context.Context, progress work.Progress) (A, error) {
				return find(ctx, table, options, progress)
			},
			Failed: func(err error) { p.explain(kit.Sentence(err.Error()) + ".") },
			Cancelled: func() {
				if p.answer == nil {
					p.explain(p.purpose)
				}
			},
			Done: func(answer A) {
				p.answer, p.basis, p.editsSeen, p.row = answer, planview.Basis{Scene: table.Scene, Ground: table.Ground}, edits, noRow
				p.present()
			},
		})
	})
}

// noRow is the row of an answer in which the user has not chosen yet.
const noRow = -1

// rowOr is the row that the user chose, or else the one to start from.
func (p *panel) rowOr(first int) int {
	if p.row == noRow {
		return first
	}
	return p.row
}

func (p *panel) present() {
	p.warnings = p.answer.Warnings()
	kit.Swap(p.right, p.results) // first, so that a table knows its size when a row is selected
	p.markStale()
	p.show()
	p.results.Refresh()
}

func (p *panel) markStale() {
	switch {
	case p.answer == nil:
		return
	case p.basis.Stale(p.Shell):
		p.warning.SetText(i18n.T("The scene has changed since this study. Run it again."))
	case p.edits != p.editsSeen:
		p.warning.SetText(i18n.T("The settings have changed since this study. Run it again."))
	default:
		p.warning.SetText(strings.Join(p.warnings, " "))
	}
	p.results.Refresh()
}

func (p *panel) mark(m adviceplot.Marking) {
	p.Map.SetFor(p.tab, p.tab.ID, m.Overlay())
}

// apply makes a variant's change as one undo step.
func (p *panel) apply(v whatif.Variant) {
	if p.Edit(v.Label(), v.Change) {
		p.Notify(i18n.T("Applied: %s.", v.Label()))
	}
}
