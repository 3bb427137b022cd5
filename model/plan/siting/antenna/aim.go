// Package antenna finds how high the antennas of a link need to be, and which way one should point.
package antenna

import (
	"context"
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
)

// AimRequest asks which way a node's antenna should point.
type AimRequest struct {
	Node  *model.Node
	Peers []*model.Node // none means every node that the antenna reaches when it points at it
	// Antenna, if it is set and is not the node's own kind, tries a typical one of that kind.
	Antenna model.Opt[model.AntennaKind]
}

// Aim is the azimuth that serves the most of the named peers and makes the weakest of those links
// strongest or, with none named, that gives the most dependable links.
type Aim struct {
	Request    AimRequest
	From, To   *link.Site
	AzimuthDeg float64
	GainDB     float64 // on the weakest link that it serves or, with no peers named, as if all gained alike
	Peers      []*link.Site
	Links      []siting.Change   // one for each of the Peers
	Lost       []siting.Change   // working links with other nodes than the peers, which the turn breaks
	Terrain    link.Completeness // of the least known path

	sights []sight // one for each of the Peers
}

// sight is a peer as the antenna sees it.
type sight struct {
	bearingDeg model.Opt[float64] // absent if it stands at the same place
	bareDB     float64            // the margin for an antenna of 0 dBi
}

// FindAim points a directional antenna at one node, or at the best compromise among several.
func FindAim(ctx context.Context, scene *model.Scene, ground *terrain.Map, r AimRequest) (*Aim, error) {
	site, peers, err := siting.WithPeers(scene, ground, r.Node, r.Peers)
	if err != nil {
		return nil, err
	}
	a := &Aim{Request: r, From: site, To: site}
	if kind := r.Antenna.Or(r.Node.Antenna.Kind); kind != r.Node.Antenna.Kind {
		a.To = siting.Changed(site, func(n *model.Node) { n.Antenna = model.Antenna{Kind: kind} })
	}
	if !a.To.Beam.Directional() {
		return nil, i18n.Errorf("the antenna of %s is the same in every direction; choose a directional one to aim", r.Node.Label())
	}
	now, err := siting.Neighbours(ctx, site)
	if err != nil {
		return nil, err
	}
	if err := a.takePeers(peers, now); err != nil {
		return nil, err
	}
	a.AzimuthDeg = a.bestAzimuthDeg()
	a.To = siting.Changed(a.To, func(n *model.Node) { n.Antenna.AzimuthDeg = a.AzimuthDeg })
	a.Links = siting.Changes(site, a.To, a.Peers)
	a.Lost = siting.Bystanders(now, a.To, a.Peers)
	a.GainDB = a.gainDB()
	return a, nil
}

// Named reports whether the user said which links matter.
func (a *Aim) Named() bool { return len(a.Request.Peers) > 0 }

// takePeers takes the named peers or, with none, all the neighbours that work now or could.
func (a *Aim) takePeers(named []*link.Site, now []siting.Leg) error {
	const gainsAtMostDB = 80 // of any antenna over the back of another
	var t link.Tracer
	look := func(peer *link.Site) sight {
		bearingDeg := model.Opt[float64]{Value: geo.BearingDeg(a.From.At, peer.At), Set: peer.At != a.From.At}
		return sight{bearingDeg: bearingDeg, bareDB: t.MarginDB(a.To, peer) - a.To.GainDBi(peer.At)}
	}
	for _, peer := range named {
		if peer.At == a.From.At {
			return i18n.Errorf("%s and %s stand at the same place, so there is no way to point", a.From.Node.Label(), peer.Node.Label())
		}
		a.Peers, a.sights = append(a.Peers, peer), append(a.sights, look(peer))
		a.Terrain = max(a.Terrain, t.Path(a.From, peer).Terrain)
	}
	for _, leg := range now {
		if a.Named() || leg.MarginDB < -gainsAtMostDB {
			break
		}
		if s := look(leg.B); leg.MarginDB >= 0 || s.bareDB+a.To.Beam.PeakDBi >= 0 {
			a.Peers, a.sights = append(a.Peers, leg.B), append(a.sights, s)
		}
	}
	if len(a.Peers) == 0 {
		return siting.NoNeighbour(a.From.Node)
	}
	return nil
}

