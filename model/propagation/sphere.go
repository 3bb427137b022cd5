package propagation

import "math"

// surfaceFactor is K of the residue series for vertical polarisation and an earth radius of 1 km, given
// the ground's permittivity and its conductivity in S/m (29).
func surfaceFactor(ghz, permittivity, conductivity float64) float64 {
	lossy := 18 * conductivity / ghz
	return 0.036 / math.Cbrt(ghz) / math.Sqrt(math.Hypot(permittivity-1, lossy)) * math.Hypot(permittivity, lossy)
}

// diffractionDB is the delta-Bullington loss Ld, in its two parts: the Bullington loss of the real
// profile, and what a smooth sphere loses beyond Bullington's estimate of it (39).
func (m *method) diffractionDB(p *path, seaShare float64) (edgeDB, sphereDB float64) {
	edgeDB = bullingtonDB(p.nu(p.edge, m.wavelengthM), p.km)
	txM, rxM := p.smoothSurface()
	sphereDB, sphereEdge := m.sphereDB(ray{km: p.km, txM: p.txM - txM, rxM: p.rxM - rxM, curve: p.curve}, seaShare)
	if sphereDB == 0 {
		return edgeDB, 0
	}
	return edgeDB, max(sphereDB-bullingtonDB(p.nu(sphereEdge, m.wavelengthM), p.km), 0)
}

// sphereDB is Ldsph, the loss over a smooth sphere that the ray's heights are measured from
// (22) to (27). It also returns that sphere's Bullington edge, in closed form.
func (m *method) sphereDB(r ray, seaShare float64) (float64, edge) {
	rootTx, rootRx := math.Sqrt(r.txM), math.Sqrt(r.rxM)
	neededM := 17.456 * math.Sqrt(m.wavelengthM*r.km) // times sqrt(d1·d2) / d
	if 2*rootTx*rootRx-r.curve*r.km*r.km/2 > neededM {
		return 0, noEdge // by the inequality of the means, the ray clears the sphere everywhere
	}
	grazingCurve := (rootTx + rootRx) * (rootTx + rootRx) / (r.km * r.km)
	if r.curve >= grazingCurve {
		dip := -2 * math.Sqrt(r.curve)
		return m.firstTermDB(r, seaShare), crossing(dip*rootTx-r.slope(), dip*rootRx-r.reversed().slope())
	}
	km := r.closestKm()
	clearanceM := r.txM + (r.slope()+r.curve*km)*km
	shortfall := 1 - clearanceM/(neededM*math.Sqrt(km*(r.km-km))/r.km)
	if !(shortfall > 0) { // also where rounding puts the closest point on an end
		return 0, noEdge
	}
	grazing := ray{km: r.km, txM: r.txM, rxM: r.rxM, curve: grazingCurve}
	return shortfall * max(m.firstTermDB(grazing, seaShare), 0), r.edgeAt(km, -clearanceM)
}

// closestKm is dse1: where a ray in line of sight has the least clearance over the sphere (24).
func (r ray) closestKm() float64 {
	c := (r.txM - r.rxM) / (r.txM + r.rxM)
	m := r.curve * r.km * r.km / (2 * (r.txM + r.rxM))
	root := math.Sqrt(3 * m / (m + 1))
	b := 2 / root * math.Cos(math.Pi/3+math.Acos(1.5*c*root/(m+1))/3)
	return r.km * (1 + b) / 2
}

// firstTermDB is the first term of the residue series, mixed for land and sea (28).
func (m *method) firstTermDB(r ray, seaShare float64) float64 {
	inverseRoot := math.Cbrt(r.curve / 500) // of the radius
	lossDB := 0.0
	if seaShare > 0 {
		lossDB += seaShare * m.residueDB(r, m.seaFactor*inverseRoot, inverseRoot)
	}
	if seaShare < 1 {
		lossDB += (1 - seaShare) * m.residueDB(r, m.landFactor*inverseRoot, inverseRoot)
	}
	return lossDB
}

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
	return -distanceDB - max(heightGainDB(perMetre*r.txM), floorDB) - max(heightGainDB(perMetre*r.rxM), floorDB)
}

// heightGainDB is G(Y) for a normalised height B (34).
func heightGainDB(b float64) float64 {
	if b > 2 {
		return 17.6*math.Sqrt(b-1.1) - 5*log10(b-1.1) - 8
	}
	return 20 * log10(b+0.1*b*b*b)
}
