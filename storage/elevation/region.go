package elevation

import (
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
)

// DefaultMarginM is how far past a scene's nodes its terrain is downloaded and packed.
const DefaultMarginM = 10_000

// LongestLinkM is the distance beyond which LinksRegion takes two nodes to have no link.
const LongestLinkM = 150_000

// SceneRegion is the ground around a scene's nodes and drawn areas, and between them, or else around its centre.
func SceneRegion(scene *model.Scene, marginM float64) terrain.Region {
	points := scenePoints(scene)
	for _, area := range scene.Areas {
		points = append(points, area.Outline...)
	}
	if len(points) == 0 && scene.Centre.Set {
		points = append(points, scene.Centre.Value)
	}
	return terrain.Around(points, marginM)
}

// LinksRegion is the ground around each of a scene's nodes and under every link that they might
// have, which for a few far-flung nodes is much less than SceneRegion.
func LinksRegion(scene *model.Scene) terrain.Region {
	const marginM = 1000 // holds the 500 m that decide whether a node is on a summit
	// Nodes within a few hundred metres of each other share their paths, well within the margin.
	points, seen := scenePoints(scene), map[orb.Point]bool{}
	points = slices.DeleteFunc(points, func(p orb.Point) bool {
		near := orb.Round(p, 400).(orb.Point)
		defer func() { seen[near] = true }()
		return seen[near]
	})
	return terrain.Along(func(yield func(a, b orb.Point) bool) {
		for i, a := range points {
			for _, b := range points[i:] {
				if geo.DistanceM(a, b) <= LongestLinkM && !yield(a, b) {
					return
				}
			}
		}
	}, marginM)
}

// scenePoints are the nodes that are switched on, and others near enough to be switched on later.
// A public feed may have left the rest all over the world.
func scenePoints(scene *model.Scene) []orb.Point {
	const nearM = 50_000
	placed := func(nodes []*model.Node) []orb.Point { return slices.DeleteFunc(model.Positions(nodes), geo.Unplaced) }
	on := placed(scene.Active())
	off := placed(slices.DeleteFunc(slices.Clone(scene.Nodes), func(n *model.Node) bool { return n.Enabled || n.Doubtful() }))
	if len(on) > 0 {
		near := geo.Pad(geo.Bound(on), nearM)
		off = slices.DeleteFunc(off, func(p orb.Point) bool { return !geo.Contains(near, p) })
	}
	return append(on, off...)
}

// FormatBytes writes a size for people: "740 kB", "2.9 MB".
func FormatBytes(bytes int64) string {
	switch size := float64(bytes); {
	case size < 1e6:
		return i18n.T("%s kB", i18n.Number(size/1e3, 0))
	case size < 1e8:
		return i18n.T("%s MB", i18n.Number(size/1e6, 1))
	case size < 1e9:
		return i18n.T("%s MB", i18n.Number(size/1e6, 0))
	default:
		return i18n.T("%s GB", i18n.Number(size/1e9, 1))
	}
}
