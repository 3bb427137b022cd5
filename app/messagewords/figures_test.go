package messagewords

import (
	"strings"
	"testing"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/chronicle"
	"meshplan/model/sim/simtest"
)

func sendOn(t *testing.T, scene *model.Scene, request sim.Request) Message {
	t.Helper()
	network, err := sim.NewNetwork(t.Context(), simtest.Links(t, scene))
	if err != nil {
		t.Fatal(err)
	}
	r, err := network.Send(t.Context(), request, sim.Memory{})
	if err != nil {
		t.Fatal(err)
	}
	return Of(r)
}

func expectFigure(t *testing.T, figures []answer.Formula, label, value, formulaPart string) {
	t.Helper()
	for _, f := range figures {
		if f.Label == label && f.Value == value && strings.Contains(f.Text, formulaPart) {
			return
		}
	}
	t.Errorf("no %s of %s with %q among %q", label, value, formulaPart, figures)
}

func TestATimeOutShowsItsTerms(t *testing.T) {
	r := sendOn(t, simtest.Sketch(t, "A B"), sim.NewRequest(simtest.ID("A"), simtest.ID("B")))
	// L is 30 + 34 − 14 = 50 bytes, which LONG_FAST sends in 641 ms.
	expectFigure(t, r.SummaryFigures(), "Wait for an answer", "7,350 ms", "2 × 641 + (8 + 48) × 28 + 4500 ms. Here the firmware counts 50 bytes, though the frame has 64.")
	expectFigure(t, r.SummaryFigures(), "Frames", "3", "= 3 + 0 + 0")
}

func TestAnArrivalShowsTheCapOnItsSNR(t *testing.T) {
	r := sendOn(t, simtest.Sketch(t, "A-B:30"), sim.NewRequest(simtest.ID("A"), model.Broadcast))
	expectFigure(t, r.ArrivalFigures(r.Reached[0]), "SNR that the radio reports", "12 dB", "min(30.00, 12)")
}

func TestASpentHopLimitShowsTheWay(t *testing.T) {
	request := sim.NewRequest(simtest.ID("A"), model.Broadcast)
	request.HopLimit = model.Some(1)
	r := sendOn(t, simtest.Sketch(t, "A-B B-C C-D"), request)
	expectFigure(t, r.MissFigures(r.Missed[0]), "Hops", "2 hops", "A → B → C")
}

func TestEveryNumberOfABusyMeshOpensToAFormula(t *testing.T) {
	scene := simtest.Scatter(40, 7, 3)
	check := func(what string, figures []answer.Formula) {
		if len(figures) == 0 {
			t.Errorf("%q has no figure", what)
		}
		for _, f := range figures {
			if f.Text == "" || strings.Contains(f.Value+f.Text, "%!") || strings.Contains(f.Value+f.Text, "NaN") {
				t.Errorf("%q has the figure %q", what, f)
			}
		}
	}
	for _, m := range []mesh.Message{{To: model.Broadcast}, {To: 9, WantAck: true}, {To: 17, WantAck: true, Traceroute: true}} {
		r := sendOn(t, scene, sim.Request{From: 1, Message: m})
		check(r.Summary(), r.SummaryFigures())
		for _, miss := range r.Missed {
			check(r.Why(miss), r.MissFigures(miss))
		}
		for _, entry := range chronicle.Log(r.Result) {
			if text := r.Describe(entry); strings.Contains(text, " ms") || strings.Contains(text, "dB") || strings.Contains(text, "hop limit") {
				check(text, r.EntryFigures(entry))
			}
		}
	}
}
