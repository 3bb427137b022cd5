package propagation

import "math"

// A signal arrives by diffraction, by troposcatter or through a duct. Each of the three loses more as the
// horizons rise, so horizons that are known to be too low give a loss that is sure to be too small.

// Span is how two outlooks lie to each other, over ground that is all known.
type Span struct {
	DistanceM         float64
	ThereRad, BackRad float64 // the bearings
	LatitudeDeg       float64 // halfway
	Sea               bool    // there may be some on the way
}

// LeastLossDB is a loss that the path between two outlooks is sure to exceed.
func (s *Scout) LeastLossDB(tx, rx *Outlook, span *Span) float64 {
	const longestM, roundingDB = 500_000, 0.01
	if span.DistanceM < 2*NearM || span.DistanceM > longestM {
		return 0
	}
	m, r := &s.model, newRay(span.DistanceM/1000, tx.antennaM, rx.antennaM)
	there, back := &tx.ridges[sectorOf(span.ThereRad)], &rx.ridges[sectorOf(span.BackRad)]
	txSlope, rxSlope := r.leastSlopes(there, r.slope(), r.reversed().slope())
	rxSlope, txSlope = r.reversed().leastSlopes(back, rxSlope, txSlope)

	lossDB := s.leastBasicDB(r, txSlope, rxSlope, span) + tx.lossDB + rx.lossDB
	if tx.end.InCity() || rx.end.InCity() {
		lossDB += m.streetDB(&tx.end, &rx.end, rx.groundM-tx.groundM, r.km, lossDB)
	}
	return lossDB - roundingDB
}

// leastSlopes raises the slopes of both horizons to the least that the transmitter's ridges allow.
func (r ray) leastSlopes(ridges *[len(bandsM)]ridge, txSlope, rxSlope float64) (float64, float64) {
	least := func(riseM, nearKm, farKm float64) float64 {
		return min(riseM/nearKm, riseM/farKm) - earthCurve*farKm
	}
	for _, g := range ridges {
		nearKm, farKm, heightM := float64(g.nearKm), float64(g.farKm), float64(g.heightM)
		if farKm >= r.km {
			break
		}
		txSlope = max(txSlope, least(heightM-r.txM, nearKm, farKm))
		rxSlope = max(rxSlope, least(heightM-r.rxM, r.km-farKm, r.km-nearKm))
	}
	return txSlope, rxSlope
}

// leastBasicDB is a floor under median for a path whose horizons are at least so steep.
func (s *Scout) leastBasicDB(r ray, txSlope, rxSlope float64, span *Span) float64 {
	m, spreadDB := &s.model, 20*log10(r.km)
	freeSpaceDB := m.freeSpaceDB + spreadDB
	e := crossing(txSlope-r.slope(), rxSlope-r.reversed().slope())
	if e.rank == 0 {
		return freeSpaceDB // the ends may see each other
	}
	txMrad, rxMrad := 1000*atan(txSlope*1e-3), 1000*atan(rxSlope*1e-3)
	angleMrad := 2*earthCurve*r.km + txMrad + rxMrad
	lossDB := freeSpaceDB + bullingtonDB(r.nu(e, m.wavelengthM), r.km)

	c := climate{latitudeDeg: span.LatitudeDeg, landKm: r.km}
	fixedDB := m.leastFixedDB(r, txMrad, rxMrad, s.floor.LeastStepM/1000)
	if span.Sea {
		c.landKm, fixedDB = 0, fixedDB-2*2*coastGainDB
	}
	if fixedDB+c.leastTimeDB() < lossDB {
		// Up to this loss the time term falls as ducts grow more common, and β is at most β0.
		const steadyDB = 90
		lossDB = atMost(lossDB, fixedDB+atMost(ductingTimeDB(log10(c.anomalousPct()), r.km), steadyDB))
	}
	return atLeast(freeSpaceDB, -softMax(-lossDB, -m.scatteredDB(spreadDB, angleMrad), scatterBlendDB))
}

// leastFixedDB is a floor under fixedDB inland, with the horizons anywhere from one step away.
func (m *method) leastFixedDB(r ray, txMrad, rxMrad, stepKm float64) float64 {
	// The two distances add up to at least twice the product of their roots, so each end has a factor of its
	// own. A near horizon shields at least half its angle, and a far one has its distance.
	factor := func(angleMrad float64) float64 {
		angleMrad = atLeast(angleMrad, 0)
		near := math.Sqrt(stepKm) * (1 + 0.361*angleMrad/2*math.Sqrt(m.ghz*stepKm))
		return atMost(near, math.Sqrt(atLeast(5*angleMrad, stepKm)))
	}
	shieldedMrad := atLeast(txMrad, 0) + atLeast(rxMrad, 0) // at most, and shielding is the cheaper
	angleMrad := 2*earthCurve*r.km + txMrad + rxMrad - shieldedMrad
	return m.couplingDB + m.cbrtGHz*(shieldingDBPerMrad*shieldedMrad+angleDBPerMrad*angleMrad) +
		20*log10(2*factor(txMrad)*factor(rxMrad))
}
