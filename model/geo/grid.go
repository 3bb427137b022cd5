package geo

import (
	"math"
	"math/cmplx"

	"github.com/paulmach/orb"
)

// The ellipsoid of WGS 84.
const (
	WGS84AxisM      = 6378137
	WGS84Flattening = 1 / 298.257223563
)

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

// Projection is Krüger's series to the fourth power of the third flattening (EPSG method 9807), which is
// good to a millimetre within 3,000 km of the central meridian.
type Projection struct {
	Grid
	eccentricity float64
	radiusM      float64 // of the circle as long as a meridian, times the scale
	terms        [4]float64
	originNorthM float64
}

// NewProjection lays a grid on an ellipsoid.
func NewProjection(grid Grid, axisM, flattening float64) *Projection {
	n := flattening / (2 - flattening)
	n2, n3, n4 := n*n, n*n*n, n*n*n*n
	p := &Projection{
		Grid: grid, eccentricity: math.Sqrt(flattening * (2 - flattening)),
		radiusM: grid.Scale * axisM / (1 + n) * (1 + n2/4 + n4/64),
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
func (p *Projection) fromEquator(at orb.Point) (eastM, northM float64) {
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

// Project returns the easting and northing of a point.
func (p *Projection) Project(at orb.Point) (x, y float64) {
	eastM, northM := p.fromEquator(at)
	return (p.FalseEastM + eastM) / p.UnitM, (p.FalseNorthM + northM - p.originNorthM) / p.UnitM
}

// Roughly returns the point of the central meridian at about this northing, from which Invert can start.
func (p *Projection) Roughly(y float64) orb.Point {
	return At(p.Origin.Lat()+(y*p.UnitM-p.FalseNorthM)/MetresPerDegree, p.Origin.Lon())
}

// Invert finds the point that projects to x and y, by Newton's method from a point nearby. It returns
// NaN if there is none.
func Invert(project func(orb.Point) (x, y float64), p orb.Point, x, y, unitM float64) orb.Point {
	const stepDeg, closeM = 1e-5, 1e-4
	for range 30 {
		atX, atY := project(p)
		missX, missY := x-atX, y-atY
		if math.Hypot(missX, missY)*unitM < closeM {
			return p
		}
		eastX, eastY := project(orb.Point{p.Lon() + stepDeg, p.Lat()})
		northX, northY := project(orb.Point{p.Lon(), p.Lat() + stepDeg})
		a, b, c, d := eastX-atX, northX-atX, eastY-atY, northY-atY
		p[0] += stepDeg * (d*missX - b*missY) / (a*d - b*c)
		p[1] += stepDeg * (a*missY - c*missX) / (a*d - b*c)
	}
	return orb.Point{math.NaN(), math.NaN()}
}
