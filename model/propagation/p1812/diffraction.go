package p1812

import (
	"math"
	"slices"
)

// deltaBullington returns Ld for an earth of radius ap, and Lbulla, its part over the real profile
// (section 4.3.4).
func (a *analysis) deltaBullington(ap float64) (ld, lbulla float64) {
	lbulla = a.bullington(a.profileNu(func(p Point) float64 { return p.GroundM + p.ClutterM }, a.hts, a.hrs, ap))
	ht, hr := a.hts-a.hstd, a.hrs-a.hsrd // (37)
	lbulls := a.bullington(a.profileNu(func(Point) float64 { return 0 }, ht, hr, ap))
	if a.ClosedForm {
		lbulls = a.bullington(a.sphereNu(ht, hr, ap))
	}
	return lbulla + max(a.sphericalEarth(ht, hr, ap)-lbulls, 0), lbulla // (39)
}

// bulge is how far an earth of radius ap rises above the chord, at a distance from the transmitter.
func (a *analysis) bulge(km, ap float64) float64 { return 500 * km * (a.d - km) / ap }

// nu is the diffraction parameter of an edge of height h, bulge included, between antennas at ht and hr.
func (a *analysis) nu(h, km, ht, hr float64) float64 {
	return (h - (ht*(a.d-km)+hr*km)/a.d) * math.Sqrt(0.002*a.d/(a.lambda*km*(a.d-km)))
}

// bullington is Lbull for an equivalent edge (section 4.3.1).
func (a *analysis) bullington(nu float64) float64 {
	if nu <= -0.78 {
		return 0
	}
	luc := 6.9 + 20*math.Log10(math.Sqrt(square(nu-0.1)+1)+nu-0.1) // (12)
	return luc + (1-math.Exp(-luc/6))*(10+0.02*a.d)                // (21)
}

// profileNu finds the equivalent edge among obstacles of these heights (section 4.3.1).
func (a *analysis) profileNu(height func(Point) float64, ht, hr, ap float64) float64 {
	top := func(p Point) float64 { return height(p) + a.bulge(p.Km, ap) }
	stim := slices.Max(each(a.inner, func(p Point) float64 { return (top(p) - ht) / p.Km }))
	if stim < (hr-ht)/a.d { // the ends see each other
		return slices.Max(each(a.inner, func(p Point) float64 { return a.nu(top(p), p.Km, ht, hr) }))
	}
	srim := slices.Max(each(a.inner, func(p Point) float64 { return (top(p) - hr) / (a.d - p.Km) }))
	return a.crossingNu(stim, srim, ht, hr)
}

// crossingNu is the edge at which horizon rays of these slopes meet.
func (a *analysis) crossingNu(stim, srim, ht, hr float64) float64 {
	if stim+srim < 1e-12 { // the ray grazes the obstacle
		return 0
	}
	dbp := (hr - ht + srim*a.d) / (stim + srim)
	return a.nu(ht+stim*dbp, dbp, ht, hr)
}

// sphereNu is the equivalent edge of a smooth earth (Attachment 4).
func (a *analysis) sphereNu(ht, hr, ap float64) float64 {
	if a.d < marginalKm(ht, hr, ap) {
		dse1, _ := a.leastClearance(ht, hr, ap)
		return a.nu(a.bulge(dse1, ap), dse1, ht, hr)
	}
	return a.crossingNu(500*a.d/ap-2*math.Sqrt(500*ht/ap), 500*a.d/ap-2*math.Sqrt(500*hr/ap), ht, hr)
}

// marginalKm is dlos, the distance at which two antennas just see each other over a smooth earth (22).
func marginalKm(ht, hr, ap float64) float64 {
	return math.Sqrt(2*ap) * (math.Sqrt(0.001*ht) + math.Sqrt(0.001*hr))
}

// leastClearance returns where the ray passes closest to a smooth earth, and how close.
func (a *analysis) leastClearance(ht, hr, ap float64) (dse1, hse float64) {
	c := (ht - hr) / (ht + hr)                // (24d)
	m := 250 * square(a.d) / (ap * (ht + hr)) // (24e)
	angle := math.Acos(1.5 * c * math.Sqrt(3*m/((m+1)*square(m+1))))
	b := 2 * math.Sqrt((m+1)/(3*m)) * math.Cos(math.Pi/3+angle/3) // (24c)
	dse1 = a.d * (1 + b) / 2                                      // (24a)
	dse2 := a.d - dse1                                            // (24b)

	return dse1, ((ht-500*square(dse1)/ap)*dse2 + (hr-500*square(dse2)/ap)*dse1) / a.d // (23)
}

// sphericalEarth is Ldsph (section 4.3.2).
func (a *analysis) sphericalEarth(ht, hr, ap float64) float64 {
	if a.d >= marginalKm(ht, hr, ap) {
		return a.firstTerm(ht, hr, ap)
	}
	dse1, hse := a.leastClearance(ht, hr, ap)
	hreq := 17.456 * math.Sqrt(dse1*(a.d-dse1)*a.lambda/a.d) // (25)
	if !(hse <= hreq) {                                      // also where rounding puts dse1 beyond an end
		return 0
	}
	aem := 500 * square(a.d/(math.Sqrt(ht)+math.Sqrt(hr)))   // (26)
	return (1 - hse/hreq) * max(a.firstTerm(ht, hr, aem), 0) // (27)
}

// firstTerm is Ldft, the first term of the residue series, mixed for sea and land (28).
func (a *analysis) firstTerm(ht, hr, adft float64) float64 {
	sea, land := a.firstTermOver(80, 5, ht, hr, adft), a.firstTermOver(22, 0.003, ht, hr, adft)
	return a.SeaShare*sea + (1-a.SeaShare)*land
}

// firstTermOver is Ldft over a surface with a relative permittivity, and a conductivity in S/m.
func (a *analysis) firstTermOver(epsilon, sigma, ht, hr, adft float64) float64 {
	f := a.FrequencyGHz
	k := 0.036 / math.Cbrt(adft*f) * math.Pow(square(epsilon-1)+square(18*sigma/f), -0.25) // (29a)
	if !a.Horizontal {
		k *= math.Sqrt(square(epsilon) + square(18*sigma/f)) // (29b)
	}
	beta := (1 + 1.6*k*k + 0.67*square(k*k)) / (1 + 4.5*k*k + 1.53*square(k*k)) // (30)

	x := 21.88 * beta * math.Cbrt(f/square(adft)) * a.d // (31)
	fx := 11 + 10*math.Log10(x) - 17.6*x                // (33)
	if x < 1.6 {
		fx = -20*math.Log10(x) - 5.6488*math.Pow(x, 1.425)
	}
	heightGain := func(h float64) float64 {
		y := 0.9575 * beta * math.Cbrt(f*f/adft) * h // (32)
		b := beta * y                                // (35)
		g := 20 * math.Log10(b+0.1*b*b*b)            // (34)
		if b > 2 {
			g = 17.6*math.Sqrt(b-1.1) - 5*math.Log10(b-1.1) - 8
		}
		return max(g, 2+20*math.Log10(k))
	}
	return -fx - heightGain(ht) - heightGain(hr) // (36)
}
