package siting

import (
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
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
	Links      []Change
	Lost       []Change // Working links with other nodes than the peers, which the turn breaks

	Peers    []*link.Site
	Terrain  link.Completeness // of the least known path
	bearings []float64
	bareDB   []float64 // the margin with each peer for an antenna of 0 dBi
}

// FindAim points a directional antenna at one node, or at the best compromise among several.
func FindAim(scene *model.Scene, ground *terrain.Map, r AimRequest) (*Aim, error) {
	site, peers, err := withPeers(scene, ground, r.Node, r.Peers)
	if err != nil {
		return nil, err
	}
	fitted := r.Node.With(func(n *model.Node) {
		if kind := r.Antenna.Or(n.Antenna.Kind); kind != n.Antenna.Kind {
			n.Antenna = model.Antenna{Kind: kind}
		}
	})
	a := &Aim{Request: r, From: site, To: link.NewSite(scene, ground, fitted), Peers: peers}
	if !a.To.Beam.Directional() {
		return nil, i18n.Errorf("the antenna of %s is the same in every direction; choose a directional one to aim", r.Node.Label())
	}
	bareDB := func(t *link.Tracer, peer *link.Site) float64 { return t.MarginDB(a.To, peer) - a.To.GainDBi(peer.At) }
	if len(peers) == 0 {
		a.Peers, err = neighbours(site, func(t *link.Tracer, peer *link.Site) float64 {
			if bestDB := marginDB(t, a.To, peer) - a.To.GainDBi(peer.At) + a.To.Beam.PeakDBi; bestDB >= 0 {
				return bestDB
			}
			return unjudged
		})
		if err != nil {
			return nil, err
		}
	}
	for _, peer := range a.Peers {
		if peer.At == site.At && len(peers) > 0 {
			return nil, i18n.Errorf("%s and %s stand at the same place, so there is no way to point", r.Node.Label(), peer.Node.Label())
		}
		a.Terrain = max(a.Terrain, new(link.Tracer).Path(site, peer).Terrain)
		a.bearings, a.bareDB = append(a.bearings, geo.BearingDeg(site.At, peer.At)), append(a.bareDB, bareDB(new(link.Tracer), peer))
	}
	a.AzimuthDeg = a.bestAzimuthDeg()
	a.To = link.NewSite(scene, ground, fitted.With(func(n *model.Node) { n.Antenna.AzimuthDeg = a.AzimuthDeg }))
	a.Links, a.Lost = changes(site, a.To, a.Peers), bystanders(site, a.To, a.Peers)
	a.GainDB = a.gainDB()
	return a, nil
}

// MarginAtDB is the margin of one of the Links with the antenna at any azimuth.
func (a *Aim) MarginAtDB(index int, azimuthDeg float64) float64 {
	beam := a.To.Beam
	if a.Peers[index].At == a.From.At {
		return a.bareDB[index] + beam.PeakDBi
	}
	beam.AzimuthDeg = azimuthDeg
	return a.bareDB[index] + beam.GainDBi(a.bearings[index])
}

// bestAzimuthDeg tries every whole degree, which is finer than anyone can point an antenna.
func (a *Aim) bestAzimuthDeg() (bestDeg float64) {
	var best [3]float64
	for deg := range 360 {
		if score := a.score(float64(deg)); deg == 0 || slices.Compare(score[:], best[:]) > 0 {
			best, bestDeg = score, float64(deg)
		}
	}
	return bestDeg
}

// score rates an azimuth. For named peers it is the number of links that work, then the weakest of
// them (of all, if none works), and then the odds of all, which settle it where the weakest is behind
// the antenna whichever way it turns. Otherwise it is only the odds.
func (a *Aim) score(azimuthDeg float64) [3]float64 {
	works, weakestWorkingDB, weakestDB, all := 0.0, math.Inf(1), math.Inf(1), odds{}
	for i := range a.Peers {
		legDB := a.MarginAtDB(i, azimuthDeg)
		all.add(legDB)
		if weakestDB = min(weakestDB, legDB); legDB >= 0 {
			works, weakestWorkingDB = works+1, min(weakestWorkingDB, legDB)
		}
	}
	switch {
	case len(a.Request.Peers) == 0:
		return [3]float64{all.score()}
	case works > 0:
		return [3]float64{works, weakestWorkingDB, all.score()}
	}
	return [3]float64{0, weakestDB, all.score()}
}

// Refits reports whether another kind of antenna was tried.
func (a *Aim) Refits() bool { return a.To.Node.Antenna.Kind != a.From.Node.Antenna.Kind }

func (a *Aim) gainDB() float64 {
	if len(a.Request.Peers) == 0 {
		var after odds
		for _, c := range a.Links {
			after.add(c.MarginDB)
		}
		return newGainScale(a.Links).gainDB(after)
	}
	served := slices.DeleteFunc(slices.Clone(a.Links), func(c Change) bool { return c.MarginDB < 0 })
	if len(served) == 0 {
		served = a.Links
	}
	beforeDB, afterDB := Weakest(served)
	return afterDB - beforeDB
}

// Turns reports whether the antenna is worth turning, or replacing.
func (a *Aim) Turns() bool { return a.GainDB >= WorthClimbingDB && !a.Needless() }

// Needless reports whether a new antenna would help only links that have plenty.
func (a *Aim) Needless() bool {
	return a.Refits() && !slices.ContainsFunc(a.Links, func(c Change) bool { return c.BeforeDB < PlentyDB && c.MarginDB > c.BeforeDB })
}

// Apply returns the scene with the antenna aimed and, if another kind was tried, replaced.
func (a *Aim) Apply(scene *model.Scene) (*model.Scene, error) {
	if a.Refits() {
		scene = scene.Update([]model.NodeID{a.From.Node.ID}, func(n *model.Node) { n.Antenna = a.To.Node.Antenna })
	}
	return set(scene, a.From.Node, "azimuth_deg", model.FormatNumber(a.AzimuthDeg))
}
