package propagation

import (
	"math"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
	"meshplan/model/terrain"
)

// Among hills, most paths are blocked within a few kilometres of an end, and by the same few ridges. So
// each end looks once in every direction, and notes the ridges that it sees. A ridge is a strip across
// a whole sector, at least one step of a profile deep, with the height of its lowest ground. Whatever path
// leaves through that sector has a point on it. That puts a floor under both of the path's horizons, and so
// under its loss (least.go), at a cost that does not depend on its length.

const sectors = 64

// bandsM are where the bands of distance end. Each gives one ridge, so that a short path has some too.
var bandsM = [...]float64{1000, 3500, 14_000}

// ridge is ground that every path through a sector must cross, somewhere between two distances.
type ridge struct{ nearKm, farKm, heightM float32 }

// Outlook is what is sure of every path from one end, under the terrain model.
type Outlook struct {
	end      End
	groundM  float64
	antennaM float64 // above sea level, at most
	lossDB   float64 // of the terminal, at least
	ridges   [sectors][len(bandsM)]ridge
}

// Scout finds outlooks and bounds losses. Each goroutine needs its own.
type Scout struct {
	ground  *terrain.Map
	floor   *terrain.Floor
	model   terrainModel
	samples terrain.Profile
}

// NewScout returns a scout for settings of a kind that is Bounded, and for places inside the floor's box.
func NewScout(s Settings, ground *terrain.Map, floor *terrain.Floor) *Scout {
	scout := &Scout{ground: ground, floor: floor}
	scout.model.tune(s)
	return scout
}

// Look returns the outlook of an end. It is nil near a pole, and where the ground is unknown.
func (s *Scout) Look(at orb.Point, end End) *Outlook {
	const mostLatitudeDeg, roundingM = 80, 0.1
	groundM, known := s.ground.HeightM(at)
	if !known || math.Abs(at.Lat()) > mostLatitudeDeg {
		return nil
	}
	// The further the ground falls away, the less an end is raised and the less it loses.
	var level, steep Terminal
	s.model.terminalOver(&level, &end, 0)
	if end.open() {
		nearby := geo.Pad(at.Bound(), NearM+s.floor.MostStepM)
		s.model.terminalOver(&steep, &end, groundM+roundingM-s.floor.LowestM(nearby))
	} else {
		steep = level
	}
	o := &Outlook{end: end, groundM: groundM, antennaM: groundM + level.RaisedM + roundingM, lossDB: steep.LossDB}
	around := newVicinity(at)
	for sector := range o.ridges {
		s.findRidges(o, &around, sector)
	}
	return o
}

// findRidges chooses them by the ground along the middle of the sector. A poor choice only lowers the floor.
func (s *Scout) findRidges(o *Outlook, around *vicinity, sector int) {
	const steps = 56
	lengthM := bandsM[len(bandsM)-1]
	stepM := lengthM / steps
	sides := (*[3]direction)(directions[2*sector:])
	s.ground.SampleLine(&s.samples, around.centre, around.point(sides[1], lengthM), steps+1)
	i := 1
	for band, endM := range bandsM {
		steepest := noHorizon
		for ; i <= steps && float64(i)*stepM <= endM; i++ {
			km := float64(i) * stepM / 1000
			steepest.raise(s.samples.HeightsM[i]-o.antennaM-earthCurve*km*km, km)
		}
		nearM := max(1000*steepest.km-s.floor.MostStepM/2, ShortestM)
		farM := nearM + s.floor.MostStepM
		heightM := s.floor.LowestM(around.strip(sides, nearM, farM))
		o.ridges[sector][band] = ridge{nearKm: float32(nearM / 1000), farKm: float32(farM / 1000), heightM: float32(heightM)}
	}
}

// direction is a bearing as the metres east and north of one metre along it.
type direction struct{ east, north float64 }

// directions are the borders and the middles of the sectors in turn, clockwise from the north.
var directions = func() (all [2*sectors + 1]direction) {
	for i := range all {
		all[i].east, all[i].north = math.Sincos(math.Pi * float64(i) / sectors)
	}
	return all
}()

func sectorOf(bearingRad float64) int { return int(bearingRad*(sectors/(2*math.Pi))+sectors) % sectors }

// vicinity is the ground around a point, taken as a plane.
type vicinity struct {
	centre       orb.Point
	degreesPerM  direction
	errorPerSqrM float64 // how far that misplaces a point, by the square of its distance
}

func newVicinity(centre orb.Point) vicinity {
	sin, cos := math.Sincos(centre.Lat() * math.Pi / 180)
	return vicinity{
		centre:       centre,
		degreesPerM:  direction{east: 1 / (geo.MetresPerDegree * cos), north: 1 / geo.MetresPerDegree},
		errorPerSqrM: math.Abs(sin/cos) / geo.EarthRadiusM,
	}
}

func (v *vicinity) point(d direction, distanceM float64) orb.Point {
	return geo.At(v.centre.Lat()+distanceM*d.north*v.degreesPerM.north, v.centre.Lon()+distanceM*d.east*v.degreesPerM.east)
}

// strip is a box around the part of a sector that lies between two distances. No sector spans a point of
// the compass, so its corners reach the furthest.
func (v *vicinity) strip(sides *[3]direction, nearM, farM float64) orb.Bound {
	const strayM = 3 // of a profile from its great circle
	slackM := strayM + v.errorPerSqrM*farM*farM
	span := func(left, right float64) (leastM, mostM float64) {
		least, most := atMost(left, right), atLeast(left, right)
		return atMost(least*nearM, least*farM) - slackM, atLeast(most*nearM, most*farM) + slackM
	}
	westM, eastM := span(sides[0].east, sides[2].east)
	southM, northM := span(sides[0].north, sides[2].north)
	return orb.Bound{Min: v.point(direction{east: westM, north: southM}, 1), Max: v.point(direction{east: eastM, north: northM}, 1)}
}
