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
	ignored
)

func looks(t *canvas.Theme) [ignored + 1]look {
	return [...]look{
		weaker: {draw.TriangleDown, t.Unlikely}, agreeing: {draw.Circle, t.Solid}, stronger: {draw.Triangle, t.Undecrypted},
		levelled: {draw.Diamond, t.Marginal}, ignored: {draw.Square, t.Ghost},
	}
}

// lookOf judges a lower bound only if that already beats the prediction.
func lookOf(t *canvas.Theme, p *calibrate.Point) look {
	switch {
	case p.Status != calibrate.Counted:
		return looks(t)[ignored]
	case p.ErrorDB() > closeDB:
		return looks(t)[stronger]
	case p.Reading == calibrate.AtLeast:
		return looks(t)[levelled]
	case p.ErrorDB() < -closeDB:
		return looks(t)[weaker]
	}
	return looks(t)[agreeing]
}

// Layer marks each point where its travelling end was. A link between two standing nodes is a line,
// marked nearer to its receiver.
func Layer(c *calibrate.Comparison) canvas.Layer {
	return func(pen *canvas.Pen) {
		for p := range drawn(c) {
			l, at := lookOf(pen.Theme, p), p.ToAt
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

// Legend explains the Layer.
func Legend(t *canvas.Theme) *canvas.Legend {
	labels := [...]string{
		weaker: i18n.T("Weaker than predicted"), agreeing: i18n.T("Within %d dB", closeDB), stronger: i18n.T("Stronger"),
		levelled: i18n.T("At the SNR ceiling"), ignored: i18n.T("Not counted"),
	}
	legend := &canvas.Legend{Title: i18n.T("Measured")}
	for i, l := range looks(t) {
		legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: labels[i], Symbol: draw.Symbol{Shape: l.shape, RadiusPx: 4.5, Fill: l.colour}})
	}
	return legend
}
