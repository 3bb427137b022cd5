// Package p1812 is Recommendation ITU-R P.1812-6 for outdoor antennas at 50 % of locations, written to be
// read beside it: one formula a statement, under the Recommendation's symbols, with no short cuts.
//
// Numbers in brackets are its equations, as the ITU-R reference implementation cites them. The analysis
// of the profile, which is its Attachment 1, is cited by section. Distances are in km, heights in m,
// angles in mrad and losses in dB.
//
// The tests hold this package to the ITU's validation cases, and the fast code of package propagation
// to this package.
package p1812

import "math"

// Point is one point of a profile.
type Point struct {
	Km       float64 // from the transmitter
	GroundM  float64 // above sea level
	ClutterM float64 // above the ground; ignored at the two ends
}

// Input is a path and its conditions.
type Input struct {
	Profile              []Point // at least three points, not necessarily evenly spaced
	TxHeightM, RxHeightM float64 // htg and hrg, above the ground
	FrequencyGHz         float64
	Horizontal           bool    // polarisation
	TimePct              float64 // p, from 1 to 50
	LapseRate            float64 // ΔN
	Refractivity         float64 // N0

	LatitudeDeg          float64 // of the path's centre
	SeaShare             float64 // ω
	LandKm, InlandKm     float64 // dtm and dlm: the longest unbroken stretches
	TxCoastKm, RxCoastKm float64 // dct and dcr

	// ClosedForm finds the Bullington loss of the smooth earth without a profile, as Attachment 4 allows.
	ClosedForm bool
}

// Result is the basic transmission loss Lb and the chief figures on the way to it.
type Result struct {
	Lb                 float64
	Lbfs, Lbulla, Ld50 float64 // free space; Bullington and all diffraction, both at the median
	Lbs, Lba           float64 // troposcatter and ducting
	Beta0              float64
	Hstd, Hsrd         float64 // the smooth surface under each end
}

const earthRadiusKm = 6371

// Loss calculates a path.
func Loss(in Input) Result {
	f, p := in.FrequencyGHz, in.TimePct
	ae := earthRadiusKm * 157 / (157 - in.LapseRate) // (6), (7a)
	const aBeta = 3 * earthRadiusKm                  // (7b)
	a := analyse(in, ae)
	r := Result{Beta0: a.beta0(), Hstd: a.hstd, Hsrd: a.hsrd}

	r.Lbfs = 92.4 + 20*math.Log10(f) + 10*math.Log10(square(a.d)+square((a.hts-a.hrs)/1000)) // (8)
	focusing := 2.6 * (1 - math.Exp(-0.1*(a.dlt+a.dlr)))
	lb0p := r.Lbfs + focusing*math.Log10(p/50)          // (9a), (10)
	lb0Beta := r.Lbfs + focusing*math.Log10(r.Beta0/50) // (9b), (11)

	r.Ld50, r.Lbulla = a.deltaBullington(ae)
	ldBeta, _ := a.deltaBullington(aBeta)
	fi := 1.0 // (40)
	if p > r.Beta0 {
		fi = normalTail(p/100) / normalTail(r.Beta0/100)
	}
	ldp := r.Ld50 + fi*(ldBeta-r.Ld50) // (41)
	lbd50 := r.Lbfs + r.Ld50           // (42)
	lbd := lb0p + ldp                  // (43)

	r.Lbs, r.Lba = a.troposcatter(), a.ducting(ae)

	fj := 1 - 0.5*(1+math.Tanh(2.4*(a.theta-0.3)/0.3)) // (57)
	fk := 1 - 0.5*(1+math.Tanh(1.5*(a.d-20)/20))       // (58)
	lminb0p := lb0p + (1-in.SeaShare)*ldp              // (59)
	if p >= r.Beta0 {
		lminb0p = lbd50 + (lb0Beta+(1-in.SeaShare)*ldp-lbd50)*fi
	}
	// The larger term is taken out of the exponentials, which would overflow in mountains.
	lminbap := max(r.Lba, lb0p) + 2.5*math.Log(1+math.Exp(-math.Abs(r.Lba-lb0p)/2.5)) // (60)

	lbda := lbd // (61)
	if lminbap <= lbd {
		lbda = lminbap + (lbd-lminbap)*fk
	}
	lbam := lbda + (lminb0p-lbda)*fj                                         // (62)
	lbc := -5 * math.Log10(math.Pow(10, -0.2*r.Lbs)+math.Pow(10, -0.2*lbam)) // (63)
	r.Lb = max(lb0p, lbc)                                                    // (69)
	return r
}

