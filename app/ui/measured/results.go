package measured

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/model"
	"meshplan/model/calibrate"
	"meshplan/model/i18n"
)

const pointsPage = 1

type point = *calibrate.Point

// results is the pages beside the plot.
type results struct {
	p        *panel
	content  fyne.CanvasObject
	pages    *kit.Pages
	headline *kit.Text
	summary  *fyne.Container
	table    *kit.Table[point]
	pinOne   *kit.Button
	applies  []*kit.Button
	stale    bool
}

func newResults(p *panel) *results {
	r := &results{p: p, pages: kit.NewPages(), headline: kit.Heading(""), summary: container.NewVBox(), table: newTable()}
	r.table.OnSelected = p.choose
	r.pinOne = kit.NewButton(i18n.T("Pin this link"), nil, i18n.T("Choose a point between two nodes that still stand where they were measured."),
		func() { p.pin(r.pinsOf(p.chosen)) })
	r.pages.Add(i18n.T("Summary"), kit.Column(r.summary))
	r.pages.Add(i18n.T("Points"), container.NewBorder(nil, kit.Inset(4, 2, container.NewHBox(r.pinOne)), nil, nil, r.table))
	r.content = container.NewBorder(container.NewBorder(nil, nil, nil, r.pages.Buttons, kit.Inset(8, 0, r.headline)), nil, nil, nil, r.pages.Body)
	return r
}

func newTable() *kit.Table[point] {
	number := func(title string, width float32, value func(point) float64, text func(point, float64) string) kit.TableColumn[point] {
		return kit.TableColumn[point]{
			Title: title, Width: width, Right: true, Colour: colourOf,
			Text: func(p point) string { return text(p, value(p)) }, Compare: func(a, b point) int { return cmp.Compare(value(a), value(b)) },
		}
	}
	words := func(title string, text func(point) string) kit.TableColumn[point] {
		return kit.TableColumn[point]{Title: title, Colour: colourOf, Text: text, Compare: func(a, b point) int { return cmp.Compare(text(a), text(b)) }}
	}
	difference := number(i18n.T("Difference"), 125, point.ErrorDB, func(p point, errorDB float64) string {
		if p.Status != calibrate.Counted {
			return p.Status.Label().String()
		}
		return p.Bounded(errorDB)
	})
	measured := number(i18n.T("Measured"), 90, func(p point) float64 { return p.MeasuredDB }, point.Bounded)
	predicted := number(i18n.T("Predicted"), 85, func(p point) float64 { return p.PredictedDB }, func(_ point, db float64) string { return calibrate.Signed(db) })
	measured.Help = i18n.T("The median SNR of the receptions at this spot. Above the SNR ceiling it comes from the RSSI, or is only a lower bound (>).")
	predicted.Help = i18n.T("The SNR that the scene's model gives for this path, whatever is pinned.")
	difference.Help = i18n.T("Measured minus predicted. Below zero, the model is too hopeful.")
	return kit.NewTable(
		words(i18n.T("Sender"), func(p point) string { return p.From.Label() }),
		words(i18n.T("Receiver"), func(p point) string { return p.To.Label() }),
		number(i18n.T("Distance"), 90, func(p point) float64 { return p.DistanceM }, func(_ point, m float64) string { return i18n.Distance(m) }),
		measured, predicted, difference)
}

func colourOf(p point) fyne.ThemeColorName {
	if p.Status != calibrate.Counted {
		return kit.Muted
	}
	return theme.ColorNameForeground
}

func (r *results) show(c *calibrate.Comparison) {
	r.headline.SetText(c.Headline())
	objects := []fyne.CanvasObject{kit.Paragraph(c.Summary())}
	r.applies = nil
	for _, k := range c.Offers(calibrate.Methods...) {
		objects = append(objects, r.offer(k))
	}
	objects = append(objects, notes(i18n.T("Left out"), c.Omissions(), theme.ColorNameForeground)...)
	r.summary.Objects = slices.Concat(objects, notes(i18n.T("Assumptions"), c.Assumptions(), kit.Muted), notes(i18n.T("Terms"), c.Terms(), kit.Muted))
	r.summary.Refresh()
	rows := make([]point, len(c.Points))
	for i := range rows {
		rows[i] = &c.Points[i]
	}
	r.table.SetRows(rows)
	r.setStale(false)
}

func notes(title string, lines []string, colour fyne.ThemeColorName) []fyne.CanvasObject {
	if len(lines) == 0 {
		return nil
	}
	return []fyne.CanvasObject{kit.Inset(4, 0, kit.Heading(title)), kit.NewNote(strings.Join(lines, "\n"), colour)}
}

// offer describes a calibration, with a button if it helps.
func (r *results) offer(k calibrate.Calibration) fyne.CanvasObject {
	if k.Verdict != calibrate.Helps {
		return kit.Paragraph(k.Summary)
	}
	apply := kit.MainButton(i18n.T("Apply"), nil, func() {
		if r.p.Edit(k.Method.Label().String(), k.Apply) {
			r.p.Notify(i18n.T("The calibration was applied."))
		}
	})
	r.applies = append(r.applies, apply)
	return container.NewBorder(nil, nil, nil, container.NewCenter(apply), kit.Paragraph(k.Summary))
}

// setStale withholds what was fitted to an earlier scene, or under other assumptions.
func (r *results) setStale(stale bool) {
	r.stale = stale
	colour := theme.ColorNameForeground
	if stale {
		colour = kit.Muted
	}
	r.headline.Set(r.headline.Text(), colour)
	for _, apply := range r.applies {
		kit.EnableIf(apply, !stale)
	}
	kit.EnableIf(r.p.controls.pinAll, !stale && len(r.p.comparison.Pins) > 0)
	r.offerPin(r.p.chosen)
}

func (r *results) pinsOf(p point) []model.Pin { return r.p.comparison.PinsBetween(p.From.ID, p.To.ID) }

func (r *results) offerPin(p point) {
	kit.EnableIf(r.pinOne, !r.stale && p != nil && len(r.pinsOf(p)) > 0)
}

// reveal selects a point's row, or with nil chooses none.
func (r *results) reveal(p point) {
	if row := slices.Index(r.table.Rows(), p); row >= 0 {
		r.pages.Show(pointsPage)
		r.table.Select(row)
		r.table.ScrollTo(row)
	}
	r.p.choose(p)
}
