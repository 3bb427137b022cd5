package propagation

import "math"

// Conditions are what P.1812 needs to know apart from the path.
type Conditions struct {
	FrequencyGHz float64
	Horizontal   bool    // polarisation
	TimePct      float64 // share of the time, 1 to 50, for which the loss is no higher than the result
	LapseRate    float64 // ΔN: fall of refractivity over the lowest km
	Refractivity float64 // N0, at sea level
}

// Climate is where a path lies (P.1812, section 3.6).
type Climate struct {
	LatitudeDeg          float64 // of the path's centre
	SeaShare             float64 // ω
	LandKm, InlandKm     float64 // dtm and dlm: the longest unbroken stretches
	TxCoastKm, RxCoastKm float64 // dct and dcr
}

// Basic is P.1812's basic transmission loss at 50 % of locations, as terms that add up.
type Basic struct {
	FreeSpaceDB float64 // Lbfs
	EdgeDB      float64 // Bullington diffraction over the real profile
	SphereDB    float64 // further diffraction round the earth
	AirDB       float64 // what troposcatter, ducting and refraction give back: zero or less
}

// TotalDB is Lb.
func (b Basic) TotalDB() float64 { return b.FreeSpaceDB + b.EdgeDB + b.SphereDB + b.AirDB }

// P1812 is the loss of ITU-R P.1812 over a profile of at least three points, for antennas at these
// heights above the ground.
func P1812(c Conditions, climate Climate, profile []Point, txHeightM, rxHeightM float64) Basic {
	m := newMethod(c)
	var median, refracted path
	median.analyse(profile, txHeightM, rxHeightM, m.radiusKm)
	refracted.analyse(profile, txHeightM, rxHeightM, 3*earthRadiusKm)
	b := m.diffracted(&median, &climate)
	edgeDB, sphereDB := m.diffractionDB(&refracted, climate.SeaShare)

	medianDB, anomalousPct := b.EdgeDB+b.SphereDB, climate.anomalousPct()
	towardsAnomalous := 1.0 // Fi
	if c.TimePct > anomalousPct {
		towardsAnomalous = normalTail(c.TimePct/100) / normalTail(anomalousPct/100)
	}
	txKm, rxKm := median.horizonsKm()
	focusedDB := func(pct float64) float64 {
		return b.FreeSpaceDB + 2.6*(1-exp(-0.1*(txKm+rxKm)))*log10(pct/50)
	}
	diffractionDB := medianDB + towardsAnomalous*(edgeDB+sphereDB-medianDB) // Ldp
	overLandDB := (1 - climate.SeaShare) * diffractionDB
	l := mechanisms{sightDB: focusedDB(c.TimePct)}
	l.diffractedDB, l.subPathDB = l.sightDB+diffractionDB, l.sightDB+overLandDB
	if c.TimePct >= anomalousPct {
		l.subPathDB = b.TotalDB() + (focusedDB(anomalousPct)+overLandDB-b.TotalDB())*towardsAnomalous
	}
	b.AirDB = m.blendDB(&median, &climate, l) - b.TotalDB()
	return b
}

// method is P.1812 with everything worked out that depends on the conditions alone.
type method struct {
	Conditions
	radiusKm, wavelengthM, cbrtGHz float64
	landFactor, seaFactor          float64
	// The constant terms of free space, troposcatter and ducting.
	freeSpaceDB, scatterDB, couplingDB float64
}

func newMethod(c Conditions) method {
	ghz, logGHz := c.FrequencyGHz, log10(c.FrequencyGHz)
	m := method{
		Conditions:  c,
		radiusKm:    earthRadiusKm * 157 / (157 - c.LapseRate),
		wavelengthM: 0.2998 / ghz, // rounded as in the Recommendation
		cbrtGHz:     math.Cbrt(ghz),
		landFactor:  surfaceFactor(ghz, 22, 0.003, c.Horizontal),
		seaFactor:   surfaceFactor(ghz, 80, 5, c.Horizontal),
		freeSpaceDB: 92.4 + 20*logGHz,
		scatterDB: 190.1 + 25*logGHz - 2.5*math.Pow(log10(ghz/2), 2) - 0.15*c.Refractivity -
			10.125*math.Pow(math.Log10(50/c.TimePct), 0.7),
		couplingDB: 102.45 + 20*logGHz,
	}
	if ghz < 0.5 {
		m.couplingDB += 45.375 - 137*ghz + 92.5*ghz*ghz
	}
	return m
}

// diffracted is Lbd50: free space and median diffraction.
func (m *method) diffracted(p *path, climate *Climate) (b Basic) {
	climbKm := (p.txM - p.rxM) / 1000
	b.FreeSpaceDB = m.freeSpaceDB + 10*log10(p.km*p.km+climbKm*climbKm)
	b.EdgeDB, b.SphereDB = m.diffractionDB(p, climate.SeaShare)
	return b
}

// median is the loss at 50 % of the time, where every term that varies with time vanishes.
func (m *method) median(p *path, climate *Climate) Basic {
	b := m.diffracted(p, climate)
	if b.EdgeDB+b.SphereDB > 0 { // else the result is free space, below which it never falls
		totalDB := b.TotalDB()
		b.AirDB = m.blendDB(p, climate, mechanisms{b.FreeSpaceDB, totalDB, totalDB}) - totalDB
	}
	return b
}

// mechanisms are the losses that depend on the share of time: Lb0p, Lbd and Lminb0p.
type mechanisms struct{ sightDB, diffractedDB, subPathDB float64 }

// blendDB combines diffraction with ducting and troposcatter into Lb (P.1812, section 4.6).
func (m *method) blendDB(p *path, climate *Climate, l mechanisms) float64 {
	txMrad, rxMrad := p.angles()
	angleMrad := 2*p.curve*p.km + txMrad + rxMrad
	lossDB := l.diffractedDB
	if m.mayDuct(p, climate, txMrad, rxMrad, lossDB) {
		if ductedDB := softMax(m.ductingDB(p, climate, txMrad, rxMrad), l.sightDB, 2.5); ductedDB < lossDB {
			lossDB = ductedDB + (lossDB-ductedDB)*fadeOut(1.5*(p.km-20)/20)
		}
	}
	if l.subPathDB != lossDB {
		lossDB += (l.subPathDB - lossDB) * fadeOut(2.4*(angleMrad-0.3)/0.3)
	}
	scatteredDB := m.scatterDB + 20*log10(p.km) + 0.573*angleMrad
	return max(l.sightDB, -softMax(-lossDB, -scatteredDB, 5/math.Ln10))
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

// normalTail is I(x), the value that a standard normal variable exceeds with a probability of up
// to one half (P.1812, attachment 2).
func normalTail(probability float64) float64 {
	t := math.Sqrt(-2 * ln(max(probability, 1e-6)))
	return t - (2.515516698+(0.802853+0.010328*t)*t)/(1+(1.432788+(0.189269+0.001308*t)*t)*t)
}
