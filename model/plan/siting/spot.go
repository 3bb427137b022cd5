package siting

import (
	"context"
	"math"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// How far a node may be moved.
const (
	DefaultSpotM = 300
	MinSpotM     = 10
	MaxSpotM     = 5000
)

// SpotRequest asks for the best place for a node near where it is.
type SpotRequest struct {
	Node *model.Node
	// Peers are the nodes whose weakest link should be as strong as it can. With none, the node should
	// have as many dependable links as it can, and lose none that it has.
	Peers    []*model.Node
	RadiusM  float64
	Anywhere bool // ignore the scene's permitted and no-go areas
}

// Spot is the best place for a node near where it is.
type Spot struct {
	Request  SpotRequest
	From, To *link.Site // the same if no move is worthwhile
	Best     *link.Site // whether or not it is worth the move
	GainDB   float64    // at the best place, as the search rates it
	Worth    Worth
	Links    []Change
	Lost     []Change // Working links with other nodes than the peers, which the move breaks
	Heat     *Heat    // of the gain

	Peers    []*link.Site
	Limit    Limit
	SummitDB float64
	land     *land
}

// FindSpot looks for the best place for a node within a radius.
func FindSpot(ctx context.Context, scene *model.Scene, ground *terrain.Map, r SpotRequest, progress work.Progress) (*Spot, error) {
	spot, err := newSpot(scene, ground, r)
	if err != nil {
		return nil, err
	}
	const links = 120_000 // for the map; the climbs add a few thousand for each peer
	stepM := max(r.RadiusM*math.Sqrt(math.Pi/min(links/float64(len(spot.Peers)), 20_000)), finestStepM)
	grid := coverage.NewGrid(geo.Pad(spot.From.At.Bound(), r.RadiusM), stepM)
	var cells []int
	var points []orb.Point
	for i := range grid.Len() {
		if p := grid.Centre(cellAt(grid, i)); geo.DistanceM(p, spot.From.At) <= r.RadiusM {
			cells, points = append(cells, i), append(points, p)
		}
	}
	s := &search{spot.land, spot.From, spot.scorer()}
	tried, err := s.tryAll(ctx, append(points, spot.land.smallSites(grid.Bound())...), progress.Part(0, 0.6))
	if err != nil {
		return nil, err
	}
	best, err := s.best(ctx, tried, stepM, 1, stepM, progress.Part(0.6, 1))
	if err != nil {
		return nil, err
	}
	if len(best) == 0 {
		return nil, i18n.Errorf("there is nowhere to move %s within %s: the ground is sea, or ruled out by the scene's areas", r.Node.Label(), i18n.Distance(r.RadiusM))
	}
	now := s.score(new(link.Tracer), spot.From)
	spot.Best, spot.GainDB = best[0].site, best[0].score-now
	if spot.Worth = judgeMove(spot.GainDB, changes(spot.From, spot.Best, spot.Peers), len(r.Peers) > 0); spot.Worth == Worthwhile {
		spot.To = spot.Best
	}
	spot.Heat = gainHeat(grid, ground, cells, tried, now)
	spot.Links, spot.Lost = changes(spot.From, spot.To, spot.Peers), bystanders(spot.From, spot.To, spot.Peers)
	if len(r.Peers) == 0 {
		spot.Links = notable(spot.Links)
	}
	spot.Limit, spot.SummitDB = spot.land.limit(), spot.summitDB()
	return spot, nil
}

// gainHeat maps the candidates that were tried in some cells against the present score.
func gainHeat(grid coverage.Grid, ground *terrain.Map, cells []int, tried []candidate, now float64) *Heat {
	h := newHeat(grid)
	for i, cell := range cells {
		h.Values[cell] = float32(tried[i].score - now)
		if _, known := ground.HeightM(grid.Centre(cellAt(grid, cell))); !known {
			h.Values[cell] = float32(math.NaN())
		}
	}
	return h
}

func newSpot(scene *model.Scene, ground *terrain.Map, r SpotRequest) (*Spot, error) {
	if !(r.RadiusM >= MinSpotM && r.RadiusM <= MaxSpotM) {
		return nil, i18n.Errorf("the radius must be from %s to %s", i18n.Distance(MinSpotM), i18n.Distance(MaxSpotM))
	}
	site, peers, err := withPeers(scene, ground, r.Node, r.Peers)
	if err != nil {
		return nil, err
	}
	if err := checkTerrain(site); err != nil {
		return nil, err
	}
	for _, peer := range peers {
		if marginDB(new(link.Tracer), site, peer) == unjudged {
			return nil, i18n.Errorf("terrain is missing between %s and %s, and the answer depends on it; download or add terrain first", site.Node.Label(), peer.Node.Label())
		}
	}
	if len(peers) == 0 {
		peers, err = neighbours(site, func(t *link.Tracer, peer *link.Site) float64 { return marginDB(t, site, peer) })
	}
	return &Spot{Request: r, From: site, To: site, Peers: peers, land: newLand(scene, ground, r.Anywhere)}, err
}

// scorer rates a place in decibels: by the weakest link for named peers, else by the gain that,
// on every link alike, would make as many of them work.
func (s *Spot) scorer() func(*link.Tracer, *link.Site) float64 {
	const lostLinkDB = 1000
	now := changes(s.From, s.From, s.Peers)
	scale := newGainScale(now)
	return func(t *link.Tracer, trial *link.Site) float64 {
		if geo.DistanceM(trial.At, s.From.At) > s.Request.RadiusM {
			return unjudged
		}
		weakestDB, all, penaltyDB := math.Inf(1), odds{}, 0.0
		for i, peer := range s.Peers {
			legDB := marginDB(t, trial, peer)
			weakestDB = min(weakestDB, legDB)
			all.add(legDB)
			if legDB < 0 && now[i].BeforeDB >= 0 {
				penaltyDB += lostLinkDB
			}
		}
		if len(s.Request.Peers) > 0 {
			return weakestDB
		}
		return scale.gainDB(all) - penaltyDB
	}
}

// Moves reports whether a place was found that is worth the move.
func (s *Spot) Moves() bool { return s.To != s.From }

// Apply returns the scene with the node at the best place.
func (s *Spot) Apply(scene *model.Scene) (*model.Scene, error) {
	if err := checkPresent(scene, s.From.Node); err != nil {
		return nil, err
	}
	return scene.Update([]model.NodeID{s.From.Node.ID}, func(n *model.Node) { n.Position = model.Some(s.To.At) }), nil
}

// summitDB is the most that a link would lose if the new spot, which counts as open for being a summit,
// had the surroundings of the old.
func (s *Spot) summitDB() (mostDB float64) {
	if s.To.Surroundings.Cleared <= s.From.Surroundings.Cleared {
		return 0
	}
	cluttered := *s.To
	cluttered.Surroundings = s.From.Surroundings
	for _, c := range s.Links {
		mostDB = max(mostDB, c.MarginDB-NewLeg(&cluttered, c.B).MarginDB)
	}
	return mostDB
}
