package measured

import (
	"slices"

	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/app/linkwords"
	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/canvas/residuals"
	"meshplan/model"
	"meshplan/model/calibrate"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// result is a comparison with what was asked of it.
type result struct {
	*calibrate.Comparison
	asked    *asking
	drawn    residuals.Points
	unproven []string
	twins    []model.Twin // of the radios that were measured
}

// noPoint is the row that the answer starts from: all the points, and none in particular.
const noPoint = -1

func newResult(q *asking, c *calibrate.Comparison) result {
	measured := map[*model.Node]bool{}
	for i := range c.Points {
		measured[c.Points[i].From], measured[c.Points[i].To] = true, true
	}
	twins := slices.DeleteFunc(c.Scene.Twins(), func(t model.Twin) bool { return !measured[t.Radio] })
	return result{
		Comparison: c, asked: q, drawn: residuals.Drawn(c), unproven: calibrate.UnprovenLogs(c.Scene),
		twins: twins[:min(len(twins), answer.MostNamed)],
	}
}

func (r result) empty() bool { return len(r.Scene.Measured)+r.Total()+len(r.Points) == 0 }

// offers returns the calibrations that are worth a sentence. If the data supports none, one says so for all.
func (r result) offers() (offers []calibrate.Calibration) {
	if r.asked.method.Set {
		return []calibrate.Calibration{r.Calibration(r.asked.method.Value)}
	}
	for _, method := range calibrate.Methods {
		k := r.Calibration(method)
		if k.HeldOut.Set || method == calibrate.Offset {
			offers = append(offers, k)
		}
	}
	return offers
}

// overview is the evidence for all the points together.
func (r result) overview() answer.Evidence {
	if len(r.drawn) == 0 {
		return answer.Evidence{}
	}
	var ends []orb.Point
	for _, p := range r.drawn {
		ends = append(ends, p.FromAt, p.ToAt)
	}
	box := geo.Bound(ends)
	return answer.Evidence{
		Overlay: canvas.Overlay{Under: residuals.Layer(r.drawn), Legend: residuals.Legend(r.drawn), DimLinks: true},
		Extent:  []orb.Point{box.Min, box.Max},
	}
}

// explain picks one point out on the map and in the plots.
func (r result) explain(row int) answer.Evidence {
	e := r.overview()
	var p *calibrate.Point
	if row != noPoint && row < len(r.drawn) {
		p = r.drawn[row]
		e.Title, e.Lines = p.From.Label()+" → "+p.To.Label(), []string{pointText(p)}
		e.Overlay.Live, e.Extent = residuals.Highlight(p), []orb.Point{p.FromAt, p.ToAt}
		if pins := r.PinsBetween(p.From.ID, p.To.ID); len(pins) > 0 {
			e.Actions = []answer.Action{r.pinning(i18n.T("Pin this link"), pins)}
		}
	}
	if len(r.drawn) == 0 {
		return e
	}
	for _, plot := range []residuals.Plot{residuals.Signals, residuals.Errors} {
		pick := func(frame chart.Frame, pixel chart.Point, reachPx float64) (int, bool) {
			return plot.PointAt(r.drawn, frame, pixel, reachPx)
		}
		e.Pictures = append(e.Pictures, answer.Picture{Name: plot.Label(), Picture: plot.Chart(r.drawn, p), Pick: pick})
	}
	return e
}

func pointTable(points []*calibrate.Point) answer.Table {
	t := answer.Table{Name: i18n.T("Points"), InDrawer: true, Columns: []answer.Column{
		{Title: i18n.T("Sender")},
		{Title: i18n.T("Receiver")},
		{Title: i18n.T("Distance")},
		{Title: i18n.T("Receptions")},
		{Title: i18n.T("Measured"), Help: i18n.T("The median SNR at this spot. It is only a bound above the SNR ceiling (>), and where nothing was heard (<).")},
		{Title: i18n.T("Predicted"), Help: i18n.T("The SNR that the scene's model gives for this path, whatever is pinned.")},
		{Title: i18n.T("Difference"), Help: i18n.T("Measured minus predicted. Below zero, the model is too hopeful.")},
		{},
	}}
	for _, p := range points {
		row := []answer.Cell{
			answer.Words(p.From.Label()),
			answer.Words(p.To.Label()),
			answer.Figure(p.DistanceM, i18n.Distance(p.DistanceM)),
			answer.Figure(float64(p.Receptions), i18n.T("%d", p.Receptions)),
			answer.Figure(p.MeasuredDB, bounded(p, p.MeasuredDB)),
			answer.Figure(p.PredictedDB, i18n.SignedDB(p.PredictedDB)),
			answer.Figure(p.ErrorDB(), bounded(p, p.ErrorDB())),
			answer.Words(p.Status.Label().String()),
		}
		if p.Status != calibrate.Counted {
			row = answer.Each(row, func(c answer.Cell) answer.Cell { return c.In(answer.Faint) })
		}
		t.Add(row...)
	}
	return t
}

// senderTable is empty unless the calibration has senders and helps.
func senderTable(k calibrate.Calibration) answer.Table {
	if k.Verdict != calibrate.Helps || len(k.Senders) == 0 {
		return answer.Table{}
	}
	t := answer.Table{Name: i18n.T("Senders"), InDrawer: true, Columns: []answer.Column{
		{Title: i18n.T("Sender")},
		{Title: i18n.T("Places heard")},
		{Title: i18n.T("Sender's offset"), Help: i18n.T("Its loss beyond the scene's offset. Above zero, it is weaker than the others.")},
	}}
	for _, own := range k.Senders {
		places := answer.Figure(float64(own.Places), i18n.T("%d", own.Places))
		t.Add(answer.Words(own.Node.Label()), places, answer.Figure(own.OffsetDB, i18n.SignedDB(own.OffsetDB)))
		t.Nodes = append(t.Nodes, own.Node.ID)
	}
	return t
}

// change makes an action of an edit that cannot fail.
func change(label, done string, edit func(*model.Scene) *model.Scene) answer.Action {
	return answer.Action{
		Label: label, Done: done, AskAgain: true,
		Change: func(scene *model.Scene) (*model.Scene, error) { return edit(scene), nil },
	}
}

func calibrating(k calibrate.Calibration) answer.Action {
	labels := [...]string{
		calibrate.Offset: i18n.T("Apply the offset"), calibrate.Senders: i18n.T("Apply the offsets"), calibrate.Exponent: i18n.T("Apply the exponent"),
	}
	return change(labels[k.Method], i18n.T("The calibration was applied."), k.Apply)
}

func clearingOffsets() answer.Action {
	return change(i18n.T("Clear the offsets"), i18n.T("The offsets were cleared."), calibrate.WithoutOffsets)
}

func (r result) pinning(label string, pins []model.Pin) answer.Action {
	action := change(label, pinSummary(r.Scene, pins), func(scene *model.Scene) *model.Scene { return scene.WithPins(pins...) })
	action.Help = i18n.T("Links and simulations use the measured SNR in place of the prediction. A log counts only if its receiver is a node that stood still.")
	return action
}

func (r result) releasing() answer.Action {
	action := change(i18n.T("Release all pins"), i18n.T("Pins released: %d.", len(r.Scene.Pins)), func(scene *model.Scene) *model.Scene {
		return scene.With(func(s *model.Scene) { s.Pins = nil })
	})
	action.Help = i18n.T("Every link returns to its prediction.")
	return action
}

func (r result) removing() answer.Action {
	done := i18n.T("Measurements removed: %d.", len(r.Scene.Measured))
	action := change(i18n.T("Remove measurements"), done, func(scene *model.Scene) *model.Scene {
		return scene.With(func(s *model.Scene) { s.Measured = nil })
	})
	action.Help = i18n.T("Pins and the calibration stay.")
	return action
}

func binding(t model.Twin) answer.Action {
	bound := t.Planned.With(func(n *model.Node) { n.ID = t.Radio.ID })
	return answer.Action{
		Label: i18n.T("Yes, merge them"), Done: linkwords.Bound(bound, t.Radio), AskAgain: true, Leading: true,
		Change: func(scene *model.Scene) (*model.Scene, error) { return scene.Bind(t.Planned.ID, t.Radio.ID) },
	}
}
