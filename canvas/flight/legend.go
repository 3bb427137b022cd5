package flight

import (
	"image/color"
	"slices"

	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/canvas/draw"
	"meshplan/model/i18n"
	"meshplan/model/sim/chronicle"
)

// The colours of a message, which the timeline shares. Shapes tell the same things apart.
var (
	MessageColour   = chart.Colour{Light: 0x1747D6, Dark: 0x6FB4FF}
	AnswerColour    = chart.Colour{Light: 0x008A5E, Dark: 0x3DDCA4}
	WaitColour      = chart.Colour{Light: 0xE08A00, Dark: 0xFFC247}
	LossColour      = chart.Colour{Light: 0xD42A12, Dark: 0xFF7457}
	CancelledColour = chart.Colour{Light: 0x56616D, Dark: 0xA3ADB8}
	routeColour     = chart.Colour{Light: 0xB0278F, Dark: 0xF58BD8}
	chainColour     = chart.Colour{Light: 0xFFD91A, Dark: 0xC9A800}
)

func ink(c chart.Colour, theme *canvas.Theme) color.NRGBA {
	if theme.Dark {
		return c.On(chart.Dark)
	}
	return c.On(chart.Light)
}

// Legend explains the marks that this flight has.
func (f *Flight) Legend(theme *canvas.Theme) *canvas.Legend {
	legend := &canvas.Legend{}
	add := func(occurs bool, label string, symbol draw.Symbol) {
		if occurs {
			legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: label, Symbol: symbol})
		}
	}
	filled := func(shape draw.Shape, c chart.Colour) draw.Symbol {
		return draw.Symbol{Shape: shape, RadiusPx: 6, Fill: ink(c, theme)}
	}
	ring := func(c chart.Colour) draw.Symbol { return draw.Symbol{RadiusPx: 5, RimPx: 2.4, Rim: ink(c, theme)} }
	anyFrame := func(test func(transmission) bool) bool { return slices.ContainsFunc(f.frames, test) }

	addLine := func(occurs bool, label string, s draw.Stroke) {
		if occurs {
			legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: label, Stroke: s})
		}
	}
	addLine(len(f.way.Legs) > 0, i18n.T("The way it took"), wayStroke(theme))
	addLine(f.way.Broken[0] != nil, i18n.T("The broken link"), brokenStroke(theme))
	addLine(f.direct(), i18n.T("The rest of the flood"), draw.Stroke{Colour: draw.Fade(ink(MessageColour, theme), faint), Width: 1.3})
	add(!f.direct(), i18n.T("Message, and its hops"), filled(draw.Circle, MessageColour))
	add(anyFrame(func(t transmission) bool { return t.answer }), i18n.T("ACK or reply"), filled(draw.Diamond, AnswerColour))
	if f.Veiled() {
		return legend
	}
	add(true, i18n.T("Waiting to transmit"), ring(WaitColour))
	add(slices.ContainsFunc(f.waits, func(d chronicle.Delay) bool { return d.Cancelled }), i18n.T("Relay cancelled"), ring(CancelledColour))
	add(anyFrame(func(t transmission) bool {
		return slices.ContainsFunc(t.legs, func(l leg) bool { return l.part == collided })
	}), i18n.T("Collision"), filled(draw.Cross, LossColour))
	add(len(f.result.Missed) > 0 && !f.direct(), i18n.T("Not reached"), ring(LossColour))
	return legend
}
