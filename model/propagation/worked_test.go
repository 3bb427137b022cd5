package propagation

import (
	"fmt"
	"math"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/terrain"
)

// The expected figures in this file are those of an independent implementation, at 869 MHz.

// origin is a corner of a cell of land cover.
var origin = geo.At(45, 10)

const metresPerDegreeEast = geo.MetresPerDegree / math.Sqrt2

func eastM(p orb.Point) float64 { return (p.Lon() - origin.Lon()) * metresPerDegreeEast }

// bands is land cover by the distance x along a path to the east, and by the row of cells.
type bands struct {
	at    func(x float64, row int) terrain.Cover
	edgeM float64 // the path is laid so that this distance falls on the edge of a cell
}

func band(inside terrain.Cover, fromM, toM float64, outside terrain.Cover) *bands {
	return &bands{edgeM: fromM, at: func(x float64, _ int) terrain.Cover {
		if x >= fromM && x < toM {
			return inside
		}
		return outside
	}}
}

func only(c terrain.Cover) *bands { return band(c, 0, 0, c) }

// chequered is bare and built in turn, a cell at a time.
var chequered = &bands{at: func(x float64, row int) terrain.Cover {
	cell := int(math.Floor(x / metresPerDegreeEast * terrain.CoverCellsPerDegree))
	return []terrain.Cover{terrain.Bare, terrain.Built}[(cell+row)&1]
}}

func TestWorkedValues(t *testing.T) {
	const far = 1e5
	type weights = [environments]float64
	open, urban, forest := weights{model.Open: 1}, weights{model.Urban: 1}, weights{model.Forest: 1}
	flat := func(float64) float64 { return 0 }
	hill := func(x float64) float64 { return 45 * max(x-2500, 0) / 500 }
	ridge := func(x float64) float64 { return 40 * max(1-math.Abs(x-1500)/500, 0) }
	woodedTop := band(terrain.Trees, 2000, far, terrain.UnknownCover)
	for _, c := range []struct {
		name     string
		scene    model.Environment
		txM, rxM float64
		relief   func(x float64) float64
		cover    *bands
		riseM    float64
		setOpen  bool
		weights  weights
		lossDB   float64
	}{
		{"a city", model.Urban, 30, 2, flat, nil, 0, false, urban, 141.55},
		{"a mapped city", model.Urban, 30, 2, flat, only(terrain.Built), 0, false, urban, 141.55},
		{"on the ground", model.Open, 30, 0.2, flat, nil, 0, false, open, 122.14},
		{"at 1 m", model.Open, 30, 1, flat, nil, 0, false, open, 122.14},
		{"a forest", model.Forest, 30, 2, flat, nil, 0, false, forest, 136.75},
		{"a mapped forest", model.Suburban, 30, 2, flat, only(terrain.Trees), 0, false, forest, 136.75},
		{"a lake", model.Urban, 30, 2, flat, only(terrain.Water), 0, false, open, 115.70},
		{"half built", model.Urban, 30, 2, flat, chequered, 0, false, weights{0.25, 0.25, 0.5}, 132.22},
		{"the edge of a city", model.Urban, 30, 2, flat, band(terrain.UnknownCover, 3100, far, terrain.Bare),
			0, false, weights{0.49, 0.21, 0.3}, 125.41},
		{"the edge of a wood", model.Suburban, 30, 2, flat, band(terrain.Trees, 2900, far, terrain.Bare),
			0, false, weights{0.09, 0.42, 0, 0, 0.49}, 121.94},
		{"a low hill", model.Urban, 30, 2, hill, nil, 10, false, urban, 141.55},
		{"half a summit", model.Urban, 30, 2, hill, nil, 20, false, weights{0.5, 0, 0.5}, 126.78},
		{"a summit", model.Urban, 30, 2, hill, nil, 30, false, open, 101.20},
		{"a wooded summit", model.Urban, 30, 2, hill, woodedTop, 30, false, forest, 125.44},
		{"a clearing on it", model.Urban, 30, 2, hill, woodedTop, 30, true, open, 101.20},
		{"a bare ridge", model.Suburban, 10, 10, ridge, only(terrain.Bare), 0, false, open, 131.86},
		{"a wooded ridge", model.Suburban, 10, 10, ridge, band(terrain.Trees, 1000, 2000, terrain.Bare),
			0, false, open, 134.39},
		{"a balcony", model.Urban, 30, 12, flat, only(terrain.Built), 0, false, urban, 121.63},
		{"a roof", model.Urban, 30, 22, flat, only(terrain.Built), 0, false, urban, 100.72},
	} {
		start, ground := origin, terrain.New()
		if c.cover != nil {
			start[0] -= c.cover.edgeM / metresPerDegreeEast
			reader := terrain.CoverFunc(func(p orb.Point) terrain.Cover {
				return c.cover.at(eastM(p)+c.cover.edgeM, int(p.Lat()*terrain.CoverCellsPerDegree))
			})
			ground = ground.WithCover(terrain.CoverSource{Bound: geo.Pad(origin.Bound(), 5000), Reader: reader})
		}
		end := geo.Destination(start, 90, 3000)
		var g terrain.Profile
		ground.SampleN(&g, start, end, 61)
		for i := range g.HeightsM {
			g.HeightsM[i] = 100 + c.relief(50*float64(i))
		}
		tx, rx := End{HeightM: c.txM}, End{HeightM: c.rxM}
		tx.Surroundings.Blend(c.scene, ground.Shares(start), 0)
		rx.Surroundings.Blend(c.scene, ground.Shares(end), SummitShare(c.riseM))
		if c.setOpen {
			rx.Surroundings = Chosen(model.Open)
		}
		for e, want := range c.weights {
			near(t, fmt.Sprint(c.name, ": ", model.Environment(e)), rx.Surroundings.Weights[e], want, 0.01)
		}
		near(t, c.name, tuned(869, c.scene).totalDB(&g, tx, rx), c.lossDB, 0.2)
	}
}

func TestFlatLandTable(t *testing.T) {
	for _, c := range []struct {
		environment model.Environment
		txM, rxM    float64
		lossDB      [3]float64
	}{
		{model.Open, 2, 2, [3]float64{121.1, 130.7, 150.9}},
		{model.Open, 30, 2, [3]float64{106.2, 115.7, 126.3}},
		{model.Open, 30, 30, [3]float64{91.2, 100.7, 111.2}},
		{model.Suburban, 30, 2, [3]float64{113.9, 128.9, 141.3}},
		{model.Suburban, 16, 16, [3]float64{91.2, 105.2, 120.9}},
		{model.Urban, 2, 2, [3]float64{147.9, 157.7, 170.6}},
		{model.Urban, 30, 2, [3]float64{124.7, 141.5, 160.0}},
		{model.Urban, 16, 16, [3]float64{101.4, 112.1, 124.4}},
		{model.DenseUrban, 16, 16, [3]float64{128.4, 138.2, 150.4}},
		{model.Forest, 30, 2, [3]float64{124.6, 136.8, 149.3}},
		{model.Forest, 16, 16, [3]float64{128.4, 138.2, 153.9}},
	} {
		for i, lengthM := range []float64{1000, 3000, 10000} {
			tx, rx := endIn(c.environment, c.txM), endIn(c.environment, c.rxM)
			got := tuned(869, c.environment).totalDB(flatLand(lengthM, 50), tx, rx)
			near(t, fmt.Sprint(c.environment, c.txM, c.rxM, lengthM), got, c.lossDB[i], 0.2)
		}
	}
}
