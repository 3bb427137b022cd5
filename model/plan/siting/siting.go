// Package siting is what the searches for sites, masts and antennas share: the equipment, the land on which it
// may stand, and the climb to the best place. Each search is a package below this one.
//
// A search screens the ground with coverage grids, which are quick and close, and then judges its
// finalists with the link calculation itself. Every margin that it reports is therefore the one that
// the link will show once the proposal is applied. Nothing here changes a scene but an Apply method.
package siting

import (
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/graph"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
)

// DefaultMastM is the antenna height of a new site unless the user gives another.
const DefaultMastM = 10

// Limits on what a search may be asked for.
const (
	LeastMarginDB = -20
	MostMarginDB  = 80
	MaxGapM       = 300_000 // between two nodes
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

// Site returns the equipment as a site, which a search moves about. A generic one gets this radio.
func (e Equipment) Site(scene *model.Scene, ground *terrain.Map, radio model.Radio, at orb.Point) (*link.Site, error) {
	if !(e.HeightM >= 0 && e.HeightM <= model.MaxHeightM) {
		return nil, i18n.Errorf("the antenna height must be from 0 to %s", i18n.Height(model.MaxHeightM))
	}
	n, like := model.NewNode(0, i18n.T("New site")), e.Like
	n.Radio, n.Position, n.HeightM = radio, model.Some(at), e.HeightM
	if like != nil {
		n.Role, n.Rebroadcast, n.Radio, n.Licensed = like.Role, like.Rebroadcast, like.Radio, like.Licensed
	}
	switch {
	case e.Device != "":
		n.Device = scene.Device(e.Device).ID
	case like != nil:
		n.Device, n.TxPowerDBm, n.CableLossDB, n.Power = like.Device, like.TxPowerDBm, like.CableLossDB, like.Power
		if like.Antenna.Kind == model.Omni {
			n.Antenna = like.Antenna
		}
	}
	site := link.NewSite(scene, ground, n)
	if !graph.Relays(&site.Station) {
		return nil, i18n.Errorf("%s does not relay, so a copy of it would join nothing", like.Label())
	}
	return site, nil
}

// Changed returns a site as it would be, where it stands, with a change to its node.
func Changed(site *link.Site, change func(*model.Node)) *link.Site {
	n := site.Node.With(func(n *model.Node) {
		n.Position, n.HeightM = model.Some(site.At), site.HeightM
		change(n)
	})
	return link.NewSite(site.Scene(), site.Ground(), n)
}

// Named returns trial sites with the names and numbers that they will have in the scene.
func Named(stem string, sites ...*link.Site) []*link.Site {
	named := make([]*link.Site, len(sites))
	if len(sites) == 0 {
		return named
	}
	scene := sites[0].Scene()
	for i, n := range newNodes(scene, stem, sites) {
		named[i] = link.NewSite(scene, sites[i].Ground(), n)
	}
	return named
}

// Add returns a scene with new nodes at some trial sites.
func Add(scene *model.Scene, stem string, sites []*link.Site) (*model.Scene, error) {
	return scene.Add(newNodes(scene, stem, sites)...)
}

func newNodes(scene *model.Scene, stem string, sites []*link.Site) []*model.Node {
	nodes := make([]*model.Node, len(sites))
	for i, s := range sites {
		nodes[i] = s.Node.With(func(n *model.Node) { n.Name, n.Position = stem, model.Some(s.At) })
	}
	return scene.Copies(nodes)
}

// Update returns a scene with a change to a node that must still be in it.
func Update(scene *model.Scene, n *model.Node, change func(*model.Node)) (*model.Scene, error) {
	if scene.Node(n.ID) == nil {
		return nil, i18n.Errorf("%s is no longer in the scene", n.Label())
	}
	return scene.Update([]model.NodeID{n.ID}, change), nil
}

// Set changes a setting of a node as the user would, so that an imported guess counts as confirmed.
func Set(scene *model.Scene, n *model.Node, key, value string) (*model.Scene, error) {
	if scene.Node(n.ID) == nil {
		return nil, i18n.Errorf("%s is no longer in the scene", n.Label())
	}
	return scene.SetNodes([]model.NodeID{n.ID}, model.NodeSettings.Find(key), value)
}

// GroundM is the height of the ground under a site that a search has found.
func GroundM(s *link.Site) float64 {
	heightM, _ := s.Ground().HeightM(s.At)
	return heightM
}

// First returns at most so many of some items.
func First[T any](count int, items []T) []T { return items[:min(count, len(items))] }
