package joining

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/terrain"
	. "meshplan/storage/refdata/sitingtest" //nolint:revive // its helpers read as these tests' own
)

func find(tb testing.TB, scene *model.Scene, ground *terrain.Map, name string) (*Ways, error) {
	tb.Helper()
	r := DefaultRequest()
	r.Node = Must(scene.Find(name))(tb)
	return Find(tb.Context(), Must(link.Build(tb.Context(), scene, ground, nil, nil))(tb), r, nil)
}

func kinds(options []Option) (all []Kind) {
	for _, o := range options {
		all = append(all, o.Kind)
	}
	return all
}

// checkOptions applies each option, and looks at the links that the scene then has.
func checkOptions(t *testing.T, scene *model.Scene, ground *terrain.Map, ways *Ways) {
	t.Helper()
	for i, o := range ways.Options {
		applied := Must(o.Apply(scene))(t)
		for _, leg := range o.Legs {
			if gotDB := LinkDB(t, applied, ground, leg.A.Node.Name, leg.B.Node.Name); gotDB != leg.MarginDB || gotDB < 0 {
				t.Errorf("%v: the link has %.2f dB, and %.2f was promised", o.Kind, gotDB, leg.MarginDB)
			}
		}
		after := Must(find(t, applied, ground, ways.Node.Node.Name))(t)
		Expect(t, after.Connected && len(after.Island) > len(ways.Island), o.Kind.String()+" to join the island")
		Expect(t, i == 0 || ways.Options[i-1].Kind < o.Kind, "the cheapest first")
		Expect(t, i >= ways.Advised || o.NearDB < 10, "no solid option that is cheaper than the advised one")
		Expect(t, ways.Options[ways.Advised].NearDB >= min(o.NearDB, 10), "the advised option to be solid, or the strongest")
	}
}

// onAPlain has the mesh B, C and D, and A to the west of it, whose best link falls short by some decibels.
func onAPlain(t *testing.T, shortDB float64, more ...orb.Point) (*model.Scene, *terrain.Map) {
	east := func(distanceM float64) orb.Point { return geo.Destination(MidHills, 90, distanceM) }
	scene := SceneAt(append([]orb.Point{MidHills, east(3000), east(3300), east(3600)}, more...)...)
	ground := Plain(MidHills, 10_000, Level)
	scene.LossOffsetDB = LinkDB(t, scene, ground, "A", "B") + shortDB
	return scene, ground
}

func change(scene *model.Scene, id model.NodeID, edit func(*model.Node)) *model.Scene {
	return scene.Update([]model.NodeID{id}, edit)
}

func TestAnAntennaThatPointsAwayIsTurned(t *testing.T) {
	scene, ground := onAPlain(t, -4)
	scene = change(scene, 101, func(n *model.Node) { n.Antenna = model.Antenna{Kind: model.Yagi, AzimuthDeg: 270} })
	ways := Must(find(t, scene, ground, "A"))(t)
	checkOptions(t, scene, ground, ways)
	if best := ways.Options[0]; best.Kind != Turn || best.To.Node.Antenna.AzimuthDeg != 90 {
		t.Errorf("the options are %v", kinds(ways.Options))
	}
}

func TestANodeIndoorsGoesOutdoorsBeforeAnythingIsBought(t *testing.T) {
	scene, ground := onAPlain(t, -11)
	scene = change(scene, 101, func(n *model.Node) { n.Placement = model.Indoors })
	ways := Must(find(t, scene, ground, "A"))(t)
	checkOptions(t, scene, ground, ways)
	if got := kinds(ways.Options); got[0] != Outdoors || slices.Contains(got, Mast) || !slices.Contains(got, Relay) {
		t.Errorf("the options are %v", got)
	}
}

func TestAMuteNeighbourIsAskedToRelay(t *testing.T) {
	scene, ground := onAPlain(t, 2, geo.Destination(MidHills, 90, 1500))
	scene = change(scene, 105, func(n *model.Node) { n.Role = lora.ClientMute })
	ways := Must(find(t, scene, ground, "A"))(t)
	checkOptions(t, scene, ground, ways)
	i := slices.Index(kinds(ways.Options), Role)
	if i < 0 || ways.Options[i].From.Node.Name != "E" {
		t.Errorf("the options are %v", kinds(ways.Options))
	}
}

