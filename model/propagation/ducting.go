package propagation

import "math"

// mayDuct reports whether ducting could lose less than lossDB. At 50 % of the time it rarely can,
// and a lower bound made of its cheap terms shows that.
func (m *method) mayDuct(p *path, c *climate, txMrad, rxMrad, lossDB float64) bool {
	lossDB -= c.leastTimeDB()
	if p.beyondHorizon() {
		return m.fixedDB(p, c, txMrad, rxMrad, p.tx.ground.km, p.rx.ground.km) < lossDB
	}
	// In line of sight the angle of a climbing ray takes off more than its shielding adds.
	climbDB := (angleDBPerMrad - shieldingDBPerMrad) * m.cbrtGHz * max(txMrad, rxMrad, 0)
	if c.seaShare >= coastalSeaShare {
		lossDB += 2 * 2 * coastGainDB
	}
	return m.couplingDB+20*log10(p.km)-climbDB < lossDB
}

// leastTimeDB is a line that the time term Ap stays above, because ducts are rarer towards the poles.
func (c *climate) leastTimeDB() float64 { return atMost(1.05*math.Abs(c.latitudeDeg), 68) }

// At 1 GHz, each mrad costs this much: of a raised horizon, and of the angular distance.
const (
	shieldingDBPerMrad = 0.264                    // (48)
	angleDBPerMrad     = 5e-5 * EffectiveRadiusKm // (51)
)

// fixedDB is the part that does not vary with time: Af, for coupling into a duct and out of it past
// each end's horizon, and the loss with angular distance.
func (m *method) fixedDB(p *path, c *climate, txMrad, rxMrad, txKm, rxKm float64) float64 {
	spread, shieldedMrad := txKm+rxKm, 0.0
	shield := func(angleMrad, horizonKm float64) {
		if excess := angleMrad - 0.1*horizonKm; excess > 0 {
			spread *= 1 + 0.361*excess*math.Sqrt(m.ghz*horizonKm)
			shieldedMrad += excess
		}
	}
	shield(txMrad, txKm)
	shield(rxMrad, rxKm)
	angleMrad := 2*earthCurve*p.km + txMrad + rxMrad - shieldedMrad
	lossDB := m.couplingDB + m.cbrtGHz*(shieldingDBPerMrad*shieldedMrad+angleDBPerMrad*angleMrad)
	if c.seaShare >= coastalSeaShare {
		lossDB += coastDB(c.txAfloat, p.txM) + coastDB(c.rxAfloat, p.rxM)
	}
	return lossDB + 20*log10(spread)
}

// ductingDB is Lba, the loss by ducting and layer reflection (46), (53).
func (m *method) ductingDB(p *path, c *climate, txMrad, rxMrad float64) float64 {
	txKm, rxKm := p.horizonsKm()
	return m.fixedDB(p, c, txMrad, rxMrad, txKm, rxKm) + ductingTimeDB(m.logDuctingPct(p, c, txKm, rxKm), p.km)
}

// ductingTimeDB is Ap at 50 % of the time (53).
func ductingTimeDB(logBeta, km float64) float64 {
	gamma := 1.076 / power(2.0058-logBeta, 1.012) *
		exp(-(9.51-4.8*logBeta+0.198*logBeta*logBeta)*1e-6*power(km, 1.13))
	logRatio := log10(50) - logBeta
	return -12 + (1.2+0.0037*km)*logRatio + 12*exp10(gamma*logRatio)
}

// logDuctingPct is log β: β0, reduced for the path's geometry (55) and the ground's roughness (56).
func (m *method) logDuctingPct(p *path, c *climate, txKm, rxKm float64) float64 {
	txM, rxM := p.fit.line(p.km)
	txM, rxM = min(txM, p.txGroundM), min(rxM, p.rxGroundM)
	roots := math.Sqrt(p.txM-txM) + math.Sqrt(p.rxM-rxM)
	alpha := max(-3.4, -0.6-3.5e-9*power(p.km, 3.1)*c.inlandness())
	logMu2 := min(0, alpha*log10(earthCurve*p.km*p.km/(roots*roots)))
	roughM := max(p.roughnessM(txKm, p.km-rxKm, txM, rxM)-10, 0)
	logMu3 := -4.6e-5 * roughM * (43 + 6*min(p.km-txKm-rxKm, 40)) / math.Ln10
	return log10(c.anomalousPct()) + logMu2 + logMu3
}

// coastalSeaShare is the share of sea from which an end on the coast couples into ducts more easily.
const coastalSeaShare = 0.75

// coastGainDB is what an end gains on the coast at a height of 50 m. Lower, it gains up to twice that.
const coastGainDB = 3

// coastDB is Act or Acr (49).
func coastDB(afloat bool, antennaM float64) float64 {
	if !afloat {
		return 0
	}
	return -coastGainDB * (1 + math.Tanh(0.07*(50-antennaM)))
}