func square(x float64) float64 { return x * x }

// normalTail is I(x), which a standard normal variable exceeds with a probability x of up to one half
// (Attachment 2).
func normalTail(x float64) float64 {
	t := math.Sqrt(-2 * math.Log(max(x, 1e-6)))
	return t - (2.515516698+0.802853*t+0.010328*t*t)/(1+1.432788*t+0.189269*t*t+0.001308*t*t*t)
}

// tau rises from 0 to 1 with the longest inland stretch (3).
func (a *analysis) tau() float64 { return 1 - math.Exp(-4.12e-4*math.Pow(a.InlandKm, 2.41)) }

// beta0 is the share of time, in percent, with strongly refracting air near the ground (2) to (5).
func (a *analysis) beta0() float64 {
	tau, phi := a.tau(), math.Abs(a.LatitudeDeg)
	mu1 := math.Pow(10, -a.LandKm/(16-6.6*tau)) + math.Pow(10, -5*(0.496+0.354*tau))
	mu1 = min(1, math.Pow(mu1, 0.2))
	if phi > 70 {
		return 4.17 * mu1 * math.Pow(mu1, 0.3)
	}
	return math.Pow(10, 1.67-0.015*phi) * mu1 * math.Pow(mu1, -0.935+0.0176*phi)
}

// troposcatter is Lbs (44).
func (a *analysis) troposcatter() float64 {
	lf := 25*math.Log10(a.FrequencyGHz) - 2.5*square(math.Log10(a.FrequencyGHz/2)) // (45)
	return 190.1 + lf + 20*math.Log10(a.d) + 0.573*a.theta - 0.15*a.Refractivity -
		10.125*math.Pow(math.Log10(50/a.TimePct), 0.7)
}

// ducting is Lba, the loss by ducting and layer reflection (46).
func (a *analysis) ducting(ae float64) float64 {
	f := a.FrequencyGHz
	af := 102.45 + 20*math.Log10(f) + 20*math.Log10(a.dlt+a.dlr) // (47)
	if f < 0.5 {
		af += 45.375 - 137*f + 92.5*f*f
	}
	af += a.shielding(a.thetaT, a.dlt) + a.shielding(a.thetaR, a.dlr)
	af += a.coupling(a.TxCoastKm, a.dlt, a.hts) + a.coupling(a.RxCoastKm, a.dlr, a.hrs)

	gammaD := 5e-5 * ae * math.Cbrt(f)                                                     // (51)
	theta := 1000*a.d/ae + min(a.thetaT, 0.1*a.dlt) + min(a.thetaR, 0.1*a.dlr)             // (52)
	alpha := max(-3.4, -0.6-3.5e-9*math.Pow(a.d, 3.1)*a.tau())                             // (55a)
	mu2 := min(1, math.Pow(500/ae*square(a.d/(math.Sqrt(a.hte)+math.Sqrt(a.hre))), alpha)) // (55)
	mu3 := math.Exp(-4.6e-5 * max(a.hm-10, 0) * (43 + 6*min(a.d-a.dlt-a.dlr, 40)))         // (56)
	beta := a.beta0() * mu2 * mu3                                                          // (54)

	logBeta := math.Log10(beta)
	gamma := 1.076 / math.Pow(2.0058-logBeta, 1.012) *
		math.Exp(-(9.51-4.8*logBeta+0.198*square(logBeta))*1e-6*math.Pow(a.d, 1.13)) // (53a)
	ap := -12 + (1.2+0.0037*a.d)*math.Log10(a.TimePct/beta) + 12*math.Pow(a.TimePct/beta, gamma) // (53)

	return af + gammaD*theta + ap // (46), (50)
}

// shielding is Ast or Asr, for an end whose horizon has this angle and distance (48).
func (a *analysis) shielding(theta, dl float64) float64 {
	excess := max(theta-0.1*dl, 0)
	return 20*math.Log10(1+0.361*excess*math.Sqrt(a.FrequencyGHz*dl)) + 0.264*excess*math.Cbrt(a.FrequencyGHz)
}

// coupling is Act or Acr: what an end at height hs gains by being near the coast (49).
func (a *analysis) coupling(dc, dl, hs float64) float64 {
	if a.SeaShare < 0.75 || dc > dl || dc > 5 {
		return 0
	}
	return -3 * math.Exp(-0.25*dc*dc) * (1 + math.Tanh(0.07*(50-hs)))
}
