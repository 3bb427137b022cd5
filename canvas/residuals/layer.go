package residuals

import (
	"image/color"

	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model/calibrate"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// closeDB is the error within which the map shows a point as agreeing with the model.
const closeDB = 6

type look struct {
	shape  draw.Shape
	colour color.NRGBA
}

const (
	weaker = iota
	agreeing
	stronger
	levelled
	missed
	beyond
	ignored
)

// looks are the same in both themes, since an answer's legend does not know which is in use.
var looks = [...]look{
	weaker:   {draw.TriangleDown, canvas.Light.Unlikely},
	agreeing: {draw.Circle, canvas.Light.Solid},
	stronger: {draw.Triangle, canvas.Light.Undecrypted},
	levelled: {draw.Diamond, canvas.Light.Marginal},
	missed:   {draw.Cross, canvas.Light.Unlikely},
	beyond:   {draw.Cross, canvas.Light.Ghost},
	ignored:  {draw.Square, canvas.Light.Ghost},
}

// lookOf judges a bound only if that already contradicts the prediction.
func lookOf(p *calibrate.Point) look {
	switch {
	case p.Status != calibrate.Counted:
		return looks[ignored]
	case p.Reading == calibrate.Missed && p.ErrorDB() < 0:
		return looks[missed]
	case p.Reading == calibrate.Missed:
		return looks[beyond]
	case p.ErrorDB() > closeDB:
		return looks[stronger]
	case p.Reading == calibrate.AtLeast:
		return looks[levelled]
	case p.ErrorDB() < -closeDB:
		return looks[weaker]
	}
	return looks[agreeing]
}

// Layer marks each point where its travelling end was. A link between two standing nodes is a line,
// marked nearer to its receiver.
func Layer(points Points) canvas.Layer {
	return func(pen *canvas.Pen) {
		for _, p := range points {
			l, at := lookOf(p), p.ToAt
			switch {
			case p.To.ID == 0 || p.To.Position.Value != p.ToAt:
			case p.From.Position.Value != p.FromAt:
				at = p.FromAt
			default:
				pen.Line(draw.Stroke{Colour: l.colour, Width: 1.5}, p.FromAt, p.ToAt)
				at = geo.Between(p.FromAt, p.ToAt, 0.65)
			}
			pen.Marker(at, l.shape, 4.5, l.colour)
		}
	}
}

// Highlight draws one point's path.
func Highlight(p *calibrate.Point) canvas.Layer {
	return func(pen *canvas.Pen) {
		pen.Arrow(draw.Stroke{Colour: pen.Theme.Warning, Width: 2}, p.FromAt, p.ToAt)
		pen.Ring(p.ToAt, 10, draw.Stroke{Colour: pen.Theme.Warning, Width: 1.5})
	}
}

// Legend explains the marks that the Layer has.
func Legend(points Points) *canvas.Legend {
	used := map[look]bool{}
	for _, p := range points {
		used[lookOf(p)] = true
	}
	labels := [...]string{
		weaker: i18n.T("Weaker than predicted"), agreeing: i18n.T("Within %d dB", closeDB), stronger: i18n.T("Stronger"),
		levelled: i18n.T("At the SNR ceiling"), ignored: i18n.T("Not counted"),
		missed: i18n.T("Missed unexpectedly"), beyond: i18n.T("Missed, as predicted"),
	}
	legend := &canvas.Legend{Title: i18n.T("Measured")}
	for i, l := range looks {
		if used[l] {
			symbol := draw.Symbol{Shape: l.shape, RadiusPx: 4.5, Fill: l.colour}
			legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: labels[i], Symbol: symbol})
		}
	}
	return legend
}
