package sim

import (
	"slices"
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/sim/engine"
)

// Figure is a number of a result, opened up to show how it came about.
type Figure struct {
	Label, Value, Formula string
	Basis                 link.Basis
}

func milliseconds(t mesh.Time) string { return i18n.T("%d ms", t) }

// ArrivalFigures explains the hops, the time and the SNR of an arrival.
func (r *Result) ArrivalFigures(a Arrival) []Figure {
	var way []*engine.Frame
	for number := a.Frame; number != 0; number = r.Frame(number).Follows {
		way = slices.Insert(way, 0, r.Frame(number))
	}
	var names, terms []string
	var end mesh.Time
	for _, f := range way {
		names = append(names, r.Network.Node(f.Node).Label())
		terms = append(terms, i18n.T("(%d + %d)", f.Start-end, f.End-f.Start))
		end = f.End
	}
	return slices.Concat([]Figure{
		{i18n.T("Hops"), Hops(a.Hops), strings.Join(append(names, a.Node.Label()), " → "), link.Firmware},
		{i18n.T("After"), milliseconds(a.At), i18n.T("The wait and the airtime of each hop: %s ms.", strings.Join(terms, " + ")), link.Firmware},
		r.airtimeFigure(r.Frame(a.Frame)),
	}, r.Network.linkFigures(a.Via, a.Node, "snr", "margin"))
}

// MissFigures explains the link on which a message stopped, if it stopped on one.
func (r *Result) MissFigures(m Miss) []Figure {
	if m.Gate != nil {
		return r.Network.linkFigures(m.At, m.Gate, "snr", "margin", "probability")
	}
	return r.Network.linkFigures(m.At, m.Node, "snr", "margin", "probability")
}

// DelayFigures explains each term of a delay, the slot that they count in, and the frame that followed.
func (r *Result) DelayFigures(d Delay) (figures []Figure) {
	const mostRuns = 20 // a busy channel can restart the timer thousands of times
	terms := r.Terms(d)
	first := max(len(terms)-mostRuns, 0)
	if first > 0 {
		var spent mesh.Time
		for _, term := range terms[:first] {
			spent += term.Spent
		}
		figures = append(figures, Figure{i18n.T("Timer runs 1 to %d", first), milliseconds(spent), "", link.Firmware})
	}
	for i, term := range terms[first:] {
		figures = append(figures, Figure{i18n.T("Timer run %d", first+i+1), milliseconds(term.Spent), sentence(term.Text), link.Firmware})
	}
	modem := r.Network.Table.Sites[d.Node].Tuning.Modem
	figures = append(figures, Figure{
		i18n.T("Contention slot"), milliseconds(mesh.Time(modem.SlotMS())),
		i18n.T("The symbols that sense the channel, and the time to turn round: %s × %s ms + 7.6 ms, rounded down (F-19).",
			i18n.Number(modem.SenseSymbols(), 1), i18n.Number(modem.SymbolMS(), 3)), link.Firmware,
	})
	if d.Frame != 0 {
		figures = append(figures, r.airtimeFigure(r.Frame(d.Frame)))
	}
	return figures
}

// FrameFigures explains a frame's airtime and, at a node other than its transmitter, its signal there.
func (r *Result) FrameFigures(number int32, node int) []Figure {
	f := r.Frame(number)
	return append(r.Network.linkFigures(r.Network.Node(f.Node), r.Network.Node(node), "snr", "margin"), r.airtimeFigure(f))
}

func (r *Result) airtimeFigure(f *engine.Frame) Figure {
	modem, bytes := r.Network.Table.Sites[f.Node].Tuning.Modem, f.Packet.FrameBytes
	return Figure{
		i18n.T("Airtime"), milliseconds(f.End - f.Start),
		i18n.T("%d bytes with the header of %d, at SF%d and coding rate 4/%d: %s symbols with the preamble × %s ms (F-16).", bytes, lora.HeaderBytes,
			modem.SF, modem.CR, i18n.Number(modem.ExactAirtimeMS(bytes)/modem.SymbolMS(), 2), i18n.Number(modem.SymbolMS(), 3)),
		link.Standard,
	}
}

// Figures explains the chance of each leg of a chain. Their product is the chain's.
func (r *Route) Figures() (figures []Figure) {
	for i, leg := range r.Legs {
		figures = append(figures, Figure{
			r.Path[i].Label() + " → " + r.Path[i+1].Label(), i18n.T("%s %%", i18n.Number(100*leg.Probability(), 1)),
			i18n.T("1 / (1 + exp(−margin / %.1f)), with a margin of %.1f dB.", link.FadingScaleDB, leg.MarginDB), link.Model,
		})
	}
	return figures
}

// linkFigures takes some lines of the budget from one node to another. There are none unless they are two active nodes.
func (n *Network) linkFigures(from, to *model.Node, keys ...string) (figures []Figure) {
	if from == nil || from.ID == to.ID {
		return nil
	}
	a, sends := n.Table.Index(from.ID)
	b, listens := n.Table.Index(to.ID)
	if !sends || !listens {
		return nil
	}
	for _, line := range link.Between(n.Table.Sites[a], n.Table.Sites[b]).Budget() {
		if slices.Contains(keys, line.Key) {
			figures = append(figures, Figure{line.Label, line.Forward.Text, line.Forward.Formula, line.Basis})
		}
	}
	figures[0].Formula = from.Label() + " → " + to.Label() + ". " + figures[0].Formula
	return figures
}
