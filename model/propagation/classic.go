package propagation

import "math"

// ClassicPoints is the number of evenly spaced points, ends included, that the classic model examines.
const ClassicPoints = 48

// Classic is the log-distance model with one knife edge.
type Classic struct {
	WavelengthM float64
	ReferenceDB float64 // the loss at 1 m
	Exponent    float64
}

// ClassicLoss is the classic model's result, as terms that add up.
type ClassicLoss struct {
	DistanceDB float64 // the reference loss included
	EdgeDB     float64
	Nu         float64 // of the worst edge
}

// TotalDB is the path loss.
func (l ClassicLoss) TotalDB() float64 { return l.DistanceDB + l.EdgeDB }

// Along is the loss to a place on a radial, whose heights between the points are taken as even slopes.
func (c Classic) Along(radial *Ground, at Spot, txHeightM, rxHeightM float64) ClassicLoss {
	var groundM [ClassicPoints]float64
	stride := at.DistanceM / 1000 / radial.stepKm() / (ClassicPoints - 1)
	for i := range ClassicPoints - 1 {
		place := float64(i) * stride
		pair := radial.HeightM[int(place):][:2]
		groundM[i] = pair[0] + (pair[1]-pair[0])*(place-float64(int(place)))
	}
	groundM[ClassicPoints-1] = at.GroundM
	return c.Loss(at.DistanceM, groundM[:], txHeightM, rxHeightM)
}

// Loss is the loss over a path of at least 1 m. The ground is ClassicPoints heights; without any
// there is no diffraction.
func (c Classic) Loss(lengthM float64, groundM []float64, txHeightM, rxHeightM float64) ClassicLoss {
	l := ClassicLoss{DistanceDB: c.ReferenceDB + 10*c.Exponent*log10(lengthM)}
	if len(groundM) == 0 {
		return l
	}
	const last = ClassicPoints - 1
	r := ray{lengthM / 1000, groundM[0] + txHeightM, groundM[last] + rxHeightM, curvature(EffectiveRadiusKm)}
	stepKm, worst := r.km/last, math.Inf(-1)
	climbM, bendM := r.slope()*stepKm, r.curve*stepKm*stepKm
	for i, heightM := range groundM[1:last] {
		steps := float64(i + 1)
		aboveM := heightM - r.txM - (climbM+bendM*steps)*steps
		if rank := aboveM * math.Abs(aboveM) / (steps * (last - steps)); rank > worst {
			worst = rank
		}
	}
	l.Nu = r.nu(edge{rank: worst / (stepKm * stepKm)}, c.WavelengthM)
	l.EdgeDB = KnifeEdgeDB(l.Nu)
	return l
}
