package refground

import (
	"math"

	"github.com/paulmach/orb"

	"meshplan/model/terrain"
)

// Patchwork is invented land cover: woods, towns, fields, lakes and unmapped land, each a few hundred
// metres across. Nearly every place has a blend around it, which is the costliest case.
func Patchwork(p orb.Point) terrain.Cover {
	return terrain.Cover(2.5 + 1.3*math.Sin(700*p.Lat()) + 1.1*math.Sin(500*p.Lon()+90*p.Lat()))
}

// UnderPatchwork is the same ground with Patchwork everywhere.
func UnderPatchwork(ground *terrain.Map) *terrain.Map {
	world := orb.Bound{Min: orb.Point{-180, -90}, Max: orb.Point{180, 90}}
	return ground.WithCover(terrain.CoverSource{Name: "patchwork", Bound: world, Reader: terrain.CoverFunc(Patchwork)})
}
