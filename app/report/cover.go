package report

import (
	"slices"
	"strings"
	"time"

	"meshplan/app/answer"
	"meshplan/app/linkwords"
	"meshplan/app/mappicture"
	"meshplan/canvas"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/sim/study"
	"meshplan/storage/importer"
	"meshplan/storage/paper"
)

// cover writes the first page, and returns the height at which it has left room for the contents.
func (w *writer) cover(answers int) (contentsY float64, err error) {
	const ownChapters, contentsTitleHeight = 7, 9
	scene := w.table.Scene
	w.NewPage()
	w.Box(0, 0, paper.Width+2*paper.Margin, 5, paper.Accent)
	w.Block(w.Left, w.Y, w.Wide, 1, paper.Body.In(paper.Muted).Aligned(paper.Right), "Meshplan  ·  "+time.Now().Format(time.DateOnly))
	w.Y += w.Block(w.Left, w.Y, w.Wide, 1, paper.Subheading, strings.ToUpper(i18n.T("Field report"))) + 1
	w.Y += w.Block(w.Left, w.Y, w.Wide, 2, paper.Title, w.title()) + 1
	w.Paragraph(paper.Body.In(paper.Muted), strings.Join([]string{
		scene.Region.String(), modem(scene.Tuning(), "  ·  "), frequency(scene.Tuning()), scene.Environment.Label().String(),
	}, "  ·  "))
	if presets := importer.PresetsInUse(scene, scene.Active()); presets != "" {
		w.Paragraph(paper.Body.In(paper.Muted), presets)
	}
	w.keyFigures()
	contentsHeight := contentsTitleHeight + contentsRowHeight*float64(contentsRows(answers+ownChapters))
	mapHeight := max(w.Room()-w.Measure(w.caveats)-contentsHeight, leastMapHeight)
	w.overview, err = mappicture.Overview(w.table, w.ground, pixels(w.Wide, mapHeight), pixelScale)
	if err != nil {
		return 0, err
	}
	mappicture.AddPlan(w.overview, scene)
	overview, err := w.drawMap(w.overview)
	if err != nil {
		return 0, err
	}
	w.Figure(overview)
	w.caveats()
	w.Block(w.Left, w.Y+3, w.Wide, 1, paper.Subheading, i18n.T("Contents"))
	contentsY = w.Y + contentsTitleHeight
	w.Y += w.Room()
	return contentsY, nil
}

// caveats says once what holds for every chapter.
func (w *writer) caveats() {
	scene := w.table.Scene
	bar := paper.Accent
	if w.table.Terrain() != link.Complete {
		bar = canvas.Light.Warning
	}
	w.Y += 4
	caveats := linkwords.Caveats(w.table)
	w.Callout(bar, strings.Join(caveats, " ")+" "+
		i18n.T("The model is typically off by about %d dB, so test any link with less margin than that before you build.", link.ModelErrorDB))
	guesses := linkwords.Guesses(scene.Enabled(), false)
	if guesses != "" {
		w.Callout(canvas.Light.Warning, guesses)
	}
	w.warned = slices.Concat(caveats, []string{guesses, linkwords.Guesses(scene.Enabled(), true)})
	refused := slices.DeleteFunc(scene.Active(), func(n *model.Node) bool { return n.Status != model.Some(model.Refused) })
	if len(refused) > 0 {
		w.Callout(canvas.Light.Warning, i18n.T("These sites were refused, but the figures count on them: %s.", answer.Names(refused)))
	}
}

func (w *writer) keyFigures() {
	const height, gap = 17, 3
	count := func(n int) string { return i18n.Number(float64(n), 0) }
	figures := [][2]string{
		{count(len(w.table.Sites)), i18n.T("Nodes switched on")}, {count(w.links), i18n.T("Usable links")},
		{count(w.solid), i18n.T("Solid links")}, {count(w.groups), i18n.T("Separate groups")},
	}
	if w.simulation != nil && w.simulation.load.Estimates[study.TextReach].Set {
		reach := w.simulation.load.Estimates[study.TextReach].Value.Mean
		figures = append(figures, [2]string{i18n.WholePercent(reach), study.Figures[study.TextReach].Label.String()})
	}
	width := (w.Wide+gap)/float64(len(figures)) - gap
	w.Y += 2
	for i, figure := range figures {
		x := w.Left + float64(i)*(width+gap)
		w.Box(x, w.Y, width, height, paper.Tint)
		w.Block(x, w.Y+2, width, 1, paper.Heading.In(paper.Accent).Aligned(paper.Centre), figure[0])
		w.Block(x+1, w.Y+10, width-2, 2, paper.Small.Aligned(paper.Centre), figure[1])
	}
	w.Y += height + 4
}
