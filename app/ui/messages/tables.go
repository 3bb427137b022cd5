package messages

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/canvas/flight"
	"meshplan/model/i18n"
	"meshplan/model/sim"
)

const nameWidth = 150

func textColumn[Row any](title string, width float32, text func(Row) string) kit.TableColumn[Row] {
	return kit.TableColumn[Row]{Title: title, Width: width, Text: text, Compare: func(a, b Row) int { return strings.Compare(text(a), text(b)) }}
}

func numberColumn[Row any](title string, width float32, decimals int, value func(Row) float64) kit.TableColumn[Row] {
	return kit.TableColumn[Row]{
		Title: title, Width: width, Right: true,
		Text:    func(row Row) string { return i18n.Fixed(value(row), decimals) },
		Compare: func(a, b Row) int { return cmp.Compare(value(a), value(b)) },
	}
}

func (p *resultsPanel) missTable() *kit.Table[sim.Miss] {
	table := kit.NewTable(
		textColumn(i18n.T("Node"), nameWidth, func(m sim.Miss) string { return m.Node.Label() }),
		textColumn(i18n.T("Why?"), 0, func(m sim.Miss) string { return p.shown.Why(m) }))
	table.OnSelected = func(m sim.Miss) {
		moment := p.shown.flight.Length()
		if m.Frame != 0 {
			moment = flight.Moment(p.shown.Frame(m.Frame).End)
		}
		p.point(m.Node, moment, p.shown.aboutMiss(m))
	}
	return table
}

func (p *resultsPanel) arrivalTable() *kit.Table[sim.Arrival] {
	table := kit.NewTable(
		textColumn(i18n.T("Node"), nameWidth, func(a sim.Arrival) string { return a.Node.Label() }),
		textColumn(i18n.T("Heard from"), nameWidth, func(a sim.Arrival) string { return a.Via.Label() }),
		numberColumn(i18n.T("Hops"), 80, 0, func(a sim.Arrival) float64 { return float64(a.Hops) }),
		numberColumn(i18n.T("Time, s"), 80, 2, func(a sim.Arrival) float64 { return a.At.Seconds() }),
		numberColumn(i18n.T("Calculated SNR, dB"), 140, 2, func(a sim.Arrival) float64 { return a.SNRDB }))
	table.OnSelected = func(a sim.Arrival) { p.point(a.Node, flight.Moment(a.At), p.shown.aboutArrival(a)) }
	return table
}

func (p *resultsPanel) delayTable() *kit.Table[sim.Delay] {
	sum := kit.TableColumn[sim.Delay]{
		Title:   i18n.T("Delay"),
		Text:    func(d sim.Delay) string { return p.shown.Sum(d) },
		Compare: func(a, b sim.Delay) int { return cmp.Compare(a.Left-a.Queued, b.Left-b.Queued) },
		Colour: func(d sim.Delay) fyne.ThemeColorName {
			if d.Cancelled {
				return kit.Muted
			}
			return theme.ColorNameForeground
		},
	}
	table := kit.NewTable(
		textColumn(i18n.T("Node"), nameWidth, func(d sim.Delay) string { return p.shown.Network.Node(d.Node).Label() }),
		textColumn(i18n.T("Packet"), 90, func(d sim.Delay) string { return sim.PacketName(&d.Packet) }),
		numberColumn(i18n.T("Queued, s"), 90, 2, func(d sim.Delay) float64 { return d.Queued.Seconds() }), sum)
	table.OnSelected = func(d sim.Delay) {
		p.point(p.shown.Network.Node(d.Node), flight.Moment(d.Left), p.shown.aboutDelay(d))
	}
	return table
}

func (p *resultsPanel) hopTable() *kit.Table[sim.NextHop] {
	table := kit.NewTable(
		textColumn(i18n.T("Node"), nameWidth, func(h sim.NextHop) string { return h.Node.Label() }),
		textColumn(i18n.T("Destination"), nameWidth, func(h sim.NextHop) string { return h.Toward.Label() }),
		textColumn(i18n.T("Next hop"), 0, nextHopLabel))
	table.OnSelected = func(h sim.NextHop) { p.point(h.Node, p.shown.flight.Length(), aboutNextHop(h)) }
	return table
}

func nextHopLabel(h sim.NextHop) string {
	switch {
	case h.Via == nil:
		return i18n.T("a node that is gone")
	case !h.Via.Active():
		return i18n.T("%s, which is switched off", h.Via.Label())
	}
	return h.Via.Label()
}
