// Package landcover reads what covers the ground from vector maps and from files of ESA WorldCover.
//
// Both can say what lies at each crossing of some meridians and parallels. One crossing answers for a
// point, and the centres of a block's cells make the cover that calculations use.
package landcover

import (
	"fmt"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
)

// World is the box around every place.
var World = orb.Bound{Min: orb.Point{-180, -90}, Max: orb.Point{180, 90}}

// graticule is the points at which cover is wanted, and their answers row by row.
type graticule struct {
	lons  []float64 // west to east
	lats  []float64 // north to south
	cells []terrain.Cover
}

// sampler gives cover to the points that it knows. After a bad tile or block it goes on with the others.
type sampler interface {
	sample(g graticule) error
}

// reader is a terrain.CoverReader that keeps the blocks it has made on disk.
type reader struct {
	sampler
	bound   orb.Bound
	version string
	cache   Cache
}

func (r *reader) ReadCover(dst *terrain.CoverGrid) error {
	path := r.cache.path(fmt.Sprint(rulesVersion, r.version, dst.Rect))
	if load(path, dst.Cells) {
		return nil
	}
	g, lattice := graticule{cells: dst.Cells}, terrain.CoverLattice()
	for x := dst.Rect.Min.X; x < dst.Rect.Max.X; x++ {
		g.lons = append(g.lons, lattice.Point(float64(x), 0).Lon())
	}
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		g.lats = append(g.lats, lattice.Point(0, float64(y)).Lat())
	}
	err := r.sample(g)
	g.forgetOutside(r.bound)
	if err == nil && slices.ContainsFunc(dst.Cells, func(c terrain.Cover) bool { return c != terrain.UnknownCover }) {
		save(path, dst.Cells)
	}
	return err
}

// forgetOutside drops what a map holds past its own bounds. That is only what happened to cross them.
func (g graticule) forgetOutside(box orb.Bound) {
	if box.Contains(geo.At(g.lats[0], g.lons[0])) && box.Contains(geo.At(g.lats[len(g.lats)-1], g.lons[len(g.lons)-1])) {
		return
	}
	for i := range g.cells {
		if !box.Contains(geo.At(g.lats[i/len(g.lons)], g.lons[i%len(g.lons)])) {
			g.cells[i] = terrain.UnknownCover
		}
	}
}

// At returns the cover exactly at a point, and its source's name. It is finer than the cells of
// terrain.Map.Cover, which may miss a house. With an error comes the answer of the sound sources.
func At(ground *terrain.Map, p orb.Point) (cover terrain.Cover, source string, err error) {
	p = geo.At(p.Lat(), geo.WrapLon(p.Lon()))
	for _, s := range ground.CoverSources(p.Bound()) {
		r, ours := s.Reader.(*reader)
		if !ours {
			return ground.Cover(p), s.Name, err
		}
		g := graticule{lons: []float64{p.Lon()}, lats: []float64{p.Lat()}, cells: make([]terrain.Cover, 1)}
		if failure := r.sample(g); failure != nil {
			err = failure
		}
		if g.cells[0] != terrain.UnknownCover {
			return g.cells[0], s.Name, err
		}
	}
	return terrain.UnknownCover, "", err
}

// Label names a kind of cover for people.
func Label(cover terrain.Cover) string {
	return [...]i18n.Msg{
		terrain.UnknownCover: i18n.Msg("cover unknown"), terrain.Bare: i18n.Msg("open ground"), terrain.Trees: i18n.Msg("trees"),
		terrain.Built: i18n.Msg("built up"), terrain.Water: i18n.Msg("water"),
	}[cover].String()
}
