package propagation

import "math"

// surfaceFactor is K of the residue series for vertical polarisation and an earth radius of 1 km, given
// the ground's permittivity and its conductivity in S/m (29).
func surfaceFactor(ghz, permittivity, conductivity float64) float64 {
	lossy := 18 * conductivity / ghz
	return 0.036 / math.Cbrt(ghz) / math.Sqrt(math.Hypot(permittivity-1, lossy)) * math.Hypot(permittivity, lossy)
}

// diffract gives paths the delta-Bullington loss Ld, in its two parts: the Bullington loss of the real
// profile, and what a smooth sphere loses beyond Bullington's estimate of it (39).
func (m *method) diffract(batch []reckoning) {
	for i := range batch {
		r := &batch[i]
		r.loss.EdgeDB, r.loss.SphereDB = bullingtonDB(r.loss.Nu, r.path.km), 0
	}
	for i := range batch {
		p := &batch[i].path
		txM, rxM := p.smoothSurface()
		batch[i].sphere.pass(newRay(p.km, p.txM-txM, p.rxM-rxM), m.wavelengthM)
	}
	for i := range batch {
		if r := &batch[i]; r.sphere.share > 0 {
			r.loss.SphereDB = r.sphere.share * m.firstTermDB(&r.sphere, r.climate.seaShare)
		}
	}
	for i := range batch {
		if r := &batch[i]; r.sphere.share > 0 {
			r.loss.SphereDB = atLeast(r.loss.SphereDB-bullingtonDB(r.sphere.nu, r.path.km), 0)
		}
	}
}

// sphere is how a ray passes a smooth sphere that its heights are measured from. Its loss Ldsph is a share
// of the first term of the residue series (22) to (27).
type sphere struct {
	ray
	share float64 // zero if the ray is clear, and then nothing else is set
	curve float64 // for the first term: the earth's, or in line of sight the one that the ray would graze
	nu    float64 // of the sphere's Bullington edge, in closed form
}

func (s *sphere) pass(r ray, wavelengthM float64) {
	s.share = 0
	rootTx, rootRx := math.Sqrt(r.txM), math.Sqrt(r.rxM)
	neededM := 17.456 * math.Sqrt(wavelengthM*r.km) // times sqrt(d1·d2) / d
	if 2*rootTx*rootRx-earthCurve*r.km*r.km/2 > neededM {
		return // by the inequality of the means, the ray clears the sphere everywhere
	}
	s.ray, s.curve = r, (rootTx+rootRx)*(rootTx+rootRx)/(r.km*r.km)
	if earthCurve >= s.curve {
		dip := -2 * math.Sqrt(earthCurve)
		s.share, s.curve = 1, earthCurve
		s.nu = r.nu(crossing(dip*rootTx-r.slope(), dip*rootRx-r.reversed().slope()), wavelengthM)
		return
	}
	km := r.closestKm()
	clearanceM := r.txM + (r.slope()+earthCurve*km)*km
	shortfall := 1 - clearanceM*r.km/(neededM*math.Sqrt(km*(r.km-km)))
	if shortfall > 0 { // which it is not where rounding puts the closest point on an end
		s.share, s.nu = shortfall, r.nu(r.edgeAt(km, -clearanceM), wavelengthM)
	}
}

// closestKm is dse1: where a ray in line of sight has the least clearance over the sphere (24).
func (r ray) closestKm() float64 {
	c := (r.txM - r.rxM) / (r.txM + r.rxM)
	m := earthCurve * r.km * r.km / (2 * (r.txM + r.rxM))
	root := math.Sqrt(3 * m / (m + 1))
	b := 2 / root * trisect(1.5*c*root/(m+1))
	return r.km * (1 + b) / 2
}

// firstTermDB is the first term of the residue series, mixed for land and sea (28).
func (m *method) firstTermDB(s *sphere, seaShare float64) float64 {
	inverseRoot := earthInverseRoot
	if s.curve != earthCurve {
		inverseRoot = power(s.curve/500, 1.0/3)
	}
	lossDB := 0.0
	if seaShare > 0 {
		lossDB += seaShare * m.residueDB(s.ray, m.seaFactor*inverseRoot, inverseRoot)
	}
	if seaShare < 1 {
		lossDB += (1 - seaShare) * m.residueDB(s.ray, m.landFactor*inverseRoot, inverseRoot)
	}
	return lossDB
}

// earthInverseRoot is one over the cube root of the effective radius.
var earthInverseRoot = 1 / math.Cbrt(EffectiveRadiusKm)

// residueDB is that term over one kind of surface (30) to (36).
func (m *method) residueDB(r ray, k, inverseRoot float64) float64 {
	k2 := k * k
	beta := (1 + 1.6*k2 + 0.67*k2*k2) / (1 + 4.5*k2 + 1.53*k2*k2)
	x := 21.88 * beta * m.cbrtGHz * inverseRoot * inverseRoot * r.km
	logX := log10(x)
	distanceDB := 11 + 10*logX - 17.6*x
	if x < 1.6 {
		distanceDB = -20*logX - 5.6488*exp10(1.425*logX)
	}
	perMetre := 0.9575 * beta * beta * m.cbrtGHz * m.cbrtGHz * inverseRoot
	floorDB := 2 + 20*log10(k)
	return -distanceDB - atLeast(heightGainDB(perMetre*r.txM), floorDB) - atLeast(heightGainDB(perMetre*r.rxM), floorDB)
}

// heightGainDB is G(Y) for a normalised height B (34).
func heightGainDB(b float64) float64 {
	if b > 2 {
		return 17.6*math.Sqrt(b-1.1) - 5*log10(b-1.1) - 8
	}
	return 20 * log10(b+0.1*b*b*b)
}
