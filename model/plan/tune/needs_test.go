package tune

import (
	"slices"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/plan/whatif"
	"meshplan/storage/refdata/sitingtest"
)

// village is a Line whose last node is a ROUTER_LATE.
func village(t *testing.T, areas []model.Area, kms ...float64) (table *link.Table, router *model.Node) {
	scene := sitingtest.WithAreas(sitingtest.Line(kms...), areas...)
	last := len(kms) - 1
	scene = scene.Update(model.IDs(scene.Nodes[last:]), func(n *model.Node) { n.Role = lora.RouterLate })
	ground := sitingtest.Plain(sitingtest.MidHills, 5000, sitingtest.Level)
	return must(link.Build(t.Context(), scene, ground, nil, nil)), scene.Nodes[last]
}

// outskirts are only within reach of a node at 0.5 km.
var outskirts = map[string][]model.Area{
	"route": {{Purpose: model.Route, Outline: []orb.Point{sitingtest.EastBy(1.7), sitingtest.EastBy(1.9)}}},
	"area":  {sitingtest.Square(model.CoverArea, sitingtest.EastBy(1.8), 200)},
}

// All the nodes hear each other, so to them the router only takes airtime. As a client it would cancel whenever
// another relayed first (F-26), and a handheld on the outskirts would get nothing.
func TestTuningKeepsTheRouterThatHandheldsNeed(t *testing.T) {
	options := whatif.DefaultOptions()
	options.ChatPerHour = 300
	tuned := func(areas []model.Area) (role lora.Role, needed bool) {
		table, router := village(t, areas, -0.5, -0.4, -0.3, -0.2, 0.5)
		p := must(Search(t.Context(), table, options, Rules{Effort: testEffort}, nil, nil))
		return p.After().Links().Scene.Node(router.ID).Role, p.Routers[0].Needed
	}
	if role, needed := tuned(nil); role.IsRouter() || needed {
		t.Errorf("with nobody to serve it is %v, needed %v", role, needed)
	}
	for name, areas := range outskirts {
		if role, needed := tuned(areas); !role.IsRouter() || !needed {
			t.Errorf("for the %s it is %v, needed %v", name, role, needed)
		}
	}
}

func TestOnlyARoleThatFailsHandheldsWeakensThem(t *testing.T) {
	crowded, alone := []float64{-0.5, -0.4, -0.3, -0.2, 0.5}, []float64{-0.5, 0.5}
	for _, c := range []struct {
		kms     []float64
		role    lora.Role
		weakens bool
	}{
		{crowded, lora.Router, false},
		{crowded, lora.Client, true},
		{crowded, lora.ClientMute, true},
		{alone, lora.Client, false}, // it hears no other relay, so it never cancels
		{alone, lora.ClientMute, true},
	} {
		table, router := village(t, outskirts["route"], c.kms...)
		lab := must(whatif.NewLab(t.Context(), table, whatif.DefaultOptions(), nil))
		o := must(lab.Try(t.Context(), whatif.WithRole(c.role, router), nil))
		if slices.Contains(o.Sides.Weakened, router) != c.weakens || c.weakens && o.Promising() {
			t.Errorf("%v among %d nodes weakens %v", c.role, len(c.kms), o.Sides.Weakened)
		}
	}
}
