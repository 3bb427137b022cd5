package propagation

import "math"

// refractivity is N0, at sea level. It is a fair value for middle latitudes.
const refractivity = 325

// Basic is P.1812's basic transmission loss at 50 % of times and locations, as terms that add up.
type Basic struct {
	FreeSpaceDB float64 // Lbfs
	EdgeDB      float64 // Bullington diffraction over the real profile
	SphereDB    float64 // further diffraction round the earth
	AirDB       float64 // what troposcatter and ducting give back: zero or less
}

// TotalDB is Lb.
func (b Basic) TotalDB() float64 { return b.FreeSpaceDB + b.EdgeDB + b.SphereDB + b.AirDB }

// method is P.1812 for vertical polarisation, with everything worked out that depends on the frequency alone.
type method struct {
	ghz, cbrtGHz, wavelengthM float64
	landFactor, seaFactor     float64
	// The constant terms of free space, troposcatter and ducting.
	freeSpaceDB, scatterDB, couplingDB float64
}

func newMethod(ghz float64) method {
	logGHz, logHalf := log10(ghz), log10(ghz/2)
	m := method{
		ghz:         ghz,
		cbrtGHz:     math.Cbrt(ghz),
		wavelengthM: 0.2998 / ghz, // rounded as in the Recommendation
		landFactor:  surfaceFactor(ghz, 22, 0.003),
		seaFactor:   surfaceFactor(ghz, 80, 5),
		freeSpaceDB: 92.4 + 20*logGHz,                                            // (8)
		scatterDB:   190.1 + 25*logGHz - 2.5*logHalf*logHalf - 0.15*refractivity, // (44), (45)
		couplingDB:  102.45 + 20*logGHz,                                          // (47)
	}
	if ghz < 0.5 {
		m.couplingDB += 45.375 - 137*ghz + 92.5*ghz*ghz
	}
	return m
}

// median gives paths their Basic loss at 50 % of the time, where every term that varies with time vanishes.
//
// Each step is a chain of roots and logarithms that wait for one another. So all paths take one step before
// any takes the next: in a short loop the processor works on several chains at once.
func (m *method) median(batch []reckoning) {
	for i := range batch {
		p, l := &batch[i].path, &batch[i].loss
		climbKm := (p.txM - p.rxM) * 1e-3
		l.FreeSpaceDB = m.freeSpaceDB + 10*log10(p.km*p.km+climbKm*climbKm)
		l.Nu = p.nu(p.edge, m.wavelengthM)
	}
	m.diffract(batch)
	for i := range batch {
		m.duct(&batch[i])
	}
	for i := range batch {
		m.scatter(&batch[i])
	}
}

// diffracted is false for a path that loses only what free space does. Nothing can better that.
func (b *Basic) diffracted() bool { return b.EdgeDB+b.SphereDB > 0 }

// duct combines diffraction with ducting (section 4.6).
func (m *method) duct(r *reckoning) {
	p, l := &r.path, &r.loss.Basic
	if !l.diffracted() {
		return
	}
	txMrad, rxMrad := p.angles()
	diffractedDB := l.FreeSpaceDB + l.EdgeDB + l.SphereDB
	r.angleMrad, r.groundDB = 2*earthCurve*p.km+txMrad+rxMrad, diffractedDB
	if !m.mayDuct(p, &r.climate, txMrad, rxMrad, diffractedDB) {
		return
	}
	ductedDB := softMax(m.ductingDB(p, &r.climate, txMrad, rxMrad), l.FreeSpaceDB, 2.5) // (60)
	if ductedDB < diffractedDB {
		r.groundDB = ductedDB + (diffractedDB-ductedDB)*fadeOut(1.5*(p.km-20)/20)      // (58), (61)
		r.groundDB += (diffractedDB - r.groundDB) * fadeOut(2.4*(r.angleMrad-0.3)/0.3) // (57), (62)
	}
}

// scatter combines that with troposcatter into Lb.
func (m *method) scatter(r *reckoning) {
	l := &r.loss.Basic
	l.AirDB = 0
	if !l.diffracted() {
		return
	}
	scatteredDB := m.scatteredDB(20*log10(r.path.km), r.angleMrad)
	totalDB := atLeast(l.FreeSpaceDB, -softMax(-r.groundDB, -scatteredDB, scatterBlendDB)) // (63), (69)
	l.AirDB = totalDB - (l.FreeSpaceDB + l.EdgeDB + l.SphereDB)
}

const scatterBlendDB = 5 / math.Ln10

// scatteredDB is Lbs, the loss by troposcatter (44). The spread is 20 log d.
func (m *method) scatteredDB(spreadDB, angleMrad float64) float64 {
	return m.scatterDB + spreadDB + 0.573*angleMrad
}

// softMax is scale·ln(exp(a/scale) + exp(b/scale)), in a form that cannot overflow.
func softMax(a, b, scale float64) float64 {
	if a < b {
		a, b = b, a
	}
	if a-b > 10*scale { // the smaller would add 0.0001 dB
		return a
	}
	return a + scale*ln(1+exp((b-a)/scale))
}

// fadeOut falls smoothly from 1 to 0 as x passes zero: ½(1 − tanh x).
func fadeOut(x float64) float64 { return 1 / (1 + exp(2*x)) }
