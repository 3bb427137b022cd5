package messagewords

import (
	"fmt"
	"slices"
	"strings"

	"meshplan/app/answer"
	"meshplan/app/linkwords"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/engine"
)

// figure is a number of a result, opened up to show how it came about.
func figure(label, value, formula string, basis link.Basis) answer.Formula {
	return answer.Formula{Label: label, Value: value, Text: formula, Basis: basis.Label().String()}
}

func milliseconds(t mesh.Time) string { return i18n.T("%d ms", t) }

func (r Message) reachFigure() answer.Formula {
	return figure(
		i18n.T("Nodes reached"), i18n.T("%d of %d", len(r.Reached), len(r.Reached)+len(r.Missed)),
		i18n.T("Of the nodes that the message was for, those that could read a copy. This is one try over calculated links: the next may go another way."),
		link.Model,
	)
}

func (r Message) framesFigure() answer.Formula {
	var own, relays int
	for i := range r.Frames {
		if f := &r.Frames[i]; r.IsMessage(&f.Packet) && f.Node == r.Source {
			own++
		} else if r.IsMessage(&f.Packet) {
			relays++
		}
	}
	return figure(
		i18n.T("Frames"), i18n.Number(float64(len(r.Frames)), 0),
		i18n.T("the sender's tries + relays + answers and their relays = %d + %d + %d", own, relays, len(r.Frames)-own-relays), link.Firmware,
	)
}

func limitFigure(hopLimit int) answer.Formula {
	return figure(
		i18n.T("Hop limit"), i18n.Number(float64(hopLimit), 0),
		i18n.T("Each relay takes one off, and a copy with none left goes no further: %d + 1 = %s. Hops between favourite routers are free.",
			hopLimit, Hops(hopLimit+1)), link.Firmware,
	)
}

// hopsFigure follows a frame back from a receiver, which may be nil.
func (r Message) hopsFigure(frame int32, receiver *model.Node) answer.Formula {
	var names []string
	for _, f := range r.Carriers(frame) {
		names = append(names, r.Network.Node(f.Node).Label())
	}
	last := "…"
	if receiver != nil {
		last = receiver.Label()
	}
	return figure(i18n.T("Hops"), Hops(len(names)), strings.Join(append(names, last), " → "), link.Firmware)
}

// timeFigure adds up the time until a frame ended.
func (r Message) timeFigure(label string, frame int32) answer.Formula {
	var terms []string
	created := r.Frame(frame).Packet.Journey.CreatedAt
	end := created
	for _, f := range r.Carriers(frame) {
		terms, end = append(terms, fmt.Sprintf("(%d + %d)", f.Start-end, f.End-f.Start)), f.End
	}
	formula := i18n.T("The wait and the airtime of each hop: %s ms.", strings.Join(terms, " + "))
	if created > 0 {
		formula = i18n.T("The answer was made after %d ms. %s", created, formula)
	}
	return figure(label, milliseconds(end), formula, link.Firmware)
}

func timerFigure(e *engine.Event, text string) answer.Formula {
	return figure(i18n.T("Transmit timer"), milliseconds(e.Wait.Until-e.At), sentence(text), link.Firmware)
}

// timeOutFigure explains how long a node waited before it tried again or gave up.
func (r Message) timeOutFigure(e *engine.Event) answer.Formula {
	modem, t := r.Network.Table.Sites[e.Node].Tuning.Modem, e.TimeOut
	waited, plain := e.At-t.Since, mesh.Time(modem.RetransmissionMS(t.FrameBytes, t.UtilisationPct))
	formula := i18n.T("2 × airtime + (window + 48) × slot + 4500 = 2 × %d + (%d + 48) × %d + 4500 ms.",
		modem.AirtimeMS(t.FrameBytes), lora.OwnBackoff(t.UtilisationPct).Choices, modem.SlotMS())
	if t.FrameBytes != e.Packet.FrameBytes {
		formula += " " + i18n.T("Here the firmware counts %d bytes, though the frame has %d.", t.FrameBytes, e.Packet.FrameBytes)
	}
	if waited > plain {
		formula += " " + i18n.T("Frames sent or heard meanwhile add %d ms.", waited-plain)
	}
	return figure(i18n.T("Wait for an answer"), milliseconds(waited), formula, link.Firmware)
}

