package link

import (
	"math"

	"github.com/paulmach/orb"

	"meshplan/model/propagation"
	"meshplan/model/terrain"
)

// scouting is one core's means of putting a floor under losses.
type scouting struct {
	scout        *propagation.Scout
	floor        *terrain.Floor // of the scout
	frequencyMHz float64        // of the scout

	known, sea bool // of the latest survey
}

func (s *scouting) scoutFor(floor *terrain.Floor, site *Site) *propagation.Scout {
	if s.floor != floor || s.frequencyMHz != site.Tuning.FrequencyMHz {
		s.scout = propagation.NewScout(settings(site, site), site.ground, floor)
		s.floor, s.frequencyMHz = floor, site.Tuning.FrequencyMHz
	}
	return s.scout
}

// look is nil for a site that has no outlook.
func (s *scouting) look(floor *terrain.Floor, site *Site) *propagation.Outlook {
	return s.scoutFor(floor, site).Look(site.At, site.End)
}

// survey prepares for paths whose ends lie in a box. If all its ground is known, none of them need ask.
func (s *scouting) survey(floor *terrain.Floor, ends orb.Bound) {
	s.known, s.sea = floor.Known(pathBox(ends))
}

// leastDB is a loss that a path of the survey is sure to exceed, before calibration. If it has one, the
// path's ground is Complete.
func (s *scouting) leastDB(floor *terrain.Floor, a, b *Site, fromA, fromB *propagation.Outlook) (lossDB float64, ok bool) {
	if fromA == nil || fromB == nil || a.Tuning.FrequencyMHz != b.Tuning.FrequencyMHz {
		return 0, false
	}
	known, sea := s.known, s.sea
	if !known {
		known, sea = floor.Known(pathBox(a.At.Bound().Extend(b.At)))
	}
	if !known {
		return 0, false
	}
	return s.scoutFor(floor, a).LeastLossDB(fromA, fromB, &propagation.Span{
		DistanceM: a.distanceM(b), ThereRad: a.bearingRad(b), BackRad: b.bearingRad(a),
		LatitudeDeg: (a.At.Lat() + b.At.Lat()) / 2, Sea: sea,
	}), true
}

// pathBox holds every path whose ends lie in a box, as great circles bow towards the pole. For a box
// that is too wide to tell, it is all latitudes.
func pathBox(ends orb.Bound) orb.Bound {
	const widestDeg, strayDeg = 20, 0.0002
	widthDeg := ends.Right() - ends.Left()
	bowDeg := widthDeg * widthDeg * (math.Pi / 180) / 12
	if widthDeg > widestDeg {
		bowDeg = 180
	}
	ends.Min[1], ends.Max[1] = max(ends.Bottom()-bowDeg, -90), min(ends.Top()+bowDeg, 90)
	return ends.Pad(strayDeg)
}
