package sim

import (
	"math"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/mesh"
	"meshplan/model/sim/simtest"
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
	missed := send(t, newNetwork(t, scene), NewRequest(1, model.Broadcast), Memory{}).Missed
	if len(missed) != 1 || missed[0].At != nodes[1] || math.Abs(missed[0].MarginDB-nearest.Forward.MarginDB) > 0.01 {
		t.Errorf("missed %+v, want a margin of %.1f dB from the nearer node", missed, nearest.Forward.MarginDB)
	}
}

func TestARelayThatHasUsedItsAirtimeIsTheCause(t *testing.T) {
	network := newNetwork(t, simtest.Sketch(t, "A-B B-C"))
	network.configs[1].DutyPct, network.configs[1].AirtimeUsed = 1, mesh.Minute
	miss := send(t, network, NewRequest(id("A"), id("C")), Memory{}).Missed[0]
	if miss.Cause != DutyCycle || miss.At.Name != "B" {
		t.Errorf("got %+v", miss)
	}
}

func TestOnlyASwitchedOffRelayThatClosesTheGapIsBlamed(t *testing.T) {
	// X leads nowhere, and Y is out of everyone's range.
	scene := simtest.Change(simtest.Sketch(t, "A-B B-C C-D D-E B-X Y F"), "CXY", switchOff)
	blamed := map[string]string{}
	for _, miss := range send(t, newNetwork(t, scene), NewRequest(id("A"), model.Broadcast), Memory{}).Missed {
		blamed[miss.Node.Name] = ""
		if miss.Off.Relay != nil {
			blamed[miss.Node.Name] = miss.Off.From.Name + miss.Off.Relay.Name
		}
	}
	if len(blamed) != 3 || blamed["D"] != "BC" || blamed["E"] != "BC" || blamed["F"] != "" {
		t.Errorf("got %v", blamed)
	}
}

func TestTheWayEndsAtTheDestinationOrAtTheBrokenLink(t *testing.T) {
	chain := simtest.Sketch(t, "A-B B-C C-D A-X")
	for want, scene := range map[string]*model.Scene{
		"AB BC CD":      chain,
		"AB, not BC":    simtest.Change(chain, "C", switchOff),
		"AB BC, not CD": simtest.Sketch(t, "A-B B-C C-D:-40 A-X"),
		", not AD":      simtest.Change(chain, "D", switchOff),
	} {
		way := send(t, newNetwork(t, scene), NewRequest(id("A"), id("D")), Memory{}).Way()
		var legs []string
		for _, leg := range way.Legs {
			legs = append(legs, leg.From.Name+leg.To.Name)
		}
		got := strings.Join(legs, " ")
		if way.Broken[0] != nil {
			got += ", not " + way.Broken[0].Name + way.Broken[1].Name
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
