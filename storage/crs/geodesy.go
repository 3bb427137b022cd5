package crs

import (
	"math"
	"math/cmplx"

	"github.com/paulmach/orb"
)

const radian = math.Pi / 180

type ellipsoid struct{ axisM, flattening float64 }

var wgs84 = ellipsoid{axisM: 6378137, flattening: 1 / 298.257223563}

func (e ellipsoid) eccentricity2() float64 { return e.flattening * (2 - e.flattening) }

// toSpace returns the earth-centred coordinates of a point on the surface.
func (e ellipsoid) toSpace(p orb.Point) [3]float64 {
	sinLat, cosLat := math.Sincos(p.Lat() * radian)
	sinLon, cosLon := math.Sincos(p.Lon() * radian)
	normalM := e.axisM / math.Sqrt(1-e.eccentricity2()*sinLat*sinLat)
	return [3]float64{normalM * cosLat * cosLon, normalM * cosLat * sinLon, normalM * (1 - e.eccentricity2()) * sinLat}
}

// toSurface is the inverse, by Bowring's formula, on the same turn of the globe as a longitude.
func (e ellipsoid) toSurface(v [3]float64, nearLonDeg float64) orb.Point {
	e2, minorM, fromAxisM := e.eccentricity2(), e.axisM*(1-e.flattening), math.Hypot(v[0], v[1])
	sin, cos := math.Sincos(math.Atan2(v[2]*e.axisM, fromAxisM*minorM))
	lat := math.Atan2(v[2]+e2/(1-e2)*minorM*sin*sin*sin, fromAxisM-e2*e.axisM*cos*cos*cos)
	return orb.Point{nearLonDeg + math.Remainder(math.Atan2(v[1], v[0])/radian-nearLonDeg, 360), lat / radian}
}

// helmert takes a datum to WGS 84, in the position vector convention (EPSG method 9606).
type helmert struct {
	translationM, rotationArcsec [3]float64
	scalePPM                     float64
}

// undo goes from WGS 84 to the datum. The rotations are so small that negating them reverses them.
func (h helmert) undo(v [3]float64) [3]float64 {
	var r [3]float64
	for i := range v {
		v[i] = (v[i] - h.translationM[i]) / (1 + h.scalePPM/1e6)
		r[i] = h.rotationArcsec[i] / 3600 * radian
	}
	return [3]float64{v[0] + r[2]*v[1] - r[1]*v[2], v[1] - r[2]*v[0] + r[0]*v[2], v[2] + r[1]*v[0] - r[0]*v[1]}
}

// Grid is the parameters of a transverse Mercator projection.
type Grid struct {
	Origin                  orb.Point
	Scale                   float64
	FalseEastM, FalseNorthM float64
	UnitM                   float64
}

// UTM returns the grid of a zone.
func UTM(zone int, south bool) Grid {
	grid := Grid{Origin: orb.Point{float64(6*zone - 183), 0}, Scale: 0.9996, FalseEastM: 500_000, UnitM: 1}
	if south {
		grid.FalseNorthM = 10_000_000
	}
	return grid
}

// projection is Krüger's series to the fourth power of the third flattening (EPSG method 9807), which is
// good to a millimetre within 3,000 km of the central meridian.
type projection struct {
	Grid
	eccentricity float64
	radiusM      float64 // of the circle as long as a meridian, times the scale
	terms        [4]float64
	originNorthM float64
}

func newProjection(grid Grid, e ellipsoid) *projection {
	n := e.flattening / (2 - e.flattening)
	n2, n3, n4 := n*n, n*n*n, n*n*n*n
	p := &projection{
		Grid: grid, eccentricity: math.Sqrt(e.eccentricity2()),
		radiusM: grid.Scale * e.axisM / (1 + n) * (1 + n2/4 + n4/64),
		terms: [4]float64{
			n/2 - 2*n2/3 + 5*n3/16 + 41*n4/180,
			13*n2/48 - 3*n3/5 + 557*n4/1440,
			61*n3/240 - 103*n4/140,
			49561 * n4 / 161280,
		},
	}
	_, p.originNorthM = p.fromEquator(grid.Origin)
	return p
}

// fromEquator projects the conformal sphere, then bends that to the ellipsoid. North is the real part.
func (p *projection) fromEquator(at orb.Point) (eastM, northM float64) {
	lat := at.Lat() * radian
	isometric := math.Asinh(math.Tan(lat)) - p.eccentricity*math.Atanh(p.eccentricity*math.Sin(lat))
	sinLon, cosLon := math.Sincos((at.Lon() - p.Origin.Lon()) * radian)
	sphere := complex(math.Atan2(math.Sinh(isometric), cosLon), math.Atanh(sinLon/math.Cosh(isometric)))
	bent := sphere
	for i, term := range p.terms {
		bent += complex(term, 0) * cmplx.Sin(complex(float64(2*i+2), 0)*sphere)
	}
	return p.radiusM * imag(bent), p.radiusM * real(bent)
}

func (p *projection) project(at orb.Point) (x, y float64) {
	eastM, northM := p.fromEquator(at)
	return (p.FalseEastM + eastM) / p.UnitM, (p.FalseNorthM + northM - p.originNorthM) / p.UnitM
}
