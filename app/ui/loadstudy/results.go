package loadstudy

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/canvas/studyplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim/study"
)

// results shows an outcome: in figures, in plots, node by node and on the map.
type results struct {
	*shell.Shell
	content fyne.CanvasObject
	tab     *shell.Page
	outcome *outcome
	figure  *study.NodeFigure
	ranked  []study.NodeReport // by that figure

	summary, warning        *kit.Text
	figures                 *kit.Table[study.Figure]
	nodeMeaning             *kit.Note // of figure
	meaning                 *kit.Note // of the figure that was chosen last
	hops, latency, nodePlot *kit.Plot
	nodes                   *kit.Table[study.NodeReport]
	pointed                 *kit.Text // the node under the pointer in the plot
}

func newResults(s *shell.Shell, tab *shell.Page, figure *study.NodeFigure) *results {
	r := &results{
		Shell: s, tab: tab, figure: figure, summary: kit.Heading(""), warning: kit.NewText(""), pointed: kit.NewText(""), nodes: nodeTable(),
		meaning: kit.NewNote("", kit.Muted), nodeMeaning: kit.NewNote("", kit.Muted),
		hops: s.NewPlot("hops"), latency: s.NewPlot("latency"), nodePlot: s.NewPlot("nodes"),
	}
	r.figures = r.figureTable()
	r.nodes.OnSelected = func(n study.NodeReport) { r.reveal(n.Node) }
	r.nodePlot.OnHover, r.warning.SizeName = r.hover, theme.SizeNameCaptionText

	pages := kit.NewPages()
	pages.Add(i18n.T("Whole mesh"), container.NewBorder(nil, r.meaning, nil, nil, kit.Beside(490, r.figures, container.NewGridWithColumns(2, r.hops, r.latency))))
	pages.Add(i18n.T("Table of nodes"), container.NewBorder(nil, r.nodeMeaning, nil, nil, r.nodes))
	pages.Add(i18n.T("Plot of nodes"), container.NewBorder(nil, r.nodeMeaning, nil, nil, container.NewStack(r.nodePlot, container.NewVBox(container.NewCenter(r.pointed)))))
	var figures []study.NodeFigure
	for f := range study.NodeFigures {
		figures = append(figures, study.NodeFigure(f))
	}
	choice := kit.Choice(figure, figures, func(f study.NodeFigure) string { return study.NodeFigures[f].Label.String() }, r.showFigure)
	var export *kit.Button
	export = kit.NewButton(i18n.T("Export CSV…"), theme.DocumentSaveIcon(), "", func() { s.ShowMenu(kit.Below(export), r.exports()...) })
	tools := container.NewHBox(kit.Caption(i18n.T("Colour nodes by")), kit.Wide(220, choice), export)
	header := container.NewVBox(kit.Inset(8, 2, container.New(layout.NewCustomPaddedVBoxLayout(0), r.summary, r.warning)),
		kit.Inset(4, 0, container.NewBorder(nil, nil, pages.Buttons, tools)))
	r.pointed.Whole = true
	r.content = container.NewBorder(header, nil, nil, nil, pages.Body)
	return r
}

func (r *results) show(o *outcome) {
	r.outcome = o
	r.summary.SetText(o.Summary())
	r.figures.SetRows(figureOrder())
	r.meaning.SetText("")
	r.hops.SetPicture(studyplot.Hops(o.Report))
	r.latency.SetPicture(studyplot.Latency(o.Report))
	r.nodes.SetRows(o.Nodes)
	r.showFigure()
}

// warn puts a warning under the summary or, if there is none, says what the figures are.
func (r *results) warn(text string) {
	switch runs := len(r.outcome.Runs); {
	case text != "":
		r.warning.Set(text, theme.ColorNameWarning)
	case runs == 1:
		r.warning.Set(i18n.T("Simulated, not measured. One run gives no intervals."), kit.Muted)
	default:
		r.warning.Set(i18n.T("Simulated, not measured. Means over the runs (%d), with 95 %% intervals.", runs), kit.Muted)
	}
}

func (r *results) showFigure() {
	measure := study.NodeFigures[*r.figure]
	r.nodeMeaning.SetText(measure.Label.String() + ". " + measure.Meaning.String())
	r.ranked = studyplot.Ranked(r.outcome.Report, *r.figure)
	r.nodePlot.SetPicture(studyplot.Nodes(r.outcome.Report, *r.figure))
	colours, legend := studyplot.Colours(r.outcome.Report, *r.figure)
	r.Map.SetFor(r.tab, slot, canvas.Overlay{NodeColours: colours, Legend: legend, DimLinks: true})
}

// hover names the node that the pointer is over in the plot, and picks it out on the map.
func (r *results) hover(pixel chart.Point, inside bool) {
	rank := int(math.Round(r.nodePlot.Frame().ToData(pixel).X))
	if !inside || rank < 1 || rank > len(r.ranked) {
		r.pointed.SetText("")
		r.Map.Hover(nil, [2]*model.Node{})
		return
	}
	n := r.ranked[rank-1]
	r.pointed.SetText(n.Node.Label() + ": " + study.NodeFigures[*r.figure].Format(n.Estimates[*r.figure]))
	r.Map.Hover(r.Scene().Node(n.Node.ID), [2]*model.Node{})
}

func (r *results) reveal(studied *model.Node) {
	if n := r.Scene().Node(studied.ID); n != nil && n.Position.Set {
		r.Doc.Select(n.ID)
		r.Map.Reveal(n.Position.Value)
	}
}
