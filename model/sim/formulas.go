package sim

import (
	"fmt"
	"slices"
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/sim/engine"
)

func milliseconds(t mesh.Time) string { return i18n.T("%d ms", t) }

// surest is the highest chance that is shown as a number, so that none rounds up to a certainty.
const surest = 0.999

func chancePct(chance float64) string { return i18n.Number(100*min(chance, surest), 1) }

func percent(chance float64) string {
	if chance > surest {
		return "> " + percent(surest)
	}
	return i18n.T("%s %%", chancePct(chance))
}

func (r *Result) reachFigure() Figure {
	return Figure{
		i18n.T("Nodes reached"), i18n.T("%d of %d", len(r.Reached), len(r.Reached)+len(r.Missed)),
		i18n.T("Of the nodes that the message was for, those that could read a copy. This is one try over calculated links: the next may go another way."),
		link.Model,
	}
}

func (r *Result) framesFigure() Figure {
	var own, relays int
	for i := range r.Frames {
		if f := &r.Frames[i]; r.IsMessage(&f.Packet) && f.Node == r.Source {
			own++
		} else if r.IsMessage(&f.Packet) {
			relays++
		}
	}
	return Figure{
		i18n.T("Frames"), i18n.Number(float64(len(r.Frames)), 0),
		i18n.T("the sender's tries + relays + answers and their relays = %d + %d + %d", own, relays, len(r.Frames)-own-relays), link.Firmware,
	}
}

func limitFigure(hopLimit int) Figure {
	return Figure{
		i18n.T("Hop limit"), i18n.Number(float64(hopLimit), 0),
		i18n.T("Each relay takes one off, and a copy with none left goes no further: %d + 1 = %s (F-51). Hops between favourite routers are free (F-52).",
			hopLimit, Hops(hopLimit+1)), link.Firmware,
	}
}

// way lists the frames that carried a copy, from the packet's origin up to this one.
func (r *Result) way(last int32) (frames []*engine.Frame) {
	for number := last; number != 0; number = r.Frame(number).Follows {
		frames = append(frames, r.Frame(number))
	}
	slices.Reverse(frames)
	return frames
}

// hopsFigure follows a frame back from a receiver, which may be nil.
func (r *Result) hopsFigure(frame int32, receiver *model.Node) Figure {
	var names []string
	for _, f := range r.way(frame) {
		names = append(names, r.Network.Node(f.Node).Label())
	}
	last := "…"
	if receiver != nil {
		last = receiver.Label()
	}
	return Figure{i18n.T("Hops"), Hops(len(names)), strings.Join(append(names, last), " → "), link.Firmware}
}

// timeFigure adds up the time until a frame ended.
func (r *Result) timeFigure(label string, frame int32) Figure {
	var terms []string
	created := r.Frame(frame).Packet.Journey.CreatedAt
	end := created
	for _, f := range r.way(frame) {
		terms, end = append(terms, fmt.Sprintf("(%d + %d)", f.Start-end, f.End-f.Start)), f.End
	}
	formula := i18n.T("The wait and the airtime of each hop: %s ms.", strings.Join(terms, " + "))
	if created > 0 {
		formula = i18n.T("The answer was made after %d ms. %s", created, formula)
	}
	return Figure{label, milliseconds(end), formula, link.Firmware}
}

func timerFigure(e *engine.Event, text string) Figure {
	return Figure{i18n.T("Transmit timer"), milliseconds(e.Wait.Until - e.At), sentence(text), link.Firmware}
}

