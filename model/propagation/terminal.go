package propagation

import (
	"math"

	"meshplan/model"
)

const (
	// LowestAntennaM is the least height that an antenna is taken to have. The corrections were not made for less.
	LowestAntennaM = 1
	// gentleFallM is how far the ground may fall away from an open end and still take signal from it.
	gentleFallM  = 15
	streetWidthM = 27
)

// openGainDB and obstructedGainDB are the two forms of Ah, the terminal correction of P.2108
// (section 3.1): what an antenna loses by standing at heightM and not at clutterM.
func openGainDB(logGHz, heightM, clutterM float64) float64 {
	if heightM >= clutterM {
		return 0
	}
	return -(21.8 + 6.2*logGHz) * log10(heightM/clutterM)
}

func obstructedGainDB(ghz, heightM, clutterM, streetM float64) float64 {
	belowM := clutterM - heightM
	if belowM <= 0 {
		return 0
	}
	angleDeg := atan(belowM/streetM) * 180 / math.Pi
	return KnifeEdgeDB(0.342*math.Sqrt(ghz*belowM*angleDeg)) - 6.03
}

// Terminal is what its surroundings do to an end.
type Terminal struct {
	RaisedM float64 // the height from which the path is calculated
	LossDB  float64 // Ah: for standing below that

	// OpenM is the effective height in open country: the antenna's, plus a steep fall of the ground.
	OpenM float64
	// PartsDB is Ah in each environment that has any weight. LossDB is their blend.
	PartsDB [environments]float64
}

// terminal applies the clutter correction to an end.
func (m *terrainModel) terminal(t *Terminal, e *End, ahead *foreground) {
	fallM := 0.0
	if e.open() {
		fallM = ahead.fallM()
	}
	m.terminalOver(t, e, fallM)
}

// open reports whether any of an end's surroundings are open. Only then does the ground before it count.
func (e *End) open() bool { return e.Surroundings.Weights[model.Open] > 0 }

// terminalOver is terminal for an end that stands so far above the ground before it.
func (m *terrainModel) terminalOver(t *Terminal, e *End, fallM float64) {
	heightM := atLeast(e.HeightM, LowestAntennaM)
	k, level := &e.Surroundings.Weights, m.stand(heightM, &e.Surroundings)
	t.OpenM, t.PartsDB = heightM, level.lossDB
	openLiftM, openDB := level.liftM[model.Open], level.lossDB[model.Open]
	if steepM := fallM - gentleFallM; steepM > 0 {
		t.OpenM += steepM
		openLiftM, openDB = atLeast(openLiftM-steepM, 0), openGainDB(m.logGHz, t.OpenM, clutters[model.Open].TopM)
		t.PartsDB[model.Open] = openDB
	}
	raisedM, lossDB := heightM+k[model.Open]*openLiftM, k[model.Open]*openDB
	for environment := model.Suburban; environment < environments; environment++ {
		raisedM += k[environment] * level.liftM[environment]
		lossDB += k[environment] * level.lossDB[environment]
	}
	t.RaisedM, t.LossDB = raisedM, lossDB
}

// standing is what each environment does to an antenna of one height on level ground. The model keeps the
// latest, because all receivers of a map have the same height.
type standing struct {
	heightM       float64
	liftM, lossDB [environments]float64
	known         [environments]bool
}

// stand works out the environments that have any weight.
func (m *terrainModel) stand(heightM float64, around *Surroundings) *standing {
	s := &m.standing
	if heightM != s.heightM {
		*s = standing{heightM: heightM}
	}
	for environment := range environments {
		if s.known[environment] || around.Weights[environment] == 0 {
			continue
		}
		c := clutters[environment]
		s.known[environment], s.liftM[environment] = true, max(c.TopM-heightM, 0)-c.InTerrainM
		if environment == model.Open {
			s.lossDB[environment] = openGainDB(m.logGHz, heightM, c.TopM)
		} else {
			s.lossDB[environment] = obstructedGainDB(m.ghz, heightM, c.TopM, streetWidthM)
		}
	}
	return s
}

// foreground is the ground in front of an end.
type foreground struct {
	endM           float64   // the ground under the end itself
	heightsM       []float64 // the inner points
	backward       bool      // the end comes after the last of them, not before the first
	stepKm, pathKm float64
}

// fallM is how far the end stands above the mean ground near it on the path.
func (f *foreground) fallM() float64 {
	i, step := 0, 1
	if f.backward {
		i, step = len(f.heightsM)-1, -1
	}
	spanKm := atMost(f.pathKm/2, nearKm)
	atKm, belowM, nextKm, area := 0.0, 0.0, f.stepKm, 0.0 // twice the area under the end's level
	for ; nextKm < spanKm; i += step {
		nextM := f.endM - f.heightsM[i]
		area += (nextKm - atKm) * (belowM + nextM)
		atKm, belowM, nextKm = nextKm, nextM, nextKm+f.stepKm
	}
	// The span ends within the next step.
	lastM := belowM + (f.endM-f.heightsM[i]-belowM)*(spanKm-atKm)/(nextKm-atKm)
	return (area + (spanKm-atKm)*(belowM+lastM)) / (2 * spanKm)
}

// InCity reports whether any of an end's surroundings are urban or denser.
func (e *End) InCity() bool {
	return e.Surroundings.Weights[model.Urban]+e.Surroundings.Weights[model.DenseUrban] > 0
}

// StreetShare tells, from 0 to 1, how much an end is in the streets of a city: in full up to 10 m, and not
// at all at the height of the roofs.
func (e *End) StreetShare() (share float64) {
	const streetM = 10
	for environment := model.Urban; environment <= model.DenseUrban; environment++ {
		weight, roofsM := e.Surroundings.Weights[environment], clutters[environment].TopM
		if weight > 0 && e.HeightM < roofsM {
			share += weight * min((roofsM-e.HeightM)/(roofsM-streetM), 1)
		}
	}
	return share
}

// streetDB is the larger excess of the two ends.
func (m *terrainModel) streetDB(tx, rx *End, climbM, km, lossDB float64) float64 {
	return max(m.streetExcessDB(tx, rx, climbM, km, lossDB), m.streetExcessDB(rx, tx, -climbM, km, lossDB))
}

// streetExcessDB is what an antenna in the streets of a city loses beyond lossDB, going by
// Okumura-Hata for a small or medium city. The other end's ground lies climbM higher.
func (m *terrainModel) streetExcessDB(e, other *End, climbM, km, lossDB float64) float64 {
	share := e.StreetShare()
	if share == 0 {
		return 0
	}
	mobileM := min(max(e.HeightM, LowestAntennaM), 10)
	baseM := min(max(max(other.HeightM, LowestAntennaM)+max(climbM, 0), 30), 200)
	logBase, logKm := log10(baseM), log10(km)
	logNear := min(logKm, math.Log10E*math.Ln2+1) // the formula ends at 20 km
	hataDB := 69.55 + 26.16*m.logMHz - 13.82*logBase - (1.1*m.logMHz-0.7)*mobileM +
		1.56*m.logMHz - 0.8 + (44.9-6.55*logBase)*logNear + 20*(logKm-logNear)
	return share * max(hataDB-lossDB, 0)
}
