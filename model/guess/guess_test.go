package guess

import (
	"math"
	"reflect"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
	"meshplan/model/sim/dice"
)

var centre = geo.At(60, 30)

// city has a node of each role in a cell of 730 m, a client with no position, and one of the user's own.
func city() *model.Scene {
	scene := model.NewScene()
	scene.Environment = model.Urban
	for i, role := range []lora.Role{lora.Router, lora.ClientBase, lora.Client, lora.ClientMute, lora.Client} {
		n := model.NewNode(model.NodeID(i+1), "")
		n.Role, n.Assumed = role, []string{"height_m", "placement"}
		n.Source = &model.Source{Values: map[string]string{"role": role.String()}}
		if i < 4 {
			n.Position = model.Some(centre)
			n.Source.Position, n.Source.UncertaintyM = n.Position, 730
		}
		scene.Guess(n)
		scene.Nodes = append(scene.Nodes, n)
	}
	own := model.NewNode(6, "")
	own.Position, own.HeightM = model.Some(geo.At(61, 30)), 12
	scene.Nodes = append(scene.Nodes, own)
	return scene
}

func TestDrawsHaveTheStatedSharesAndSpreads(t *testing.T) {
	const draws = 4000
	scene := city()
	var above [5]float64
	var windowM, northM2, standInM2 float64
	for run := range draws {
		drawn := Draw(scene, dice.Run(1, run))
		for i := range above {
			n := drawn.Node(model.NodeID(i + 1))
			if outdoors := n.Placement == model.Outdoors; outdoors != (n.HeightM > 15) || n.HeightM < 2 {
				t.Fatalf("%v at %v m", n.Placement, n.HeightM)
			} else if outdoors {
				above[i] += 1.0 / draws
			}
		}
		windowM += drawn.Node(4).HeightM / draws
		northM := (drawn.Node(1).Position.Value.Lat() - centre.Lat()) * geo.MetresPerDegree
		if math.Abs(northM) > 365 {
			t.Fatalf("a node is %v m north of the middle of its cell", northM)
		}
		northM2 += northM * northM / draws
		standInM2 += math.Pow(geo.DistanceM(drawn.Node(5).Position.Value, centre), 2) / draws
		if !reflect.DeepEqual(drawn.Node(6), scene.Node(6)) {
			t.Fatal("the user's own node was redrawn")
		}
	}
	for what, check := range map[string][3]float64{
		"routers on masts":    {above[0], 1, 1e-9},
		"bases on roofs":      {above[1], 0.3, 0.025},
		"clients on roofs":    {above[2], 0.1, 0.02},
		"mute nodes on roofs": {above[3], 0, 0},
		"the mean window":     {windowM, 8.5, 0.2},
		"σ within a cell":     {math.Sqrt(northM2), 730 / math.Sqrt(12), 6},
		"a stand-in's RMS":    {math.Sqrt(standInM2), math.Sqrt(2e6 + 1.25*730*730/12), 40},
	} {
		if math.Abs(check[0]-check[1]) > check[2] {
			t.Errorf("%s: %v, want %v", what, check[0], check[1])
		}
	}
	if !reflect.DeepEqual(scene, city()) {
		t.Error("drawing changed the scene")
	}
}

func set(t *testing.T, scene *model.Scene, id model.NodeID, key, text string) *model.Scene {
	t.Helper()
	scene, err := scene.SetNodes([]model.NodeID{id}, model.NodeSettings.Find(key), text)
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

func TestVersionsOfASceneShareTheirDraws(t *testing.T) {
	scene := city().WithPin(1, 3, model.Some(-7.0))
	variant := set(t, set(t, scene, 1, "role", "CLIENT"), 6, "enabled", "false")
	variant = set(t, set(t, variant, 2, "height_m", "9"), 2, "position", "60.01, 30")
	for run := range 200 {
		a, b := Draw(scene, dice.Run(1, run)), Draw(variant, dice.Run(1, run))
		for _, id := range []model.NodeID{1, 3, 4, 5} {
			if x, y := a.Node(id), b.Node(id); x.Position != y.Position || x.HeightM != y.HeightM || x.Placement != y.Placement {
				t.Fatalf("run %d: node %v stands elsewhere in the variant", run, id)
			}
		}
		if n := b.Node(2); n.HeightM != 9 || n.Position != variant.Node(2).Position {
			t.Fatalf("what the user set was redrawn: %v m at %v", n.HeightM, n.Position)
		}
		if snrDB := a.PinnedSNR(1, 3); snrDB != model.Some(-7.0) {
			t.Fatalf("run %d: the pin is %+v", run, snrDB)
		}
		if Drawn(a) {
			t.Fatal("a drawn scene would be drawn again")
		}
	}
}