// timeOutFigure explains how long a node waited before it tried again or gave up.
func (r *Result) timeOutFigure(e *engine.Event) Figure {
	modem, t := r.Network.Table.Sites[e.Node].Tuning.Modem, e.TimeOut
	waited, plain := e.At-t.Since, mesh.Time(modem.RetransmissionMS(t.FrameBytes, t.UtilisationPct))
	formula := i18n.T("2 × airtime + (window + 48) × slot + 4500 = 2 × %d + (%d + 48) × %d + 4500 ms (F-28).",
		modem.AirtimeMS(t.FrameBytes), lora.OwnBackoff(t.UtilisationPct).Choices, modem.SlotMS())
	if t.FrameBytes != e.Packet.FrameBytes {
		formula += " " + i18n.T("Here the firmware counts %d bytes, though the frame has %d.", t.FrameBytes, e.Packet.FrameBytes)
	}
	if waited > plain {
		formula += " " + i18n.T("Frames sent or heard meanwhile add %d ms (F-75).", waited-plain)
	}
	return Figure{i18n.T("Wait for an answer"), milliseconds(waited), formula, link.Firmware}
}

func (r *Result) slotFigure(node int) Figure {
	modem := r.Network.Table.Sites[node].Tuning.Modem
	return Figure{
		i18n.T("Contention slot"), milliseconds(mesh.Time(modem.SlotMS())),
		i18n.T("The symbols that sense the channel, and the time to turn round: %s × %s ms + 7.6 ms, rounded down (F-19).",
			i18n.Number(modem.SenseSymbols(), 1), i18n.Number(modem.SymbolMS(), 3)), link.Firmware,
	}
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

// captureFigure sets a lost frame beside the one that it met. Both carry one message, so they share a tuning.
func (n *Network) captureFigure(from, other, at int) Figure {
	wantedDB, otherDB := link.Tenths(n.Table.SNRDB(from, at)), link.Tenths(n.Table.SNRDB(other, at))
	return Figure{
		i18n.T("Lead over the other frame"), i18n.T("%.1f dB", link.Tenths(wantedDB-otherDB)),
		i18n.T("SNR from %s − SNR from %s = %.1f − (%.1f). A frame needs %s dB over all others together, and a receiver that has not locked on to another.",
			n.Node(from).Label(), n.Node(other).Label(), wantedDB, otherDB, i18n.Number(n.Table.Scene.CaptureDB, 1)), link.Model,
	}
}

// Figures explains what a node stores of a route.
func (h NextHop) Figures() []Figure {
	return []Figure{{
		i18n.T("Next hop"), fmt.Sprintf("0x%02x", h.Byte),
		i18n.T("A node stores only the last byte of the next node's number, and any node with that byte acts on it (F-61, F-62). An ACK or a reply teaches it (F-64, F-66), and the last retry erases it (F-69)."),
		link.Firmware,
	}}
}

// reportedSNR stands among the keys of a budget for the SNR that the firmware is given.
const reportedSNR = "reported_snr"

// linkFigures takes some lines of the budget from one node to another. There are none unless they are two active nodes.
func (n *Network) linkFigures(from, to *model.Node, keys ...string) (figures []Figure) {
	if from == nil || to == nil || from.ID == to.ID {
		return nil
	}
	a, sends := n.Table.Index(from.ID)
	b, listens := n.Table.Index(to.ID)
	if !sends || !listens || n.Explain == nil {
		return nil
	}
	detail := link.Between(n.Table.Sites[a], n.Table.Sites[b])
	for _, key := range keys {
		if key == reportedSNR {
			figures = append(figures, n.reportedSNRFigure(a, b))
			continue
		}
		var f Figure
		f.Label, f.Value, f.Formula, f.Basis = n.Explain(detail, key)
		figures = append(figures, f)
	}
	figures[0].Formula = from.Label() + " → " + to.Label() + ". " + figures[0].Formula
	return figures
}

func (n *Network) reportedSNRFigure(from, to int) Figure {
	l, _ := n.Field.Listener(from, to)
	return Figure{
		i18n.T("SNR that the radio reports"), i18n.T("%s dB", i18n.Number(float64(l.SNRDB), 2)),
		i18n.T("min(SNR, cap) = min(%.2f, %s), to a quarter of a dB (F-23).", n.Table.SNRDB(from, to), i18n.Number(n.Table.Scene.SNRCapDB, 2)), link.Model,
	}
}
