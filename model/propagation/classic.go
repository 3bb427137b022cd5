package propagation

import (
	"math"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/terrain"
)

// ClassicPoints is the number of evenly spaced points, ends included, that the classic model examines.
const ClassicPoints = 48

// ClassicLoss is the classic model's result, as terms that add up.
type ClassicLoss struct {
	DistanceDB float64 // the reference loss included
	EdgeDB     float64

	ReferenceDB, Exponent float64 // the loss at 1 m, and n
	Nu                    float64 // of the worst edge
}

// TotalDB is the path loss.
func (l *ClassicLoss) TotalDB() float64 { return l.DistanceDB + l.EdgeDB }

// classicModel is the log-distance model with one knife edge.
type classicModel struct {
	wavelengthM, referenceDB, exponent float64
}

func (c *classicModel) tune(s Settings) {
	c.wavelengthM = WavelengthM(s.FrequencyMHz)
	c.referenceDB = s.ReferenceDB.Or(model.FreeSpaceAtOneMetreDB(s.FrequencyMHz))
	c.exponent = s.Exponent.Or(s.Environment.Exponent())
}

func (c *classicModel) Sample(into *terrain.Profile, ground *terrain.Map, a, b orb.Point) {
	ground.SampleIfAny(into, a, b, ClassicPoints)
}

func (c *classicModel) Loss(ground *terrain.Profile, tx, rx End) Loss {
	l := c.over(ground, tx, rx)
	return Loss{TotalDB: l.TotalDB(), DiffractionDB: l.EdgeDB}
}

func (c *classicModel) Explain(ground *terrain.Profile, tx, rx End) Terms {
	return new(c.over(ground, tx, rx))
}

func (c *classicModel) Obstacles(ground *terrain.Profile, tx, rx End) Obstacles {
	return Obstacles{ClutterM: make([]float64, len(ground.HeightsM)), TxHeightM: tx.HeightM, RxHeightM: rx.HeightM}
}

// Sweep takes the ground between the radial's points as even slopes.
func (c *classicModel) Sweep(radial *terrain.Profile, tx End, stops []Stop) {
	var groundM [ClassicPoints]float64
	for n := range stops {
		at := &stops[n]
		stride := at.DistanceM / 1000 / stepKm(radial) / (ClassicPoints - 1)
		for i := range ClassicPoints - 1 {
			place := float64(i) * stride
			pair := radial.HeightsM[int(place):][:2]
			groundM[i] = pair[0] + (pair[1]-pair[0])*(place-float64(int(place)))
		}
		groundM[ClassicPoints-1] = at.GroundM
		l := c.terms(at.DistanceM, groundM[:], tx.HeightM, at.HeightM)
		at.LossDB = l.TotalDB()
	}
}

func (c *classicModel) over(ground *terrain.Profile, tx, rx End) ClassicLoss {
	groundM := ground.HeightsM
	if ground.Unknown == len(groundM) {
		groundM = nil
	}
	return c.terms(max(ground.DistanceM, ShortestM), groundM, tx.HeightM, rx.HeightM)
}

// terms is the loss over ClassicPoints heights. Without any there is no diffraction.
func (c *classicModel) terms(lengthM float64, groundM []float64, txHeightM, rxHeightM float64) ClassicLoss {
	l := ClassicLoss{ReferenceDB: c.referenceDB, Exponent: c.exponent}
	l.DistanceDB = c.referenceDB + 10*c.exponent*log10(lengthM)
	if len(groundM) == 0 {
		return l
	}
	const last = ClassicPoints - 1
	r := newRay(lengthM/1000, groundM[0]+txHeightM, groundM[last]+rxHeightM)
	stepKm, worst := r.km/last, math.Inf(-1)
	climbM, bendM := r.slope()*stepKm, earthCurve*stepKm*stepKm
	for i, heightM := range groundM[1:last] {
		steps := float64(i + 1)
		aboveM := heightM - r.txM - (climbM+bendM*steps)*steps
		if rank := aboveM * math.Abs(aboveM) / (steps * (last - steps)); rank > worst {
			worst = rank
		}
	}
	l.Nu = r.nu(edge{rank: worst / (stepKm * stepKm)}, c.wavelengthM)
	l.EdgeDB = KnifeEdgeDB(l.Nu)
	return l
}
