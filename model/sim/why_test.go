package sim

import (
	"math"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
)

func TestAMissFarBeyondTheHorizonHasTheMarginOfItsLink(t *testing.T) {
	var nodes []*model.Node
	for i, latDeg := range []float64{50, 50.001, 52} {
		nodes = append(nodes, model.NewNode(model.NodeID(i+1), ""))
		nodes[i].Position = model.Some(geo.At(latDeg, 10))
	}
	scene, err := model.NewScene().Add(nodes...)
	if err != nil {
		t.Fatal(err)
	}
	nearest, err := link.Examine(scene, nil, nodes[1], nodes[2])
	if err != nil {
		t.Fatal(err)
	}
	missed := send(t, scene, NewRequest(1, model.Broadcast), Memory{}).Missed
	if len(missed) != 1 || missed[0].At != nodes[1] || math.Abs(missed[0].MarginDB-nearest.Forward.MarginDB) > 0.01 {
		t.Errorf("missed %+v, want a margin of %.1f dB from the nearer node", missed, nearest.Forward.MarginDB)
	}
}