func (r Message) slotFigure(node int) answer.Formula {
	modem := r.Network.Table.Sites[node].Tuning.Modem
	return figure(
		i18n.T("Contention slot"), milliseconds(mesh.Time(modem.SlotMS())),
		i18n.T("The symbols that sense the channel, and the time to turn round: %s × %s ms + 7.6 ms, rounded down.",
			i18n.Number(modem.SenseSymbols(), 1), i18n.Number(modem.SymbolMS(), 3)), link.Firmware,
	)
}

func (r Message) airtimeFigure(f *engine.Frame) answer.Formula {
	modem, bytes := r.Network.Table.Sites[f.Node].Tuning.Modem, f.Packet.FrameBytes
	return figure(
		i18n.T("Airtime"), milliseconds(f.End-f.Start),
		i18n.T("%d bytes with the header of %d, at SF%d and coding rate 4/%d: %s symbols with the preamble × %s ms.", bytes, lora.HeaderBytes,
			modem.SF, modem.CR, i18n.Number(modem.ExactAirtimeMS(bytes)/modem.SymbolMS(), 2), i18n.Number(modem.SymbolMS(), 3)),
		link.Standard,
	)
}

// captureFigure sets a lost frame beside the one that it met. Both carry one message, so they share a tuning.
func captureFigure(n *sim.Network, from, other, at int) answer.Formula {
	wantedDB, otherDB := link.Tenths(n.Table.SNRDB(from, at)), link.Tenths(n.Table.SNRDB(other, at))
	return figure(
		i18n.T("Lead over the other frame"), i18n.T("%.1f dB", link.Tenths(wantedDB-otherDB)),
		i18n.T("SNR from %s − SNR from %s = %.1f − (%.1f). A frame needs %s dB over all others together, and a receiver that has not locked on to another.",
			n.Node(from).Label(), n.Node(other).Label(), wantedDB, otherDB, i18n.Number(n.Table.Scene.CaptureDB, 1)), link.Model,
	)
}

// NextHopFigures explains what a node stores of a route.
func NextHopFigures(h sim.NextHop) []answer.Formula {
	return []answer.Formula{figure(
		i18n.T("Next hop"), fmt.Sprintf("0x%02x", h.Byte),
		i18n.T("A node stores only the last byte of the next node's number, and any node with that byte acts on it. An ACK or a reply teaches it, and the last retry erases it."),
		link.Firmware,
	)}
}

// reportedSNR stands among the keys of a budget for the SNR that the firmware is given.
const reportedSNR = "reported_snr"

// linkFigures takes some lines of the budget from one node to another. There are none unless they are two active nodes.
func linkFigures(n *sim.Network, from, to *model.Node, keys ...string) (figures []answer.Formula) {
	if from == nil || to == nil || from.ID == to.ID {
		return nil
	}
	a, sends := n.Table.Index(from.ID)
	b, listens := n.Table.Index(to.ID)
	if !sends || !listens {
		return nil
	}
	budget := linkwords.Budget(link.Between(n.Table.Sites[a], n.Table.Sites[b]))
	for _, key := range keys {
		if key == reportedSNR {
			figures = append(figures, reportedSNRFigure(n, a, b))
			continue
		}
		line := budget[slices.IndexFunc(budget, func(l linkwords.Line) bool { return l.Key == key })]
		figures = append(figures, figure(line.Label, line.Forward.Text, line.Forward.Formula, line.Basis))
	}
	figures[0].Text = from.Label() + " → " + to.Label() + ". " + figures[0].Text
	return figures
}

func reportedSNRFigure(n *sim.Network, from, to int) answer.Formula {
	l, _ := n.Field.Listener(from, to)
	return figure(
		i18n.T("SNR that the radio reports"), i18n.T("%s dB", i18n.Number(float64(l.SNRDB), 2)),
		i18n.T("min(SNR, cap) = min(%.2f, %s), to a quarter of a dB.", n.Table.SNRDB(from, to), i18n.Number(n.Table.Scene.SNRCapDB, 2)), link.Model,
	)
}