// MarginAtDB is the margin of one of the Links with the antenna at any azimuth.
func (a *Aim) MarginAtDB(index int, azimuthDeg float64) float64 {
	beam, s := a.To.Beam, a.sights[index]
	if !s.bearingDeg.Set {
		return s.bareDB + beam.PeakDBi
	}
	beam.AzimuthDeg = azimuthDeg
	return s.bareDB + beam.GainDBi(s.bearingDeg.Value)
}

// bestAzimuthDeg tries every whole degree, which is finer than anyone can point an antenna. It leaves out
// those that lead into the building.
func (a *Aim) bestAzimuthDeg() (bestDeg float64) {
	best := [3]float64{math.Inf(-1)}
	for deg := range 360 {
		if !a.To.Beam.Building.Open(float64(deg)) {
			continue
		}
		if score := a.score(float64(deg)); slices.Compare(score[:], best[:]) > 0 {
			best, bestDeg = score, float64(deg)
		}
	}
	return bestDeg
}

// score rates an azimuth. For named peers it is the number of links that work, then the weakest of
// them (of all, if none works), and then the odds of all, which settle it where the weakest is behind
// the antenna whichever way it turns. Otherwise it is only the odds.
func (a *Aim) score(azimuthDeg float64) [3]float64 {
	var all siting.Odds
	works, weakestWorkingDB, weakestDB := 0.0, math.Inf(1), math.Inf(1)
	for i := range a.sights {
		legDB := a.MarginAtDB(i, azimuthDeg)
		all.Add(legDB)
		weakestDB = min(weakestDB, legDB)
		if legDB >= 0 {
			works, weakestWorkingDB = works+1, min(weakestWorkingDB, legDB)
		}
	}
	switch {
	case !a.Named():
		return [3]float64{all.Score()}
	case works > 0:
		return [3]float64{works, weakestWorkingDB, all.Score()}
	}
	return [3]float64{0, weakestDB, all.Score()}
}

// Refits reports whether another kind of antenna was tried.
func (a *Aim) Refits() bool { return a.To.Node.Antenna.Kind != a.From.Node.Antenna.Kind }

func (a *Aim) gainDB() float64 {
	if !a.Named() {
		return siting.OverallGainDB(a.Links)
	}
	served := slices.DeleteFunc(slices.Clone(a.Links), func(c siting.Change) bool { return c.MarginDB < 0 })
	if len(served) == 0 {
		served = a.Links
	}
	beforeDB, afterDB := siting.Weakest(served)
	return afterDB - beforeDB
}

// Turns reports whether the antenna is worth turning, or replacing.
func (a *Aim) Turns() bool { return a.GainDB >= siting.WorthClimbingDB && !a.Needless() }

// Needless reports whether a new antenna would help only links that have plenty.
func (a *Aim) Needless() bool {
	helped := func(c siting.Change) bool { return c.BeforeDB < siting.PlentyDB && c.MarginDB > c.BeforeDB }
	return a.Refits() && !slices.ContainsFunc(a.Links, helped)
}

// Apply returns the scene with the antenna aimed and, if another kind was tried, replaced.
func (a *Aim) Apply(scene *model.Scene) (*model.Scene, error) {
	if a.Refits() {
		scene = scene.Update([]model.NodeID{a.From.Node.ID}, func(n *model.Node) { n.Antenna = a.To.Node.Antenna })
	}
	return siting.Set(scene, a.From.Node, "azimuth_deg", model.FormatNumber(a.AzimuthDeg))
}
