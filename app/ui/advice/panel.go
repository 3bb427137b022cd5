package advice

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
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

// overlayKey is shared, so that the map tells one panel's story at a time.
const overlayKey = "advice"

// panel is what the four tabs share: a form with the traffic, a job, a headline, and a marking on the map.
type panel struct {
	*advisor
	tab     *shell.Tab
	purpose string // shown until there is an answer
	run     func()

	options study.Options
	hours   float64
	fields  []*kit.Field

	right            *fyne.Container
	answer           fyne.CanvasObject
	headline         *kit.Text
	warning          *kit.Note
	warnings         []string
	studied          *link.Table // nil while there is no answer
	edits, editsSeen int         // of the form: so far, and when the answer was asked for
	marking          adviceplot.Marking
}

func newPanel(a *advisor, title, purpose string, run func()) *panel {
	p := &panel{
		advisor: a, purpose: purpose, run: run, options: whatif.DefaultOptions(), right: container.NewStack(),
		headline: kit.Heading(""), warning: kit.NewNote("", theme.ColorNameWarning),
	}
	p.hours = float64(p.options.Duration) / float64(mesh.Hour)
	p.tab = &shell.Tab{Title: title, Room: panelHeight, OnClose: p.clear, OnShown: func() { p.mark(p.marking) }}
	a.panels = append(a.panels, p)
	return p
}

// lay puts the panel's own rows above those of the traffic, and its results under the headline.
func (p *panel) lay(results fyne.CanvasObject, rows ...fyne.CanvasObject) {
	const leastHours, fewRows = 0.1, 5
	o := &p.options
	rows = append(rows,
		p.row(i18n.T("Chat messages"), i18n.T("In the whole mesh, at random times and from random nodes."),
			kit.NumberField(&o.ChatPerHour, 0, study.MaxChatPerHour, i18n.T("an hour"), p.edited)),
		kit.NewSection(i18n.T("Simulation"), len(rows) < fewRows,
			p.row(i18n.T("Duration"), "", kit.NumberField(&p.hours, leastHours, float64(study.MaxDuration/mesh.Hour), i18n.T("h"), p.edited)),
			p.row(i18n.T("Runs"), i18n.T("Each run has luck of its own. More runs give narrower intervals."),
				kit.NumberField(&o.Runs, whatif.MinRuns, study.MaxRuns, "", p.edited)),
			p.row(i18n.T("Link error, σ"),
				i18n.T("Each link gets a random error in each run, to show what survives the model's uncertainty. %d dB is typical.", study.TypicalLinkErrorDB),
				kit.NumberField(&o.LinkErrorDB, 0, study.MaxLinkErrorDB, i18n.T("dB"), p.edited))).Container)
	form := container.NewBorder(nil, kit.Inset(8, 4, kit.MainButton(i18n.T("Run"), theme.MediaPlayIcon(), p.ask)), nil, nil, kit.FormColumn(rows...))
	p.answer = container.NewBorder(container.New(layout.NewCustomPaddedVBoxLayout(0), kit.Inset(8, 4, p.headline), kit.Inset(4, 0, p.warning)), nil, nil, nil, results)
	p.tab.Content = kit.Beside(formWidth, form, p.right)
	p.clear()
}

// row is a line of the form whose field is committed before each run.
func (p *panel) row(label, help string, field *kit.Field) fyne.CanvasObject {
	p.fields = append(p.fields, field)
	return kit.Row(label, help, field)
}

func (p *panel) edited() {
	p.edits++
	p.markStale()
}

func (p *panel) slot() string { return overlayKey + " " + p.tab.Title }

func (p *panel) clear() {
	p.Jobs.Cancel(p.slot())
	p.explain(p.purpose)
}

// explain shows a sentence in place of an answer.
func (p *panel) explain(text string) {
	p.studied, p.marking = nil, adviceplot.Marking{}
	if p.marked == p {
		p.mark(p.marking)
	}
	kit.Swap(p.right, kit.Empty(theme.QuestionIcon(), text))
}

// ask opens the tab and, if the form is good, answers it.
func (p *panel) ask() {
	p.Bottom.Show(p.tab)
	good := true
	for _, field := range p.fields {
		good = field.Commit() && good
	}
	if good {
		p.run()
	}
}

// start finds an answer for the current scene in the background, and shows it.
func start[A plan.Answer](p *panel, find func(context.Context, *link.Table, study.Options, work.Progress) (A, error), show func(A)) {
	options, edits := p.options, p.edits
	options.Duration = mesh.Time(p.hours * float64(mesh.Hour))
	if p.studied == nil {
		p.explain(i18n.T("Simulating…"))
	}
	p.WithLinks(func(table *link.Table) {
		shell.Start(p.Shell, jobs.Job[A]{
			Slot: p.slot(), Title: p.tab.Title,
			Work: func(ctx context.Context, progress work.Progress) (A, error) {
				return find(ctx, table, options, progress)
			},
			Failed: func(err error) { p.explain(kit.Sentence(err.Error()) + ".") },
			Cancelled: func() {
				if p.studied == nil {
					p.explain(p.purpose)
				}
			},
			Done: func(answer A) {
				p.studied, p.editsSeen, p.warnings = table, edits, answer.Warnings()
				kit.Swap(p.right, p.answer) // first, so that a table knows its size when a row is selected
				p.markStale()
				show(answer)
			},
		})
	})
}

func (p *panel) markStale() {
	switch {
	case p.studied == nil:
		return
	case p.studied.Scene != p.Scene() || p.studied.Ground != p.Terrain():
		p.warning.SetText(i18n.T("The scene has changed since this study. Run it again."))
	case p.edits != p.editsSeen:
		p.warning.SetText(i18n.T("The settings have changed since this study. Run it again."))
	default:
		p.warning.SetText(strings.Join(p.warnings, " "))
	}
	p.answer.Refresh()
}

// mark puts a marking on the map, unless another of the panels is in front.
func (p *panel) mark(m adviceplot.Marking) {
	if p.marking = m; p.marked != p && p.Bottom.Front() != p.tab {
		return
	}
	p.marked = p
	p.Map.Set(overlayKey, shell.Overlay{NodeColours: m.Colours, Legend: m.Legend, Over: m.Layer, DimLinks: m.Legend != nil})
}

// apply makes a variant's change as one undo step.
func (p *panel) apply(v whatif.Variant) {
	if p.Edit(v.Label, v.Change) {
		p.Notify(i18n.T("Applied: %s.", v.Label))
	}
}
