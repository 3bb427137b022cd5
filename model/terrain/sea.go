package terrain

import (
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

// CaspianM is the level of the Caspian Sea.
const CaspianM = -28

const (
	// shoreM is how far the outline's coast may be from the real one. Ground below sea level is
	// believed only farther inland than this.
	shoreM = 3000

	// dryM lifts land that is exactly at the level of a sea, so that a height alone tells the two apart.
	dryM = 1.0 / (1 << 14)

	parallelsPerDegree = 120
)

// IsSea reports whether a height that a Map gave is the surface of the ocean or the Caspian.
func IsSea(heightM float64) bool { return heightM == 0 || heightM == CaspianM }

// levelSea raises the sea bed to sea level, and reports whether the grid holds any sea.
func levelSea(g *Grid, lattice Lattice) (sea bool) {
	for y := g.Rect.Min.Y; y < g.Rect.Max.Y; y++ {
		var waters *parallel // most rows never need the outline
		row := g.Row(y)
		for i, h := range row {
			if h <= 0 {
				if waters == nil {
					waters = coast().parallel(lattice.lat(float64(y)))
				}
				row[i] = waters.level(wrap(orb.Point{lattice.lon(float64(g.Rect.Min.X + i))}).Lon(), h)
				sea = sea || IsSea(float64(row[i]))
			}
		}
	}
	return sea
}

// parallel tells where the water is along one line of latitude.
type parallel struct{ nearOcean, caspian, nearCaspian spans }

// level corrects a height of zero or less.
func (p *parallel) level(lon float64, heightM float32) float32 {
	switch {
	case p.nearOcean.contains(lon):
		return 0
	case p.caspian.contains(lon), heightM <= CaspianM && p.nearCaspian.contains(lon):
		return CaspianM
	case IsSea(float64(heightM)):
		return heightM + dryM
	default:
		return heightM
	}
}

type span struct{ west, east float64 }

// spans are in order and apart.
type spans []span

func (s spans) contains(lon float64) bool {
	i := sort.Search(len(s), func(i int) bool { return s[i].east >= lon })
	return i < len(s) && s[i].west <= lon
}

func merged(s spans) spans {
	sort.Slice(s, func(i, j int) bool { return s[i].west < s[j].west })
	var all spans
	for _, next := range s {
		if last := len(all) - 1; last >= 0 && next.west <= all[last].east {
			all[last].east = max(all[last].east, next.east)
		} else {
			all = append(all, next)
		}
	}
	return all
}

// coastline finds water by crossing the world outline along parallels.
type coastline struct {
	land      orb.MultiPolygon
	bands     [181]func() [][2]orb.Point // the edges that reach into each degree of latitude
	parallels sync.Map                   // int to *parallel
}

var coast = sync.OnceValue(func() *coastline {
	c := &coastline{land: detailedLand()}
	for i := range c.bands {
		c.bands[i] = sync.OnceValue(func() [][2]orb.Point { return c.edges(float64(i - 90)) })
	}
	return c
})

func (c *coastline) edges(south float64) [][2]orb.Point {
	var edges [][2]orb.Point
	for _, polygon := range c.land {
		for _, ring := range polygon {
			for i := 1; i < len(ring); i++ {
				a, b := ring[i-1], ring[i]
				if (a.Lat() >= south || b.Lat() >= south) && (a.Lat() <= south+1 || b.Lat() <= south+1) {
					edges = append(edges, [2]orb.Point{a, b})
				}
			}
		}
	}
	return edges
}

// water returns what is not land along a parallel.
func (c *coastline) water(lat float64) spans {
	crossings := []float64{-180, 180}
	for _, edge := range c.bands[max(0, min(floor(lat)+90, 180))]() {
		if a, b := edge[0], edge[1]; (a.Lat() > lat) != (b.Lat() > lat) {
			crossings = append(crossings, a.Lon()+(b.Lon()-a.Lon())*(lat-a.Lat())/(b.Lat()-a.Lat()))
		}
	}
	slices.Sort(crossings)
	var water spans
	for i := 0; i+1 < len(crossings); i += 2 {
		if crossings[i+1]-crossings[i] > 1e-9 { // not where two polygons touch
			water = append(water, span{crossings[i], crossings[i+1]})
		}
	}
	return water
}

var caspianBox = orb.Bound{Min: geo.At(36, 46), Max: geo.At(48, 56)}

func (c *coastline) parallel(lat float64) *parallel {
	index := int(math.Round(lat * parallelsPerDegree))
	if p, ok := c.parallels.Load(index); ok {
		return p.(*parallel)
	}
	const gapM = geo.MetresPerDegree / parallelsPerDegree
	p, reach := &parallel{}, floor(shoreM/gapM)
	for away := -reach; away <= reach; away++ {
		lat := float64(index+away) / parallelsPerDegree
		padDeg := math.Sqrt(shoreM*shoreM-math.Pow(float64(away)*gapM, 2)) / geo.MetresPerDegree / math.Abs(math.Cos(lat*radian))
		for _, water := range c.water(lat) {
			near := span{water.west - padDeg, water.east + padDeg}
			if !caspianBox.Contains(geo.At(lat, water.west)) {
				p.nearOcean = append(p.nearOcean, near)
				continue
			}
			p.nearCaspian = append(p.nearCaspian, near)
			if away == 0 {
				p.caspian = append(p.caspian, water)
			}
		}
	}
	p.nearOcean, p.nearCaspian = merged(p.nearOcean), merged(p.nearCaspian)
	c.parallels.Store(index, p)
	return p
}
