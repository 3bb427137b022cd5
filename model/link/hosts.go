package link

import (
	"math"
	"slices"
	"sync"

	"github.com/paulmach/orb"

	"meshplan/model/propagation"
	"meshplan/model/terrain"
)

// Hosts are sites that are held against one visitor after another: the nodes of a mesh against a handheld on
// a route, or the places of a route against one new site after another. Most of those paths are hopeless, and
// are bounded as a table's are. Hosts are safe for concurrent use.
type Hosts struct {
	Sites []*Site

	box      orb.Bound      // of the sites and the visits
	floor    *terrain.Floor // nil if the model has no bounds
	outlooks []hostOutlook
}

// hostOutlook is found when it is first needed, because many hosts may be far from every visitor.
type hostOutlook struct {
	once sync.Once
	*propagation.Outlook
}

// NewHosts prepares some sites of one scene for visitors. Those outside a box are served too, but slowly.
func NewHosts(sites []*Site, visited orb.Bound) *Hosts {
	h := &Hosts{Sites: sites}
	if len(sites) > 0 && propagation.TraitsOf(sites[0].scene.Model).Bounded {
		for _, site := range sites {
			visited = visited.Extend(site.At)
		}
		h.box, h.floor = visited, sites[0].ground.Floor(pathBox(visited))
		h.outlooks = make([]hostOutlook, len(sites))
	}
	return h
}

// Hope is a host, by its index, with a margin that the weaker direction of its link is sure not to exceed.
type Hope struct {
	Host   int
	MostDB float64
}

// Visit finds hopes. Its zero value is ready; each goroutine needs its own.
type Visit struct {
	scouting
	hopes []Hope
}

// Hopes lists, in their order, the hosts within a distance of a visitor that might have a margin with it in
// both directions. Pins play no part. The list lasts until the next call.
func (v *Visit) Hopes(h *Hosts, visitor *Site, withinM, marginDB float64) []Hope {
	v.hopes = v.hopes[:0]
	box := visitor.At.Bound()
	for i, host := range h.Sites {
		distanceM := visitor.distanceM(host)
		if distanceM > withinM {
			continue
		}
		if mostDB := budgetDB(visitor, host) - leastFreeDB(visitor, host, distanceM); mostDB >= marginDB {
			v.hopes = append(v.hopes, Hope{Host: i, MostDB: mostDB})
			box = box.Extend(host.At)
		}
	}
	const pathsPerOutlook = 60
	if h.floor != nil && len(v.hopes) > pathsPerOutlook && h.box.Contains(visitor.At) {
		v.lower(h, visitor, box)
	}
	return slices.DeleteFunc(v.hopes, func(hope Hope) bool { return hope.MostDB < marginDB })
}

// lower lowers the hopes by the ridges around both ends. The box holds all those ends.
func (v *Visit) lower(h *Hosts, visitor *Site, box orb.Bound) {
	own := v.look(h.floor, visitor)
	if own == nil {
		return
	}
	v.survey(h.floor, box)
	for i := range v.hopes {
		hope := &v.hopes[i]
		host, theirs := h.Sites[hope.Host], &h.outlooks[hope.Host]
		theirs.once.Do(func() { theirs.Outlook = v.look(h.floor, host) })
		if leastDB, ok := v.leastDB(h.floor, visitor, host, own, theirs.Outlook); ok {
			hope.MostDB = min(hope.MostDB, budgetDB(visitor, host)-leastDB)
		}
	}
}

// budgetDB is the most loss, before calibration, that both directions between two sites could bear.
func budgetDB(a, b *Site) float64 {
	bestDB := func(from, to *Site) float64 {
		rssiDBm := ReceivedDBm(&to.Station, to.Beam.PeakDBi, SentDBm(&from.Station, from.Beam.PeakDBi))
		return MarginDB(&from.Station, &to.Station, rssiDBm)
	}
	return min(bestDB(a, b), bestDB(b, a)) - a.scene.LossOffsetDB
}

// leastFreeDB is the loss in free space, which no ground betters. A power law may be set to.
func leastFreeDB(a, b *Site, distanceM float64) float64 {
	if propagation.TraitsOf(a.scene.Model).PowerLaw {
		return math.Inf(-1)
	}
	const slackDB = 0.5 // for rounding in the model's own constants
	return 20*math.Log10(max(distanceM, propagation.ShortestM)*frequencyMHz(a, b)) - 27.55 - slackDB
}
