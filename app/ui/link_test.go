package ui

import (
	"testing"

	"meshplan/app/linkwords"
	"meshplan/model/link"
)

func TestEveryFigureOfALinkOpensItsFormula(t *testing.T) {
	w := openDemo(t)
	hall, tower := w.Scene().Nodes[0], w.Scene().Nodes[4]
	w.Doc.Select(hall.ID, tower.ID)
	w.Settle()
	w.Tap("Signal to noise (SNR)")
	w.Expect("RSSI − noise floor = -118.1 − (-114.0)")
	w.Expect("Basis: model")
	w.Tap("Close")

	w.Command("Link formulas…")
	d, err := link.Examine(w.Scene(), w.Terrain(), hall, tower)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range append(linkwords.Budget(d), linkwords.Geometry(d)...) {
		w.Expect(line.Label)
		w.Expect(line.Reverse.Formula)
	}
	w.Expect("Water tower → Town hall: 67°")
}
