package p1812

import (
	"math"
	"slices"
)

// analysis is what Attachment 1 derives from a profile. All of it rests on the bare ground.
type analysis struct {
	Input
	inner    []Point
	d        float64 // the path's length
	lambda   float64 // the wavelength
	hts, hrs float64 // the antennas, above sea level

	thetaT, thetaR, theta float64 // the elevations of the horizons, and the angular distance
	dlt, dlr              float64 // from each end to its horizon
	hstd, hsrd            float64 // the smooth surface for diffraction
	hte, hre, hm          float64 // for ducting: the antennas' effective heights, and the roughness
}

func analyse(in Input, ae float64) *analysis {
	last := len(in.Profile) - 1
	h0, hn := in.Profile[0].GroundM, in.Profile[last].GroundM
	a := &analysis{
		Input: in, inner: in.Profile[1:last], d: in.Profile[last].Km, lambda: 0.2998 / in.FrequencyGHz,
		hts: h0 + in.TxHeightM, hrs: hn + in.RxHeightM,
	}
	txHorizon, rxHorizon := a.findHorizons(ae)
	hst, hsr := a.fitLine()

	// Section 5.6.2: the surface for diffraction sinks where the ground blocks the ray.
	above := func(p Point) float64 { return p.GroundM - (a.hts*(a.d-p.Km)+a.hrs*p.Km)/a.d }
	hobs := slices.Max(each(a.inner, above))
	hstp, hsrp := hst, hsr
	if hobs > 0 {
		alphaT := slices.Max(each(a.inner, func(p Point) float64 { return above(p) / p.Km }))
		alphaR := slices.Max(each(a.inner, func(p Point) float64 { return above(p) / (a.d - p.Km) }))
		hstp -= hobs * alphaT / (alphaT + alphaR)
		hsrp -= hobs * alphaR / (alphaT + alphaR)
	}
	a.hstd, a.hsrd = min(hstp, h0), min(hsrp, hn)

	// Section 5.6.3: the surface for ducting, and the roughness between the horizons.
	hst, hsr = min(hst, h0), min(hsr, hn)
	a.hte, a.hre = a.hts-hst, a.hrs-hsr
	between := a.inner[min(txHorizon, rxHorizon) : max(txHorizon, rxHorizon)+1]
	a.hm = slices.Max(each(between, func(p Point) float64 { return p.GroundM - (hst + (hsr-hst)*p.Km/a.d) }))
	return a
}

// each returns a figure for every point.
func each(points []Point, figure func(Point) float64) []float64 {
	figures := make([]float64, len(points))
	for i, p := range points {
		figures[i] = figure(p)
	}
	return figures
}

// firstMax and lastMax return the index of the largest figure.
func firstMax(figures []float64) int { return slices.Index(figures, slices.Max(figures)) }

func lastMax(figures []float64) int {
	backward := slices.Clone(figures)
	slices.Reverse(backward)
	return len(figures) - 1 - firstMax(backward)
}

// findHorizons follows sections 4 and 5.1 to 5.5. It returns the horizons' places among the inner points.
func (a *analysis) findHorizons(ae float64) (tx, rx int) {
	elevation := func(riseM, km float64) float64 { return 1000 * math.Atan(riseM/(1000*km)-km/(2*ae)) }
	fromTx := each(a.inner, func(p Point) float64 { return elevation(p.GroundM-a.hts, p.Km) })
	fromRx := each(a.inner, func(p Point) float64 { return elevation(p.GroundM-a.hrs, a.d-p.Km) })
	a.thetaT, a.thetaR = elevation(a.hrs-a.hts, a.d), elevation(a.hts-a.hrs, a.d)
	if slices.Max(fromTx) > a.thetaT {
		tx, rx = firstMax(fromTx), lastMax(fromRx)
		a.thetaT, a.thetaR = fromTx[tx], fromRx[rx]
	} else { // in line of sight, both horizons are at the worst edge
		tx = lastMax(each(a.inner, func(p Point) float64 {
			return a.nu(p.GroundM+a.bulge(p.Km, ae), p.Km, a.hts, a.hrs)
		}))
		rx = tx
	}
	a.dlt, a.dlr = a.inner[tx].Km, a.d-a.inner[rx].Km
	a.theta = 1000*a.d/ae + a.thetaT + a.thetaR
	return tx, rx
}

// fitLine returns the height under each end of the least-squares line through the ground (section 5.6.1).
func (a *analysis) fitLine() (hst, hsr float64) {
	var v1, v2 float64
	for i := 1; i < len(a.Profile); i++ {
		p, q := a.Profile[i-1], a.Profile[i]
		v1 += (q.Km - p.Km) * (q.GroundM + p.GroundM)
		v2 += (q.Km - p.Km) * (q.GroundM*(2*q.Km+p.Km) + p.GroundM*(q.Km+2*p.Km))
	}
	return (2*v1*a.d - v2) / square(a.d), (v2 - v1*a.d) / square(a.d)
}
