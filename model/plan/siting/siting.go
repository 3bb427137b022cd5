// Package siting answers where nodes should stand, how high, and which way they should point.
//
// A search screens the ground with coverage fields, which are quick and close, and then judges its
// finalists with the link calculation itself. Every margin that it reports is therefore the one that
// the link will show once the proposal is applied. Nothing here changes a scene but an Apply method.
package siting

import (
	"math"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/graph"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
)

// DefaultMastM is the antenna height of a new site unless the user gives another.
const DefaultMastM = 10

// Limits on the margin that a search may be asked for.
const (
	LeastMarginDB = -20
	MostMarginDB  = 80
)

// Equipment is what stands at a new site.
type Equipment struct {
	HeightM float64
	// Like is a node to copy, but for its place, its height and a directional antenna. Nil means a
	// generic client.
	Like *model.Node
	// Device, unless it is empty, is the ID of the device, with its own power and antenna. Like then
	// gives only the role and the radio settings.
	Device string
}

// site returns the equipment as a site, which a search moves about. A generic one gets this radio.
func (e Equipment) site(scene *model.Scene, ground *terrain.Map, radio model.Radio, at orb.Point) (*link.Site, error) {
	if !(e.HeightM >= 0 && e.HeightM <= model.MaxHeightM) {
		return nil, i18n.Errorf("the antenna height must be from 0 to %s", i18n.Height(model.MaxHeightM))
	}
	n := model.NewNode(0, i18n.T("New site"))
	n.Radio, n.Position, n.HeightM = radio, model.Some(at), e.HeightM
	if like := e.Like; like != nil {
		n.Role, n.Rebroadcast, n.Radio, n.Licensed = like.Role, like.Rebroadcast, like.Radio, like.Licensed
	}
	if like := e.Like; e.Device != "" {
		n.Device = scene.Device(e.Device).ID
	} else if like != nil {
		n.Device, n.TxPowerDBm, n.CableLossDB, n.Power = like.Device, like.TxPowerDBm, like.CableLossDB, like.Power
		if like.Antenna.Kind == model.Omni {
			n.Antenna = like.Antenna
		}
	}
	site := link.NewSite(scene, ground, n)
	if !graph.Relays(&site.Station) {
		return nil, i18n.Errorf("%s does not relay, so a copy of it would join nothing", e.Like.Label())
	}
	return site, nil
}

// named returns trial sites with the names and numbers that they will have in the scene.
func named(stem string, sites ...*link.Site) []*link.Site {
	scene, result := sites[0].Scene(), make([]*link.Site, len(sites))
	for i, n := range newNodes(scene, stem, sites) {
		result[i] = link.NewSite(scene, sites[i].Ground(), n)
	}
	return result
}

func newNodes(scene *model.Scene, stem string, sites []*link.Site) []*model.Node {
	nodes := make([]*model.Node, len(sites))
	for i, s := range sites {
		nodes[i] = s.Node.With(func(n *model.Node) { n.Name, n.Position = stem, model.Some(s.At) })
	}
	return scene.Copies(nodes)
}

// placed resolves nodes that must have positions and differ from each other.
func placed(scene *model.Scene, ground *terrain.Map, nodes ...*model.Node) ([]*link.Site, error) {
	sites, seen := make([]*link.Site, len(nodes)), map[model.NodeID]bool{}
	for i, n := range nodes {
		switch {
		case !n.Position.Set:
			return nil, i18n.Errorf("%s has no position, so it has no links", n.Label())
		case seen[n.ID]:
			return nil, i18n.Errorf("%s is named twice; choose different nodes", n.Label())
		}
		sites[i], seen[n.ID] = link.NewSite(scene, ground, n), true
	}
	return sites, nil
}

// checkTuning refuses sites that no place, mast or antenna could make hear the first.
func checkTuning(first *link.Site, others ...*link.Site) error {
	for _, other := range others {
		if !other.Tuning.Hears(first.Tuning) {
			return i18n.Errorf("%s Give them the same radio settings first.", link.Mismatch(&first.Station, &other.Station))
		}
	}
	return nil
}

// checkTerrain refuses sites that stand on unknown ground.
func checkTerrain(sites ...*link.Site) error {
	for _, s := range sites {
		if err := s.CheckGround(); err != nil {
			return err
		}
	}
	return nil
}

// unjudged is the score of a site that cannot be used, or whose terrain is not known.
var unjudged = math.Inf(-1)

// marginDB is the margin of the weaker direction. A path with gaps in its terrain is unjudged: the
// hill that blocks it may be in the gap, and a search would seek out just such paths.
func marginDB(t *link.Tracer, a, b *link.Site) float64 {
	path := t.Path(a, b)
	if path.Terrain != link.Complete {
		return unjudged
	}
	return min(link.Receive(a, b, path.LossDB).MarginDB, link.Receive(b, a, path.LossDB).MarginDB)
}

// Leg is a link that a proposal makes or changes.
type Leg struct {
	A, B     *link.Site
	MarginDB float64 // of the weaker direction, as calculated
}

// NewLeg calculates the link between two sites.
func NewLeg(a, b *link.Site) Leg { return Leg{a, b, new(link.Tracer).MarginDB(a, b)} }

// DistanceM is the length of the leg.
func (l Leg) DistanceM() float64 { return geo.DistanceM(l.A.At, l.B.At) }

// Detail is the leg's profile and budget.
func (l Leg) Detail() *link.Detail { return link.Between(l.A, l.B) }

// GroundM is the height of the ground under a site that a search has found.
func GroundM(s *link.Site) float64 {
	heightM, _ := s.Ground().HeightM(s.At)
	return heightM
}

func checkPresent(scene *model.Scene, n *model.Node) error {
	if scene.Node(n.ID) == nil {
		return i18n.Errorf("%s is no longer in the scene", n.Label())
	}
	return nil
}

// set changes a setting of a node as the user would, so that an imported guess counts as confirmed.
func set(scene *model.Scene, n *model.Node, key, value string) (*model.Scene, error) {
	if err := checkPresent(scene, n); err != nil {
		return nil, err
	}
	return scene.SetNodes([]model.NodeID{n.ID}, model.NodeSettings.Find(key), value)
}