// E is a little way behind A, and would be lost if A had a beam that points at the mesh.
func TestAnIslandIsJoinedWhole(t *testing.T) {
	scene, ground := onAPlain(t, 1, geo.Destination(MidHills, 270, 1800))
	ways := Must(find(t, scene, ground, "E"))(t)
	checkOptions(t, scene, ground, ways)
	Expect(t, len(ways.Island) == 2 && len(ways.Options) > 0, "ways to join an island of two")
	for _, o := range ways.Options {
		Expect(t, o.Kind != Antenna || !o.To.Beam.Directional(), "no beam that cuts the island in two")
	}
}

func TestABetterAntennaKeepsToThePowerLimit(t *testing.T) {
	scene, ground := onAPlain(t, 1)
	ways := Must(find(t, scene, ground, "A"))(t)
	i := slices.Index(kinds(ways.Options), Antenna)
	if i < 0 {
		t.Fatalf("the options are %v", kinds(ways.Options))
	}
	const limitDBm = 27 + 2.15 // the band's 500 mW are ERP
	if site := ways.Options[i].To; site.TxPowerDBm+site.Beam.PeakDBi > limitDBm {
		t.Errorf("%v dBm into %v dBi", site.TxPowerDBm, site.Beam.PeakDBi)
	}
}

func TestEveryOptionJoinsOnRealGround(t *testing.T) {
	for _, c := range Terrains {
		t.Run(c.Name, func(t *testing.T) {
			ground, random := c.Ground(t), rand.New(rand.NewPCG(6, 6))
			scene := c.Scene(append(geo.Ring(c.Centre, 60, 3), c.Centre)...)
			for LinkDB(t, scene, ground, "A", "D") > -15 {
				scene = change(scene, 104, func(n *model.Node) { n.Position.Value = Somewhere(random, c.Centre, 8000) })
			}
			ways := Must(find(t, scene, ground, "D"))(t)
			Expect(t, !ways.Connected && len(ways.Options) > 0, "a way to join D")
			checkOptions(t, scene, ground, ways)
		})
	}
}

// A wall hides the nearest node from the only hill, and a further one stands in the open.
func TestTheRelayLeadsToAnyNodeOfTheMesh(t *testing.T) {
	at := func(eastM, northM float64) orb.Point {
		return geo.Destination(geo.Destination(MidHills, 90, eastM), 0, northM)
	}
	ground := Plain(MidHills, 12_000, func(eastM, northM float64) float64 {
		hillM := max(150-math.Hypot(eastM, northM-3000)/4, 0)
		if eastM > 1500 && eastM < 1900 && northM < 3500 {
			return 900
		}
		return hillM
	})
	scene := WithAreas(SceneAt(MidHills, at(3500, 0), at(3500, 4000), at(3500, 8000)), Square(model.PermittedArea, at(0, 3000), 300))
	scene = scene.Update([]model.NodeID{102, 103, 104}, func(n *model.Node) { n.HeightM = 12 })
	scene = change(scene, 101, func(n *model.Node) { n.CableLossDB = 25 })
	ways := Must(find(t, scene, ground, "A"))(t)
	checkOptions(t, scene, ground, ways)
	i := slices.Index(kinds(ways.Options), Relay)
	Expect(t, i >= 0 && ways.Options[i].Legs[1].B.Node.Name != "B", "a relay to a node in the open")
}

func TestConnectSaysWhyThereIsNothingToDo(t *testing.T) {
	scene, ground := onAPlain(t, 5)
	ways := Must(find(t, scene, ground, "C"))(t)
	Expect(t, ways.Connected && len(ways.Options) == 0 && len(ways.CutOff) == 1, "C to be connected, and A not")
	for cause, scene := range map[string]*model.Scene{
		"switched off": change(scene, 101, func(n *model.Node) { n.Enabled = false }),
		"only node":    scene.Remove(102, 103, 104),
		"cannot hear":  change(scene, 101, func(n *model.Node) { n.Radio.SF = model.Some(7) }),
		"no terrain":   change(scene, 101, func(n *model.Node) { n.Position.Value = geo.At(37, -84) }),
		"no position":  change(scene, 101, func(n *model.Node) { n.Position.Set = false }),
	} {
		_, err := find(t, scene, ground, "A")
		WantError(t, err, cause)
	}
}
