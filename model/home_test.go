package model

import (
	"math"
	"testing"
)

func TestAFloorGivesTheHeightUntilThatIsChanged(t *testing.T) {
	floor := NodeSettings.Find("floor")
	s := sceneWith(t).Update([]NodeID{0xa}, func(n *Node) { n.Assumed = []string{"height_m"} })
	s, err := s.SetNodes([]NodeID{0xa}, floor, "9")
	if err != nil {
		t.Fatal(err)
	}
	// Eight storeys of 3 m lie below the ninth floor, and the antenna is 1.5 m above that.
	if n := s.Nodes[0]; n.HeightM != 25.5 || floor.Get(n) != "9" || n.IsAssumed("height_m") {
		t.Errorf("on the ninth floor: %+v", n)
	}
	if raised := s.Nodes[0].With(func(n *Node) { n.HeightM = 30 }); floor.Get(raised) != "" {
		t.Errorf("at 30 m it is still on floor %s", floor.Get(raised))
	}
	s, _ = s.SetNodes([]NodeID{0xa}, floor, "")
	if s.Nodes[0].HeightM != 25.5 || floor.Get(s.Nodes[0]) != "" {
		t.Errorf("with the floor emptied: %+v", s.Nodes[0])
	}
}

func TestTheBuildingTakesItsLossOnlyBehindTheFacing(t *testing.T) {
	s := sceneWith(t, "A.facing_deg=350", "B.building_loss_db=30")
	faced, free := s.Resolve(s.Nodes[0]).Beam, s.Resolve(s.Nodes[1]).Beam
	for bearingDeg, wantDB := range map[float64]float64{350: 0, 80: 0, 260: 0, 95: 10, 245: 10, 110: 20, 170: 20} {
		if got := faced.PeakDBi - faced.GainDBi(bearingDeg); math.Abs(got-wantDB) > 1e-9 {
			t.Errorf("at %v° the building takes %v dB, want %v", bearingDeg, got, wantDB)
		}
		if free.GainDBi(bearingDeg) != free.PeakDBi {
			t.Errorf("with no facing there is a loss at %v°", bearingDeg)
		}
	}
	for bearingDeg, wantDeg := range map[float64]float64{10: 10, 120: 80, 200: 260} {
		if got := faced.Building.NearestOpenDeg(bearingDeg); got != wantDeg {
			t.Errorf("the open bearing nearest to %v° is %v°, want %v°", bearingDeg, got, wantDeg)
		}
	}
}

func TestOnlyOneNodeIsMine(t *testing.T) {
	s := sceneWith(t, "A.mine=yes", "B.mine=yes")
	if s.Nodes[0].Mine || s.Mine() != s.Nodes[1] {
		t.Errorf("the mark did not move to B")
	}
	if _, err := s.SetNodes([]NodeID{0xa, 0xc}, NodeSettings.Find("mine"), "yes"); err == nil {
		t.Error("two nodes were marked at once")
	}
	if s.Copies(s.Nodes[1:2])[0].Mine {
		t.Error("a copy is marked")
	}
	imported := s.Update([]NodeID{0xa, 0xc}, func(n *Node) { n.Mine = true }).Settled(s)
	if imported.Nodes[0].Mine || !imported.Nodes[1].Mine || imported.Nodes[2].Mine {
		t.Error("a file took the mark")
	}
}

func TestZeroAndGAreTheGroundFloor(t *testing.T) {
	for _, text := range []string{"0", "G", "ground floor", "EG", "1", "1st"} {
		if n := sceneWith(t, "A.floor="+text).Nodes[0]; n.HeightM != 1.5 || n.OnFloor() != Some(1) {
			t.Errorf("%q is the floor %v, at %v m", text, n.OnFloor(), n.HeightM)
		}
	}
}
