package propagation

import (
	"math"

	"meshplan/model"
	"meshplan/model/terrain"
)

const (
	// NearM is how far an end's own surroundings reach.
	NearM = 500
	// SummitRiseM is how far a summit stands above the mean ground within NearM.
	SummitRiseM = 30
	// gentleFallM is how far the ground may fall away from an open end and still take signal from it.
	gentleFallM = 15

	nearKm       = NearM / 1000.0
	streetWidthM = 27
	// lowestAntennaM keeps an antenna that lies on the ground from losing an infinite amount.
	lowestAntennaM = 0.1
)

// ClutterHeightM is R: the height that an antenna needs to be free of its surroundings.
func ClutterHeightM(e model.Environment) float64 { return [...]float64{10, 10, 15, 20}[e] }

// PathClutterM is the height of what stands on the ground along a path.
func PathClutterM(e model.Environment) float64 { return [...]float64{0, 10, 15, 20}[e] }

// openGainDB and obstructedGainDB are the two forms of Ah, the terminal correction of P.2108
// (section 3.1): what an antenna loses by standing at heightM and not at clutterM.
func openGainDB(ghz, heightM, clutterM float64) float64 {
	if heightM >= clutterM {
		return 0
	}
	return -(21.8 + 6.2*log10(ghz)) * log10(heightM/clutterM)
}

func obstructedGainDB(ghz, heightM, clutterM, streetM float64) float64 {
	belowM := clutterM - heightM
	if belowM <= 0 {
		return 0
	}
	angleDeg := atan(belowM/streetM) * 180 / math.Pi
	return KnifeEdgeDB(0.342*math.Sqrt(ghz*belowM*angleDeg)) - 6.03
}

// End is an antenna and what surrounds it.
type End struct {
	HeightM      float64 // above the ground
	Surroundings model.Environment
}

// Terminal is what its surroundings do to an end.
type Terminal struct {
	EffectiveM float64 // ha: the antenna's height, plus a steep fall of open ground
	RaisedM    float64 // the height from which the path is calculated
	LossDB     float64 // Ah: for standing below that
}

// terminal applies the clutter correction to an end.
func (m *terrainModel) terminal(e *End, ahead *foreground) Terminal {
	t := Terminal{EffectiveM: max(e.HeightM, lowestAntennaM)}
	clutterM := ClutterHeightM(e.Surroundings)
	if e.Surroundings == model.Open {
		t.EffectiveM += max(ahead.fallM()-gentleFallM, 0)
		t.LossDB = openGainDB(m.ghz, t.EffectiveM, clutterM)
	} else {
		t.LossDB = obstructedGainDB(m.ghz, t.EffectiveM, clutterM, streetWidthM)
	}
	t.RaisedM = max(e.HeightM, lowestAntennaM) + max(clutterM-t.EffectiveM, 0)
	return t
}

// foreground is the ground in front of an end.
type foreground struct {
	endM            float64   // the ground under the end itself
	heightsM        []float64 // the inner points
	backward        bool      // the end comes after the last of them, not before the first
	firstKm, stepKm float64   // from the end to the nearest of them, and between them
	pathKm          float64
}

// fallM is how far the end stands above the mean ground near it on the path.
func (f *foreground) fallM() float64 {
	i, step := 0, 1
	if f.backward {
		i, step = len(f.heightsM)-1, -1
	}
	spanKm := min(nearKm, f.pathKm/2)
	var area, atKm, belowM float64
	for nextKm := f.firstKm; atKm < spanKm && uint(i) < uint(len(f.heightsM)); i, nextKm = i+step, nextKm+f.stepKm {
		nextM := f.endM - f.heightsM[i]
		if nextKm > spanKm {
			nextKm, nextM = spanKm, belowM+(nextM-belowM)*(spanKm-atKm)/(nextKm-atKm)
		}
		area += (nextKm - atKm) * (belowM + nextM) / 2
		atKm, belowM = nextKm, nextM
	}
	return area / spanKm
}

// readPoints fills points from a profile, beginning at an index. No clutter stands on the sea.
func readPoints(points []point, ground *terrain.Profile, first int, environment model.Environment) {
	step, clutterM := stepKm(ground), PathClutterM(environment)
	for i := range points {
		points[i] = point{km: float64(first+i) * step, groundM: ground.HeightsM[first+i], clutterM: clutterM}
		if ground.Sea(first + i) {
			points[i].clutterM = 0
		}
	}
}

// highestClutterM is the most that readPoints stands on any point.
func highestClutterM(_ *terrain.Profile, environment model.Environment) float64 {
	return PathClutterM(environment)
}

// thinClutter takes the clutter off the points near an open end.
func (e *End) thinClutter(points []point, endKm float64) {
	for i := 0; e.Surroundings == model.Open && i < len(points); i++ {
		if math.Abs(points[i].km-endKm) <= nearKm+slackKm {
			points[i].clutterM = 0
		}
	}
}

// streetExcessDB is what an antenna in the streets of a city loses beyond lossDB, going by
// Okumura-Hata for a small or medium city. The other antenna stands otherM above this one's ground.
func (m *terrainModel) streetExcessDB(e *End, otherM, km, lossDB float64) float64 {
	roofsM := ClutterHeightM(e.Surroundings)
	if e.Surroundings < model.Urban || e.HeightM >= roofsM {
		return 0
	}
	logBase, logKm := log10(min(max(otherM, 30), 200)), log10(km)
	logNear := min(logKm, math.Log10E*math.Ln2+1) // the formula ends at 20 km
	hataDB := 69.55 + 26.16*m.logMHz - 13.82*logBase - (1.1*m.logMHz-0.7)*min(max(e.HeightM, 1), 10) +
		1.56*m.logMHz - 0.8 + (44.9-6.55*logBase)*logNear + 20*(logKm-logNear)
	return max(hataDB-lossDB, 0) * min(1, (roofsM-e.HeightM)/(roofsM-10))
}
